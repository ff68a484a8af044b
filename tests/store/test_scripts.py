"""The store's own guards, on a real Redis and on the one inside the process."""

import asyncio
import contextlib
from functools import partial
from types import SimpleNamespace

import pytest

from lucie.dates import DAY
from lucie.deals.dealer import new_code
from lucie.deals.model import Deal
from lucie.races.model import seating, transitions
from lucie.races.model.race import Race
from lucie.races.model.run import Run
from lucie.races.store.moves import Author
from lucie.races.store.races import NoSuchRaceError
from lucie.store import Store, StoreError, check, keys
from lucie_protocol.shapes import Options
from tests.processes import Redis


@pytest.fixture
async def race(store):
    return await started(store, countdown=0)


async def started(store, countdown):
    race = Race(new_code(), Options(countdown=countdown, time_limit=60), Deal("12"))
    assert await store.races.create(race)
    await store.races.change(race.code, partial(seating.sit, connection_id="n.1", player="ada", name="Ada"))
    return (await store.races.change(race.code, partial(transitions.start, by="ada"))).race


async def write(store, race, *moves, connection_id="n.1"):
    """Offer the last of these moves to the store."""
    run, receipt = Run(race, moves[:-1]), asyncio.Future()
    standing = run.play(moves[-1])
    author = Author(race.code, "ada", connection_id, lambda _, result: receipt.set_result(result))
    store.moves.submit(author, moves[-1], race.starts_at, run.last_home, standing)
    return await receipt


async def logged(store, race):
    entries = await store.database.call("LRANGE", keys.log(race.code, "ada"), 0, -1)
    return [entry.partition(" ")[2] for entry in entries]


async def test_a_move_that_is_written_twice_is_stored_once(store, race):
    first = await write(store, race, "home AC")
    store.clock.skew = 5000
    again = await write(store, race, "home AC")
    assert (first.verdict, again.verdict, again.time_ms) == ("stored", "stored", first.time_ms)
    assert await logged(store, race) == ["home AC"]


async def test_a_move_that_does_not_follow_the_log_is_not_stored(store, race):
    assert (await write(store, race, "home AC", "home AD")).verdict == "out_of_step"
    await write(store, race, "home AC")
    assert (await write(store, race, "home AD")).verdict == "out_of_step"
    assert await logged(store, race) == ["home AC"]


async def test_a_fault_in_answering_one_move_holds_up_no_other(store, race, caplog):
    faulty = Author(race.code, "ben", "n.9", lambda *_: 1 / 0)
    store.moves.submit(faulty, "home AC", race.starts_at, 0, Run(race).play("home AC"))
    assert (await write(store, race, "home AC")).verdict == "stored"
    assert "ZeroDivisionError" in caplog.text


async def test_a_replaced_connection_cannot_move(store, race):
    await store.races.change(race.code, partial(seating.sit, connection_id="n.2", player="ada", name="Ada"))
    assert (await write(store, race, "home AC")).verdict == "shut_out"
    assert (await write(store, race, "home AC", connection_id="n.2")).verdict == "stored"


@pytest.mark.parametrize("skew", [-60_000, 70_000], ids=["early", "late"])
async def test_the_stores_clock_decides_whether_a_move_is_in_time(store, skew):
    race = await started(store, countdown=10)
    store.clock.skew = skew
    assert (await write(store, race, "home AC")).verdict == "out_of_time"
    assert await logged(store, race) == []
    store.clock.skew = 10_000
    assert (await write(store, race, "home AC")).verdict == "stored"


async def test_a_race_that_has_started_takes_moves_after_the_clock_steps_back(store, race):
    store.clock.skew = -60_000
    receipt = await write(store, race, "home AC")
    assert (receipt.verdict, receipt.time_ms) == ("stored", 0)


async def test_changes_made_at_once_are_all_kept(store, race):
    sit = lambda n: partial(seating.sit, connection_id=f"n.{n}", player=f"p{n}", name="P")  # noqa: E731
    await asyncio.gather(*(store.races.change(race.code, sit(n)) for n in range(12)))
    assert len((await store.races.load(race.code)).race.seats) == 13


async def test_a_code_cannot_be_taken_twice(store, race):
    assert not await store.races.create(Race(race.code, Options(), Deal("other")))


async def test_an_unstarted_race_is_kept_a_day_and_a_started_one_ninety(store, race):
    await write(store, race, "home AC")
    await store.races.create(unstarted := Race(new_code(), Options(), Deal("12")))
    names = keys.race(unstarted.code), keys.race(race.code), keys.log(race.code, "ada")
    assert [round(await store.database.call("PTTL", name) / DAY) for name in names] == [1, 90, 90]


async def test_a_store_in_a_newer_format_is_refused(tmp_path):
    async with Redis(tmp_path) as redis:
        store = Store(redis.url)
        await store.database.call("SET", keys.FORMAT, keys.FORMAT_VERSION + 1)
        await store.close()
        with pytest.raises(StoreError, match="Upgrade Lucie"):
            await check(redis.url)


def repeat_scripts(store, monkeypatch, between):
    """Run each script twice, as Cluster and Sentinel do when its first answer is lost."""
    run = store.database.run

    async def twice(*call):
        with monkeypatch.context() as meanwhile:
            meanwhile.setattr(store.database, "run", run)
            await run(*call)
            await between()
            return await run(*call)

    monkeypatch.setattr(store.database, "run", twice)


