"""What an accepted move does to a board. The server has checked the move, so no rule is checked here."""

from msgspec.structs import replace

from .shapes import Board

RANKS = "A23456789TJQK"


def after(board: Board, move: str, *, undo: bool) -> Board:
    """For `home`, `build` and `merci`. The server sends the board after the others."""
    kind, card = move.split()
    rank, suit = RANKS.index(card[0]) + 1, card[1]
    fans = [tuple(other for other in fan if other != card) for fan in board.fans]
    foundations = board.foundations
    if kind == "home":
        foundations = foundations | {suit: rank}
    else:
        # A built card goes on the next higher of its suit, and a merci's on its own fan.
        held = RANKS[rank] + suit if kind == "build" else card
        fans[next(place for place, fan in enumerate(board.fans) if held in fan)] += (card,)
    return replace(
        board,
        fans=tuple(fans),
        foundations=foundations,
        merci_used=board.merci_used or kind == "merci",
        undos=board.undos + 1 if undo and kind != "merci" else 0,
        seq=board.seq + 1,
    )
