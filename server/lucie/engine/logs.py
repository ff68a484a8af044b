"""Reading a log: a game's moves in the order played, undos included. A move's `seq` is its place there."""

from collections.abc import Sequence

from .errors import IllegalMoveError
from .moves import Move
from .refusals import of_undo


def taken_back(moves: Sequence[Move]) -> dict[int, int]:
    """For the `seq` of each undo, the `seq` of the move that it took back.

    >>> taken_back(["home AC", "build 7H", "undo", "undo", "home AC"])
    {2: 1, 3: 0}
    """
    undoable: list[int] = []
    pairs = {}
    for seq, move in enumerate(moves):
        if move == "undo":
            if not undoable:
                raise IllegalMoveError(of_undo(allowed=True))
            pairs[seq] = undoable.pop()
        elif is_final(move):
            undoable.clear()
        else:
            undoable.append(seq)
    return pairs


def kept(moves: Sequence[Move]) -> list[int]:
    """The `seq` of each move that stands. Played alone, these reach the same board.

    >>> kept(["home AC", "build 7H", "undo", "home AD"])
    [0, 3]
    """
    pairs = taken_back(moves)
    gone = {*pairs, *pairs.values()}
    return [seq for seq in range(len(moves)) if seq not in gone]


def is_final(move: Move) -> bool:
    """A redeal and a merci cannot be undone, nor can the moves before them."""
    return move.startswith(("redeal", "merci"))
