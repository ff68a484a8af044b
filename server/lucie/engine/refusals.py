"""Why a move is illegal, in a sentence that teaches the rule."""

from .board import LAYOUTS, Board
from .cards import SUIT, TARGET, Card, card_of, show
from .moves import describe


def of_home(board: Board, card: Card) -> str:
    if reason := _why_it_cannot_move(board, card):
        return reason
    wanted = card_of(board.foundations[SUIT[card]] + 1, SUIT[card])
    return f"A foundation rises in suit from the ace, so {show(wanted)} must go home before {show(card)}."


def of_build(board: Board, card: Card) -> str:
    if reason := _why_it_cannot_move(board, card):
        return reason
    if card not in TARGET:
        return f"A king goes on nothing, not even an empty fan: {show(card)} can only go home."
    target = TARGET[card]
    fan = board.fan_of(target)
    where = "in its own fan" if card in fan else f"under {show(fan[-1])}"
    return (
        "A card goes only on a top card of its suit and one rank higher: "
        f"{show(card)} needs {show(target)}, which is {where}."
    )


def of_merci(board: Board, card: Card, rules: str) -> str:
    if rules != "merci":
        return "The classic rules have no merci."
    if board.merci_used:
        return "The merci is spent: there is only one in a game."
    if board.layout < LAYOUTS:
        return "The merci can be used only in the third layout."
    if board.is_home(card):
        return _at_home(card)
    return f"The merci pulls a buried card to the top of its fan, and {show(card)} is on top already."


def of_redeal(board: Board) -> str:
    moves = board.card_moves()
    possible = f"you can still play {describe(moves[0])}" if moves else ""
    if board.layout < LAYOUTS:
        return f"A redeal is allowed only when no card can move, and {possible}."
    return f"The last layout has no redeal{possible and '; ' + possible}."


def of_undo(*, allowed: bool) -> str:
    if not allowed:
        return "Undo is off in this game: every move is final."
    return "There is nothing to undo: a redeal, a merci and the moves before them are final."


def _why_it_cannot_move(board: Board, card: Card) -> str | None:
    if board.is_home(card):
        return _at_home(card)
    top = board.fan_of(card)[-1]
    return None if top == card else f"Only the top card of a fan moves: {show(card)} is under {show(top)}."


def _at_home(card: Card) -> str:
    return f"{show(card)} is home, and nothing ever leaves a foundation."
