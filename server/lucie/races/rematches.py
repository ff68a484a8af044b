"""Making the race that follows another: when a player asks, or by itself in a series with `auto_next`."""

import contextlib
from collections.abc import Awaitable, Callable
from functools import partial

from lucie.deals import Dealer, Searcher
from lucie.store import Store

from . import needs
from .events import ClubOffered, NextRaceDue, RaceFinished
from .model import series, transitions
from .model.race import Race
from .races import Races
from .rivals import play_bots
from .series import lead_to
from .store.races import NoSuchRaceError

PAUSE = 10_000
"""For how long the standings show. The client counts this down too."""

Change = Callable[[Callable[[Race], None]], Awaitable[object]]


class Rematches:
    def __init__(
        self, store: Store, races: Races, dealer: Dealer, searcher: Searcher, clubs: needs.Clubs
    ) -> None:
        self._events, self._races, self._clubs = store.events, races, clubs
        self._dealer, self._searcher = dealer, searcher
        store.events.subscribe(RaceFinished, self._plan)
        store.events.subscribe(NextRaceDue, self._move_on)

    async def make(self, race: Race, by: str | None, change: Change) -> None:
        """Several nodes may make a sequel at once. The first to name it wins; the others delete theirs."""
        if race.next:
            return None
        deal = await self._dealer.deal(race.options)
        bots = await play_bots(self._searcher, race.seats.values(), deal, race.options)
        sequel = series.sequel(race := await self._races.read(race.code), "", deal, bots, by)
        club = sequel.club
        transitions.give_standing_assists(sequel, await self._clubs.assists(club) if club else {})
        await self._races.add(sequel)
        await change(partial(series.set_next, code=sequel.code))
        if (race := await self._races.read(race.code)).next != sequel.code:
            return await self._races.delete(sequel.code)
        if club:
            await self._clubs.add_race(club, sequel.code)
        elif race.offer:  # it came while the rematch was being made
            await self._events.publish(ClubOffered(race.code))
        return await lead_to(self._races, race, sequel.code)

    async def _plan(self, event: RaceFinished) -> None:
        if series.moves_on(race := event.race):
            await self._events.schedule(NextRaceDue(race.code), (race.ends_at or 0) + PAUSE)

    async def _move_on(self, event: NextRaceDue) -> None:
        with contextlib.suppress(NoSuchRaceError):
            await self.make(await self._races.read(event.race), None, partial(self._races.change, event.race))
