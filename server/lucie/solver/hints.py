"""Hints. The search is given boards and no seed, so it knows no more than the player does."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from lucie.engine import LAYOUTS, MOVES, Board, Card, Game, GameName, Move, Rules, describe, show
from lucie.engine.logs import kept

from .prospects import Prospects, positions
from .search import Budget


class Hint(NamedTuple):
    move: Move | None
    reason: Literal["home", "frees", "merci", "build", "redeal", "lost", "stuck"]
    message: str
    card: Card | None = None
    """The card that the move uncovers."""
    undo: int | None = None
    """When `lost`: how many moves ago a best outcome was in reach, or None if that was before the merci."""
    fallback: Move | None = None
    """When `lost`: the best move that is left."""


def hint(seed: str | int, rules: Rules, moves: Sequence[Move], game: GameName = "lucie") -> Hint:
    """A hint for the game after these moves. Raises `TooHardError`."""
    boards = positions(Game(seed, rules, game=game, undo=True), moves)
    path = boards[:1] + [boards[seq + 1] for seq in kept(moves)]
    path = [board for board in path if board.layout == path[-1].layout]
    return _advise(path, rules)


def _advise(path: list[Board], rules: Rules) -> Hint:
    """`path` leads from the layout as dealt to the present board."""
    prospects, board = Prospects(path[0], rules, Budget()), path[-1]
    outcomes = prospects.outcomes(board)
    if goal := prospects.goal(board):
        return _first_step(board, outcomes[goal] if goal != board.foundations else [])

    back = next(back for back in range(1, len(path)) if prospects.goal(path[-1 - back]))
    fallback = _first_step(board, next(iter(outcomes.values()))).move
    if path[-1 - back].merci_used != board.merci_used:
        message = "The best outcome went out of reach with the merci or before it, which cannot be undone."
        return Hint(None, "lost", message, fallback=fallback)
    message = f"No move keeps the best outcome in reach. It still was {back} move{'s' * (back > 1)} ago."
    return Hint(None, "lost", message, undo=back, fallback=fallback)


def _first_step(board: Board, line: list[Move]) -> Hint:
    if not line:
        if moves := board.card_moves():
            return Hint(moves[0], "build", f"No more cards can go home here. Play on: {describe(moves[0])}.")
        if board.layout < LAYOUTS:
            return Hint("redeal", "redeal", "Nothing can move, so redeal.")
        return Hint(None, "stuck", "No more cards can go home.")
    move = line[0]
    kind, card = MOVES[move]
    if kind == "home":
        return Hint(move, "home", f"{show(card)} can go home, which is never wrong.")
    if kind == "merci":
        return Hint(move, "merci", f"Use the merci on {show(card)}: it is the card in the way.")
    freed = board.fan_of(card)[-2]
    return Hint(move, "frees", f"{describe(move)} uncovers {show(freed)}.", card=freed)
