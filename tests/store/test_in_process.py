"""The store in the process answers nothing that is not in its file, and writes only what has changed."""

import asyncio
import contextlib
import random
import sqlite3
import stat
import sys
import threading

import httpx
import pytest

from lucie.store import Store, StoreError, keys
from lucie.store.backup import archive, backups
from lucie.store.folder import DamagedFileError, Folder, FolderStore, InUseError
from lucie.store.in_process.file import File
from lucie.web import Settings, create_app
from lucie_protocol import Client, create_player
from tests.backups import sample
from tests.backups.sample import contents, made_today, untouched
from tests.processes import ROOT, Process, free_port
from tests.racing import MERCI_WIN, Table, whole_race
from tests.web.almanac import Almanac


@contextlib.asynccontextmanager
async def opened(data, **how):
    store = Store(FolderStore(Folder(data), **how))
    try:
        await store.open()
        yield store.database
    finally:
        await store.close()


async def require_saved(database, data):
    async with opened(data, copy=True) as copy:
        saved, stored = await backups.take(copy), await backups.take(database)
    assert contents(saved) == contents(stored)
    expiry = {record.key: pytest.approx(record.expires_at, abs=30_000) for record in stored.records}
    assert {record.key: record.expires_at for record in saved.records} == expiry


@pytest.fixture
def written(monkeypatch):
    """The keys of each write to a file."""
    writes, write = [], File.write
    monkeypatch.setattr(File, "write", lambda *args: writes.append(args[1]) or write(*args))
    return writes


async def test_an_earlier_releases_file_is_taken_over_and_the_new_one_follows_real_play(tmp_path):
    archive.write(given := made_today(), tmp_path / "in-process.backup")
    async with Almanac(None, data=tmp_path) as almanac:
        race = await whole_race(almanac.url)
        await almanac.play(await almanac.player("Cy"), 5, thinking=0)
        await almanac.features.node.stop()
        await require_saved(almanac.features.store.database, tmp_path)
    assert not (tmp_path / "in-process.backup").exists()
    assert stat.S_IMODE((tmp_path / "in-process.sqlite").stat().st_mode) == 0o600
    async with opened(tmp_path) as database:
        saved = await backups.take(database)
    assert saved.store_format == keys.FORMAT_VERSION
    assert {keys.result(race.code), keys.player(sample.ADA), *untouched(given)} - contents(saved).keys() <= {
        key for key in untouched(given) if ":log:" in key
    }


async def test_the_file_follows_any_command(tmp_path):
    chance = random.Random(1)
    commands = {
        "string": ["SET a", "SETNX b", "INCR", "APPEND 1"],
        "hash": ["HSET a 1", "HSET c a", "HSETNX b 1", "HINCRBY a 1", "HDEL a", "HDEL b c"],
        "list": ["RPUSH a b", "LPOP", "RPOP", "LINSERT BEFORE a c", "LSET 0 d", "LTRIM 1 -1", "LREM 0 a"],
        "set": ["SADD a b c", "SADD d", "SREM a", "SPOP"],
        "zset": ["ZADD 1 a 2 b", "ZADD inf a", "ZINCRBY 1 b", "ZREM a", "ZPOPMIN", "ZREMRANGEBYSCORE 0 2"],
    }
    async with opened(tmp_path) as database:

        async def change():
            kind = chance.choice(list(commands))
            general = ["UNLINK", "PEXPIRE 9000000", "PEXPIRE 0", "PERSIST", f"RENAME lucie:a:{kind}"]
            name, *rest = chance.choice([*commands[kind] * 3, *general]).split()
            words = name, f"lucie:{chance.choice('ab')}:{kind}", *rest
            in_script = "EVAL", "return redis.call(unpack(ARGV))", 0
            with contextlib.suppress(StoreError):  # such as LSET on no list
                await database.call(*chance.choice([(), in_script]), *words)

        for _ in range(200):
            await asyncio.gather(*(change() for _ in range(chance.randint(1, 4))))
            await require_saved(database, tmp_path)


async def test_a_key_that_has_expired_leaves_nothing_in_the_file(tmp_path):
    async with opened(tmp_path) as database:
        for key in ("lucie:again", "lucie:gone"):
            await database.call("HSET", key, "old", 1)
        await database.call_many([("PEXPIRE", key, 1) for key in ("lucie:again", "lucie:gone")])
        while await database.call("EXISTS", "lucie:again", "lucie:gone"):
            pass
        await database.call("HSET", "lucie:again", "new", 1)
    with contextlib.closing(sqlite3.connect(tmp_path / "in-process.sqlite")) as file:
        assert file.execute("SELECT key, member FROM members").fetchall() == [(b"lucie:again", b"new")]


async def test_a_heartbeat_writes_nothing_and_an_entry_writes_only_itself(tmp_path, written):
    async with opened(tmp_path) as database:
        await database.call("ZADD", "lucie:board", *(word for n in range(3000) for word in (n, f"p{n}")))
        written.clear()
        await database.call("ZADD", keys.NODES, 1, "a heartbeat")
        await database.call("ZADD", "lucie:board", 5, "new")
    ((key,),) = written
    assert (key.name, key.members[b"new"], len(key.members) <= 2) == (b"lucie:board", 5, True)


