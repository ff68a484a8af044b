"""Whole games: best play through the redeals, and whether a deal is fair."""

from collections.abc import Iterable
from typing import NamedTuple

from lucie.engine import LAYOUTS, PACK, Board, Game, GameName, Move, Rules, deal

from .search import Budget, best_outcomes, can_win, play_out


class Line(NamedTuple):
    """Moves to the end of a game."""

    home: int
    moves: list[Move]
    redeals: list[Board]
    """The board after each redeal among the moves."""


def has_merci(board: Board, rules: Rules) -> bool:
    return rules == "merci" and board.layout == LAYOUTS and not board.merci_used


def best_play(
    seed: str | int,
    rules: Rules = "merci",
    *,
    game: GameName = "lucie",
    board: Board | None = None,
    budget: Budget | None = None,
) -> Line:
    """The most cards home in each layout in turn, from the first or from `board`. Raises `TooHardError`."""
    play, budget = Game(seed, rules, game=game, board=board), budget or Budget()
    moves: list[Move] = []
    redeals: list[Board] = []
    while True:
        outcomes = best_outcomes(play.board, merci=has_merci(play.board, rules), budget=budget)
        for move in next(iter(outcomes.values())):
            play.play(move)
            moves.append(move)
        moves += play_out(play)
        if play.won or play.board.layout == LAYOUTS:
            return Line(play.board.home, moves, redeals)
        play.play("redeal")
        moves.append("redeal")
        redeals.append(play.board)


def par(
    seed: str | int, rules: Rules, moves: Iterable[Move], layout: int, game: GameName = "lucie"
) -> tuple[int, int]:
    """The cards home when a game left a layout or stopped in it, and the most that there could have been.

    >>> par("12", "merci", ["home AC"], 1)
    (1, 11)
    """
    play = Game(seed, rules, game=game, undo=True)
    dealt = play.board
    for move in moves:
        if move == "redeal" and play.layout == layout:
            break
        play.play(move)
        if move == "redeal":
            dealt = play.board
    if play.layout != layout:
        raise ValueError(f"The game did not reach layout {layout}.")
    return play.home, sum(next(iter(best_outcomes(dealt, merci=has_merci(dealt, rules)))))


def is_fair(seed: str | int, rules: Rules = "merci", game: GameName = "lucie") -> bool:
    """Whether perfect play of the visible cards is sure to win, whichever best outcomes it takes."""
    budget = Budget()

    def wins(board: Board) -> bool:
        if board.layout == LAYOUTS:
            return can_win(board, merci=has_merci(board, rules), budget=budget)
        return all(
            sum(outcome) == len(PACK) or wins(deal(seed, board.layout + 1, outcome))
            for outcome in best_outcomes(board, budget=budget)
        )

    return wins(Game(seed, rules, game=game).board)
