"""Making, reading and changing races, and what other features may ask about them."""

import contextlib
from collections.abc import Callable, Mapping
from functools import partial

from lucie import metrics
from lucie.deals import Dealer, clean_code, new_code
from lucie.deals.dealer import code_of_key
from lucie.players import ANONYMOUS, BlockedWords, Players
from lucie.store import Node, StoreError
from lucie_protocol.shapes import MAX_TIME_LIMIT, Assists, Options

from .model import inputs, seating, transitions
from .model.kinds import KINDS
from .model.race import Race
from .store.races import NoSuchRaceError, RaceStore
from .store.records import Records
from .store.results import Results


def known_code(typed: str) -> str:
    if code := clean_code(typed):
        return code
    raise NoSuchRaceError


class Races:
    def __init__(
        self, node: Node, stored: RaceStore, players: Players, dealer: Dealer, words: BlockedWords
    ) -> None:
        self._node, self._stored, self._players = node, stored, players
        self._dealer, self._words = dealer, words
        self.change, self.delete, self.all_codes = stored.change, stored.delete, stored.all_codes
        self.results, self.records = Results(node.store, stored), Records(node.store, players)

    async def create(
        self,
        given: Mapping[str, object],
        *,
        site: str | None = None,
        club: str | None = None,
        assists: Mapping[str, Assists] | None = None,
    ) -> Race:
        kind, given = inputs.kind_and_options(given)
        untimed, key = inputs.take_untimed(kind, given), inputs.take_key(kind, given)
        options = inputs.revise(Options(max_players=1) if KINDS[kind].solo else Options(), given)
        transitions.require_fitting(kind, options)
        self._words.check(options.title, "title")
        deal = await self._dealer.deal(options, inputs.chosen_seed(given))
        race = Race("", options, deal, kind, club=club, site=site, untimed=untimed)
        transitions.give_standing_assists(race, assists or {})
        return await self.add(race, key)

    async def add(self, race: Race, key: str | None = None) -> Race:
        """Store a race under a code that is free. A key has one code, whose race may be there already."""
        await self._node.store.capacity.require_room()
        race.code = code_of_key(key) if key else new_code()
        while not await self._stored.create(race):
            if key:
                return race
            race.code = new_code()
        metrics.RACES.inc()
        await self._keep_names_erasable(race)
        return race

    async def read(self, typed: str) -> Race:
        """The race as it stands. Only a change of phase is written, so that it cannot be taken back."""
        race = (await self._stored.load(code := known_code(typed))).race
        phase = race.phase
        transitions.advance(race)
        if race.phase != phase:
            with contextlib.suppress(StoreError):  # a full store is still read
                race = (await self.change(code, transitions.advance)).race
        seating.drop_nodes(race, await self._node.find_dead(race.nodes))
        return race

    async def find(self, code: str | None) -> Race | None:
        """The race as it is stored, unless it has expired."""
        with contextlib.suppress(NoSuchRaceError):
            return (await self._stored.load(code)).race if code else None
        return None

    async def rewrite(self, code: str | None, transition: Callable[[Race], None]) -> Race | None:
        """Change a race or its result, unless it has expired."""
        with contextlib.suppress(NoSuchRaceError):
            return (await self.change(code, transition, rewrite=True)).race if code else None
        return None

    async def _keep_names_erasable(self, race: Race) -> None:
        """A new race may wait for weeks, so it is noted for the players whose names it holds.

        A name that was erased before the race was noted is erased here.
        """
        ghosts = {seat.source for seat in race.seats.values() if seat.source}
        until = max(self.results.expires_at(race), race.expires_at + MAX_TIME_LIMIT * 1000)
        for player in filter(None, {*ghosts, race.owner}):
            await self.records.add_ghost(player, race.code, until)
        for player, name in (await self._players.names(ghosts)).items():
            if name == ANONYMOUS:
                await self.rewrite(race.code, partial(seating.rename, player=player, name=name))
