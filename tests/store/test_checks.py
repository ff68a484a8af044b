"""A Redis that is set up wrongly is named, at the start if that is possible."""

import asyncio
import re
from unittest.mock import Mock

import httpx
import pytest

from lucie.deals.dealer import new_code
from lucie.deals.model import Deal
from lucie.races.model.race import Race
from lucie.store import Store, StoreError, check, keys
from lucie.web import Settings, create_app
from lucie.web.features import Features
from lucie_protocol.shapes import Options
from tests.faults.relay import Relay
from tests.processes import LUCIE, ROOT, Redis, run
from tests.racing import whole_race
from tests.store.test_topologies import ask, until_it_says
from tests.web.almanac import Almanac


def with_user(folder, rights):
    return Redis(folder / "redis", "--user", "lucie", "on", ">secret", *rights.split())


def as_user(redis):
    return f"redis://lucie:secret@127.0.0.1:{redis.port}"


@pytest.mark.parametrize(
    ("flags", "cure"),
    [
        ("--maxmemory-policy allkeys-lru", "maxmemory-policy noeviction"),
        ("--maxmemory-policy volatile-ttl", "maxmemory-policy noeviction"),
        ("--appendonly no", "appendonly yes, appendfsync always"),
    ],
)
async def test_a_redis_that_can_lose_data_is_refused_unless_that_is_allowed(tmp_path, launch, flags, cure):
    async with Redis(tmp_path, *flags.split()) as redis:
        refused = await run(*LUCIE, "serve", "--port", 0, "--redis", redis.url)
        assert (refused.returncode, refused.stderr.count("\n"), cure in refused.stderr) == (1, 1, True)
        assert "Data can be lost" in (await launch("--allow-data-loss", redis=redis.url)).output

        mounted = create_app(Settings(redis.url))
        with pytest.raises(RuntimeError, match=cure):
            async with mounted.router.lifespan_context(mounted):
                pass
        async with Almanac(redis.url, allow_data_loss=True) as almanac:
            await almanac.player("Ada")


@pytest.mark.parametrize(
    ("flags", "loss"),
    [
        ("--appendfsync always", "a crash loses none"),
        ("--appendfsync everysec", "the last second or two"),
        ("--rename-command CONFIG x", "unless this Redis has appendfsync always"),
        ("--rename-command INFO x --appendonly no", "could not check"),
    ],
)
async def test_the_check_says_what_a_crash_can_lose(tmp_path, flags, loss):
    async with Redis(tmp_path, *flags.split()) as redis:
        assert loss in await check(redis.url)


async def test_after_a_failover_behind_one_address_the_node_connects_again(tmp_path, launch):
    """With a replica, a Redis needs no log."""
    flags = "--appendonly", "no", "--repl-diskless-sync-delay", 0
    async with (
        Redis(tmp_path / "old", *flags) as old,
        Redis(tmp_path / "new", *flags, "--replicaof", "127.0.0.1", old.port) as new,
        Relay(lambda: master) as address,
        httpx.AsyncClient() as http,
    ):
        master = old
        await until_it_says("state=online", old.port, "INFO", "replication")
        server = await launch(redis=address.url.replace("http", "redis"))
        assert "A failover to a replica can lose" in server.output
        await whole_race(server.url)
        master = new
        await ask(old.port, "FAILOVER")
        await old.says("succeeded")
        async with asyncio.timeout(20):  # each connection to the old master fails once
            while (await http.post(f"{server.url}/api/races", json={"seed": "12"})).status_code != 201:
                await asyncio.sleep(0.05)
        await whole_race(server.url)


@pytest.mark.parametrize("lack", ["", "&other:*", "&* -publish", "&* -subscribe", "&* -unsubscribe"])
async def test_a_user_who_cannot_use_channels_is_refused_and_told_the_rights(tmp_path, lack):
    async with with_user(tmp_path, f"~* +@all {lack}") as redis:
        with pytest.raises(StoreError, match=re.escape("&lucie:* +@pubsub")):
            await check(as_user(redis))


async def test_without_channels_a_user_cannot_serve_but_can_make_a_backup(tmp_path):
    async with with_user(tmp_path, "~* +@all") as redis:
        flags = ("--redis", as_user(redis), "--data", tmp_path)
        refused = await run(*LUCIE, "serve", "--port", 0, *flags)
        await run(*LUCIE, "backup", tmp_path / "lucie.backup", *flags, check=True)
    assert (refused.returncode, refused.stderr.count("\n"), "&lucie:*" in refused.stderr) == (1, 1, True)


@pytest.mark.parametrize("less", ["", "-info"])
async def test_the_rights_in_the_manual_are_enough(tmp_path, launch, less):
    rights = re.search(r"`(~lucie:.*?)`", (ROOT / "docs/scaling.md").read_text())[1]
    async with with_user(tmp_path, f"{rights} {less}") as redis:
        server, file = await launch(redis=as_user(redis)), tmp_path / "lucie.backup"
        await whole_race(server.url)
        await server.stop()
        for job in (("backup", file), ("restore", file, "--replace")):
            await run(*LUCIE, *job, "--redis", as_user(redis), check=True)


async def test_rights_lost_later_are_logged_once_and_leave_no_key_for_ever(tmp_path, caplog):
    async with with_user(tmp_path, "~* +@all") as redis:
        store, race = Store(as_user(redis)), Race(new_code(), Options(), Deal("12"))
        with pytest.raises(StoreError):
            await Features(store).race_store.create(race)
        assert await store.database.call("PTTL", keys.race(race.code)) > 0
        for _ in range(3):
            with pytest.raises(StoreError):
                await store.feed.follow(keys.race(race.code), Mock())
        await store.close()
    assert caplog.text.count("&lucie:*") == 1
