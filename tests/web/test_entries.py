"""A round's entries: the winning run that stays, what has expired, and changes that cross each other."""

import asyncio
import itertools
from datetime import date

import pytest
from msgspec import json

from lucie.clubs import club_id
from lucie.races import RaceFinished
from lucie.races.model.summaries import summary_of
from lucie.rounds.store import key
from lucie.store import Store, keys
from lucie.web.features import Features
from lucie_protocol import RefusedError
from lucie_protocol.daily import Day

MONDAY, ROUND = date(2027, 3, 1), "day:2027-03-01"


async def kept(almanac, *codes):
    """Which of these results stay for ever."""
    await almanac.settled()
    lives = [[await almanac.life_of(key) for key in keys.race_and_result(code)] for code in codes]
    assert all(life == [-1, -1] or min(life) > 0 for life in lives)
    return [life == [-1, -1] for life in lives]


async def three_runs(almanac):
    """Three players and the codes of their attempts, from the worst to the best."""
    players = [await almanac.player(name) for name in ("Ada", "Ben", "Cy")]
    runs = zip(players, (0, 30, None), strict=True)
    return players, [(await almanac.play(player, moves)).race.code for player, moves in runs]


async def test_only_the_leading_run_stays_for_ever(almanac):
    (_, ben, cy), codes = await three_runs(almanac)
    assert await kept(almanac, *codes) == [False, False, True]
    await almanac.features.moderation.judge_entry(MONDAY, None, cy.id, "removed")
    assert await kept(almanac, *codes) == [False, True, False]
    await almanac.ask("DELETE", "/api/me", ben)
    assert await kept(almanac, *codes) == [True, False, False]


async def test_old_attempts_entered_again_in_any_order_keep_the_winner_and_change_nothing_else(almanac):
    (ada, _, cy), codes = await three_runs(almanac)
    store = almanac.features.store
    await almanac.settled()
    await almanac.features.moderation.judge_entry(MONDAY, None, cy.id, "removed")
    almanac.wait(10 * 86_400)
    await almanac.join(ada, "later")
    races = [await almanac.features.races.read(code) for code in codes]
    for order in itertools.permutations(races):
        await store.database.call("DEL", key(ROUND, "winners"))
        await almanac.features.races.results.keep(races[1], for_ever=False)
        for race in order:
            await almanac.features.finisher.finish(race)
        assert await kept(almanac, *codes) == [False, True, False]
    day = await almanac.get(f"/api/daily/{MONDAY}", cy)
    assert ([row["name"] for row in day["leaderboard"]], day["you"]["stats"]["played"]) == (["Ben", "Ada"], 0)
    assert (await almanac.get(f"/api/daily/{MONDAY}?club=later"))["players"] == 0


async def test_the_archive_offers_no_attempt_that_has_expired(almanac):
    (ada, _, cy), codes = await three_runs(almanac)
    await almanac.settled()
    almanac.wait(86_400)
    await almanac.features.store.database.call("DEL", *keys.race_and_result(codes[0]))
    day = json.decode((await almanac.ask("GET", f"/api/daily/{MONDAY}", ada)).content, type=Day)
    assert [row.race for row in day.leaderboard] == [codes[2], codes[1], None]
    assert (day.you.entry.race, day.you.attempt, day.you.stats.played) == (None, None, 1)
    assert (await almanac.ask("POST", f"/api/challenges/{codes[2]}/{cy.id}")).status_code == 201


async def test_a_past_date_that_is_slow_to_deal_does_not_hold_up_today(almanac, monkeypatch):
    daily, dealing, today_is_read = almanac.features.dailies[None], asyncio.Event(), asyncio.Event()
    deal = daily._deal

    async def slowly(when, *rest):
        if when != MONDAY:
            dealing.set()
            await today_is_read.wait()
        return await deal(when, *rest)

    monkeypatch.setattr(daily, "_deal", slowly)
    past = asyncio.create_task(almanac.get("/api/daily/2027-02-22"))
    await dealing.wait()
    assert (await almanac.get("/api/daily"))["date"] == str(MONDAY)
    today_is_read.set()
    assert (await past)["seed"]


class Crossing:
    """Runs one change, and the whole of another between two of its commands to the store."""

    def __init__(self, database, monkeypatch):
        self._task = self._second = None
        self._left = 0
        for name in ("call", "call_many", "run"):
            monkeypatch.setattr(database, name, self._counted(getattr(database, name)))

    def _counted(self, command):
        async def counted(*arguments):
            if asyncio.current_task() is self._task:
                self._left -= 1
                if self._left == -1:
                    await unless_refused(self._second)
            return await command(*arguments)

        return counted

    async def run(self, first, second, after):
        """False if the first change has too few commands to be crossed so late."""
        self._task, self._second, self._left = asyncio.current_task(), second, after
        await unless_refused(first)
        self._task = None
        return self._left < 0


async def unless_refused(change):
    try:
        await change()
    except RefusedError as refusal:
        if refusal.code != "not_found":
            raise


PAIRS = [
    *itertools.product(["enter"], ["join", "leave", "remove", "delete"]),
    *itertools.product(["join"], ["leave new", "remove", "delete"]),
]


@pytest.mark.parametrize("pair", PAIRS, ids=" and ".join)
async def test_two_changes_that_cross_at_any_point_leave_the_boards_true(
    almanac, own_redis, monkeypatch, pair
):
    model = await almanac.player("Model")
    run = await almanac.features.races.read((await almanac.play(model, 0)).race.code)
    await almanac.settled()
    here, there = (Features(Store(own_redis.url, almanac.clock)) for _ in "ab")
    for node in (here, there):
        almanac.push_async_callback(node.close)
    crossing = Crossing(here.store.database, monkeypatch)

    async def cross(first, second, after):
        player = (await here.players.create("Ada")).id
        old, new = f"old {player}", f"new {player}"
        race = json.decode(json.encode(run).replace(model.id.encode(), player.encode()), type=type(run))

        async def enter(node):
            await node.races.records.add(player, ROUND, race.ends_at, summary_of(race, player, 1))
            await node.store.events.deliver(RaceFinished(race))

        changes = {
            "enter": enter,
            "join": lambda node: node.members.join(new, player),
            "leave": lambda node: node.members.leave(club_id(old), player),
            "leave new": lambda node: node.members.leave(club_id(new), player),
            "remove": lambda node: node.moderation.judge_entry(MONDAY, None, player, "removed"),
            "delete": lambda node: node.profiles.delete(player),
        }
        await here.members.join(old, player)
        if "enter" not in pair:
            await enter(here)
        crossed = await crossing.run(lambda: changes[first](here), lambda: changes[second](there), after)

        kept = await here.races.records.run(player, ROUND)
        has_entry, own = bool(kept and kept.verdict != "removed"), await here.members.clubs_of(player)
        assert has_entry == bool((await here.round_store.page(ROUND, None, 0, 1, [player])).own), (
            first,
            after,
        )
        for club in (old, new):
            is_member = club in [one.club for one in own]
            listed = (await here.round_store.page(ROUND, club_id(club), 0, 1)).players
            counting = sum(line.counts for line in await here.games.sheet(club_id(club), ROUND))
            expected = [player] * is_member, *[int(is_member and has_entry)] * 2
            assert (await almanac.members(club), listed, counting) == expected, (first, after, club)
        return crossed

    for first, second in (pair, pair[::-1]):
        after = 0
        while await cross(first, second, after):
            after += 1
        assert after > (0 if first == "remove" else 1)  # with no entry yet, a removal only reads