async def test_a_repeated_request_for_a_quick_race_takes_one_place(own_store, monkeypatch):
    queue = partial(own_store.races.queue, open_for=60_000, places=3)
    repeat_scripts(own_store, monkeypatch, partial(asyncio.sleep, 0))
    assert [await queue(offer) for offer in ("A", "", "B", "")] == ["A", "A", "A", None]

    repeat_scripts(own_store, monkeypatch, partial(queue, "D", places=1))
    assert await queue("C", places=1) == "C"

    monkeypatch.undo()
    own_store.clock.skew = 60_000
    await queue("E")
    assert sum(field.startswith("t:") for field in await own_store.database.call("HKEYS", keys.QUEUE)) == 1


async def test_a_repeated_batch_does_not_bring_back_a_seed_that_was_dealt(own_store, monkeypatch):
    repeat_scripts(own_store, monkeypatch, partial(own_store.stock.take, "merci", "easy"))
    assert await own_store.stock.add("merci", ["easy"], [("1", "easy"), ("2", "easy")]) == [1]


async def test_a_save_is_published_unless_its_own_node_alone_follows_the_race(store, race):
    heard = asyncio.Queue()
    await store.feed.follow(keys.race(race.code), SimpleNamespace(hear=heard.put_nowait))

    async def save(node, **nodes):
        return (
            await store.races.change(race.code, lambda race: setattr(race, "nodes", nodes), node=node)
        ).rev

    await save("a", a=0)
    await save("a", a=1)
    published = [await save("b", a=1, b=0), await save("a", a=1), await save("", a=2)]
    await save("a", a=3)
    published.append(await save("", a=4))
    assert [int(await heard.get()) for _ in published] == published


def sitting(player):
    return partial(seating.sit, connection_id=f"n.{player}", player=player, name=player)


@pytest.fixture
async def lobby(store):
    await store.races.create(race := Race(new_code(), Options(countdown=0), Deal("12")))
    return await store.races.change(race.code, sitting("ada"))


async def test_a_lobby_that_was_last_seen_is_saved_without_a_read(store, lobby, monkeypatch):
    def refuse_to_read(code):
        raise LookupError

    read = store.races.read
    with monkeypatch.context() as patch:
        patch.setattr(store.races, "read", refuse_to_read)
        while True:  # a busy machine can make the estimate of the time too old
            with contextlib.suppress(LookupError):
                store.clock.observe((await read(lobby.race.code)).race.now)
                saved = await store.races.change(lobby.race.code, sitting("ben"), last_seen=lobby)
                break
    loaded = await store.races.load(lobby.race.code)
    loaded.race.now = saved.race.now
    assert saved == loaded
    assert (list(lobby.race.seats), list(saved.race.seats)) == (["ada"], ["ada", "ben"])


@pytest.mark.parametrize(("change", "added"), [(sitting("cleo"), ["cleo"]), (transitions.advance, [])])
async def test_an_old_copy_of_a_lobby_neither_hides_nor_undoes_a_change(store, lobby, change, added):
    await store.races.change(lobby.race.code, sitting("ben"))
    saved = await store.races.change(lobby.race.code, change, last_seen=lobby)
    assert list(saved.race.seats) == ["ada", "ben", *added]


async def test_a_lobby_whose_version_another_save_has_taken_is_read_again(store, lobby):
    code = lobby.race.code
    await store.races.change(code, sitting("ben"))
    await store.database.call("HSET", keys.race(code), "version", lobby.version, "rev", lobby.rev)
    saved = await store.races.change(code, sitting("cleo"), last_seen=lobby)
    assert list(saved.race.seats) == ["ada", "ben", "cleo"]


@pytest.mark.parametrize("error", [-60_000, 60_000], ids=["behind", "ahead"])
async def test_a_race_does_not_start_by_a_wrong_estimate_of_the_time(store, lobby, monkeypatch, error):
    store.clock.skew = 100_000
    before = (await store.races.load(lobby.race.code)).race.now
    monkeypatch.setattr(store.clock, "now", lambda: before + error)
    saved = await store.races.change(lobby.race.code, partial(transitions.start, by="ada"), last_seen=lobby)
    assert before <= saved.race.starts_at < before + 60_000


async def test_a_lobby_that_is_gone_is_not_saved_again(store, lobby):
    await store.races.delete(lobby.race.code)
    with pytest.raises(NoSuchRaceError):
        await store.races.change(lobby.race.code, sitting("ben"), last_seen=lobby)


async def test_a_save_answers_with_a_move_that_came_after_its_read(store, race, monkeypatch):
    read = store.races.read

    async def read_and_move(code):
        stored = await read(code)
        await write(store, race, "home AC")
        return stored

    monkeypatch.setattr(store.races, "read", read_and_move)
    saved = await store.races.change(race.code, sitting("ben"))
    assert (saved.race.standings["ada"].moves, saved.rev) == (1, (await read(race.code)).rev)


async def test_a_move_that_is_repeated_after_the_deadline_is_still_confirmed(store, race):
    first = await write(store, race, "home AC")
    store.clock.skew = 70_000
    again = await write(store, race, "home AC")
    assert (again.verdict, again.moved_ms) == ("stored", first.moved_ms)
