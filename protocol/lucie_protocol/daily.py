"""What the routes of the daily and its clubs answer."""

import datetime
from typing import Literal

from msgspec import Struct

from .shapes import GameName, Grade, Level, Phase, Player


class Row(Player, kw_only=True):
    """An entry on a leaderboard."""

    layouts: list[int]
    """The cards brought home in each layout that was played."""
    race: str | None
    """The attempt's code, if the reader may look at it and it has not expired."""
    suspect: bool = False
    """Whether the run was too fast for a person, or the operator says so."""


class Club(Struct):
    club: str
    """Its key."""
    name: str


class NewClub(Club):
    url: str
    temporary: bool = False
    """Whether `url` is an address that will not last."""


class Clubs(Struct):
    clubs: list[Club]


class Attempt(Struct):
    code: str
    date: datetime.date
    phase: Phase


class Statistics(Struct):
    played: int
    wins: int
    streak: int
    best_streak: int
    best_time_ms: int | None
    mean_home: float


class You(Struct):
    """The reader's own part in a day."""

    entry: Row | None
    attempt: Attempt | None
    """Given until two days after its day. Today's page has yesterday's while that one still runs."""
    stats: Statistics
    streak: int
    """The days played in a row, up to this date."""
    clubs: list[Club]


class BotScore(Struct):
    level: Level
    home: int
    time_ms: int


class Day(Struct):
    date: datetime.date
    number: int
    rules: Literal["merci", "classic"]
    difficulty: Grade
    ends_at: int
    opens_at: int
    """When the seed, the replays and the reviews open."""
    now: int
    today: datetime.date
    first: datetime.date
    seed: str | None
    leaderboard: list[Row]
    players: int
    page: int
    pages: int
    field: list[int]
    """How many entries have 0 to 52 cards home."""
    club: Club | None
    you: You | None
    site: str
    """The server's address."""
    every: str = "day"
    """`day` or `week`. A week goes by the date on which it begins."""
    title: str | None = None
    """The site's, for its own daily."""
    game: GameName = "lucie"
    bots: list[BotScore] = []
    """Only after the viewer's own attempt, while there are few entries. They are no entries."""
