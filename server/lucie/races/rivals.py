"""Someone to race at any hour: bots, the ghosts of challenges, and quick races."""

import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lucie import solver
from lucie.deals.searcher import Searcher
from lucie.http.fair_queue import for_everyone
from lucie.players.store import ANONYMOUS
from lucie.store.store import Store
from lucie_protocol import RefusedError
from lucie_protocol.answers import Challenge, Ghost
from lucie_protocol.shapes import MAX_TIME_LIMIT, Level, Options

from .model import recordings, views
from .model.race import Deal, Race, Seat
from .model.transitions import QUICK_TABLE

if TYPE_CHECKING:
    from lucie.web.service import Service

BOT_NAMES = ("Marcel", "Odette", "Gaston", "Colette", "Émile", "Ninon", "Anatole", "Margot", "Félix", "Suzon")
QUICK_BOTS: tuple[Level, ...] = ("easy", "medium", "easy")
QUICK_WAIT = 3500
QUICK_DOOR = 3000
"""For how long a quick race takes newcomers: a little less than it waits, to give them time to connect."""
QUICK_MOST = 8
BOT_STEP = 32
"""A bot's times are multiples of so many milliseconds. Finer ones are noise that a result cannot compress."""


def new_bot(level: Level, others: Iterable[Seat]) -> Seat:
    """A bot that has yet to play."""
    taken = {seat.name for seat in others}
    name = secrets.choice([name for name in BOT_NAMES if name not in taken] or BOT_NAMES)
    return Seat(secrets.token_hex(8), name, 0, ready=True, bot=level)


async def play_bots(searcher: Searcher, seats: Iterable[Seat], deal: Deal, options: Options) -> list[Seat]:
    """The bots among these seats, each with a new game on this deal."""
    played = []
    for seat in list(seats):
        if seat.bot and not seat.ghost:
            log = await searcher.run(
                solver.play_bot, deal.seed, options.rules, seat.bot, secrets.randbits(64)
            )
            steps = ((ms - ms % BOT_STEP, move) for ms, move in log)
            played.append(replace(seat, recording=recordings.record(steps)))
    return played


async def quick_race(service: "Service") -> str:
    """The code of the quick race that is filling. It brings its bots with it, so no task has to add them."""
    async with service.quick_door.take():  # so that a crowd opens one race, not one each
        with for_everyone():
            return await service.store.races.queue("", QUICK_DOOR, QUICK_MOST) or await _open_quick_race(
                service
            )


async def _open_quick_race(service: "Service") -> str:
    races, options = service.store.races, Options()
    deal = await service.dealer.deal(options)
    bots: list[Seat] = []
    for level in QUICK_BOTS[: QUICK_TABLE - 1]:
        bots.append(new_bot(level, bots))
    reserve = await play_bots(service.searcher, bots, deal, options)
    fills_at = service.store.clock.now() + QUICK_WAIT
    race = await service.add_race(
        lambda code: Race(code, options, deal, "quick", fills_at=fills_at, reserve=reserve)
    )
    code = await races.queue(race.code, QUICK_DOOR, QUICK_MOST) or race.code
    if code != race.code:
        await races.delete(race.code)
    return code


def _challengers(race: Race, player: str) -> list[Seat]:
    """A run and the ghosts that it raced, so that a challenge grows as it is passed on."""
    views.require_open(race)
    if race.untimed:
        raise RefusedError(
            "not_allowed", "This game was begun offline, so it has no time to beat.", "untimed"
        )
    if player not in race.seats:
        raise RefusedError("not_found", "No player of this race has that id.", "no_such_player")
    ghosts = [seat for seat in race.seats.values() if seat.ghost and seat.id != player]
    return [race.seats[player], *ghosts][: recordings.MAX_RECORDED]


def describe_challenge(race: Race, player: str) -> Challenge:
    race = recordings.with_whole_ghosts(race)
    entries = views.players(race, [seat.id for seat in _challengers(race, player)], visible_layout=0)
    ghosts = [Ghost(one.name, one.home, one.time_ms, one.status, one.bot) for one in entries]
    return Challenge(race.options.rules, race.deal.fair, race.deal.grade, race.options.time_limit, ghosts)


async def ghost_of(store: Store, race: Race, seat: Seat) -> Seat:
    """It has a new id, so that a player can race their own ghost."""
    return Seat(
        secrets.token_hex(8),
        seat.name,
        0,
        ready=True,
        bot=seat.bot,
        ghost=True,
        source=seat.source if seat.recorded else seat.id,
        recording=recordings.record(await store.results.log(race, seat.id)),
        last_status=race.status(seat),
    )


async def keep_names_erasable(store: Store, race: Race) -> None:
    """For a new race, which may wait for weeks: note it for the players whose names it holds.

    A name that was erased before the race was noted is erased here.
    """
    ghosts = {seat.source for seat in race.seats.values() if seat.source}
    until = max(store.results.expires_at(race), race.expires_at + MAX_TIME_LIMIT * 1000)
    # The owner of an attempt at a daily is found through its day.
    for player in ghosts | ({race.attempt.owner} if race.attempt and race.attempt.round_code else set()):
        await store.histories.add_ghost(player, race.code, until)
    for player, name in (await store.players.names(list(ghosts))).items():
        if name in (None, ANONYMOUS):
            await store.results.erase_name(race.code, player, ANONYMOUS)


async def accept_challenge(service: "Service", race: Race, player: str) -> Race:
    race, ghosts = recordings.with_whole_ghosts(race), {}
    for seat in _challengers(race, player):
        ghost = await ghost_of(service.store, race, seat)
        ghosts[ghost.id] = ghost
    options = replace(race.options, auto_start=None, races=None, max_players=Options().max_players)
    challenge = await service.add_race(
        lambda code: Race(code, options, replace(race.deal, chosen=True), "challenge", seats=ghosts)
    )
    await keep_names_erasable(service.store, challenge)
    return challenge
