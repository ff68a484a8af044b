"""One address can neither fill a small server nor crowd others out of it."""

import asyncio
import contextlib
import re

import httpx
import pytest
import uvicorn
from starlette.responses import PlainTextResponse
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from lucie.hosting.transports import crowds
from lucie.http import limits
from lucie_protocol import Client, RefusedError, create_race
from tests.processes import free_port
from tests.racing import MERCI_WIN, Table, reach


async def test_a_flood_of_new_races_stops_short_of_the_limit_and_a_race_under_way_finishes(launch):
    server = await launch("--no-limits", "--max-memory", "8", redis=None)
    async with Table(server.url) as table, httpx.AsyncClient(base_url=server.url) as http:
        ada, ben = await table.start("Ada", "Ben")
        big = {"seed": "12", "title": "👨‍👩‍👧‍👦" * 60}

        async def flood():
            for _ in range(1000):
                if (answer := await http.post("/api/races", json=big)).status_code != 201:
                    return answer.status_code, answer.json()["error"].get("reason")
            return None

        assert set(await asyncio.gather(*(flood() for _ in range(8)))) == {(503, "server_full")}
        await asyncio.gather(ada.play(*MERCI_WIN), ben.play(*MERCI_WIN))
        await reach("finished", ada, ben)
        assert (await http.get(f"/api/races/{table.code}/replay")).status_code == 200
        report = (await http.get("/metrics")).text
    assert ("lucie_store_errors_total 0.0" in report, "lucie_store_limit_bytes 8e+06" in report) == (
        True,
        True,
    )
    assert "new players and races are refused" in server.output


async def test_one_address_has_only_so_many_sockets_and_gets_them_back(launch):
    server = await launch()
    code = (await create_race(server.url)).code

    async def watch(address):
        socket = await stack.enter_async_context(
            connect(f"ws{server.url[4:]}/ws/{code}", additional_headers={"x-forwarded-for": address})
        )
        with contextlib.suppress(ConnectionClosed):  # one that is refused is closed at once
            await socket.send('{"type": "hello", "watch": true}')
        return socket, await socket.recv()

    async def follow():
        socket = await stack.enter_async_context(
            connect(f"ws{server.url[4:]}/ws/updates", additional_headers={"x-forwarded-for": "10.0.0.1"})
        )
        await socket.send('{"type": "follow", "club": "class"}')
        assert "changed" in await socket.recv()
        return socket

    async with contextlib.AsyncExitStack() as stack:
        sockets = [await follow() for _ in range(limits.SOCKETS)]
        assert "connections open" in (await watch("10.0.0.1"))[1]
        assert '"state"' in (await watch("10.0.0.2"))[1]
        await sockets[0].close()
        while '"state"' not in (await watch("10.0.0.1"))[1]:
            await asyncio.sleep(0.05)
        await asyncio.gather(*(socket.close() for socket in sockets))


async def test_one_peer_has_only_so_many_plain_connections(monkeypatch):
    monkeypatch.setattr(crowds, "CONNECTIONS", 3)
    port = free_port()
    config = uvicorn.Config(
        PlainTextResponse("ok"),
        port=port,
        http=crowds.CappedHttp,
        forwarded_allow_ips=[],
        lifespan="off",
        ws="none",
        log_config=None,
    )
    server = uvicorn.Server(config)
    serving = asyncio.create_task(server.serve())
    while not server.started:
        await asyncio.sleep(0.01)

    async def is_served():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writers.append(writer)
        writer.write(b"GET / HTTP/1.1\r\nhost: x\r\n\r\n")
        return (await reader.read(100)).startswith(b"HTTP/1.1 200")

    async def outcome():
        with contextlib.suppress(ConnectionError):
            return await is_served()
        return False

    writers = []
    assert [await outcome() for _ in range(4)] == [True, True, True, False]
    writers[0].close()
    while len(server.server_state.connections) > 2:
        await asyncio.sleep(0.01)
    assert await outcome()
    for writer in writers:
        writer.close()
    server.should_exit = True
    await serving


async def fill_up(almanac):
    database = almanac.features.store.database
    # Redis soon frees about 1 MB of buffers. The ballast makes the way back to 85% nearly 4 MB.
    await database.call("SETRANGE", "ballast", 30_000_000, "x")
    used = (await database.call("INFO", "memory"))["used_memory"]
    await database.call("CONFIG", "SET", "maxmemory", int(used / 0.95))
    await almanac.features.store.capacity.measure()


async def test_a_nearly_full_store_refuses_every_request_that_would_add_to_it(almanac):
    ada = await almanac.player("Ada")
    await almanac.attempt(ada)
    club = (await almanac.ask("POST", "/api/clubs", ada, json={"name": "Fridays"})).json()["club"]
    await fill_up(almanac)

    admitted = set()
    for route in almanac.app.routes:
        for method in {"POST", "PUT", "PATCH"} & set(getattr(route, "operations", ())):
            path, body = (
                re.sub("{.*?}", "gazette", route.path),
                {"name": "Eve"} if "/me" in route.path else {},
            )
            answer = await almanac.ask(method, path, ada, params={"club": club}, json=body)
            if "server_full" not in answer.text and not path.startswith("/api/admin/"):
                admitted.add(route.path)
    adding_nothing = {"/api/cookie", "/api/qr"}
    returning = {"/api/daily/attempts", "/api/rounds/{code}/attempts", "/api/sites/{site}/players"}
    returning |= {"/api/passkeys/options", "/api/passkeys/tokens"}
    assert admitted == adding_nothing | returning
    assert (await almanac.ask("POST", "/api/daily/attempts", ada)).status_code == 200
    assert (await almanac.leave(ada, club)).status_code == 200


async def test_a_nearly_full_store_gives_no_new_seat_and_lets_a_seated_player_back(almanac):
    ada, ben = await almanac.player("Ada"), await almanac.player("Ben")
    code = (await create_race(almanac.url)).code
    async with Client(almanac.url, code, ada.token):
        await fill_up(almanac)
        with pytest.raises(RefusedError) as refusal:
            await Client(almanac.url, code, ben.token).__aenter__()
        assert refusal.value.reason == "server_full"
    async with Client(almanac.url, code, ada.token) as back:
        assert [player.name for player in back.state.race.players] == ["Ada"]
