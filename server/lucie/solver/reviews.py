"""Where a game turned: each mistake, with the better move and the line that follows it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from lucie.engine import LAYOUTS, MOVES, PACK, Board, Card, Foundations, Game, Move, Rules, describe, show
from lucie.engine.cards import RANK, TARGET
from lucie.engine.logs import taken_back

from .deals import Line, best_play
from .prospects import Prospects, positions
from .search import Budget, TooHardError

MAX_MISTAKES = 20
"""Without undo there is at most one in each layout."""


class Mistake(NamedTuple):
    seq: int
    move: Move
    layout: int
    buried: Card | None
    cost: int
    """How many fewer cards can go home in this layout."""
    lost_win: bool
    better: Move
    line: Line
    """From before the mistake: the better move, then best play to the end."""
    message: str


class Review(NamedTuple):
    redeals: list[Board]
    mistakes: list[Mistake]
    best: Line
    complete: bool
    """False if the review stopped at one of its bounds."""


class Analysis(NamedTuple):
    """A review, and what is needed to tell it fairly."""

    redeals: list[Board]
    mistakes: list[Mistake]
    best: Line
    complete: bool
    home: int
    """How many cards the game itself brought home."""
    slips: list[Mistake]
    """Moves that cost cards in a last layout that could not be won anyway."""
    way_on: Line | None
    """Best play from where the game stopped. None if the search reached its bound first."""
    undone: set[int]
    """The `seq` of each move that an undo took back. Such a mistake cost nothing."""


def review(seed: str | int, rules: Rules, moves: Sequence[Move]) -> Review:
    """Judge a game's moves, which may hold undos."""
    found = analyse(seed, rules, moves)
    return Review(found.redeals, found.mistakes, found.best, found.complete)


def analyse(seed: str | int, rules: Rules, moves: Sequence[Move]) -> Analysis:
    boards = positions(Game(seed, rules, undo=True), moves)
    redeals = [boards[seq + 1] for seq, move in enumerate(moves) if move == "redeal"]
    best, undone = best_play(seed, rules), set(taken_back(moves).values())
    mistakes: list[Mistake] = []
    slips: list[Mistake] = []
    way_on, complete = None, False
    with suppress(TooHardError):
        way_on = best_play(seed, rules, board=boards[-1])
        for mistake in _mistakes(seed, rules, moves, boards, undone):
            found = slips if mistake.layout == LAYOUTS and not mistake.lost_win else mistakes
            if len(found) == MAX_MISTAKES:
                break
            found.append(mistake)
        else:
            complete = True
    return Analysis(redeals, mistakes, best, complete, boards[-1].home, slips, way_on, undone)


def was_luckier(game: Analysis, line: Line, layout: int = 1) -> bool:
    """Whether a line that leaves the game in `layout` ends below it because the game's redeal was lucky.

    Best play does not know the redeals. A worse outcome leaves other cards, and these may fall better.
    """
    return line.home < game.home and len(game.redeals) >= layout


def _mistakes(
    seed: str | int, rules: Rules, moves: Sequence[Move], boards: list[Board], undone: set[int]
) -> Iterator[Mistake]:
    budget = Budget()
    prospects = Prospects(boards[0], rules, budget)
    for seq, move in enumerate(moves):
        before, after = boards[seq : seq + 2]
        if move == "redeal":
            prospects = Prospects(after, rules, budget)
        if MOVES[move][0] not in ("build", "merci"):
            continue
        if not (goal := prospects.goal(before)) or prospects.goal(after):
            continue
        left = next(iter(prospects.outcomes(after)))
        way = _better_way(prospects, before, move, goal)
        rest = best_play(seed, rules, board=Game(seed, rules, board=before, moves=way).board, budget=budget)
        buried, cost = _buried(move, after, goal, left), max(0, sum(goal) - sum(left))
        lost_win = before.layout == LAYOUTS and sum(goal) == len(PACK)
        line = rest._replace(moves=way + rest.moves)
        message = _words(move, buried, cost, lost_win) + " The move was taken back." * (seq in undone)
        yield Mistake(seq, move, before.layout, buried, cost, lost_win, way[0], line, message)


def _better_way(prospects: Prospects, board: Board, mistake: Move, goal: Foundations) -> list[Move]:
    """Moves to the goal. Where they can, they start by moving the card that the mistake covered."""
    kind, card = MOVES[mistake]
    if kind == "build" and (first := f"build {TARGET[card]}") in board.card_moves():
        rest = prospects.outcomes(Game("-", board=board, moves=[first]).board).get(goal)
        if rest is not None:
            return [first, *rest]
    return prospects.outcomes(board)[goal]


def _buried(move: Move, after: Board, goal: Foundations, left: Foundations) -> Card | None:
    """The covered card that matters: the lowest that can no longer go home, or else the nearest."""
    kind, card = MOVES[move]
    covered = after.fan_of(card)[:-1]
    if kind == "build" and len(covered) > 1:
        covered = tuple(other for other in covered if other != TARGET[card])
    stranded = [
        other for other in covered if Board((), goal).is_home(other) and not Board((), left).is_home(other)
    ]
    if stranded:
        return min(stranded, key=RANK.__getitem__)
    return covered[-1] if kind == "build" else None


def _words(move: Move, buried: Card | None, cost: int, lost_win: bool) -> str:
    deed = describe(move) + (f" buried the {show(buried)}" if buried else " was the wrong choice")
    if lost_win:
        result = "the game could no longer be won"
    elif cost:
        result = f"{cost} card{'s' * (cost > 1)} fewer in this layout"
    else:
        result = "the layout's best outcomes went out of reach"
    return f"{deed[0].upper()}{deed[1:]}: {result}."
