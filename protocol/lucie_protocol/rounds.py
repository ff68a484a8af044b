"""What the routes of a round answer."""

from msgspec import Struct

from .daily import Attempt, Row
from .shapes import Grade, Options


class You(Struct):
    """The reader's own part in a round."""

    entry: Row | None
    attempt: Attempt | None
    maker: bool
    may_close: bool = False
    """Whether the round is open, and the reader is its maker or the owner of its club."""
    all_played: bool = False
    """For a reader who may close it: whether each of the club's members, two or more, has played."""
    moved: bool = False
    """Whether the reader's place in the club has moved to another player, for whom their attempt counts."""


class Round(Struct):
    code: str
    url: str
    title: str | None
    options: Options
    chosen: bool
    fair: bool | None
    grade: Grade | None
    in_club: bool
    closes_at: int
    closed: bool
    now: int
    seed: str | None
    running: int
    """How many attempts are under way."""
    leaderboard: list[Row]
    players: int
    page: int
    pages: int
    field: list[int]
    """How many entries have 0 to 52 cards home."""
    you: You | None
    site: str | None = None
    """The key of the site whose round this is."""
    every: str | None = None
    """`day` or `week`, if its club's schedule opened it."""
    club_open: bool = False
    """Whether its club would take the reader as a new member."""
