"""The file of the store in the process follows the store, and only changes cost anything."""

import contextlib
import random

import pytest

from lucie.store import MEMORY, StoreError, keys
from lucie.store.backup import archive, backups
from lucie.store.backup.autosave import Autosave
from tests.backups.conftest import opened
from tests.backups.sample import contents, made_today
from tests.racing import MERCI_WIN, Table, whole_race
from tests.web.almanac import Almanac


@contextlib.asynccontextmanager
async def saving(database, path):
    async with contextlib.aclosing(Autosave(database, path)) as keeper:
        await keeper.load()
        await keeper.save()
        yield keeper


async def require_saved(keeper, database, path):
    await keeper.save()
    saved, stored = archive.read(path), await backups.take(database)
    assert contents(saved) == contents(stored)
    expiry = {record.key: pytest.approx(record.expires_at, abs=30_000) for record in stored.records}
    assert {record.key: record.expires_at for record in saved.records} == expiry


async def test_the_file_follows_an_upgrade_and_real_play(tmp_path):
    almanac, path = Almanac(MEMORY), tmp_path / "file"
    database = almanac.service.store.database
    archive.write(made_today(), path)
    async with saving(database, path) as keeper:
        await require_saved(keeper, database, path)
        assert archive.read(path).store_format == keys.FORMAT_VERSION
        async with almanac:
            race = await whole_race(almanac.url)
            await keeper.save()
            await almanac.play(await almanac.player("Cy"), 5, thinking=0)
            await almanac.settled()
            async with Table(almanac.url) as table:
                await (await table.start("Di"))[0].play(*MERCI_WIN[:3])
        await require_saved(keeper, database, path)
    assert keys.result(race.code) in contents(archive.read(path))


async def test_the_file_follows_any_command_even_in_the_middle_of_a_save(tmp_path, monkeypatch):
    chance, path = random.Random(1), tmp_path / "file"
    commands = {
        "string": ["SET a", "SETNX b", "INCR", "APPEND 1"],
        "hash": ["HSET a 1", "HSETNX b 1", "HINCRBY a 1", "HDEL a", "HDEL b"],
        "list": ["RPUSH a b", "LPOP", "RPOP", "LINSERT BEFORE a c", "LSET 0 d", "LTRIM 1 -1", "LREM 0 a"],
        "set": ["SADD a b c", "SREM a", "SPOP"],
        "zset": ["ZADD 1 a 2 b", "ZADD 3 a", "ZINCRBY 1 b", "ZREM a", "ZPOPMIN", "ZREMRANGEBYSCORE 0 2"],
    }
    async with opened(MEMORY) as database, saving(database, path) as keeper:
        run = database.run

        async def change():
            kind = chance.choice(list(commands))
            name, *rest = chance.choice([*commands[kind] * 2, "UNLINK", "EXPIRE 9000", "PERSIST"]).split()
            with contextlib.suppress(StoreError):  # such as LSET on no list
                await database.call(name, f"lucie:{{{chance.choice(['site', 'other'])}}}:{kind}", *rest)

        async def then_change(*args):
            answer = await run(*args)
            await change()
            return answer

        for _ in range(150):
            await change()
            with monkeypatch.context() as patch:
                patch.setattr(database, "run", then_change)
                await keeper.save()
            await require_saved(keeper, database, path)


async def test_an_idle_store_is_not_read_or_written_and_a_change_reads_one_key(tmp_path, monkeypatch):
    path, read = tmp_path / "file", []
    archive.write(made_today(), path)
    async with opened(MEMORY) as database, saving(database, path) as keeper:
        run, before = database.run, path.stat()
        monkeypatch.setattr(database, "scan", None)
        monkeypatch.setattr(database, "run", lambda *args: read.extend(args[1]) or run(*args))
        await database.call("ZADD", keys.NODES, 1, "a heartbeat")
        await keeper.save()
        assert (read, path.stat().st_ino) == ([], before.st_ino)
        assert path.stat().st_mtime_ns > before.st_mtime_ns  # `lucie backup` waits for this

        await database.call("SET", keys.club("new"), "New")
        await keeper.save()
        assert (read, contents(archive.read(path))[keys.club("new")]) == ([keys.club("new")], "New")


async def test_a_change_outlasts_a_save_that_fails(tmp_path):
    (folder := tmp_path / "data").mkdir()
    async with opened(MEMORY) as database, saving(database, folder / "file") as keeper:
        await database.call("SET", keys.club("new"), "New")
        folder.rename(tmp_path / "away")
        with pytest.raises(StoreError, match="Cannot write"):
            await keeper.save()
        (tmp_path / "away").rename(folder)
        await require_saved(keeper, database, folder / "file")
