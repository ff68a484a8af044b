"""`/metrics` is for the operator's own network, and for whoever has the admin key."""

import httpx
import pytest

from lucie.web import Settings, create_app

KEY = "the key of the operator"


async def status(headers=(), peer="127.0.0.1", url="http://127.0.0.1:8000", **settings):
    app = create_app(Settings("memory://", **settings))
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app, client=(peer, 1))) as http:
        return (await http.get(f"{url}/metrics", headers=dict(headers))).status_code


INSIDE = [
    {},
    {"url": "http://localhost:8000", "peer": "::1"},
    {"url": "http://node1.internal:8000", "peer": "10.0.0.7"},
    {"url": "http://lucie:8000", "peer": "::ffff:172.18.0.3"},
]
OUTSIDE = [
    {"peer": "93.184.216.34"},
    {"peer": "::ffff:93.184.216.34"},
    {"peer": "2606:2800:220:1::1"},
    {"headers": {"x-forwarded-for": "192.168.1.9"}},
    {"headers": {"x-forwarded-proto": "https"}},
    {"headers": {"forwarded": "for=192.168.1.9"}},
    {"url": "https://a-tunnel.example"},
    {"url": "https://cards.example", "peer": "172.17.0.1"},
    {"url": "http://93.184.216.34"},
]


@pytest.mark.parametrize("request_", INSIDE, ids=str)
async def test_a_direct_request_from_a_private_address_is_answered(request_):
    assert await status(**request_) == 200


@pytest.mark.parametrize("request_", OUTSIDE, ids=str)
async def test_any_other_needs_the_admin_key(request_):
    def bearing(key):
        return request_ | {"headers": request_.get("headers", {}) | {"authorization": f"Bearer {key}"}}

    assert await status(**request_) == await status(**bearing(KEY)) == 404
    assert await status(**bearing("another key"), admin_key=KEY) == 404
    assert await status(**bearing(KEY), admin_key=KEY) == 200


def test_a_short_admin_key_is_refused_with_the_command_that_makes_a_good_one():
    with pytest.raises(ValueError, match=r"at least 16 characters.*openssl rand"):
        Settings(admin_key="fifteen letters")