async def test_nobody_hears_of_a_write_before_it_is_on_disk(tmp_path, monkeypatch):
    began, may_end, write = threading.Event(), threading.Event(), File.write
    async with opened(tmp_path) as database:
        monkeypatch.setattr(File, "write", lambda *args: (began.set(), may_end.wait(60), write(*args)))
        writing = asyncio.create_task(database.call("SET", "lucie:a", 1))
        await asyncio.to_thread(began.wait, 60)
        reading = asyncio.create_task(database.call("GET", "lucie:a"))
        for _ in range(200):  # every task runs as far as it can
            await asyncio.sleep(0)
        answered = writing.done(), reading.done()
        may_end.set()
        assert (answered, await writing, await reading) == ((False, False), True, "1")


async def test_on_a_full_disk_nothing_is_answered_or_added_until_there_is_room(tmp_path, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    async with opened(tmp_path) as database:
        with monkeypatch.context() as patch:
            patch.setattr(File, "write", full)
            for command in (("SET", "lucie:a", 1), ("GET", "lucie:a"), ("SET", "lucie:b", 1)):
                with pytest.raises(StoreError, match="cannot write to its disk"):
                    await database.call(*command)
        assert await database.call("GET", "lucie:b") is None
        await require_saved(database, tmp_path)


async def test_a_folder_has_one_store_at_a_time(tmp_path):
    async with opened(tmp_path):
        with pytest.raises(InUseError):
            async with opened(tmp_path):
                pass
    async with opened(tmp_path) as database:
        assert await database.call("PING")


async def test_an_emptied_file_is_refused(tmp_path):
    (tmp_path / "in-process.sqlite").touch()
    with pytest.raises(DamagedFileError):
        async with opened(tmp_path):
            pass


async def test_an_application_never_starts_empty_where_a_private_redis_has_the_data(tmp_path, launch):
    await (await launch(redis=None, data=tmp_path)).stop()
    app = create_app(Settings(data=tmp_path))
    with pytest.raises(RuntimeError, match="is in the private Redis"):
        async with app.router.lifespan_context(app):
            pass


def test_a_folder_that_would_not_be_used_is_refused(tmp_path):
    with pytest.raises(ValueError, match="keeps nothing"):
        Settings("memory://", data=tmp_path)


MOUNTED = """
import sys, uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from lucie.web import Settings, create_app
site = Starlette(routes=[Mount("/lucie", create_app(Settings()))])
uvicorn.run(site, port=int(sys.argv[1]), access_log=False)
"""


async def test_a_mounted_application_with_default_settings_outlasts_kill_9_and_refuses_a_twin(tmp_path):
    def mounted(port):
        env = {"HOME": tmp_path, "XDG_DATA_HOME": tmp_path}
        return Process([sys.executable, "-c", MOUNTED, port], ready="Uvicorn running", env=env)

    port, twins_port = free_port(), free_port()
    url = f"http://127.0.0.1:{port}/lucie"
    async with mounted(port) as server, httpx.AsyncClient() as http:
        async with Table(url) as table:
            (ada,) = await table.start("Ada")
            token = {"authorization": f"Bearer {table.tokens['Ada']}"}
            club = (await http.post(f"{url}/api/clubs", json={"name": "Fridays"}, headers=token)).json()
            await ada.play(*MERCI_WIN[:10])
            await server.kill()
        await server.start()
        async with Client(url, table.code, table.tokens["Ada"]) as ada:
            assert ada.me.moves == 10
        page = (await http.get(f"{url}/api/club", params={"club": club["club"]})).json()
        assert (page["name"], page["owner"]) == ("Fridays", ada.me.id)

        async with mounted(twins_port) as twin:
            refused = await http.post(f"http://127.0.0.1:{twins_port}/lucie/api/players", json={"name": "B"})
            assert (refused.status_code, "Another Lucie is using" in refused.text) == (503, True)
            await twin.says("is in use by another Lucie")


async def test_the_mounted_example_keeps_its_players_and_a_twin_does_not_start(tmp_path):
    def example():
        command = [sys.executable, "-m", "uvicorn", "app:site", "--port", port]
        return Process(command, ready="Uvicorn running", env={"LUCIE_DATA": tmp_path}, cwd=folder)

    port, folder = free_port(), ROOT / "examples/mounted"
    async with example() as server, httpx.AsyncClient() as http:
        ada = await create_player(url := f"http://127.0.0.1:{port}/lucie", "Ada")
        with pytest.raises(AssertionError, match="is in use by another Lucie"):
            await example().start()
        await server.restart()
        me = await http.get(f"{url}/api/me", headers={"authorization": f"Bearer {ada.token}"})
    assert me.json()["name"] == "Ada"


async def test_only_memory_keeps_nothing(tmp_path, monkeypatch):
    for variable in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    async with Almanac("memory://") as almanac:
        await almanac.player("Ada")
    assert list(tmp_path.iterdir()) == []
