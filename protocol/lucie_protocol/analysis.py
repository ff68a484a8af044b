"""What the routes for a finished race's replay and reviews answer."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from .shapes import Board, GameName, Status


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
    game: GameName
    board: Board
    """The first layout."""
    players: list[Game]


class Line(Struct):
    """Best play from some board."""

    home: int
    moves: list[str]
    redeals: list[Board]
    partial: bool
    """Whether it stops early, as the later layouts are closed. `home` and `lucky` count only that far."""
    lucky: bool
    """Whether it ends below the game: best play does not know the redeals, and the game's was lucky."""


class Mistake(Struct):
    seq: int
    move: str
    layout: int
    buried: str | None
    """A card that the move covered, that better play uncovers, and that would give cards back if free."""
    cost: int
    """How many fewer cards can go home in this layout than just before the move."""
    lost_win: bool
    better: str
    line: Line
    """It starts before the move with `better`, and runs by best play to the end."""
    message: str
    taken_back: bool
    """Whether an undo took the move back. It then does not count."""


class Findings(Struct):
    """What the solver says about a game."""

    home: int
    """As the game itself ended."""
    redeals: list[Board]
    """The board after each redeal."""
    mistakes: list[Mistake]
    slips: list[Mistake]
    """The mistakes in a third layout that could no longer be won."""
    best: Line
    way_on: Line | None
    """Best play from where the game stopped. None if it brings no more cards home and is not partial."""
    complete: bool
    """False if the review stopped at its bound, or at 20 undone mistakes. Moves that stand come first."""


class Review(Findings):
    seed: str | None
    """None while a daily or a round is closed."""
    rules: Literal["merci", "classic"]
    board: Board
    """The first layout."""
    player: str
    status: Status
    moves: list[Step]
    game: GameName = "lucie"
