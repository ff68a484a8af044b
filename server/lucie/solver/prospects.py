"""What is still in reach at each move of a game, judged on the visible cards alone."""

from collections.abc import Iterable

from lucie.engine import LAYOUTS, Board, Foundations, Game, Move, Rules

from .deals import has_merci
from .search import Budget, best_outcomes


class Prospects:
    """The best outcomes of one layout as dealt, and which of them later positions can still reach."""

    def __init__(self, dealt: Board, rules: Rules, budget: Budget) -> None:
        self._rules, self._budget = rules, budget
        self._known: dict[Board, dict[Foundations, list[Move]]] = {}
        best = list(self.outcomes(dealt))
        # No redeal follows the last layout, so there only the number of cards counts.
        self._goals = {goal for goal in best if dealt.layout < LAYOUTS or sum(goal) == sum(best[0])}

    def outcomes(self, board: Board) -> dict[Foundations, list[Move]]:
        if board not in self._known:
            self._known[board] = best_outcomes(
                board, merci=has_merci(board, self._rules), budget=self._budget
            )
        return self._known[board]

    def most(self, board: Board) -> int:
        """The most cards that can be home when the layout ends."""
        return sum(next(iter(self.outcomes(board))))

    def goal(self, board: Board) -> Foundations | None:
        """The highest of the layout's best outcomes that a position can still reach."""
        return next((outcome for outcome in self.outcomes(board) if outcome in self._goals), None)


def positions(game: Game, moves: Iterable[Move]) -> list[Board]:
    """The board before each move, and after the last."""
    boards = [game.board]
    for move in moves:
        game.play(move)
        boards.append(game.board)
    return boards
