"""A finished race's replay and reviews. Both give away the seed, so neither opens before it."""

import asyncio
from collections.abc import AsyncGenerator, Iterator

from msgspec import UNSET, json
from msgspec.structs import asdict

from lucie import solver
from lucie.deals.searcher import Searcher
from lucie.engine import MOVES, first_layout
from lucie.engine.logs import taken_back
from lucie.http.fair_queue import FairQueue
from lucie_protocol import RefusedError
from lucie_protocol.analysis import Findings, Game, Line, Mistake, Replay, Review, Step

from .model import fair_play, views
from .model.race import Race
from .model.recordings import TimedMove
from .store.results import Results

KEPT_REVIEWS = 64
LARGE_REPLAY = 4000
"""Moves. A replay with more is sent in pieces."""
WAITING = 1000


class Reviews:
    def __init__(self, results: Results) -> None:
        self._results = results
        self.reviewer = Searcher(KEPT_REVIEWS)
        """Reviews can wait, so they have a process of their own and hold up no hint."""
        self._slices = FairQueue("replays and reviews", WAITING)
        """Unpacking a long log takes milliseconds. One is unpacked at a time, and play goes on in between."""
        self.large_replays = FairQueue("large replays", WAITING // 5, at_once=32, each=4)
        """Each takes about 1 MB until its reader has read it all."""

    async def replay(self, race: Race) -> AsyncGenerator[bytes]:
        """A `Replay` as JSON, a player at a time. The caller has checked that it is open."""
        yield json.encode(_without_games(race)).removesuffix(b"]}")
        seats = [seat for seat in race.seats.values() if not views.is_secret(race, seat)]
        logs = self._results.logs(race, [seat.id for seat in seats])
        for number, seat in enumerate(seats):
            async with self._slices.take():
                await asyncio.sleep(0)
                _, log = await anext(logs)
                suspect = fair_play.is_suspect(race, seat.id, log) or UNSET
                game = json.encode(Game(seat.id, seat.name, list(_steps(race, log)), suspect))
            yield b"," + game if number else game
        yield b"]}"

    async def review(self, race: Race, player: str, viewer: str | None) -> Review:
        views.require_open(race, viewer)
        if player not in race.seats:
            raise RefusedError("not_found", "No player of this race has that id.", "no_such_player")
        views.require_review(race, race.seats[player])
        async with self._slices.take():
            await asyncio.sleep(0)
            steps = list(_steps(race, await self._results.log(race, player)))
        moves = [step.move for step in steps]
        found = await self.reviewer.run(
            solver.analyse, race.deal.seed, race.options.rules, moves, race.options.game
        )
        start = _without_games(race)
        return Review(
            # Otherwise resigning a daily at once would be a way to read its whole solution.
            **asdict(show_review(found, views.visible_layout(race, player))),
            seed=start.seed,
            rules=start.rules,
            game=start.game,
            board=start.board,
            player=player,
            status=race.status(race.seats[player]),
            moves=steps,
        )

    async def close(self) -> None:
        await self.reviewer.close()


def is_large(race: Race) -> bool:
    return sum(standing.moves for standing in race.standings.values()) > LARGE_REPLAY


def show_review(found: solver.Analysis, last_layout: int) -> Findings:
    """A review as it is sent. Its lines, and all that is said of them, stop at the end of `last_layout`."""

    def show_line(whole: solver.Line, layout: int) -> Line:
        line = _cut(whole, last_layout)
        return Line(
            home=line.home,
            moves=line.moves,
            redeals=list(map(views.wire_board, line.redeals)),
            partial=line != whole,
            lucky=solver.was_luckier(found, line, layout),
        )

    def show_mistake(mistake: solver.Mistake) -> Mistake:
        fields = mistake._asdict()
        fields["line"] = show_line(mistake.line, mistake.layout)
        return Mistake(**fields, taken_back=mistake.seq in found.undone)

    way_on = show_line(found.way_on, len(found.redeals) + 1) if found.way_on else None
    return Findings(
        home=found.home,
        redeals=list(map(views.wire_board, found.redeals)),
        mistakes=list(map(show_mistake, found.mistakes)),
        slips=list(map(show_mistake, found.slips)),
        best=show_line(found.best, 1),
        way_on=way_on if way_on and (way_on.partial or way_on.home > found.home) else None,
        complete=found.complete,
    )


def _without_games(race: Race) -> Replay:
    seed, rules, game = race.deal.seed, race.options.rules, race.options.game
    return Replay(seed if race.is_open else None, rules, game, views.wire_board(first_layout(seed, game)), [])


def _cut(line: solver.Line, last_layout: int) -> solver.Line:
    """A line as far as the end of a layout."""
    shown = [board for board in line.redeals if board.layout <= last_layout]
    if len(shown) == len(line.redeals):
        return line
    end = [seq for seq, move in enumerate(line.moves) if move == "redeal"][len(shown)]
    return solver.Line(line.redeals[len(shown)].home, line.moves[:end], shown)


def _steps(race: Race, log: list[TimedMove]) -> Iterator[Step]:
    """Each move with the cards home after it."""
    undone = taken_back([entry.move for entry in log])
    homes = [race.at_start.home]  # before each move
    for seq, (ms, move) in enumerate(log):
        homes.append(homes[undone[seq]] if seq in undone else homes[-1] + (MOVES[move][0] == "home"))
        yield Step(ms, move, homes[-1])
