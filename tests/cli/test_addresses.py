import ifaddr
import pytest

from lucie.hosting.addresses import lan_url, likeliest_lan_address, listen, local_url

LOOPBACK = ("lo", "127.0.0.1")


@pytest.mark.parametrize(
    ("interfaces", "expected"),
    [
        ([LOOPBACK], None),
        ([LOOPBACK, ("eth0", "169.254.3.4")], None),
        ([LOOPBACK, ("docker0", "172.17.0.1"), ("wlan0", "172.20.10.2")], "172.20.10.2"),
        ([("virbr0", "192.168.122.1"), ("eth0", "10.1.2.3")], "10.1.2.3"),
        ([("utun3", "10.0.0.2"), ("en1", "10.0.0.9"), ("en0", "192.168.1.20")], "192.168.1.20"),
        ([LOOPBACK, ("tailscale0", "100.64.1.2")], "100.64.1.2"),
    ],
)
def test_the_lan_address_is_the_one_that_a_phone_would_reach(interfaces, expected):
    assert likeliest_lan_address(interfaces) == expected


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", " 127.0.0.1 "])
def test_a_loopback_listener_has_no_lan_address(host):
    with listen(host, 0) as listener:
        assert local_url(listener) == f"http://127.0.0.1:{listener.getsockname()[1]}"
        assert lan_url(listener, None) is None


def test_a_given_lan_address_replaces_the_one_found():
    with listen("0.0.0.0", 0) as listener:
        port = listener.getsockname()[1]
        assert lan_url(listener, "192.168.1.20") == f"http://192.168.1.20:{port}"
        assert lan_url(listener, "[FD00::2]") == f"http://[fd00::2]:{port}"
        assert lan_url(listener, "None") is None


def test_on_all_interfaces_the_lan_address_is_chosen_among_this_computers(monkeypatch):
    wifi = [ifaddr.IP(("fe80::1", 0, 2), 64, "wlan0"), ifaddr.IP("192.168.1.20", 24, "wlan0")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("wlan0", "wlan0", wifi)])
    with listen("0.0.0.0", 0) as listener:
        assert lan_url(listener, None) == f"http://192.168.1.20:{listener.getsockname()[1]}"
