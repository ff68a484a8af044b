"""Which moves a board allows, and what an accepted one does to it."""

from msgspec.structs import replace

from .shapes import Board

RANKS = "A23456789TJQK"
LAST_LAYOUT = 3


def legal_moves(board: Board, rules: str) -> list[str]:
    if not (tops := [fan[-1] for fan in board.fans if fan]):
        return []
    rank = {card: RANKS.index(card[0]) for card in tops}
    moves = [f"home {card}" for card in tops if board.foundations[card[1]] == rank[card]]
    moves += [f"build {card}" for card in tops if RANKS[rank[card] + 1 :][:1] + card[1] in tops]
    if board.layout < LAST_LAYOUT:
        moves = moves or ["redeal"]
    elif rules == "merci" and not board.merci_used:
        moves += [f"merci {card}" for fan in board.fans for card in fan[:-1]]
    return moves + ["undo"] * bool(board.undos)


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
