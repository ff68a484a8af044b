"""A schedule at work: it opens each day's round when that is first asked for, and makes a day's page."""

import asyncio
import contextlib
from datetime import date
from itertools import count
from weakref import WeakValueDictionary

from lucie import solver
from lucie.dates import date_at
from lucie.deals import Deal, Searcher
from lucie.deals.dealer import BATCH
from lucie.http import for_everyone
from lucie.races.store.records import Records
from lucie.store import Store, StoreError
from lucie_protocol import RefusedError
from lucie_protocol import daily as answers

from . import needs
from .bots import FEW_ENTRIES, BotScores
from .leaderboard import Query
from .rounds import Rounds
from .schedule import ONE_DAY, Schedule, date_of, day_id, statistics, streak_on
from .store import Settled


class Daily:
    def __init__(
        self,
        schedule: Schedule,
        secret: str | None,
        store: Store,
        rounds: Rounds,
        records: Records,
        searcher: Searcher,
        clubs: needs.Clubs,
    ) -> None:
        self.schedule, self._secret, self._store, self._rounds = schedule, secret, store, rounds
        self._records, self._searcher, self._clubs = records, searcher, clubs
        self._bots = BotScores(store.database, searcher)
        self._dealing = WeakValueDictionary[date, asyncio.Lock]()

    def today(self) -> date:
        return date_at(self._store.clock.now(), self.schedule.zone)

    async def day(self, when: date | None = None) -> Settled:
        """The round of a date, by default today's."""
        when = when or self.today()
        if when > (today := self.today()):
            message = f"The date {when} is in the future. Today is {today}."
            raise RefusedError("not_found", message, "date_future", date=str(when), today=str(today))
        if when < (first := self.schedule.first):
            raise RefusedError(
                "not_found", f"The first daily is that of {first}.", "date_early", first=str(first)
            )
        # A week has one deal, unless some of its days were dealt while the schedule was daily.
        found = await self._opened(self.schedule.start_of(when))
        while found.round.date < when and found.round.closes_at <= self.schedule.midnight_before(when):
            found = await self._opened(found.round.date + ONE_DAY)
        return found

    async def attempt(self, player: str, club: str | None = None) -> tuple[str, bool]:
        """The code of a player's attempt for today, and whether it is new. A club's entries run beside it."""
        self._require_no_club(club)
        rivals = await self._clubs.require_member(club, player) if club else None
        return await self._rounds.attempts.claim(await self.day(), player, rivals)

    async def report(self, found: Settled, query: Query, base_url: str, *, as_today: bool) -> answers.Day:
        """`as_today` also shows an attempt from the day before that is still running."""
        self._require_no_club(query.club)
        schedule, round_, viewer = self.schedule, found.round, query.viewer
        race = await self._rounds.attempts.find(round_.id, viewer)
        board, entry = await self._rounds.leaderboards.read(found, query)
        you = None
        if viewer:
            current = schedule.start_of(self.today())
            if as_today and not race:
                race = await self._rounds.attempts.find(
                    day_id(current - schedule.step, schedule.site), viewer
                )
                race = race if race and race.phase in ("countdown", "running") else None
            own = answers.Attempt(race.code, race.attempt.date, race.phase) if race and race.attempt else None
            runs = await self._records.runs_of(viewer, day_id("*", schedule.site))
            played = {
                schedule.start_of(date_of(one)): run for one, run in runs.items() if run.verdict != "removed"
            }
            latest = schedule.start_of(own.date) if own and as_today else current
            you = answers.You(
                entry=entry,
                attempt=own,
                stats=statistics(played, latest, schedule.step, checked=query.checked, game=schedule.game),
                streak=streak_on(schedule.start_of(round_.date), played, schedule.step),
                clubs=[] if schedule.site else await self._clubs.clubs_of(viewer),
            )
        assert round_.deal.grade
        return answers.Day(
            date=round_.date,
            number=schedule.number_of(round_.date),
            rules=round_.options.rules,
            difficulty=round_.deal.grade,
            ends_at=round_.closes_at,
            opens_at=round_.revealed_by,
            today=self.today(),
            first=schedule.first,
            club=await self._clubs.describe(query.club) if query.club else None,
            you=you,
            site=base_url,
            every=schedule.every,
            title=schedule.title,
            game=round_.options.game,
            bots=await self._bots.of(round_) if entry and board["players"] < FEW_ENTRIES else [],
            **board,
        )

    def _require_no_club(self, club: str | None) -> None:
        if club and self.schedule.site:
            raise RefusedError("bad_message", "A site's daily has no clubs. Leave out club, or site.")

    async def _opened(self, when: date) -> Settled:
        round_id = day_id(when, self.schedule.site)
        if found := await self._rounds.settle(round_id):
            return found
        # At midnight every open page asks at once. Each date has its own lock, so today waits for no other.
        async with self._dealing.setdefault(when, asyncio.Lock()):
            with for_everyone() if when >= self.schedule.start_of(self.today()) else contextlib.nullcontext():
                if not await self._rounds.settle(round_id):
                    await self._rounds.open(self.schedule.round_of(when, await self._deal(when)))
        if found := await self._rounds.settle(round_id):
            return found
        raise StoreError("The store has lost a day's deal. Try again.")

    async def _deal(self, when: date) -> Deal:
        schedule = self.schedule
        if (pinned := schedule.pinned.get(when)) and pinned.grade:
            return Deal(pinned.seed, chosen=True, fair=True, grade=pinned.grade)
        secret, grade, numbers = self._secret or await self._store.secret(), schedule.grade_of(when), count()
        while True:
            seeds = [schedule.candidate_seed(secret, when, next(numbers)) for _ in range(BATCH)]
            for seed, its_grade in await self._searcher.run(
                solver.sift, seeds, schedule.rules, None, schedule.game
            ):
                if its_grade == grade:
                    return Deal(seed, fair=True, grade=grade)
