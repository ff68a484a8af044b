"""An upgrade can be cut off anywhere, and run again."""

import asyncio
import contextlib
import logging
import math
import random
import re
import time

import pytest
from redis.asyncio import Redis as Commands

from lucie.clubs import club_id
from lucie.clubs import store as clubs
from lucie.store import StoreError, keys
from lucie.store.leases import OlderFormatError
from lucie.store.migrations import migrate, migration
from lucie.web.features import Features
from tests.backups import sample
from tests.processes import Redis, Server
from tests.upgrade.filled import contents, opened
from tests.upgrade.town import Town


class Cutter:
    """A line to Redis that carries `left` more bytes. To Redis, a cut is a node that dies in mid-word."""

    def __init__(self, port):
        self.port, self.left, self.sent = port, math.inf, bytearray()
        self.cut_before = None
        """A text at which to cut, whatever is left."""
        self.on_cut = lambda: asyncio.sleep(0)
        self._lines = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        await self.drained()

    async def drained(self):
        """Wait until Redis has run all that reached it."""
        await asyncio.gather(*self._lines)

    async def _serve(self, from_node, node):
        self._lines.add(asyncio.current_task())
        from_redis, redis = await asyncio.open_connection("127.0.0.1", self.port)
        answers = asyncio.create_task(self._answer(from_redis, node))
        with contextlib.suppress(OSError):
            while data := await from_node.read(65536):
                if self.cut_before and self.cut_before in data:
                    self.left = 0
                redis.write(passed := data[: min(len(data), self.left)])
                self.sent += passed
                self.left -= len(passed)
                if passed != data:
                    await self.on_cut()
                    break
        redis.write_eof()
        await answers
        redis.close()
        node.close()

    async def _answer(self, from_redis, node):
        while data := await from_redis.read(65536):
            if not node.is_closing():
                node.write(data)


@contextlib.asynccontextmanager
async def at_one_instant(url, now):
    """A store whose clock stands still, so that two upgrades can end alike."""
    async with opened(url) as store:
        store.clock.skew, store.clock.now = now - store.clock.now(), lambda: now
        yield store


async def upgrade(url, now):
    async with at_one_instant(url, now) as store:
        await migrate(store.database)


async def everything(redis):
    """Each key's value and expiry. The upgrade works some expiries out from what is left of another."""
    found = {}
    for key in await redis.keys():
        match await redis.type(key):
            case b"hash":
                value = await redis.hgetall(key)
            case b"zset" if key.startswith(b"lucie:ghosts:"):
                value = set(await redis.zrange(key, 0, -1))
            case b"zset":
                value = await redis.zrange(key, 0, -1, withscores=True)
            case _:
                value = await redis.dump(key)
        found[key] = value, await redis.pexpiretime(key)
    return found


def alike(found, before):
    """What must equal `found`: an expiry that the upgrade has set may differ by the time of a test."""
    return {
        key: (value, expiry if expiry == before.get(key, [0, -1])[1] else pytest.approx(expiry, abs=180_000))
        for key, (value, expiry) in found.items()
    }


async def save(redis):
    """Returns a function that puts the store back as it is now."""
    saved = [(key, await redis.pexpiretime(key), await redis.dump(key)) for key in await redis.keys()]

    async def go_back():
        async with redis.pipeline() as commands:
            commands.flushall()
            for key, expiry, value in saved:
                commands.restore(key, max(0, expiry), value, absttl=True)
            await commands.execute()

    return go_back


@pytest.fixture
async def town(tmp_path):
    """With a Redis that holds it in format 2."""
    town = Town()
    async with Redis(tmp_path / "town") as town.redis:
        async with at_one_instant(town.redis.url, town.backup.made_at) as store:
            await sample.put_in(store.database, town.backup)
        yield town


async def cut_again_and_again(old_redis, now, seeds):
    async with Commands(port=old_redis.port) as redis, Cutter(old_redis.port) as line:
        go_back, before = await save(redis), await everything(redis)
        await upgrade(old_redis.url, now)  # Redis now has the scripts, whose text would be most of the bytes
        after = alike(await everything(redis), before)
        await go_back()
        await upgrade(line.url, now)
        length, halfway = len(line.sent), 0

        for seed in range(seeds):
            chance = random.Random(seed)
            await go_back()
            for _ in range(2):
                line.left = chance.randrange(length)
                with contextlib.suppress(StoreError):
                    await upgrade(line.url, now)
                await line.drained()
                if await everything(redis) not in (before, after):
                    halfway += 1
                    assert await redis.get(keys.FORMAT) == b"3", f"seed {seed}: an old node could start"
                    async with opened(old_redis.url) as store:
                        with pytest.raises(OlderFormatError):
                            await store.leases.renew("new")
            await upgrade(old_redis.url, now)
            assert await everything(redis) == after, f"seed {seed}"
        assert halfway > seeds / 2

        await go_back()
        await asyncio.gather(*(upgrade(old_redis.url, now) for _ in range(3)))
        assert await everything(redis) == after, "three nodes at once"


