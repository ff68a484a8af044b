"""One player's game: the rules applied to a board, move by move."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from . import refusals
from .board import LAYOUTS, Board, Foundations, join_fans, pack, split_fans
from .cards import PACK, RANK, SUIT, TARGET, Card, card_of
from .deal import deal, normalise_seed
from .errors import IllegalMoveError, MalformedError
from .games import GameName, first_layout
from .moves import MOVES, Move

Rules: TypeAlias = Literal["merci", "classic"]

_WON: Foundations = (13, 13, 13, 13)


class Game:
    """A game on one seed. It starts from the first layout, or from `board`, and plays `moves`.

    A server holds thousands, so the fans are kept as one string, which a move edits: see `join_fans`.
    """

    __slots__ = (
        "_before",
        "_board",
        "_fans",
        "_foundations",
        "_merci_used",
        "layout",
        "rules",
        "seed",
        "undo",
    )

    _board: Board | None
    _fans: str
    _foundations: Foundations

    def __init__(
        self,
        seed: str | int,
        rules: Rules = "merci",
        *,
        game: GameName = "lucie",
        undo: bool = False,
        board: Board | None = None,
        moves: Iterable[Move] = (),
    ) -> None:
        if rules not in get_args(Rules):
            raise MalformedError(f"The rules are 'merci' or 'classic', not {rules!r}.")
        self.seed = normalise_seed(seed)
        self.rules = rules
        self.undo = undo
        self._before: list[tuple[str, Foundations]] = []
        self._lay(board or first_layout(self.seed, game))
        for move in moves:
            self.play(move)

    @property
    def board(self) -> Board:
        if self._board is None:
            self._board = Board(split_fans(self._fans), self._foundations, self.layout, self._merci_used)
        return self._board

    @property
    def home(self) -> int:
        """How many cards are home."""
        return sum(self._foundations)

    @property
    def undos(self) -> int:
        """How many moves can be taken back."""
        return len(self._before)

    @property
    def won(self) -> bool:
        return self._foundations == _WON

    @property
    def stuck(self) -> bool:
        """Whether the last layout has no move left, the merci and undo included."""
        if self.layout < LAYOUTS or self._before or self.won:
            return False
        for suit, height in enumerate(self._foundations):
            if height < 13 and card_of(height + 1, suit) + "/" in self._fans:
                return False
        tops = {fan[-2:] for fan in self._fans.split("/")}
        return tops.isdisjoint(map(TARGET.get, tops)) and not self._merci_moves()

    def pack(self) -> str:
        """`board.pack()`, without making the board."""
        return pack(self._fans, self._foundations, self.layout, self._merci_used)

    def legal_moves(self) -> list[Move]:
        if self.won:
            return []
        moves = self.board.card_moves()
        if not moves and self.layout < LAYOUTS:
            moves.append("redeal")
        return moves + self._merci_moves() + (["undo"] if self._before else [])

    def play(self, move: Move) -> None:
        """Play a move, or raise `IllegalMoveError` and change nothing."""
        if move not in MOVES:
            raise MalformedError(f"{move!r} is not a move. Moves look like 'home AC' or 'build 7H'.")
        if self._foundations == _WON:
            raise IllegalMoveError(f"The game is won: all {len(PACK)} cards are home.")
        kind, card = MOVES[move]
        if kind == "home":
            self._home(card)
        elif kind == "build":
            self._build(card)
        elif kind == "merci":
            self._merci(card)
        elif kind == "redeal":
            self._redeal()
        else:
            self._take_back()

    def _home(self, card: Card) -> None:
        foundations = list(self._foundations)
        foundations[SUIT[card]] += 1
        if foundations[SUIT[card]] != RANK[card] or card + "/" not in self._fans:
            raise IllegalMoveError(refusals.of_home(self.board, card))
        self._advance(self._fans.replace(card, ""), tuple(foundations))

    def _build(self, card: Card) -> None:
        fans, target = self._fans, TARGET.get(card)
        if target is None or card + "/" not in fans or target + "/" not in fans:
            raise IllegalMoveError(refusals.of_build(self.board, card))
        self._advance(fans.replace(card, "").replace(target, target + card), self._foundations)

    def _advance(self, fans: str, foundations: Foundations) -> None:
        if self.undo:
            self._before.append((self._fans, self._foundations))
        self._fans, self._foundations, self._board = fans, foundations, None

    def _merci_moves(self) -> list[Move]:
        if self.rules != "merci" or self.layout < LAYOUTS or self._merci_used:
            return []
        return [f"merci {card}" for fan in self.board.fans for card in fan[:-1]]

    def _merci(self, card: Card) -> None:
        board = self.board
        if f"merci {card}" not in self._merci_moves():
            raise IllegalMoveError(refusals.of_merci(board, card, self.rules))
        fans = tuple(
            (*(other for other in fan if other != card), card) if card in fan else fan for fan in board.fans
        )
        self._lay(board._replace(fans=fans, merci_used=True))

    def _redeal(self) -> None:
        board = self.board
        if board.layout == LAYOUTS or board.card_moves():
            raise IllegalMoveError(refusals.of_redeal(board))
        self._lay(deal(self.seed, board.layout + 1, board.foundations))

    def _take_back(self) -> None:
        if not self._before:
            raise IllegalMoveError(refusals.of_undo(allowed=self.undo))
        (self._fans, self._foundations), self._board = self._before.pop(), None

    def _lay(self, board: Board) -> None:
        """Nothing before this can be undone."""
        self._before.clear()
        self._board, self._fans, self._foundations = board, join_fans(board.fans), board.foundations
        self.layout, self._merci_used = board.layout, board.merci_used
