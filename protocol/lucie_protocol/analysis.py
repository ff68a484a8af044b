"""What the routes for a finished race's replay and reviews answer."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from .shapes import Board, Status


class Step(Struct, gc=False):
    ms: int
    """From the player's start."""
    move: str
    home: int
    """The cards home after the move."""


class Game(Struct):
    id: str
    name: str
    moves: list[Step]
    suspect: bool | UnsetType = UNSET
    """True for a run that gives no club points and no best time."""


class Replay(Struct):
    seed: str | None
    """None while a daily is closed."""
    rules: Literal["merci", "classic"]
    board: Board
    """The first layout."""
    players: list[Game]


class Line(Struct):
    """Best play from some board."""

    home: int
    moves: list[str]
    redeals: list[Board]
    partial: bool
    """Whether it stops early, because the later layouts are still closed."""
    lucky: bool
    """Whether it ends below the game, whose redeal was lucky."""


class Mistake(Struct):
    seq: int
    move: str
    layout: int
    buried: str | None
    cost: int
    """How many fewer cards can go home in this layout."""
    lost_win: bool
    better: str
    line: Line
    message: str
    taken_back: bool


class Findings(Struct):
    """What the solver says about a game."""

    home: int
    redeals: list[Board]
    mistakes: list[Mistake]
    slips: list[Mistake]
    best: Line
    way_on: Line | None
    complete: bool


class Review(Findings):
    seed: str | None
    rules: Literal["merci", "classic"]
    board: Board
    player: str
    status: Status
    moves: list[Step]
