"""Where a game turned: each mistake, with the better move and the line that follows it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from lucie.engine import LAYOUTS, MOVES, Board, Game, GameName, Move, Rules
from lucie.engine.logs import taken_back

from .deals import Line, best_play
from .mistakes import Mistake, loss_of, words
from .prospects import Prospects, positions
from .search import Budget, TooHardError

MAX_UNDONE = 20
"""Undo allows any number of mistakes. Those that stand are few, because each lowers what is left."""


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
    """Moves that cost cards in a last layout that could no longer be won."""
    way_on: Line | None
    """Best play from where the game stopped. None if the search reached its bound first."""
    undone: set[int]
    """The `seq` of each move that an undo took back. Such a mistake cost nothing."""


def review(seed: str | int, rules: Rules, moves: Sequence[Move], game: GameName = "lucie") -> Review:
    """Judge a game's moves, which may hold undos. Its mistakes include the slips."""
    found = analyse(seed, rules, moves, game)
    return Review(found.redeals, sorted(found.mistakes + found.slips), found.best, found.complete)


def analyse(seed: str | int, rules: Rules, moves: Sequence[Move], game: GameName = "lucie") -> Analysis:
    boards = positions(Game(seed, rules, game=game, undo=True), moves)
    redeals = [boards[seq + 1] for seq, move in enumerate(moves) if move == "redeal"]
    best, undone = best_play(seed, rules, game=game), set(taken_back(moves).values())
    found: list[Mistake] = []
    way_on, complete = None, False
    with suppress(TooHardError):
        way_on = best_play(seed, rules, board=boards[-1])
        for mistake in _mistakes(seed, rules, moves, boards, undone):
            if sum(other.seq in undone for other in found) == MAX_UNDONE:
                break
            found.append(mistake)
        else:
            complete = True
    slips = sorted(one for one in found if one.layout == LAYOUTS and not one.lost_win)
    mistakes = sorted(one for one in found if one not in slips)
    return Analysis(redeals, mistakes, best, complete, boards[-1].home, slips, way_on, undone)


def was_luckier(game: Analysis, line: Line, layout: int = 1) -> bool:
    """Whether a line that leaves the game in `layout` ends below it because the game's redeal was lucky.

    Best play does not know the redeals. A worse outcome leaves other cards, and these may fall better.
    """
    return line.home < game.home and len(game.redeals) >= layout


def _mistakes(
    seed: str | int, rules: Rules, moves: Sequence[Move], boards: list[Board], undone: set[int]
) -> Iterator[Mistake]:
    """The moves that stand come first, so that those taken back cannot use up the budget."""
    budget = Budget()
    layouts: dict[int, Prospects] = {}
    dealt = {board.layout: board for board in reversed(boards)}
    choices = [seq for seq, move in enumerate(moves) if MOVES[move][0] in ("build", "merci")]
    for seq in sorted(choices, key=undone.__contains__):
        move, before, after = moves[seq], boards[seq], boards[seq + 1]
        layout = before.layout
        if layout not in layouts:
            layouts[layout] = Prospects(dealt[layout], rules, budget)
        if not (loss := loss_of(move, before, after, layouts[layout])):
            continue
        end = Game(seed, rules, board=before, moves=loss.way).board
        rest = best_play(seed, rules, board=end, budget=budget)
        line = rest._replace(moves=loss.way + rest.moves)
        message = words(move, loss) + " The move was taken back." * (seq in undone)
        yield Mistake(seq, move, layout, loss.buried, loss.cost, loss.lost_win, line.moves[0], line, message)
