"""Redis runs out of memory or disk, or forgets, and Lucie carries on without a restart."""

import asyncio
import resource

import httpx
import pytest

from lucie.store import keys
from lucie_protocol import RefusedError, create_player, create_race
from lucie_protocol.messages import Error
from tests.faults.storm import tell
from tests.processes import Redis, Server, eventually
from tests.racing import MERCI_WIN, Table, reach


async def stored(redis, table, player):
    """The race's hash and a player's log."""
    race = await tell(redis, "HGETALL", keys.race(table.code))
    return race, await tell(redis, "LRANGE", keys.log(table.code, player.state.you), 0, -1)


async def refusals(node):
    messages = set()
    for request in (lambda: create_player(node.url, "Ben"), lambda: create_race(node.url, seed="12")):
        with pytest.raises(RefusedError) as refusal:
            await request()
        assert refusal.value.code == "unavailable"
        messages.add(refusal.value.message)
    return messages


async def wins(node, redis, table, ada):
    await reach("finished", ada)
    async with httpx.AsyncClient() as http:
        (run,) = (await http.get(f"{node.url}/api/races/{table.code}/replay")).json()["players"]
    assert [step["move"] for step in run["moves"]] == MERCI_WIN
    assert ada.me.status == "won"
    await create_player(node.url, "Ben")
    assert "Traceback" not in node.output


def fill_disk(redis):
    """No file of this process may grow, which is how a full disk looks to it."""
    resource.prlimit(redis.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))


@pytest.fixture(scope="module")
async def redis(tmp_path_factory):
    """Its writes past a limit on files fail, where a signal would otherwise kill it."""
    redis = Redis(tmp_path_factory.mktemp("redis"))
    redis.command = ["sh", "-c", 'trap "" XFSZ; exec "$@"', "sh", *redis.command]
    async with redis:
        yield redis


@pytest.fixture(scope="module")
async def node(redis, tmp_path_factory):
    async with Server("--no-limits", redis=redis.url, data=tmp_path_factory.mktemp("data")) as node:
        yield node


async def test_out_of_memory_is_refused_clearly_and_writes_nothing(node, redis):
    async with Table(node.url) as table:
        (ada,) = await table.start("Ada")
        await ada.play(*MERCI_WIN[:10])
        await tell(redis, "CONFIG", "SET", "maxmemory", 1)
        before = await stored(redis, table, ada)
        playing = asyncio.create_task(ada.play(*MERCI_WIN[10:]))
        while "out of memory" not in (await ada.receive(Error)).message:
            pass
        # The node refuses by itself once it has measured the store. Until then Redis does.
        assert await refusals(node) <= {
            "The server's store is nearly out of memory, so it takes no new players or races.",
            "The server's store is out of memory. Try again in a moment.",
        }
        assert (await stored(redis, table, ada), ada.stored) == (before, 10)
        await tell(redis, "CONFIG", "SET", "maxmemory", 0)
        await playing
        await wins(node, redis, table, ada)


async def test_a_full_disk_is_refused_and_writes_nothing(node, redis):
    async with Table(node.url) as table:
        (ada,) = await table.start("Ada")
        await ada.play(*MERCI_WIN[:10])
        fill_disk(redis)
        await node.says("MISCONF")
        before = await stored(redis, table, ada)
        playing = asyncio.create_task(ada.play(*MERCI_WIN[10:]))
        assert (await ada.receive(Error)).code == "unavailable"
        assert await refusals(node) == {"The server's store cannot write to its disk. Try again in a moment."}
        assert (await stored(redis, table, ada), ada.stored) == (before, 10)
        resource.prlimit(redis.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        await playing
        await wins(node, redis, table, ada)


async def test_a_redis_that_syncs_every_write_acknowledges_nothing_on_a_full_disk(node, redis):
    await tell(redis, "CONFIG", "SET", "appendfsync", "always")
    async with Table(node.url) as table:
        (ada,) = await table.start("Ada")
        await ada.play(*MERCI_WIN[:10])
        fill_disk(redis)
        playing = asyncio.create_task(ada.play(*MERCI_WIN[10:]))
        assert (await ada.receive(Error)).code == "unavailable"
        await eventually(lambda: not redis.running)
        assert ada.stored == 10
        await redis.start()
        await playing
        await wins(node, redis, table, ada)


async def test_an_idle_client_resends_acknowledged_moves_that_the_store_forgot(node, redis):
    async with Table(node.url) as table:
        (ada,) = await table.start("Ada")
        await ada.play(*MERCI_WIN[:10])
        await tell(redis, "CONFIG", "SET", "appendonly", "no")
        await ada.play(*MERCI_WIN[10:30])
        await redis.restart()
        await ada.until(lambda: ada.connections > 1 and ada.stored == 30)
        await ada.play(*MERCI_WIN[30:])
        await wins(node, redis, table, ada)
