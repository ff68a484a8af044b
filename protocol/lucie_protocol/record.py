"""What the routes of a player's own record answer."""

from msgspec import Struct

from .shapes import GameName, Phase


class OpenGame(Struct):
    """Something that waits for the player."""

    code: str
    kind: str
    """A race's kind, or `round` for a round that the player has yet to play."""
    url: str
    title: str | None
    phase: Phase | None
    """None for a round."""
    ends_at: int | None
    """A started race's deadline, or when a round closes."""
    others: int
    """How many other people are online in a race, or have played a round."""
    seated: bool = False
    """False for a round, and for a race that the player only hosts. True for any player of a series."""
    round: str | None = None
    """For an attempt: the code of its round, or None at the daily."""
    done: bool = False
    """True once the player's own run is over, while the race goes on."""
    number: int | None = None
    """In a series: this race's place in it. Between two races, the earlier one is given, as `finished`."""
    races: int | None = None
    """In a series: how many races it has."""


class Game(Struct):
    race: str | None
    """None once the result has expired."""
    kind: str
    ended_at: int
    rules: str
    grade: str | None
    status: str
    home: int
    time_ms: int
    place: int
    players: int
    suspect: bool = False
    daily: bool = False
    """Tells an attempt at a daily from one at a round."""
    removed: bool = False
    """Whether the operator has removed this run."""
    game: GameName = "lucie"


class Games(Struct):
    open: list[OpenGame]
    """From the player's last 20 games, and their clubs' rounds. A series stays for up to eight days."""
    games: list[Game]
    page: int
    pages: int


class Stats(Struct):
    played: int
    wins: int
    """The games with all 52 cards home."""
    best_time_ms: dict[str, int | None]
    """By grade. Only from deals that the server picked, where neither undo nor hints were allowed."""
    best_race: dict[str, str | None]
    """The codes of those games. Their results may have expired."""
    sprint_best_time_ms: dict[str, int | None] = {}
    """Sprints have best times of their own, and are not in the two above."""
    sprint_best_race: dict[str, str | None] = {}
