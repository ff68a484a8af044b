"""One move judged against what was possible just before it: its cost, its cause, and a better way."""

from typing import NamedTuple

from lucie.engine import LAYOUTS, MOVES, PACK, Board, Card, Foundations, Game, Move, describe, show
from lucie.engine.cards import RANK, TARGET

from .deals import Line
from .prospects import Prospects, positions


class Mistake(NamedTuple):
    seq: int
    move: Move
    layout: int
    buried: Card | None
    """The card whose covering caused the loss, if one card did."""
    cost: int
    """How many fewer cards can go home in this layout than just before the move."""
    lost_win: bool
    better: Move
    line: Line
    """From before the mistake: the better move, then best play to the end."""
    message: str


class Loss(NamedTuple):
    """What a move gave up within its layout."""

    cost: int
    lost_win: bool
    buried: Card | None
    way: list[Move]
    """From before the move to the outcome that it gave up."""


def loss_of(move: Move, before: Board, after: Board, prospects: Prospects) -> Loss | None:
    """None if the move keeps the most cards in reach, and a best outcome if one still was."""
    most = prospects.most(before)
    if cost := most - prospects.most(after):
        goal = next(iter(prospects.outcomes(before)))
    elif prospects.goal(after) or not (last_goal := prospects.goal(before)):
        return None
    else:
        goal = last_goal
    way = _better_way(prospects, before, move, goal)
    buried = _buried(move, before, after, way, prospects) if cost else None
    return Loss(cost, before.layout == LAYOUTS and most == len(PACK), buried, way)


def words(move: Move, loss: Loss) -> str:
    deed = describe(move) + (f" buried the {show(loss.buried)}" if loss.buried else " was the wrong choice")
    if loss.lost_win:
        result = "the game could no longer be won"
    elif loss.cost:
        result = f"{loss.cost} card{'s' * (loss.cost > 1)} fewer in this layout"
    else:
        result = "the layout's best outcomes went out of reach"
    return f"{deed[0].upper()}{deed[1:]}: {result}."


def _better_way(prospects: Prospects, board: Board, mistake: Move, goal: Foundations) -> list[Move]:
    """Moves to the goal. Where they can, they start by moving the card that the mistake covered."""
    kind, card = MOVES[mistake]
    if kind == "build" and (first := f"build {TARGET[card]}") in board.card_moves():
        rest = prospects.outcomes(Game("-", board=board, moves=[first]).board).get(goal)
        if rest is not None:
            return [first, *rest]
    return prospects.outcomes(board)[goal]


def _buried(move: Move, before: Board, after: Board, way: list[Move], prospects: Prospects) -> Card | None:
    """A card that the move covered, that better play uncovers, and that gives cards back if it is set free.

    Of several, it is the one that gives back most of the loss. Of equals it is the lowest, but the card
    that was built on comes last, because the move itself names that.
    """
    kind, card = MOVES[move]
    if kind == "merci":
        # A merci is spent whatever it covers. It buries a card only if using none would have been better.
        before = before._replace(merci_used=True)
        way = next(iter(prospects.outcomes(before).values()))
    fan = before.fan_of(card)
    covered = [other for other in after.fan_of(card)[:-1] if other not in fan[: fan.index(card)]]
    uncovered = _uncovered(before, way, covered)
    least, most = prospects.most(after), prospects.most(before)
    if least >= most:
        return None
    freed = {
        other: min(most, prospects.most(_set_free(after, other))) for other in covered if other in uncovered
    }
    causes = [other for other in freed if freed[other] > least]
    return max(
        causes, key=lambda other: (freed[other], other != TARGET.get(card), -RANK[other]), default=None
    )


def _uncovered(board: Board, way: list[Move], cards: list[Card]) -> set[Card]:
    """The cards that are on top at some time along a way, until the merci pulls one of `cards`."""
    pulls = [seq for seq, move in enumerate(way) if MOVES[move][0] == "merci" and MOVES[move][1] in cards]
    boards = positions(Game("-", board=board), way[: min(pulls, default=None)])
    return {card for board in boards for card in board.tops()}


def _set_free(board: Board, card: Card) -> Board:
    """The board as it would be with one card in a fan of its own."""
    rest = (tuple(other for other in fan if other != card) for fan in board.fans)
    return board._replace(fans=(*rest, (card,)))
