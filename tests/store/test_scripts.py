"""The store's own guards, on a real Redis and on the one inside the process."""

import asyncio
import contextlib
from functools import partial
from types import SimpleNamespace

import pytest

from lucie.dates import DAY
from lucie.deals.dealer import new_code
from lucie.deals.model import Deal
from lucie.deals.store import Stock
from lucie.races.model import seating, transitions
from lucie.races.model.race import Race
from lucie.races.model.run import Run
from lucie.races.store.moves import Author
from lucie.races.store.races import QUEUE, NoSuchRaceError
from lucie.store import Store, StoreError, check, keys
from lucie.web.features import Features
from lucie_protocol.shapes import Options
from tests.processes import Redis


@pytest.fixture
async def race(features):
    return await started(features, countdown=0)


async def started(features, countdown):
    race = Race(new_code(), Options(countdown=countdown, time_limit=60), Deal("12"))
    assert await features.race_store.create(race)
    await features.race_store.change(
        race.code, partial(seating.sit, connection_id="n.1", player="ada", name="Ada")
    )
    return (await features.race_store.change(race.code, partial(transitions.start, by="ada"))).race


async def write(features, race, *moves, connection_id="n.1"):
    """Offer the last of these moves to the store."""
    run, receipt = Run(race, moves[:-1]), asyncio.Future()
    standing = run.play(moves[-1])
    author = Author(race.code, "ada", connection_id, lambda _, result: receipt.set_result(result))
    features.rooms.moves.submit(author, moves[-1], race.starts_at, run.last_home, standing)
    return await receipt


async def logged(features, race):
    entries = await features.store.database.call("LRANGE", keys.log(race.code, "ada"), 0, -1)
    return [entry.partition(" ")[2] for entry in entries]


async def test_a_move_that_is_written_twice_is_stored_once(features, race):
    first = await write(features, race, "home AC")
    features.store.clock.skew = 5000
    again = await write(features, race, "home AC")
    assert (first.verdict, again.verdict, again.time_ms) == ("stored", "stored", first.time_ms)
    assert await logged(features, race) == ["home AC"]


async def test_a_move_that_does_not_follow_the_log_is_not_stored(features, race):
    assert (await write(features, race, "home AC", "home AD")).verdict == "out_of_step"
    await write(features, race, "home AC")
    assert (await write(features, race, "home AD")).verdict == "out_of_step"
    assert await logged(features, race) == ["home AC"]


async def test_a_fault_in_answering_one_move_holds_up_no_other(features, race, caplog):
    faulty = Author(race.code, "ben", "n.9", lambda *_: 1 / 0)
    features.rooms.moves.submit(faulty, "home AC", race.starts_at, 0, Run(race).play("home AC"))
    assert (await write(features, race, "home AC")).verdict == "stored"
    assert "ZeroDivisionError" in caplog.text


async def test_a_replaced_connection_cannot_move(features, race):
    await features.race_store.change(
        race.code, partial(seating.sit, connection_id="n.2", player="ada", name="Ada")
    )
    assert (await write(features, race, "home AC")).verdict == "shut_out"
    assert (await write(features, race, "home AC", connection_id="n.2")).verdict == "stored"


@pytest.mark.parametrize("skew", [-60_000, 70_000], ids=["early", "late"])
async def test_the_stores_clock_decides_whether_a_move_is_in_time(features, skew):
    race = await started(features, countdown=10)
    features.store.clock.skew = skew
    assert (await write(features, race, "home AC")).verdict == "out_of_time"
    assert await logged(features, race) == []
    features.store.clock.skew = 10_000
    assert (await write(features, race, "home AC")).verdict == "stored"


async def test_a_race_that_has_started_takes_moves_after_the_clock_steps_back(features, race):
    features.store.clock.skew = -60_000
    receipt = await write(features, race, "home AC")
    assert (receipt.verdict, receipt.time_ms) == ("stored", 0)


async def test_changes_made_at_once_are_all_kept(features, race):
    sit = lambda n: partial(seating.sit, connection_id=f"n.{n}", player=f"p{n}", name="P")  # noqa: E731
    await asyncio.gather(*(features.race_store.change(race.code, sit(n)) for n in range(12)))
    assert len((await features.race_store.load(race.code)).race.seats) == 13


async def test_a_code_cannot_be_taken_twice(features, race):
    assert not await features.race_store.create(Race(race.code, Options(), Deal("other")))


