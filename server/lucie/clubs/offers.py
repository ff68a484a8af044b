"""When a player offers a club after a race, the race counts, and the offer waits for the others."""

from functools import partial

from msgspec.structs import replace

from lucie.players import Players
from lucie.races import Race, Races
from lucie.races.events import ClubOffered
from lucie.races.model import series
from lucie.store import Store
from lucie_protocol import daily

from . import model
from .counting import Counting
from .events import ClubRenamed
from .members import OFFER, Members
from .model import club_id
from .store import ClubStore


class Offers:
    def __init__(
        self,
        store: Store,
        stored: ClubStore,
        members: Members,
        counting: Counting,
        races: Races,
        players: Players,
    ) -> None:
        self._clock, self._stored, self._members = store.clock, stored, members
        self._counting, self._races, self._players = counting, races, players
        store.events.subscribe(ClubOffered, self._follow_offer)
        store.events.subscribe(ClubRenamed, self._follow_name)

    async def waiting_for(self, player: str) -> daily.Club | None:
        club, _, until = (await self._players.field(player, OFFER) or "").partition(" ")
        if not club or self._clock.now() >= int(until):
            return None
        state = await self._stored.read(club, [player])
        is_shut_out = state.closed or player in state.removed or player in state.transfers
        if is_shut_out or player in state.members or not state.members:
            return None
        return await self._members.describe(state.key)

    async def _follow_offer(self, event: ClubOffered) -> None:
        race = await self._races.find(event.race)
        if not (race and race.offer and race.ends_at):
            return
        offer, club = race.offer, club_id(race.offer.club)
        people = offer.to or [seat.id for seat in race.people]
        for player in set(people) - await self._stored.among(club, people):
            waits = {OFFER: f"{club} {self._clock.now() + model.KEEP_OFFER}"}
            await self._players.amend(player, for_ever=False, **waits)
        if not race.club and not race.attempt:
            found = partial(model.found, by=offer.player, code=race.code, now=self._clock.now())
            founding = (await self._members.change(club, found, offer.player)).founding
            if founding and founding.race == race.code:
                await self._counting.count_race(club, race, founding.until)
        rematch = await self._races.rewrite(race.next, partial(series.carry_offer, before=race))
        if rematch and rematch.club == offer.club:
            await self._members.add_race(offer.club, rematch.code)

    async def _follow_name(self, event: ClubRenamed) -> None:
        club, name = await self._stored.read(event.club), await self._stored.name(event.club)

        def rename(race: Race) -> None:
            if name and race.offer and race.offer.club == club.key:
                race.offer = replace(race.offer, name=name)

        code = club.founding.race if club.founding else None
        while race := await self._races.rewrite(code, rename):  # each rematch has a copy
            code = race.next
