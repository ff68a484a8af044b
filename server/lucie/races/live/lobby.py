"""Changes to a race that need the solver or the store first: options, bots, the start and the rematch.

A room asks the solver one question at a time, and none for a request that it can already refuse.
"""

from collections.abc import Mapping
from functools import partial

from lucie.deals import Dealer, Searcher
from lucie.players import BlockedWords
from lucie.races import needs
from lucie.races.events import ClubOffered
from lucie.races.model import inputs, seating, series, transitions
from lucie.races.model.race import Race
from lucie.races.races import Races
from lucie.races.rematches import Rematches
from lucie.races.rivals import new_bot, play_bots
from lucie.store import Store
from lucie_protocol.shapes import Level

from .changes import scratch_copy
from .room import Room


class Lobby:
    def __init__(
        self,
        races: Races,
        dealer: Dealer,
        searcher: Searcher,
        words: BlockedWords,
        store: Store,
        clubs: needs.Clubs,
        rounds: needs.Rounds,
        rematches: Rematches,
    ) -> None:
        self._races, self._dealer, self._searcher, self._words = races, dealer, searcher, words
        self._rematches = rematches
        self._capacity, self._events, self._clubs, self._rounds = store.capacity, store.events, clubs, rounds

    async def set_options(self, room: Room, by: str | None, changes: Mapping[str, object]) -> None:
        transitions.require_options(room.race, by)
        async with room.slow_turn:
            await self._set_options(room, by, changes)

    async def _set_options(self, room: Room, by: str | None, changes: Mapping[str, object]) -> None:
        race, trial = room.race, scratch_copy(room.race)
        transitions.set_options(trial, by, changes)
        options = trial.options
        self._words.check(changes.get("title"), "title")
        chosen = race.deal.seed if race.deal.chosen else None
        seed = inputs.chosen_seed(changes) if "seed" in changes else chosen
        # A chosen seed is played as it is, whatever the difficulty says.
        played = {"rules": options.rules, "game": options.game}
        if (seed, options.rules, options.game) == (chosen, race.options.rules, race.options.game) and (
            seed or options.difficulty == race.options.difficulty
        ):
            # Another node may change these meanwhile, and they must stay those of the deal and the bots.
            others = {name: value for name, value in changes.items() if name not in played}
            await room.change(partial(transitions.set_options, by=by, changes=others))
            return
        transitions.set_deal(trial, race.deal, list(race.seats.values()))
        deal = await self._dealer.deal(options, seed)
        bots = await play_bots(self._searcher, race.seats.values(), deal, options)

        def redeal(race: Race) -> None:
            transitions.set_options(race, by, {**changes, **played})
            transitions.set_deal(race, deal, bots)

        await room.change(redeal)

    async def add_bot(self, room: Room, by: str | None, level: Level) -> None:
        transitions.require_lobby_host(room.race, by, "add a bot")
        await self._capacity.require_room()
        async with room.slow_turn:
            race = room.race
            bot, played_on = (
                new_bot(level, race.seats.values()),
                (race.deal, race.options.rules, race.options.game),
            )
            transitions.add_bot(scratch_copy(race), by, bot, played_on)
            (bot,) = await play_bots(self._searcher, [bot], race.deal, race.options)
            await room.change(partial(transitions.add_bot, by=by, bot=bot, played_on=played_on))

    async def start(self, room: Room, by: str | None) -> None:
        """Any member can start a club's race. An attempt at a round is first registered with the round."""
        race = room.race
        as_member = bool(by and by != race.host and race.club and await self._clubs.is_member(race.club, by))
        begin = partial(transitions.start, by=by, as_member=as_member)
        if race.attempt:
            begin(scratch_copy(race), latest=race.now)
            begin = partial(begin, latest=await self._rounds.allow_start(race.attempt))
        await room.change(begin, spectator=not (as_member or by == race.host))

    async def rematch(self, room: Room, connection_id: str, by: str | None) -> None:
        series.require_rematch(room.race, connection_id, by)
        async with room.slow_turn:
            await self._rematches.make(room.race, by, room.change)

    async def offer_club(self, room: Room, connection_id: str, typed: str) -> None:
        player = seating.require_seat(room.race, connection_id, "offer a club").id
        club = await self._clubs.offer(typed, player)
        offer = partial(series.offer_club, connection_id=connection_id, club=club.club, name=club.name)
        offer(scratch_copy(room.race))
        async with self._events.around(ClubOffered(room.race.code)):
            await room.change(offer)
