"""Someone to race at any hour: bots, the ghosts of challenges, and quick races."""

import secrets
from collections.abc import Iterable

from msgspec.structs import replace

from lucie import solver
from lucie.deals import Deal, Dealer, Searcher
from lucie.http import FairQueue, for_everyone
from lucie_protocol import RefusedError
from lucie_protocol.answers import Challenge, Ghost
from lucie_protocol.shapes import Level, Options

from .model import recordings, views
from .model.race import Race, Seat
from .model.transitions import QUICK_TABLE
from .races import Races
from .store.races import RaceStore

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
            luck = secrets.randbits(64)
            log = await searcher.run(solver.play_bot, deal.seed, options.rules, seat.bot, luck, options.game)
            steps = ((ms - ms % BOT_STEP, move) for ms, move in log)
            played.append(replace(seat, recording=recordings.record(steps)))
    return played


class QuickRaces:
    def __init__(self, stored: RaceStore, races: Races, dealer: Dealer, searcher: Searcher) -> None:
        self._stored, self._races, self._dealer, self._searcher = stored, races, dealer, searcher
        self._queue = FairQueue("requests for a quick race", 1000)

    async def join(self) -> str:
        """The code of the one that is filling. It brings its bots with it, so no task has to add them."""
        async with self._queue.take():  # so that a crowd opens one race, not one each
            with for_everyone():
                return await self._stored.queue("", QUICK_DOOR, QUICK_MOST) or await self._open()

    async def _open(self) -> str:
        deal, bots = await self._dealer.deal(options := Options()), list[Seat]()
        for level in QUICK_BOTS[: QUICK_TABLE - 1]:
            bots.append(new_bot(level, bots))
        reserve = await play_bots(self._searcher, bots, deal, options)
        fills_at = self._stored.deadlines.clock.now() + QUICK_WAIT
        race = await self._races.add(Race("", options, deal, "quick", fills_at=fills_at, reserve=reserve))
        code = await self._stored.queue(race.code, QUICK_DOOR, QUICK_MOST) or race.code
        if code != race.code:
            await self._races.delete(race.code)
        return code


def _challengers(race: Race, player: str) -> list[Seat]:
    """A run and the ghosts that it raced, so that a challenge grows as it is passed on."""
    views.require_open(race)
    if race.untimed:
        message = "This game was begun offline, so it has no time to beat."
        raise RefusedError("not_allowed", message, "untimed")
    if player not in race.seats:
        raise RefusedError("not_found", "No player of this race has that id.", "no_such_player")
    if player in race.voided:
        raise RefusedError("not_found", "The operator of this server has removed this run.", "run_removed")
    ghosts = [seat for seat in race.seats.values() if seat.ghost and seat.id not in (player, *race.voided)]
    return [race.seats[player], *ghosts][: recordings.MAX_RECORDED]


def describe_challenge(race: Race, player: str) -> Challenge:
    race = recordings.with_whole_ghosts(race)
    entries = views.players(race, [seat.id for seat in _challengers(race, player)], visible_layout=0)
    ghosts = [Ghost(one.name, one.home, one.time_ms, one.status, one.bot) for one in entries]
    return Challenge(
        race.options.rules,
        race.deal.fair,
        race.deal.grade,
        race.options.time_limit,
        ghosts,
        race.options.game,
    )


async def ghost_of(races: Races, race: Race, seat: Seat) -> Seat:
    """It has a new id, so that a player can race their own ghost."""
    return Seat(
        secrets.token_hex(8),
        seat.name,
        0,
        ready=True,
        bot=seat.bot,
        ghost=True,
        source=seat.source if seat.recorded else seat.id,
        recording=recordings.record(await races.results.log(race, seat.id)),
        last_status=race.status(seat),
    )


async def accept_challenge(races: Races, race: Race, player: str) -> Race:
    race, ghosts = recordings.with_whole_ghosts(race), {}
    for seat in _challengers(race, player):
        ghost = await ghost_of(races, race, seat)
        ghosts[ghost.id] = ghost
    options = replace(race.options, auto_start=None, races=None, max_players=Options().max_players)
    return await races.add(Race("", options, replace(race.deal, chosen=True), "challenge", seats=ghosts))
