"""An upgrade can be cut off anywhere, and run again."""

import asyncio
import contextlib
import logging
import math
import random
import re

import pytest
from redis.asyncio import Redis as Commands

from lucie.store import StoreError, keys
from lucie.store.leases import OlderFormatError
from lucie.store.migrations import migrate, migration
from tests.processes import Server
from tests.upgrade.filled import opened

SEEDS = range(20)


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


async def upgrade(url):
    async with opened(url) as store:
        await migrate(store.database)


async def everything(redis):
    """Each key's value and expiry. The instants that an upgrade takes from the clock are left out."""
    found = {}
    for key in await redis.keys():
        match await redis.type(key):
            case b"hash":
                fields = await redis.hgetall(key)
                value = {name: None if name.startswith(b"m:") else text for name, text in fields.items()}
            case b"zset" if key.startswith((b"lucie:members:", keys.DEADLINES.encode())):
                value = set(await redis.zrange(key, 0, -1))
            case _:
                value = await redis.dump(key)
        found[key] = value, await redis.pexpiretime(key)
    return found


async def test_an_upgrade_that_is_cut_off_again_and_again_ends_like_one_that_is_not(old_redis):
    async with Commands(port=old_redis.port) as redis, Cutter(old_redis.port) as line:
        saved = [(key, await redis.pexpiretime(key), await redis.dump(key)) for key in await redis.keys()]

        async def back_to_format_1():
            await redis.flushall()
            for key, expiry, value in saved:
                await redis.restore(key, max(0, expiry), value, absttl=True)

        before = await everything(redis)
        await upgrade(old_redis.url)  # Redis now has the scripts, whose text would be most of the bytes
        after = await everything(redis)
        await back_to_format_1()
        await upgrade(line.url)
        length, halfway = len(line.sent), 0

        for seed in SEEDS:
            chance = random.Random(seed)
            await back_to_format_1()
            for _ in range(2):
                line.left = chance.randrange(length)
                with contextlib.suppress(StoreError):
                    await upgrade(line.url)
                await line.drained()
                if await everything(redis) not in (before, after):
                    halfway += 1
                    assert await redis.get(keys.FORMAT) == b"2", f"seed {seed}: an old node could start"
                    async with opened(old_redis.url) as store:
                        with pytest.raises(OlderFormatError):
                            await store.leases.renew("new")
            await upgrade(old_redis.url)
            assert await everything(redis) == after, f"seed {seed}"
        assert halfway > len(SEEDS) / 2


async def test_a_server_that_is_killed_while_it_upgrades_goes_on_at_its_next_start(
    filled, old_redis, launch, tmp_path
):
    async with Cutter(old_redis.port) as line:
        doomed = Server(*filled.flags, redis=line.url, data=tmp_path)
        line.cut_before, line.on_cut = keys.members(filled.club).encode(), doomed.kill
        with pytest.raises(AssertionError, match="Upgrading the store from format 1 to 2"):
            await doomed.start()
    server = await launch(*filled.flags, redis=old_redis.url)
    assert "Upgrading the store from format 1 to 2" in server.output
    await filled.check_everything(server, old_redis.url)


async def test_a_long_upgrade_says_how_far_it_is_and_passes_over_a_damaged_race(
    filled, old_redis, monkeypatch, caplog
):
    monkeypatch.setattr(migration, "AT_ONCE", 3)
    monkeypatch.setattr(migration, "REPORT_EVERY", 0)
    caplog.set_level(logging.INFO)
    async with Commands(port=old_redis.port) as redis:
        await redis.hset(damaged := keys.race("2222222222"), mapping={"version": 1, "race": '{"code'})
        await upgrade(old_redis.url)
        assert await redis.hget(damaged, "race") == b'{"code'
    total = len(filled.races) + 1
    assert re.findall(rf"(\d+) of {total} races", caplog.text) == list(map(str, range(0, total, 3)))
    assert "3 of 4 players" in caplog.text
    assert f"{damaged} is damaged" in caplog.text
    assert caplog.messages[-1] == "The store has format 2."
