"""Work that one request can make large, and a server that runs short."""

import asyncio
import contextlib
import resource

import httpx
import pytest
from redis.asyncio import Redis as Inspector

from lucie.deals.dealer import AHEAD
from lucie.deals.store import shelf
from tests.limits.large import PLAYERS, get, largest_race, player_id, steps
from tests.limits.peers import address, honest_race, peak_mib, resident_mib
from tests.processes import PATIENCE, Redis


@pytest.fixture(scope="session")
async def largest(store):
    return await largest_race(store.url)


async def test_40_of_the_largest_replays_at_once_take_under_100_mb(capped, largest):
    async def size_read(number):
        reader, writer = await get(server, f"/api/races/{largest}/replay", f"192.0.2.{number}")
        with contextlib.closing(writer):
            assert b" 200 " in await reader.readline()
            size = 0
            while piece := await reader.read(2**20):
                size += len(piece)
            return size

    server = await capped()
    before = await resident_mib(server)
    async with honest_race(server):
        (size,) = set(await asyncio.gather(*map(size_read, range(40))))
    assert peak_mib(server) - before < 100
    async with httpx.AsyncClient() as http:
        answer = await http.get(f"{server.url}/api/races/{largest}/replay")
    assert size > len(answer.content)
    assert list(answer.json()) == ["seed", "rules", "game", "board", "players"]
    assert answer.json()["players"] == [
        {"id": player_id(n), "name": f"Player {n}", "moves": steps(n)} for n in range(PLAYERS)
    ]


async def test_replays_that_one_address_never_reads_keep_nobody_else_waiting(capped, largest):
    server, path = await capped(), f"/api/races/{largest}/replay"
    before = await resident_mib(server)
    with contextlib.ExitStack() as unread:
        lines = [await get(server, path, "192.0.2.1") for _ in range(300)]
        for _, writer in lines:
            unread.callback(writer.close)
        assert b" 429 " in await lines[-1][0].readline()
        async with httpx.AsyncClient(headers=address("192.0.2.2")) as http:
            assert len((await http.get(server.url + path)).json()["players"]) == PLAYERS
    assert peak_mib(server) - before < 100


async def test_running_out_of_files_gives_503_and_then_all_works_again(capped, tmp_path):
    async def statuses():
        return [
            (await http.post("/api/races", json={"seed": "12"})).status_code,
            (await http.post("/api/races", json={"difficulty": "hard"})).status_code,
            (await http.post("/api/quick")).status_code,
            (await http.get("/api/daily")).status_code,
            (await http.get("/rules")).status_code,
        ]

    async def shelved():
        return await fresh.scard(shelf("merci", "hard"))

    async with Redis(tmp_path) as redis, Inspector.from_url(redis.url) as fresh:
        server = await capped("--redis", redis.url)
        async with httpx.AsyncClient(base_url=server.url) as http:
            await http.get("/healthz")  # this connection is kept
            usual = resource.prlimit(server.pid, resource.RLIMIT_NOFILE)
            resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (3, usual[1]))
            assert await statuses() == [503] * 5
            await server.says("open files")
            resource.prlimit(server.pid, resource.RLIMIT_NOFILE, usual)
            assert await statuses() == [201, 201, 200, 200, 200]
            async with asyncio.timeout(PATIENCE):
                while await shelved() < AHEAD:
                    await http.get("/readyz")
