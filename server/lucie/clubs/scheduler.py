"""Opening a club's rounds one after another.

One write to the club chooses the next round's code, and any node then makes the round of that code.
So each opens once, however many nodes try and wherever one of them dies.
"""

import asyncio
import contextlib
from collections.abc import Mapping
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import fields, replace

from lucie.dates import date_at
from lucie.deals import Dealer, new_code
from lucie.http import zone_given
from lucie.players import BlockedWords
from lucie.races.model import inputs
from lucie.races.model.race import round_code
from lucie.rounds import Round, RoundDue, Rounds, RoundStore
from lucie.rounds.model import options_of, round_id
from lucie.store import Store
from lucie_protocol import RefusedError
from lucie_protocol.bodies import LONGEST_OPEN, ScheduleOptions

from . import model
from .events import ScheduleDue
from .members import Members
from .model import Club, club_id
from .schedule import Every, Schedule, usual_closing
from .store import ClubStore

_TYPES = {field.name: field.type for field in fields(ScheduleOptions)}


class Scheduler:
    def __init__(
        self,
        store: Store,
        stored: ClubStore,
        members: Members,
        rounds: Rounds,
        boards: RoundStore,
        dealer: Dealer,
        words: BlockedWords,
    ) -> None:
        self._clock, self._events, self._stored, self._members = store.clock, store.events, stored, members
        self._rounds, self._boards, self._dealer, self._words = rounds, boards, dealer, words
        self._opening = WeakValueDictionary[str, asyncio.Lock]()
        store.events.subscribe(ScheduleDue, lambda event: self._keep_going(event.club))
        store.events.subscribe(RoundDue, self._follow_round)

    async def start(self, club: str, by: str, given: Mapping[str, object]) -> None:
        """Asking again for the same changes nothing. An earlier round stays open if anyone has begun it."""
        for name in given:
            inputs.require_option(name, list(_TYPES))
        rest = dict(given)
        every: Every = inputs.convert_option("every", rest.pop("every", "week"), _TYPES["every"])
        asked = inputs.convert_option("closes_at", rest.pop("closes_at", None), _TYPES["closes_at"])
        zone = zone_given(inputs.convert_option("timezone", rest.pop("timezone", None), _TYPES["timezone"]))
        options, now = options_of(rest)[0], self._clock.now()
        self._words.check(options.title, "title")
        if asked is not None and not now < asked <= now + LONGEST_OPEN * 1000:
            message = "closes_at must be an instant in the next 30 days, in milliseconds."
            raise RefusedError("bad_message", message, "bad_closing")

        def start(state: Club) -> None:
            model.require_owner(state, by)
            old, old_zone = state.schedule, self._members.zone(state)
            state.timezone = zone or state.timezone
            new_zone = self._members.zone(state)
            first = asked or usual_closing(every, now, new_zone)
            is_same = old and (old.every, old.options, old.closes_at) == (every, options, first)
            if not (old and old.round and is_same and old_zone == new_zone):
                state.require_room_for_round()
                state.schedule = Schedule(every, first, options, first, new_code())

        before = (await self._stored.read(club)).schedule
        after = (await self._members.change(club, start)).schedule
        if (
            before
            and before.round
            and after
            and after.round != before.round
            and not await self._was_played(before.round)
        ):
            await self._rounds.settle(round_id(before.round), close=True)

    async def stop(self, club: str, by: str) -> None:
        """The present round stays open until its time."""

        def stop(state: Club) -> None:
            model.require_owner(state, by)
            state.schedule = None

        await self._members.change(club, stop)

    async def catch_up(self, club: Club, viewer: str | None) -> bool:
        """For a reader, who never waits for the watcher. Returns whether the club may have changed."""
        if not (schedule := club.schedule):
            return False
        now = self._clock.now()
        wakes = not schedule.round and viewer and await self._stored.among(club.id, [viewer])
        is_due = schedule.round and (now >= schedule.closes_at or schedule.round not in club.rounds)
        with contextlib.suppress(RefusedError):  # the page is still worth reading
            if wakes:
                await self._replace(
                    club.id, schedule, schedule.woken(new_code(), now, self._members.zone(club))
                )
            if wakes or is_due:
                await self._keep_going(club.id)
        return bool(wakes or is_due)

    async def _follow_round(self, event: RoundDue) -> None:
        """Its owner may close it early."""
        found = await self._boards.settle(event.round) if round_code(event.round) else None
        if found and found.round.every and found.round.club:
            club = await self._stored.read(club_id(found.round.club))
            if club.schedule and club.schedule.round == found.round.code:
                await self._keep_going(club.id)

    async def _keep_going(self, club: str) -> None:
        while (schedule := (state := await self._stored.read(club)).schedule) and (code := schedule.round):
            found = await self._boards.settle(round_id(code))
            now = found.now if found else self._clock.now()
            if now >= schedule.closes_at or (found and found.closed):
                zone, was_played = self._members.zone(state), await self._was_played(code)
                later = schedule.moved_on(new_code(), now, zone, was_played=was_played)
            elif code not in state.rounds:
                await self._open(state, schedule, code)
                continue
            elif not schedule.next_deal and now >= schedule.next_deal_at:
                later = replace(schedule, next_deal=await self._dealer.deal(schedule.options))
            else:
                due = schedule.closes_at if schedule.next_deal else schedule.next_deal_at
                return await self._events.schedule(ScheduleDue(club), due)
            await self._replace(club, schedule, later)
        return None

    async def _open(self, club: Club, schedule: Schedule, code: str) -> None:
        async with self._opening.setdefault(club.id, asyncio.Lock()):  # at the deadline, every open page asks
            if not await self._boards.settle(round_id(code)):
                deal = schedule.deal or await self._dealer.deal(schedule.options)
                today = date_at(self._clock.now(), self._members.zone(club))
                round_ = Round(round_id(code), today, deal, schedule.options, schedule.closes_at)
                await self._rounds.open(replace(round_, club=club.key, every=schedule.every))
            await self._members.change(club.id, partial(model.add_round, code=code))

    async def _was_played(self, code: str) -> bool:
        found = await self._boards.settle(round_id(code))
        return bool(found and (found.running or await self._boards.count(found.round.id)))

    async def _replace(self, club: str, old: Schedule, new: Schedule) -> None:
        """Unless another node was quicker. The change brings `ScheduleDue`, which makes the round."""

        def exchange(state: Club) -> None:
            state.schedule = new if state.schedule == old else state.schedule

        await self._members.change(club, exchange)
