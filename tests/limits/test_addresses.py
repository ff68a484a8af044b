"""Whose request it is. Each test uses up one address's QR codes, which is the cheapest rate to reach."""

import httpx
import pytest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from lucie.hosting import proxies
from tests.limits.peers import address, allowed
from tests.processes import LUCIE, run


async def share_a_rate(server, header):
    """Whether requests whose `X-Forwarded-For` is `header(n)` count against one address."""
    _, refusal = await allowed(server, (("POST", "/api/qr", address(header(n)), "") for n in range(1000)))
    return refusal is not None


def client(number):
    return f"198.18.{number // 250}.{number % 250}"


async def test_a_proxy_on_loopback_is_believed_but_not_what_its_client_added(guarded):
    assert not await share_a_rate(guarded, client)
    assert await share_a_rate(guarded, lambda n: f"{client(n)}, 192.0.2.10")
    assert await share_a_rate(guarded, lambda n: f"192.0.2.11:{1000 + n}")
    assert await share_a_rate(guarded, lambda n: f"nobody-{n}")


async def test_an_ipv6_subscriber_is_one_address(guarded):
    assert await share_a_rate(guarded, lambda n: f"2001:db8:0:ffff::{n:x}")
    assert not await share_a_rate(guarded, lambda n: f"2001:db8:1:{n:x}::1")


@pytest.mark.parametrize("trusted", ["none", "192.0.2.0/24"])
async def test_any_other_peer_can_forge_neither_its_address_nor_the_scheme(capped, trusted):
    server = await capped("--trusted-proxy", trusted)
    assert await share_a_rate(server, client)
    async with httpx.AsyncClient(headers={"x-forwarded-proto": "https"}) as http:
        assert (await http.post(f"{server.url}/api/races", json={"seed": 1})).json()["url"][:5] == "http:"


async def test_a_chain_of_trusted_proxies_is_followed_to_the_client(capped):
    server = await capped("--trusted-proxy", "Loopback, 192.0.2.0/24", "--trusted-proxy", "2001:db8::1")
    assert not await share_a_rate(server, lambda n: f"{client(n)}, 2001:db8::1, 192.0.2.7")
    assert await share_a_rate(server, lambda n: f"{client(n)}, 203.0.113.1, 192.0.2.7")


def test_an_ipv4_proxy_is_known_to_a_server_that_listens_on_ipv6():
    hosts = ProxyHeadersMiddleware(None, proxies.trusted(["loopback", "192.0.2.0/24"])).trusted_hosts
    assert all(peer in hosts for peer in ("::ffff:127.0.0.1", "::ffff:192.0.2.9", "::1"))
    assert "::ffff:192.0.3.9" not in hosts


async def test_a_proxy_that_is_no_address_is_refused(tmp_path):
    done = await run(*LUCIE, "serve", "--port", 0, "--data", tmp_path, "--trusted-proxy", "*")
    assert done.returncode == 2
    assert "--trusted-proxy takes an address" in done.stderr
