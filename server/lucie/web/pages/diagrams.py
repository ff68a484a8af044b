"""The pictures of cards in the rules and the printable guide, which need no JavaScript."""

from typing import NamedTuple

from lucie.engine import LAYOUTS, SUITS, Board, Card, Game, IllegalMoveError, Move, deal, show
from lucie.engine.cards import RANK, card_of
from lucie.http.languages import Words

_SUIT_CLASSES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_OPENING = deal("12")


class Face(NamedTuple):
    """A card as a diagram draws it and as a screen reader says it."""

    rank: str
    symbol: str
    suit: str
    name: str
    marked: bool


class Picture(NamedTuple):
    fans: list[list[Face]]
    foundations: list[Face]


class Diagram(NamedTuple):
    before: Picture
    moves: list[Move]
    after: Picture | None
    """None if the rules refuse one of the moves."""


def diagram(words: Words, fans: str, *moves: Move, home: str = "") -> Diagram:
    """Part of a table, as in `9C 8H / 7H`, with the foundations' top cards. The engine plays the moves.

    A card that is built needs its target in the picture, for the engine to find.
    """
    heights = {card[1]: RANK[card] for card in home.split()}
    board = Board(
        tuple(tuple(fan.split()) for fan in fans.split("/")),
        tuple(heights.get(suit, 0) for suit in SUITS),
        LAYOUTS,
    )
    moved = {move.split()[1] for move in moves}
    try:
        after = _picture(words, Game("-", board=board, moves=moves).board, moved)
    except IllegalMoveError:
        after = None
    return Diagram(_picture(words, board, moved), list(moves), after)


def _picture(words: Words, board: Board, marked: set[Card]) -> Picture:
    ranks, rank_names, suit_names = (words.say(key).split(" ") for key in ("ranks", "rankNames", "suitNames"))

    def face(card: Card) -> Face:
        rank, suit = RANK[card] - 1, SUITS.index(card[1])
        name = words.say("card", rank=rank_names[rank], suit=suit_names[suit])
        return Face(ranks[rank], show(card)[-1], _SUIT_CLASSES[card[1]], name, card in marked)

    return Picture(
        [[face(card) for card in fan] for fan in board.fans],
        [face(card_of(height, suit)) for suit, height in enumerate(board.foundations) if height],
    )


def opening(words: Words) -> Picture:
    return _picture(words, _OPENING, set())
