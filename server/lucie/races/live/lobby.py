"""Changes to a race that need the solver or the store first: options, bots, the start and the rematch.

A room asks the solver one question at a time, and none for a request that it can already refuse.
"""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from lucie.clubs import membership
from lucie.clubs import model as club_state
from lucie.races.model import inputs, seating, series, transitions
from lucie.races.model.race import Race
from lucie.races.rivals import new_bot, play_bots
from lucie.races.series import lead_to
from lucie.web.service import Service
from lucie_protocol.shapes import Level

from .changes import scratch_copy
from .room import Room


async def set_options(service: Service, room: Room, by: str | None, changes: Mapping[str, object]) -> None:
    transitions.require_options(room.race, by)
    async with room.slow_turn:
        await _set_options(service, room, by, changes)


async def _set_options(service: Service, room: Room, by: str | None, changes: Mapping[str, object]) -> None:
    race, trial = room.race, scratch_copy(room.race)
    transitions.set_options(trial, by, changes)
    options = trial.options
    service.words.check(changes.get("title"), "title")
    chosen = race.deal.seed if race.deal.chosen else None
    seed = inputs.chosen_seed(changes) if "seed" in changes else chosen
    # A chosen seed is played as it is, whatever the difficulty says.
    if (seed, options.rules) == (chosen, race.options.rules) and (
        seed or options.difficulty == race.options.difficulty
    ):
        # Another node may change the rules meanwhile, and they must stay those of the deal and the bots.
        others = {name: value for name, value in changes.items() if name != "rules"}
        await room.change(partial(transitions.set_options, by=by, changes=others))
        return
    transitions.set_deal(trial, race.deal, list(race.seats.values()))
    deal = await service.dealer.deal(options, seed)
    bots = await play_bots(service.searcher, race.seats.values(), deal, options)

    def redeal(race: Race) -> None:
        transitions.set_options(race, by, {**changes, "rules": options.rules})
        transitions.set_deal(race, deal, bots)

    await room.change(redeal)


async def add_bot(service: Service, room: Room, by: str | None, level: Level) -> None:
    transitions.require_lobby_host(room.race, by, "add a bot")
    await service.capacity.require_room()
    async with room.slow_turn:
        race = room.race
        bot, played_on = new_bot(level, race.seats.values()), (race.deal, race.options.rules)
        transitions.add_bot(scratch_copy(race), by, bot, played_on)
        (bot,) = await play_bots(service.searcher, [bot], race.deal, race.options)
        await room.change(partial(transitions.add_bot, by=by, bot=bot, played_on=played_on))


async def start(service: Service, room: Room, by: str | None) -> None:
    """Any member can start a club's race. An attempt at a round is first registered with the round."""
    race = room.race
    as_member = by != race.host and await membership.is_member(service.store, by, race.club)
    begin = partial(transitions.start, by=by, as_member=as_member)
    if race.attempt and race.attempt.round_code:
        begin(scratch_copy(race), latest=race.now)
        begin = partial(
            begin, latest=await service.rounds.allow_start(race.attempt.round_code, race.attempt.owner)
        )
    await room.change(begin, spectator=not (as_member or by == race.host))


async def rematch(service: Service, room: Room, connection_id: str, by: str | None) -> None:
    """Several nodes may make a sequel at once. The first to name it wins, and the others delete theirs."""
    series.require_rematch(room.race, connection_id, by)
    store, club = service.store, room.race.club
    async with room.slow_turn:
        if room.race.next:
            return None
        options = room.race.options
        deal = await service.dealer.deal(options)
        bots = await play_bots(service.searcher, room.race.seats.values(), deal, options)
        assists = room.race.assists | ((await store.clubs.state(club)).assists if club else {})
        sequel = await service.add_race(
            lambda code: replace(series.sequel(room.race, code, deal, bots, by), assists=assists)
        )
        await room.change(partial(series.set_next, code=sequel.code))
    if room.race.next != sequel.code:
        return await store.races.delete(sequel.code)
    if club:
        await store.clubs.change(club, partial(club_state.add_race, code=sequel.code))
    return await lead_to(store, room.race, sequel.code)


async def offer_club(service: Service, room: Room, connection_id: str, typed: str) -> None:
    club, store = inputs.clean_club(typed), service.store
    await membership.require_member(
        store, seating.require_seat(room.race, connection_id, "offer a club").id, club
    )
    name = (await membership.describe(store, club)).name
    await room.change(partial(series.offer_club, connection_id=connection_id, club=club, name=name))
