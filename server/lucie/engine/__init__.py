"""The rules of La Belle Lucie. Pure: no I/O, no clock and no randomness.

>>> game = Game("1")
>>> game.play("home AC")
>>> game.board.home
1
"""

from .board import LAYOUTS, Board, Fan, Foundations
from .cards import PACK, RANKS, SUITS, Card, show
from .deal import deal, normalise_seed
from .errors import IllegalMoveError, MalformedError
from .game import Game, Rules
from .games import GAMES, GameName, first_layout
from .moves import MOVES, Move, describe
from .text import format_board, parse_board, parse_card, parse_move

__all__ = [
    "GAMES",
    "LAYOUTS",
    "MOVES",
    "PACK",
    "RANKS",
    "SUITS",
    "Board",
    "Card",
    "Fan",
    "Foundations",
    "Game",
    "GameName",
    "IllegalMoveError",
    "MalformedError",
    "Move",
    "Rules",
    "deal",
    "describe",
    "first_layout",
    "format_board",
    "normalise_seed",
    "parse_board",
    "parse_card",
    "parse_move",
    "show",
]
