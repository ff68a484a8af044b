"""Every race that starts gets one small result, and what follows from it happens once."""

import json
import random

import pytest
from redis.asyncio import Redis as Inspector

from lucie.dates import DAY
from lucie.players.store import key_beside
from lucie.races import RaceFinished, rivals
from lucie.store import keys
from lucie_protocol import Client, RefusedError
from lucie_protocol.messages import AddBot, Rematch, Resign, SetOptions, Skip, Start
from tests.racing import MERCI_WIN, Table, reach, whole_race
from tests.web.almanac import Almanac


@pytest.fixture
async def redis(own_redis):
    async with Inspector.from_url(own_redis.url) as inspector:
        yield inspector


async def keys_of(redis, code):
    return sorted(key.decode() for key in await redis.keys(f"lucie:{{{code}}}:*"))


async def games_of(almanac, player):
    rows, _ = await almanac.features.races.records.page(player, 0, 100)
    return [(run.race, run.status, run.home) for *_, run in rows]


async def left(almanac, code):
    """Wait until the node has saved that everyone has left."""
    while (await almanac.features.race_store.load(code)).race.nodes:
        await almanac.get("/healthz")


async def abandon(almanac, **options):
    """A race that Ada walks away from, with two cards home. Returns its code and her id."""
    async with Table(almanac.url, **options) as table:
        (ada,) = await table.start("Ada")
        await ada.play("home AC", "home AD")
    await left(almanac, table.code)
    return table.code, ada.state.you


@pytest.mark.parametrize("bots", [0, 3])
async def test_four_whole_games_at_a_persons_pace_take_under_2200_bytes(almanac, redis, bots, monkeypatch):
    monkeypatch.setattr(rivals.secrets, "randbits", random.Random(1).getrandbits)  # the bots' games
    async with Table(almanac.url, time_limit=7200) as table:
        people = [await table.join(name) for name in ["Adelaide", "Benjamin", "Cleopatra", "Devika"][bots:]]
        for _ in range(bots):
            await people[0].send(AddBot("hard"))
        await people[0].send(Start())
        await reach("running", *people)
        for number, move in enumerate(MERCI_WIN):
            for person in people:
                almanac.clock.skew += 0 if move.startswith("home") else 300 + number * 37 % 900
                await person.play(move)
        if bots:
            await people[0].send(Skip())
        await reach("finished", *people)
    await left(almanac, table.code)
    names = await keys_of(redis, table.code)
    size = sum([await redis.memory_usage(name, samples=0) for name in names])
    # Redis rounds a list up to a size of its allocator's. The last that fits is 1,536, so keep clear of it.
    assert sum(map(len, await redis.lrange(keys.result(table.code), 0, -1))) <= 1480
    assert (names, size <= 2200) == (keys.race_and_result(table.code), True), size
    assert [len(run) < 100 for run in await redis.hvals(key_beside(people[0].state.you, "runs"))] == [True]


async def test_a_result_answers_as_the_race_did_and_looking_leaves_it_alone(almanac, redis):
    code, ada = await abandon(almanac, time_limit=60, undo=True)
    finisher = almanac.features.finisher
    await redis.zrem(keys.DEADLINES, code)  # so that it is first read without a result
    almanac.wait(61)
    paths = [f"/api/races/{code}{rest}" for rest in ("", "/replay", f"/review/{ada}")]
    paths.append(f"/api/challenges/{code}/{ada}")
    before = [await almanac.get(path) for path in paths]
    assert keys.result(code) not in await keys_of(redis, code)

    await redis.zadd(keys.DEADLINES, {code: 0})
    await finisher.watcher.catch_up()
    await finisher.finish((await almanac.features.race_store.load(code)).race)
    result = await redis.dump(keys.result(code))
    assert await keys_of(redis, code) == keys.race_and_result(code)
    async with Client(almanac.url, code) as spectator:
        assert spectator.race.players[0].home == 2
    assert [await almanac.get(path) for path in paths] == before
    assert await redis.dump(keys.result(code)) == result
    assert await games_of(almanac, ada) == [(code, "timed_out", 2)]


async def test_a_race_with_nobody_connected_gets_its_result_and_a_failing_step_holds_up_no_other(
    almanac, redis, caplog
):
    finisher, taken, after_it = almanac.features.finisher, [], []

    async def fails_once(event):
        taken.append(event.race.code)
        assert len(taken) > 1

    async def follows(event):
        after_it.append(event.race.code)

    for subscriber in (fails_once, follows):
        almanac.features.store.events.subscribe(RaceFinished, subscriber)
    code, ada = await abandon(almanac, time_limit=60)
    almanac.wait(61)
    while not await games_of(almanac, ada) or f"work on {code} failed" not in caplog.text:
        await finisher.watcher.catch_up()
    assert (bool(await redis.zscore(keys.DEADLINES, code)), after_it) == (True, [code])
    while await redis.zscore(keys.DEADLINES, code):
        almanac.wait(61)
        await finisher.watcher.catch_up()
    assert (len(taken), await games_of(almanac, ada)) == (2, [(code, "timed_out", 2)])


async def test_a_race_against_a_bot_gets_its_result_when_the_bot_is_done(almanac, redis):
    async with Table(almanac.url, time_limit=604_800) as table:
        ada = await table.join("Ada")
        await ada.send(AddBot())
        await ada.send(Start())
        await reach("running", ada)
        await ada.send(Resign())
        await ada.ping()
    almanac.wait(3600)
    while not await games_of(almanac, ada.state.you):
        await almanac.features.finisher.watcher.catch_up()
    assert await keys_of(redis, table.code) == keys.race_and_result(table.code)


