"""The daily: a schedule that opens one round each day, and what a day's page shows."""

import asyncio
import contextlib
from datetime import date
from functools import partial
from itertools import count
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from lucie import solver
from lucie.clubs import membership
from lucie.deals.dealer import BATCH
from lucie.http.fair_queue import for_everyone
from lucie_protocol import RefusedError
from lucie_protocol import daily as answers

from . import attempts, entries, leaderboard
from . import schedule as daily
from .schedule import Day, Schedule

if TYPE_CHECKING:
    from lucie.web.service import Service


class Daily:
    def __init__(
        self, service: "Service", schedule: Schedule, secret: str | None, title: str | None = None
    ) -> None:
        self._service, self._store = service, service.store
        self.schedule, self._secret, self._title = schedule, secret, title
        self._dealing = WeakValueDictionary[date, asyncio.Lock]()

    def today(self) -> date:
        return daily.date_at(self._store.clock.now(), self.schedule.zone)

    def recent_rounds(self) -> list[str]:
        """The rounds whose entries a player brings along into a club."""
        return daily.last_rounds(self.today(), 2)

    async def day(self, when: date) -> Day:
        if when > (today := self.today()):
            message = f"The date {when} is in the future. Today is {today}."
            raise RefusedError("not_found", message, "date_future", date=str(when), today=str(today))
        if when < (first := self.schedule.first):
            raise RefusedError(
                "not_found", f"The first daily is that of {first}.", "date_early", first=str(first)
            )
        # A week has one deal, unless some of its days were dealt while the schedule was daily.
        start = self.schedule.start_of(when)
        day = await self._dealt(start)
        while day.date < when and day.ends_at <= self.schedule.midnight_before(when):
            day = await self._dealt(day.date + daily.ONE_DAY)
        return day

    async def _dealt(self, when: date) -> Day:
        days, site = self._store.days, self.schedule.site
        if day := await days.day(when, site):
            return day
        # At midnight every open page asks at once. Each date has its own lock, so today waits for no other.
        async with self._dealing.setdefault(when, asyncio.Lock()):
            with for_everyone() if when >= self.schedule.start_of(self.today()) else contextlib.nullcontext():
                return await days.day(when, site) or await days.fix_day(await self._deal(when))

    async def attempt(self, player: str, club: str | None = None) -> tuple[str, bool]:
        """The code of a player's attempt for today, and whether it is new. A club's entries run beside it."""
        self._require_no_club(club)
        await self._service.sites.require_welcome(self.schedule.site, player)
        if club:
            await membership.require_member(self._store, player, club)
        return await attempts.claim(self._service, (await self.day(self.today())).round, player, club)

    def _require_no_club(self, club: str | None) -> None:
        if club and self.schedule.site:
            raise RefusedError("bad_message", "A site's daily has no clubs. Leave out club, or site.")

    async def report(self, when: date | None, query: leaderboard.Query, site: str) -> answers.Day:
        """For one date, or with None for today."""
        store, today, viewer = self._store, self.today(), query.viewer
        schedule = self.schedule
        self._require_no_club(query.club)
        day, current = await self.day(when or today), schedule.start_of(today)
        round_ = day.round
        async with self._service.reading():
            attempt = await attempts.find(self._service, round_.id, viewer) if viewer else None
            await entries.enter_late(store, attempt)
            board = await leaderboard.read(store, round_, query)

        you = None
        if viewer and (profile := await store.players.profile(viewer)):
            own = answers.Attempt(attempt.code, day.date, attempt.phase) if attempt else None
            if when is None and own is None:
                own = await self._running_attempt(viewer, current - schedule.step)
            played = schedule.days_played(profile.history)
            suspect = {one: profile.history[one] for one in profile.suspect if query.checked}
            you = answers.You(
                entry=board.own,
                attempt=own,
                stats=daily.statistics(
                    played,
                    schedule.start_of(own.date) if own and not when else current,
                    schedule.step,
                    schedule.days_played(suspect),
                ),
                streak=daily.streak_on(schedule.start_of(day.date), played, schedule.step),
                clubs=await membership.describe_all(store, [] if schedule.site else sorted(profile.clubs)),
            )
        return answers.Day(
            date=day.date,
            number=schedule.number_of(day.date),
            rules=round_.options.rules,
            difficulty=day.grade,
            ends_at=round_.closes_at,
            opens_at=round_.opens_at,
            now=board.now,
            today=today,
            first=schedule.first,
            seed=board.seed,
            leaderboard=board.rows,
            players=board.players,
            page=query.page,
            pages=board.pages,
            field=board.field,
            club=await membership.describe(store, query.club) if query.club else None,
            you=you,
            site=site,
            every=schedule.every,
            title=self._title,
        )

    async def _running_attempt(self, player: str, when: date) -> answers.Attempt | None:
        race = await attempts.find(self._service, daily.round_id(when, self.schedule.site), player)
        if race and race.phase in ("countdown", "running"):
            return answers.Attempt(race.code, when, race.phase)
        return None

    async def _deal(self, when: date) -> Day:
        schedule = self.schedule
        dealt = partial(Day, when, ends_at=schedule.end_of(when), site=schedule.site, rules=schedule.rules)
        if (pinned := schedule.pinned.get(when)) and pinned.grade:
            return dealt(pinned.seed, pinned.grade, chosen=True)
        secret, grade = self._secret or await self._store.days.secret(), schedule.grade_of(when)
        numbers = count()
        while True:
            seeds = [schedule.candidate_seed(secret, when, next(numbers)) for _ in range(BATCH)]
            for seed, its_grade in await self._service.searcher.run(solver.sift, seeds, schedule.rules):
                if its_grade == grade:
                    return dealt(seed, grade)
