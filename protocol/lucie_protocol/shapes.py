"""The things that messages and HTTP answers describe: options, boards, players and races."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

Phase: TypeAlias = Literal["lobby", "countdown", "running", "finished"]
Status: TypeAlias = Literal["playing", "won", "stuck", "resigned", "timed_out"]
Grade: TypeAlias = Literal["easy", "medium", "hard", "expert"]
Difficulty: TypeAlias = Literal[Grade, "any", "random"]
GameName: TypeAlias = Literal["lucie", "sprint"]
Level: TypeAlias = Literal["easy", "medium", "hard"]
Emoji: TypeAlias = Literal["👏", "😮", "😅", "🔥", "🍀", "😭"]

MAX_PLAYERS = 100
MAX_TIME_LIMIT = 7 * 24 * 3600
MAX_RACES = 20
Seats = Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]


class Options(Struct, frozen=True):
    """A race's options. The seed is set like one, but is never shown among them."""

    rules: Literal["merci", "classic"] = "merci"
    difficulty: Difficulty = "easy"
    time_limit: Annotated[int, Meta(ge=1, le=MAX_TIME_LIMIT)] = 900
    countdown: Annotated[int, Meta(ge=0, le=30)] = 3
    max_players: Seats = MAX_PLAYERS
    auto_start: Seats | None = None
    undo: bool = False
    auto_home: bool = True
    open_boards: bool = False
    hints: bool = False
    title: str | None = None
    races: Annotated[int, Meta(ge=1, le=MAX_RACES)] | None = None
    """How many races the series has. None for rematches without an end."""
    reactions: bool = True
    game: GameName = "lucie"
    """Unless `time_limit` is given too, a sprint has 300 seconds."""
    auto_next: bool = False
    """Whether a series moves on by itself."""


class Assists(Struct, frozen=True, gc=False):
    """Help that one player has, beyond what the options give to all."""

    undo: bool = False
    hints: bool = False


class Board(Struct, gc=False):
    layout: int
    fans: tuple[tuple[str, ...], ...]
    foundations: dict[str, int]
    merci_used: bool
    undos: int
    seq: int


class Player(Struct, gc=False):
    id: str
    name: str
    ready: bool
    online: bool
    status: Status
    home: int
    layout: int
    moves: int
    starts_at: int | None
    time_ms: int
    place: int | None
    wins: int
    hints: int = 0
    bot: Level | None = None
    ghost: bool = False
    learning: bool = False
    board: Board | UnsetType = UNSET
    offline_since: int | UnsetType = UNSET
    points: int | UnsetType = UNSET
    """The series' points, with this race's once it is finished."""
    assists: Assists | UnsetType = UNSET
    label: str | UnsetType = UNSET
    """What to show if another person has the same name, such as `Sam (2)`. It lasts for the series."""
    removed: bool | UnsetType = UNSET
    """True if the operator has removed this run. It then has no place."""


class Race(Struct):
    code: str
    phase: Phase
    options: Options
    chosen: bool
    host: str | None
    starts_at: int | None
    ends_at: int | None
    seed: str | None
    next: str | None
    players: list[Player]
    fair: bool | None = None
    grade: Grade | None = None
    daily: str | None = None
    fills_at: int | None = None
    host_passes_at: int | UnsetType = UNSET
    starts_soon: bool | UnsetType = UNSET
    """In a lobby: its series moves on by itself, so nobody has to start it."""
    last_call: bool | UnsetType = UNSET
    ending: str | UnsetType = UNSET
    """`played`, `time_out`, `last_call` or `skipped`. Later versions may add others."""
    last_player: str | UnsetType = UNSET
    kind: str | UnsetType = UNSET
    """`friends`, `quick`, `challenge`, `attempt` or `practice`. Later versions may add others."""
    number: int | UnsetType = UNSET
    """Its place in its series, from 1."""
    latest: str | UnsetType = UNSET
    """The code of the newest race that its rematches lead to, or its own."""
    round: str | UnsetType = UNSET
    """For an attempt at a round that is not a daily: the round's code."""
    in_club: bool | UnsetType = UNSET
    """True for a club's race or attempt. The club's key is never given."""
    site: str | UnsetType = UNSET
    """The key of the site whose race or attempt this is."""
    untimed: bool | UnsetType = UNSET
    """True for a practice game that was begun before its race. Its times mean nothing."""
    stand_in: bool | UnsetType = UNSET
    """True while `host` stands in for the host of a series, and can only start and move on."""
    removed_players: int | UnsetType = UNSET
    """How many players the host has removed, if any."""


class SeriesStanding(Struct):
    id: str
    name: str
    points: int
    wins: int
    place: int
    label: str | UnsetType = UNSET
    """As a player's."""


class Series(Struct):
    """A series as it stands in one of its races."""

    number: int
    races: int | None
    standings: list[SeriesStanding]
    """Every person who has points or a seat, best first."""


class RemovedPlayer(Struct):
    id: str
    label: str
    """Their name, with a number if another person has the same."""


class Removed(Struct):
    players: list[RemovedPlayer]
    """The latest first."""


class Identity(Struct):
    """A player as they know themselves. The id is public; the token is secret."""

    id: str
    name: str
    token: str


class Invitation(Struct):
    code: str
    url: str