@pytest.mark.parametrize("seeds", [3, pytest.param(20, marks=pytest.mark.release)])
async def test_an_upgrade_from_format_2_that_is_cut_off_ends_like_one_that_is_not(town, seeds):
    await cut_again_and_again(town.redis, town.backup.made_at, seeds)


@pytest.mark.release
async def test_an_upgrade_from_format_1_that_is_cut_off_ends_like_one_that_is_not(old_redis):
    await cut_again_and_again(old_redis, int(time.time() * 1000), 20)


async def upgrade_with_a_pause(url, now, writes, meanwhile):
    """Stand still before one write, with all that was read for it. Returns how many writes there were."""
    count, pause = 0, None
    async with at_one_instant(url, now) as store:
        run = store.database.run

        async def run_after_the_pause(script, *arguments):
            nonlocal count, pause
            if script == "store/write_if" and (count := count + 1) == writes:
                pause = asyncio.create_task(meanwhile())
            if pause:
                await pause
            return await run(script, *arguments)

        store.database.run = run_after_the_pause
        await migrate(store.database)
    return count


@pytest.mark.parametrize("pauses", [4, pytest.param(25, marks=pytest.mark.release)])
async def test_a_slow_node_undoes_nothing_that_a_quicker_one_has_served(town, pauses):
    url, now, served = town.redis.url, town.backup.made_at, []
    ids, club = {name: player.id for name, player in town.players.items()}, club_id(town.clubs["Fridays"])

    async def lasting():
        """Work that is owed twice does no harm."""
        stored = await contents(url)
        return {key: value for key, value in stored.items() if key not in (keys.EVENTS, keys.DEADLINES)}

    async def upgrade_and_serve():
        async with at_one_instant(url, now) as store:
            await migrate(store.database)
            features = Features(store)
            await features.moderation.bar(ids["Cleo"])
            await features.moderation.judge_run(town.races["All"], ids["Dan"], "suspect")
            await features.members.leave(club, ids["Ada"])
            await features.profiles.delete(ids["Eve"])
        served.append(await lasting())

    async with Commands(port=town.redis.port) as redis:
        go_back = await save(redis)
        writes = await upgrade_with_a_pause(url, now, 0, None)
        for number in range(pauses):
            await go_back()
            await upgrade_with_a_pause(url, now, writes * (2 * number + 1) // (2 * pauses), upgrade_and_serve)
            assert await lasting() == served.pop(), f"pause {number}"


@pytest.mark.release
async def test_a_server_that_is_killed_while_it_upgrades_goes_on_at_its_next_start(
    filled, old_redis, launch, tmp_path
):
    async with Cutter(old_redis.port) as line:
        doomed = Server(*filled.flags, redis=line.url, data=tmp_path)
        line.cut_before, line.on_cut = clubs.key(club_id(filled.club), "members").encode(), doomed.kill
        with pytest.raises(AssertionError, match="Upgrading the store from format 1 to 2"):
            await doomed.start()
    server = await launch(*filled.flags, redis=old_redis.url)
    assert "Upgrading the store from format 1 to 2" in server.output
    await filled.check_everything(server, old_redis.url)


@pytest.mark.release
async def test_a_long_upgrade_says_how_far_it_is_and_passes_over_a_damaged_race(
    filled, old_redis, monkeypatch, caplog
):
    monkeypatch.setattr(migration, "AT_ONCE", 3)
    monkeypatch.setattr(migration, "REPORT_EVERY", 0)
    caplog.set_level(logging.INFO)
    async with Commands(port=old_redis.port) as redis:
        await redis.hset(damaged := keys.race("2222222222"), mapping={"version": 1, "race": '{"code'})
        await upgrade(old_redis.url, int(time.time() * 1000))
        assert await redis.hget(damaged, "race") == b'{"code'
    total = len(filled.races) + 1
    for number in (2, 3):
        reports = re.findall(rf"Format {number}: (\d+) of {total} races\.", caplog.text)
        assert reports == list(map(str, range(0, total, 3)))
    assert "3 of 4 players" in caplog.text
    assert f"{damaged} is damaged" in caplog.text
    assert caplog.messages[-1] == "The store has format 3."