async def test_a_rematch_lives_beside_the_result_and_both_last_keep_days(own_redis, redis):
    async with Almanac(own_redis.url, keep_days=7) as almanac, Table(almanac.url) as table:
        (ada,) = await table.start("Ada")
        await ada.send(Resign())
        await reach("finished", ada)
        await ada.send(Rematch())
        await ada.until(lambda: ada.race.next)
        await ada.close()
        await left(almanac, table.code)
        assert (await almanac.get(f"/api/races/{table.code}"))["next"] == ada.race.next
    for name in keys.race_and_result(table.code):
        assert await redis.pttl(name) == pytest.approx(7 * DAY, abs=600_000)


async def test_a_finished_race_stays_finished_when_the_clock_steps_back(almanac, redis):
    async with Table(almanac.url, time_limit=60) as table:
        (ada,) = await table.start("Ada")
        await redis.zrem(keys.DEADLINES, table.code)  # it must hold even before the result is made
        almanac.features.rooms[table.code]._on_finish = lambda race: almanac.get("/healthz")
        almanac.wait(61)
        assert (await almanac.get(f"/api/races/{table.code}"))["seed"] == "12"
        almanac.wait(-30)
        assert (await almanac.get(f"/api/races/{table.code}"))["phase"] == "finished"
        with pytest.raises(RefusedError, match="finished"):
            await ada.play("home AC")


async def test_a_started_race_stays_started_when_the_clock_steps_back(almanac):
    async with Table(almanac.url) as table:
        (ada,) = await table.start("Ada")
        almanac.wait(-30)
        await ada.play("home AC")
        assert (await almanac.get(f"/api/races/{table.code}"))["phase"] == "running"


async def test_fields_of_a_later_version_outlast_saves_and_the_result(almanac, redis):
    async with Table(almanac.url) as table:
        (ada,) = await table.start("Ada")
        document = json.loads(await redis.hget(keys.race(table.code), "document"))
        document["weather"], document["options"]["jokers"] = "fine", 2
        document["seats"][ada.state.you]["hat"] = {"colour": "red"}
        await redis.hset(keys.race(table.code), "document", json.dumps(document))
        await ada.send(Resign())
        await reach("finished", ada)
    await almanac.features.profiles.erase_name(ada.state.you)
    kept, _ = (await almanac.features.race_store.read(table.code)).split()
    seat = kept["seats"][ada.state.you]
    assert (kept["weather"], kept["options"]["jokers"], seat["hat"]) == ("fine", 2, {"colour": "red"})
    assert seat["name"] == "Anonymous"


async def test_a_name_is_erased_from_results_and_from_the_ghosts_made_of_them(almanac):
    race = await whole_race(almanac.url)
    ben, ada = race.players
    cleo = await almanac.player("Cleo")
    challenge = (await almanac.ask("POST", f"/api/challenges/{race.code}/{ada.id}")).json()["code"]
    async with Client(almanac.url, challenge, cleo.token) as client:
        assert client.race.kind == "challenge"
        await client.send(Start())
        await reach("running", client)
        for message in (Resign(), Skip()):
            await client.send(message)
        await reach("finished", client)
    assert ada.id not in (await almanac.ask("GET", f"/api/races/{challenge}")).text

    await almanac.features.profiles.erase_name(ada.id)
    for code, names in [(race.code, [ben.name, "Anonymous"]), (challenge, ["Anonymous", "Cleo"])]:
        assert [one["name"] for one in (await almanac.get(f"/api/races/{code}/replay"))["players"]] == names


async def test_a_player_whose_log_is_lost_is_told_and_the_race_still_gets_a_result(almanac, redis, caplog):
    async with Table(almanac.url, time_limit=60) as table:
        ada, ben = await table.start("Ada", "Ben")
        await ada.play("home AC")
        await redis.delete(keys.log(table.code, ada.state.you))
        with pytest.raises(RefusedError) as refused:
            await ada.play("home AD")
        assert (refused.value.reason, f"Race {table.code} is damaged" in caplog.text) == (
            "race_damaged",
            True,
        )
        await ben.play("home AC", "home AD")
    almanac.wait(61)
    while not await games_of(almanac, ada.state.you):
        await almanac.features.finisher.watcher.catch_up()
    assert await games_of(almanac, ada.state.you) == [(table.code, "timed_out", 1)]


async def test_each_way_to_make_a_race_gives_its_kind_and_practice_has_one_seat(almanac):
    ada = await almanac.player("Ada")
    for path, kind in [("races", "friends"), ("quick", "quick"), ("daily/attempts", "attempt")]:
        code = (await almanac.ask("POST", f"/api/{path}", ada)).json()["code"]
        assert (await almanac.get(f"/api/races/{code}"))["kind"] == kind
    for body in (
        {"practice": "yes"},
        {"practice": True, "max_players": 2},
        {"practice": True, "untimed": True},
        {"practice": True, "untimed": 1, "seed": "4"},
        {"untimed": True, "seed": "4"},
    ):
        assert (await almanac.ask("POST", "/api/races", json=body)).status_code == 400

    async with Table(almanac.url, practice=True) as table:
        alone = await table.join("Ada")
        await alone.send(SetOptions({"max_players": 2}))
        await alone.ping()
        with pytest.raises(RefusedError, match="full"):
            await table.join("Ben")
        assert (alone.race.kind, alone.race.options.max_players) == ("practice", 1)
