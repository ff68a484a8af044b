"""A round's entries: the winning run that stays, what has expired, and changes that cross each other."""

import asyncio
import itertools
from datetime import date

import pytest
from msgspec import json

from lucie.clubs import membership as clubs
from lucie.moderation import moderation
from lucie.players import profiles
from lucie.races.model.race import Attempt
from lucie.rounds import entries
from lucie.store import keys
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
    await moderation.remove_entry(almanac.features.store, MONDAY, cy.id)
    assert await kept(almanac, *codes) == [False, True, False]
    await almanac.ask("DELETE", "/api/me", ben)
    assert await kept(almanac, *codes) == [True, False, False]


async def test_old_attempts_entered_again_in_any_order_keep_the_winner_and_change_nothing_else(almanac):
    (ada, _, cy), codes = await three_runs(almanac)
    store = almanac.features.store
    await almanac.settled()
    await moderation.remove_entry(store, MONDAY, cy.id)
    almanac.wait(10 * 86_400)
    await almanac.join(ada, "later")
    races = [(await store.races.load(code)).race for code in codes]
    for order in itertools.permutations(races):
        await store.database.call("DEL", keys.winners(ROUND))
        await store.results.keep(races[1], for_ever=False)
        for race in order:
            await entries.enter(store, race)
        assert await kept(almanac, *codes) == [False, True, False]
    day = await almanac.get(f"/api/daily/{MONDAY}", cy)
    assert ([row["name"] for row in day["leaderboard"]], day["you"]["stats"]["played"]) == (["Ben", "Ada"], 0)
    assert (await almanac.get(f"/api/daily/{MONDAY}?club=later"))["players"] == 0


def test_an_attempt_stored_in_format_1_belongs_to_its_days_round():
    stored = '{"date":"2027-03-01","owner":"a","starts_before":1,"opens_at":2}'
    assert json.decode(stored, type=Attempt).round_id == ROUND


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
async def test_two_changes_that_cross_at_any_point_leave_the_boards_true(almanac, monkeypatch, pair):
    store = almanac.features.store
    model = await almanac.player("Model")
    run = (await store.races.load((await almanac.play(model, 0)).race.code)).race
    await almanac.settled()
    crossing = Crossing(store.database, monkeypatch)

    async def cross(first, second, after):
        player = (await store.players.create("Ada")).id
        old, new = f"old {player}", f"new {player}"
        race = json.decode(json.encode(run).replace(model.id.encode(), player.encode()), type=type(run))
        changes = {
            "enter": lambda: entries.enter(store, race),
            "join": lambda: clubs.join(store, player, new, [ROUND]),
            "leave": lambda: clubs.leave(store, player, old, [ROUND]),
            "leave new": lambda: clubs.leave(store, player, new, [ROUND]),
            "remove": lambda: moderation.remove_entry(store, MONDAY, player),
            "delete": lambda: profiles.delete(store, player),
        }
        await clubs.join(store, player, old, [ROUND])
        if "enter" not in pair:
            await changes["enter"]()
        crossed = await crossing.run(changes[first], changes[second], after)

        profile, entry = await store.players.profile(player), await store.rounds.entry(ROUND, player)
        assert bool(entry) == bool(profile and profile.history), (first, after)
        assert bool(entry) == bool((await store.rounds.page(ROUND, None, 0, 1, player)).own)
        for club in (old, new):
            is_member = bool(profile and club in profile.clubs)
            listed = (await store.rounds.page(ROUND, club, 0, 1, None)).players
            found = await almanac.members(club), listed
            assert found == ([player] * is_member, int(is_member and bool(entry))), (first, after, club)
        return crossed

    for first, second in (pair, pair[::-1]):
        after = 0
        while await cross(first, second, after):
            after += 1
        assert after > 1
