"""A friend in another city comes through a tunnel. nginx on loopback plays its near end.

The far end has taken off TLS, so the browser's origin is https while the server sees plain http.
"""

import socket

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from lucie_protocol import create_race
from tests.nginx import nginx
from tests.racing import whole_race

pytestmark = pytest.mark.release

NAME = "friends.example"
PUBLIC = f"https://{NAME}"

KEEPS_HOST = "proxy_set_header Host $http_host; proxy_set_header X-Forwarded-Proto https;"
REWRITES_HOST = "proxy_set_header Host $proxy_host;"


async def new_race(port, origin):
    async with httpx.AsyncClient() as http:
        return await http.post(f"http://127.0.0.1:{port}/api/races", headers={"Host": NAME, "Origin": origin})


async def may_watch(port, code, origin):
    line = socket.create_connection(("127.0.0.1", port))
    try:
        async with connect(f"ws://{NAME}/ws/{code}", sock=line, origin=origin) as page:
            await page.send('{"type": "hello", "watch": true}')
            return '"state"' in await page.recv()
    except InvalidStatus as refusal:
        if refusal.response.status_code != 403:
            raise
        return False


@pytest.mark.parametrize(
    ("headers", "flags"),
    [(KEEPS_HOST, ()), (REWRITES_HOST, ("--public-url", PUBLIC))],
    ids=["keeps Host", "rewrites Host"],
)
async def test_a_tunnel_gives_public_links_and_admits_only_its_own_pages(launch, tmp_path, headers, flags):
    server = await launch(*flags)
    async with nginx(server.url, headers, tmp_path) as port:
        race = (await new_race(port, PUBLIC)).json()
        assert race["url"] == f"{PUBLIC}/r/{race['code']}"
        assert await may_watch(port, race["code"], PUBLIC)
        assert not await may_watch(port, race["code"], "https://stranger.example")
        assert "access-control-allow-origin" not in (await new_race(port, "https://stranger.example")).headers
        await whole_race(f"http://127.0.0.1:{port}")


async def test_behind_a_tunnel_that_rewrites_the_host_the_log_names_the_flag_to_add(launch, tmp_path):
    server = await launch()
    race = await create_race(server.url)
    async with nginx(server.url, REWRITES_HOST, tmp_path) as port:
        assert not await may_watch(port, race.code, PUBLIC)
    await server.says(f"--allow-origin {PUBLIC}")


async def test_with_a_public_url_a_race_made_on_this_computer_has_the_public_link(launch):
    server = await launch("--public-url", PUBLIC)
    race = await create_race(server.url)
    assert race.url == f"{PUBLIC}/r/{race.code}"


@pytest.mark.parametrize("header", ["Upgrade: websocket", "Connection: Upgrade"])
async def test_a_proxy_that_drops_a_header_of_the_handshake_is_logged_once(launch, tmp_path, header):
    server = await launch()
    race = await create_race(server.url)
    async with nginx(server.url, KEEPS_HOST, tmp_path, without=header.partition(":")[0]) as port:
        for _ in range(3):
            with pytest.raises(InvalidStatus, match="400"):
                await may_watch(port, race.code, PUBLIC)
    await server.stop()
    assert server.output.count(f"without the header '{header}'") == 1
