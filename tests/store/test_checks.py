"""A Redis that is set up wrongly is named, at the start if that is possible."""

import re
from unittest.mock import Mock

import pytest

from lucie.race.model import Deal, Race
from lucie.service.solving.dealer import new_code
from lucie.store import Store, StoreError, check, keys
from lucie_protocol.shapes import Options
from tests.processes import LUCIE, ROOT, Redis, run
from tests.racing import whole_race


def with_user(folder, rights):
    return Redis(folder / "redis", "--user", "lucie", "on", ">secret", *rights.split())


def as_user(redis):
    return f"redis://lucie:secret@127.0.0.1:{redis.port}"


@pytest.mark.parametrize(("policy", "warnings"), [("allkeys-lru", 1), ("volatile-ttl", 1), ("noeviction", 0)])
async def test_a_policy_that_drops_keys_gets_one_warning(tmp_path, launch, policy, warnings):
    async with Redis(tmp_path, "--maxmemory-policy", policy) as redis:
        server = await launch(redis=redis.url)
        await server.stop()
    assert server.output.count(f"has maxmemory-policy {policy}") == warnings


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
    rights = re.search(r"`(~lucie:.*?)`", (ROOT / "docs/operating.md").read_text())[1]
    async with with_user(tmp_path, f"{rights} {less}") as redis:
        await whole_race((await launch(redis=as_user(redis))).url)


async def test_rights_lost_later_are_logged_once_and_leave_no_key_for_ever(tmp_path, caplog):
    async with with_user(tmp_path, "~* +@all") as redis:
        store, race = Store(as_user(redis)), Race(new_code(), Options(), Deal("12"))
        with pytest.raises(StoreError):
            await store.races.create(race)
        assert await store.database.call("PTTL", keys.race(race.code)) > 0
        for _ in range(3):
            with pytest.raises(StoreError):
                await store.feed.follow(keys.race(race.code), Mock())
        await store.close()
    assert caplog.text.count("&lucie:*") == 1