async def test_an_unstarted_race_is_kept_a_day_and_a_started_one_ninety(features, race):
    await write(features, race, "home AC")
    await features.race_store.create(unstarted := Race(new_code(), Options(), Deal("12")))
    names = keys.race(unstarted.code), keys.race(race.code), keys.log(race.code, "ada")
    assert [round(await features.store.database.call("PTTL", name) / DAY) for name in names] == [1, 90, 90]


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
    queue = partial(Features(own_store).race_store.queue, open_for=60_000, places=3)
    repeat_scripts(own_store, monkeypatch, partial(asyncio.sleep, 0))
    assert [await queue(offer) for offer in ("A", "", "B", "")] == ["A", "A", "A", None]

    repeat_scripts(own_store, monkeypatch, partial(queue, "D", places=1))
    assert await queue("C", places=1) == "C"

    monkeypatch.undo()
    own_store.clock.skew = 60_000
    await queue("E")
    assert sum(field.startswith("t:") for field in await own_store.database.call("HKEYS", QUEUE)) == 1


async def test_a_repeated_batch_does_not_bring_back_a_seed_that_was_dealt(own_store, monkeypatch):
    repeat_scripts(own_store, monkeypatch, partial(Stock(own_store.database).take, "lucie", "merci", "easy"))
    assert await Stock(own_store.database).add(
        "lucie", "merci", ["easy"], [("1", "easy"), ("2", "easy")]
    ) == [1]


async def test_a_save_is_published_unless_its_own_node_alone_follows_the_race(features, race):
    heard = asyncio.Queue()
    await features.store.feed.follow(keys.race(race.code), SimpleNamespace(hear=heard.put_nowait))

    async def save(node, **nodes):
        return (
            await features.race_store.change(race.code, lambda race: setattr(race, "nodes", nodes), node=node)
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
async def lobby(features):
    await features.race_store.create(race := Race(new_code(), Options(countdown=0), Deal("12")))
    return await features.race_store.change(race.code, sitting("ada"))


async def test_a_lobby_that_was_last_seen_is_saved_without_a_read(features, lobby, monkeypatch):
    def refuse_to_read(code):
        raise LookupError

    read = features.race_store.read
    with monkeypatch.context() as patch:
        patch.setattr(features.race_store, "read", refuse_to_read)
        while True:  # a busy machine can make the estimate of the time too old
            with contextlib.suppress(LookupError):
                features.store.clock.observe((await read(lobby.race.code)).race.now)
                saved = await features.race_store.change(lobby.race.code, sitting("ben"), last_seen=lobby)
                break
    loaded = await features.race_store.load(lobby.race.code)
    loaded.race.now = saved.race.now
    assert saved == loaded
    assert (list(lobby.race.seats), list(saved.race.seats)) == (["ada"], ["ada", "ben"])


@pytest.mark.parametrize(("change", "added"), [(sitting("cleo"), ["cleo"]), (transitions.advance, [])])
async def test_an_old_copy_of_a_lobby_neither_hides_nor_undoes_a_change(features, lobby, change, added):
    await features.race_store.change(lobby.race.code, sitting("ben"))
    saved = await features.race_store.change(lobby.race.code, change, last_seen=lobby)
    assert list(saved.race.seats) == ["ada", "ben", *added]


async def test_a_lobby_whose_version_another_save_has_taken_is_read_again(features, lobby):
    code = lobby.race.code
    await features.race_store.change(code, sitting("ben"))
    await features.store.database.call("HSET", keys.race(code), "version", lobby.version, "rev", lobby.rev)
    saved = await features.race_store.change(code, sitting("cleo"), last_seen=lobby)
    assert list(saved.race.seats) == ["ada", "ben", "cleo"]


@pytest.mark.parametrize("error", [-60_000, 60_000], ids=["behind", "ahead"])
async def test_a_race_does_not_start_by_a_wrong_estimate_of_the_time(features, lobby, monkeypatch, error):
    features.store.clock.skew = 100_000
    before = (await features.race_store.load(lobby.race.code)).race.now
    monkeypatch.setattr(features.store.clock, "now", lambda: before + error)
    saved = await features.race_store.change(
        lobby.race.code, partial(transitions.start, by="ada"), last_seen=lobby
    )
    assert before <= saved.race.starts_at < before + 60_000


async def test_a_lobby_that_is_gone_is_not_saved_again(features, lobby):
    await features.race_store.delete(lobby.race.code)
    with pytest.raises(NoSuchRaceError):
        await features.race_store.change(lobby.race.code, sitting("ben"), last_seen=lobby)


async def test_a_save_answers_with_a_move_that_came_after_its_read(features, race, monkeypatch):
    read = features.race_store.read

    async def read_and_move(code):
        stored = await read(code)
        await write(features, race, "home AC")
        return stored

    monkeypatch.setattr(features.race_store, "read", read_and_move)
    saved = await features.race_store.change(race.code, sitting("ben"))
    assert (saved.race.standings["ada"].moves, saved.rev) == (1, (await read(race.code)).rev)


async def test_a_move_that_is_repeated_after_the_deadline_is_still_confirmed(features, race):
    first = await write(features, race, "home AC")
    features.store.clock.skew = 70_000
    again = await write(features, race, "home AC")
    assert (again.verdict, again.moved_ms) == ("stored", first.moved_ms)
