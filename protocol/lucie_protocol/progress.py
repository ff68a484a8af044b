"""What the routes of a player's progress take and answer."""

from typing import Annotated

from msgspec import Meta, Struct, field

MAX_LADDERS, MAX_TICKS = 8, 1000

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
LadderName = Annotated[str, Meta(min_length=1, max_length=32)]
Ticks = Annotated[list[Annotated[str, Meta(min_length=1, max_length=8)]], Meta(max_length=MAX_TICKS)]


class PuzzleLevel(Struct, frozen=True):
    played: Count = 0
    """How many puzzles have counted. Of two levels, the one with more of them is kept."""
    steps: Annotated[int, Meta(ge=0, le=30)] = 0
    """Three make a level."""
    streak: Count = 0
    best: Count = 0
    """The longest streak."""


class Progress(Struct, frozen=True):
    ladders: Annotated[dict[LadderName, Ticks], Meta(max_length=MAX_LADDERS)] = field(default_factory=dict)
    """For each ladder of practice deals, the seeds that are solved."""
    puzzles: PuzzleLevel = PuzzleLevel()


class GameAccuracy(Struct):
    ended_at: int
    layouts: int
    perfect: int
    """The layouts in which as many cards went home as could."""


class Accuracy(Struct):
    games: list[GameAccuracy]
    """From the player's last 20 games, oldest first."""
    pending: int
    """How many of those are not worked out yet. Ask again for them."""
