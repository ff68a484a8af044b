"""A large store is read and written in short steps, and is never served half restored."""

import asyncio
import tracemalloc

import pytest

from lucie.players.store import key_beside
from lucie.rounds import store as rounds
from lucie.store import StoreError, keys, migrations
from lucie.store.backup import archive, backups, writing
from lucie.store.backup.archive import Backup
from lucie.store.backup.records import Hash, List, Set, SortedSet, String
from lucie.store.leases import Leases
from tests.backups.sample import contents
from tests.processes import LUCIE, run

DAY = "day:2026-06-01"
BOARDS = [rounds.boards(DAY, club)[0] for club in (None, "club")]
OLD = Backup(0, [Hash(keys.player("old"), 0, {"name": "Cy"}), String(keys.SECRET, 0, "old")])


def a_day(players):
    names = [f"{number:016x}" for number in range(players)]
    records = [
        Hash("lucie:{site}:large", 0, dict.fromkeys(names, "a value")),
        SortedSet(BOARDS[0], 0, dict.fromkeys(names, 1.0)),
        SortedSet(BOARDS[1], 0, {names[0]: 1.0}),
        Set("lucie:{site}:later", 0, names),
        List("lucie:{site}:owed", 0, names[:1500]),
        String(keys.SECRET, 0, "new"),
    ]
    return Backup(
        0, records + [String(rounds.key(DAY, f"attempt:{name}"), 0, "CODE") for name in names[:3000]]
    )


def size(value):
    return sum(map(size, value)) if isinstance(value, list | tuple) else 1


async def test_no_step_grows_with_the_store(database, monkeypatch):
    sizes, day = [], a_day(12_000)

    def measured(ask):
        async def asking(*args):
            answer = await ask(*args)
            sizes.append(size(args) + size(answer))
            return answer

        return asking

    for name in ("call", "call_many", "run"):
        monkeypatch.setattr(database, name, measured(getattr(database, name)))
    await backups.restore(database, day)
    await backups.restore(database, day, replace=True)
    assert contents(await backups.take(database)) == contents(day)
    assert max(sizes) < 5000


async def test_boards_agree_with_runs_that_arrive_between_all_reads(database, monkeypatch):
    await backups.restore(database, Backup(0, a_day(3000).records[:3]))
    run, entered = database.run, []

    async def then_enter(*args):
        """In the order in which a node does."""
        answer = await run(*args)
        entered.append(player := f"late{len(entered)}")
        await database.call("HSET", key_beside(player, "runs"), DAY, "a summary")
        await database.call_many(("ZADD", board, 1, player) for board in BOARDS)
        return answer

    monkeypatch.setattr(database, "run", then_enter)
    taken = contents(await backups.take(database))
    with_run = {player for player in entered if key_beside(player, "runs") in taken}
    for board in BOARDS:
        assert 0 < len(late := taken[board].keys() & entered) < len(entered)
        assert late <= with_run


async def test_a_restore_goes_on_when_answers_time_out(database, monkeypatch):
    await backups.restore(database, OLD)
    run, asked, day = database.run, [], a_day(1200)

    async def losing_answers(script, *args):
        answer = await run(script, *args)
        if script in ("store/switch", "store/mark") and (script, args) not in asked:
            asked.append((script, args))
            raise StoreError("Timeout reading from socket")
        return answer

    monkeypatch.setattr(database, "run", losing_answers)
    monkeypatch.setattr(writing, "PAUSE", 0)
    await backups.restore(database, day, replace=True)
    assert (contents(await backups.take(database)), len(asked)) == (contents(day), 5)


async def test_a_restore_that_is_killed_at_any_step_leaves_the_old_data_or_a_closed_store(
    database, monkeypatch
):
    monkeypatch.setattr(writing, "AT_ONCE", 4)
    day, outcomes, left = a_day(4), [], 0

    def mortal(ask):
        async def asking(*args):
            nonlocal left
            if (left := left - 1) < 0:
                raise asyncio.CancelledError
            return await ask(*args)

        return asking

    while "new" not in outcomes:
        await backups.restore(database, OLD, replace=True)
        left = len(outcomes)
        with monkeypatch.context() as patch:
            for name in ("call_many", "run"):
                patch.setattr(database, name, mortal(getattr(database, name)))
            with pytest.raises(asyncio.CancelledError):
                await backups.restore(database, day, replace=True)
        if await backups.holds_data(database):
            found = contents(await backups.take(database))
            assert found in (contents(OLD), contents(day))
            outcomes.append("old" if found == contents(OLD) else "new")
            continue
        outcomes.append("closed")
        for use in (Leases(database).renew("node"), migrations.migrate(database), backups.take(database)):
            with pytest.raises(StoreError, match="being restored"):
                await use
        await backups.restore(database, day)
        assert contents(await backups.take(database)) == contents(day)
        assert await database.scan(keys.STAGING + "*") == []
    assert outcomes.count("closed") > 3


async def test_a_server_that_starts_during_a_restore_stops_it(database, monkeypatch):
    await backups.restore(database, OLD)
    write = writing.Staged.write

    async def then_serve(staged):
        await write(staged)
        await Leases(database).renew("node")

    monkeypatch.setattr(writing.Staged, "write", then_serve)
    with pytest.raises(StoreError, match="stop it first"):
        await backups.restore(database, a_day(4), replace=True)
    assert contents(await backups.take(database)) == contents(OLD)


async def test_the_commands_say_that_a_restore_is_unfinished_and_can_finish_it(database, own_url, tmp_path):
    file, store = tmp_path / "file", ("--redis", own_url)
    await backups.restore(database, OLD)
    await run(*LUCIE, "backup", file, *store, check=True)
    await database.call("SET", keys.FORMAT, keys.RESTORING)
    for job in (("serve", "--port", 0), ("backup", file)):
        done = await run(*LUCIE, *job, *store)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert "run `lucie restore` again" in done.stderr
    await run(*LUCIE, "restore", file, *store, check=True)
    assert contents(await backups.take(database)) == contents(OLD)


async def test_a_restores_memory_does_not_grow_with_the_file(database, tmp_path):
    async def peak(players):
        records = [Hash(keys.player(f"{n:016x}"), 0, {"name": "x" * 300}) for n in range(players)]
        archive.write(Backup(0, records), tmp_path / "file")
        tracemalloc.start()
        try:
            with archive.read(tmp_path / "file") as backup:
                assert sum(1 for _ in await backups.restore(database, backup, replace=True)) == players
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    # The peaks of equal restores differ by about 300 kB, and growth would raise the lowest one too.
    small, large = [min([await peak(players) for _ in range(2)]) for players in (1500, 9000)]
    assert large < 1.5 * small
