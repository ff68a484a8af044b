"""A race as it stands at one instant. The phase and every status follow from stored instants."""

import datetime
from typing import Literal, TypeAlias

from msgspec import Struct

from lucie.dates import DAY
from lucie.deals.model import Deal
from lucie.engine import GAMES
from lucie_protocol.shapes import MAX_TIME_LIMIT, Assists, Level, Options, Phase, Status

from .kinds import KINDS, Kind

KEEP_UNSTARTED = DAY
KEEP_FINISHED = 90 * DAY
"""How long a race waits for its result while no server runs."""
KEEP_OPEN = KEEP_UNSTARTED + MAX_TIME_LIMIT * 1000
"""How long a player's start screen may lead back to a race."""

Ending: TypeAlias = Literal["played", "time_out", "last_call", "skipped"]


def round_code(round_id: str) -> str | None:
    """The code in a round's link. None for a daily, which is found by its date."""
    opener, _, code = round_id.partition(":")
    return code if opener == "round" else None


class Attempt(Struct, frozen=True):
    """What makes a race one player's attempt at a round."""

    date: datetime.date
    owner: str
    starts_before: int
    opens_at: int
    """When the round's seed opens at the latest."""
    round: str
    """Its id."""

    @property
    def round_code(self) -> str | None:
        return round_code(self.round)


class Offer(Struct, frozen=True, omit_defaults=True):
    """A club that one player has offered to the others."""

    player: str
    club: str
    name: str
    to: list[str] | None = None
    """In a rematch: the people of the race in which it was made. Nobody else may learn the key."""


class Standing(Struct, array_like=True, gc=False):
    """Where a run stands after its last move. The two times must come first: the store fills them in."""

    time_ms: int = 0
    moved_ms: int = 0
    moves: int = 0
    status: Status = "playing"
    home: int = 0
    layout: int = 1
    undos: int = 0
    board: str = ""
    """Packed, and empty before the first move."""


UNMOVED = Standing()
_AT_START = {game: Standing(home=start.home, layout=start.layout) for game, start in GAMES.items()}
UNASSISTED = Assists()


class Label(Struct, frozen=True, array_like=True):
    """What tells a person from others of the same name. See `labels`."""

    look: int
    """A checksum of how the label looks."""
    number: int


class Seat(Struct, omit_defaults=True):
    id: str
    name: str
    seated_at: int
    ready: bool = False
    learning: bool = False
    resigned_at: int | None = None
    stuck: bool = False
    """Whether undo was the only move left when the player resigned."""
    hints: int = 0
    hinted_seq: int = -1
    epoch: int = 0
    """How many connections have taken the seat."""
    connection_id: str | None = None
    """The connection that holds the seat, and alone may move."""
    left_at: int | None = None
    """When the seat lost its connection. None while it has one."""
    bot: Level | None = None
    ghost: bool = False
    source: str | None = None
    """The player whose run a ghost repeats. It is never shown, and lets their name be erased."""
    recording: str | None = None
    """All the moves of a bot or ghost, future ones too."""
    last_status: Status = "resigned"
    """How a recorded run ends if its moves neither win nor get stuck."""
    number: int = 1
    """2 for the second person of this name."""

    @property
    def recorded(self) -> bool:
        return self.recording is not None


class Race(Struct, omit_defaults=True):
    code: str
    options: Options
    deal: Deal
    kind: str = "friends"
    """A key of `KINDS`."""
    created_at: int = 0
    starts_at: int | None = None
    ends_at: int | None = None
    next: str | None = None
    seats: dict[str, Seat] = {}
    removed: list[str] = []
    shut_out: list[str] = []
    """Those of them whom the club's owner has removed. The host cannot readmit them."""
    set_aside: dict[str, Seat] = {}
    """The seats, without names, of those who were removed after the start. Readmitted, they play on."""
    labels: dict[str, Label] = {}
    """Of the people who sat in the earlier races."""
    wins: dict[str, int] = {}
    """The series' first places before this race."""
    points: dict[str, int] = {}
    """The series' points before this race."""
    number: int = 1
    previous: str | None = None
    latest: str | None = None
    """A race that comes after `next`. It may have a `latest` of its own."""
    assists: dict[str, Assists] = {}
    standing_assists: list[str] = []
    """The players whose assists are their club's. A rematch asks the club again."""
    club: str | None = None
    """The key of the club whose game this is. It is never shown."""
    site: str | None = None
    """The key of the site whose game this is."""
    offer: Offer | None = None
    host: str | None = None
    host_connections: list[str] = []
    host_left_at: int | None = None
    absent_host: str | None = None
    """The host of a series, while somebody else stands in for them."""
    nodes: dict[str, int] = {}
    """The nodes with connections to this race, and how many spectators each has."""
    attempt: Attempt | None = None
    fills_at: int | None = None
    """When a quick race seats the bots in its `reserve` and starts. Such a race has no host."""
    reserve: list[Seat] = []
    expected: int = 0
    """In a series that moves on by itself: how many people were there at the end of the race before."""
    skipped_to: int | None = None
    """The deadline that recorded runs are counted up to, if the wait was skipped."""
    untimed: bool = False
    """A practice game that was begun in a browser before this race, so that the race's times mean nothing."""
    free_opening: bool = False
    """Whether cards that go home before a player's first other move take no time. It is set at the start."""
    too_fast: list[str] = []
    """The people whose runs nobody could have played. Only a result has them."""
    marks: dict[str, bool] = {}
    """Whether a run is suspect, where the operator has said so. Like `voided`, it follows the summaries."""
    voided: list[str] = []
    """The players and ghosts whose runs the operator has removed. They have no place."""

    # Read with the rest, but not saved with it.
    standings: dict[str, Standing] = {}
    now: int = 0
    round_revealed: bool = False
    """For an attempt: whether its round's seed is shown before it had to be."""

    @property
    def phase(self) -> Phase:
        if self.starts_at is None or self.ends_at is None:
            return "lobby"
        if self.now < self.starts_at:
            return "countdown"
        return "running" if self.now < self.ends_at else "finished"

    @property
    def dealt(self) -> bool:
        """Whether any card may be shown."""
        return self.phase in ("running", "finished")

    @property
    def of_kind(self) -> Kind:
        return KINDS[self.kind]

    @property
    def owner(self) -> str | None:
        """Whose attempt this is."""
        return self.attempt.owner if self.attempt else None

    @property
    def game_id(self) -> str:
        """What a run in this race goes by: the id of an attempt's round, or else the race's code."""
        return self.attempt.round if self.attempt else self.code

    @property
    def opens_at(self) -> int:
        """When the seed opens: at the finish, or for an attempt with its round's."""
        return max(self.ends_at or 0, self.attempt.opens_at if self.attempt else 0)

    @property
    def is_open(self) -> bool:
        """Whether the seed may be shown, and with it everything else."""
        return self.phase == "finished" and (self.round_revealed or self.now >= self.opens_at)

    @property
    def newest(self) -> str:
        """The code of the newest race that this one knows of."""
        return self.latest or self.next or self.code

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.recorded]

    @property
    def awaited(self) -> list[Seat]:
        """The seats whose runs must end before the race does. An attempt does not wait for its ghosts."""
        return [seat for seat in self.seats.values() if not (self.attempt and seat.recorded)]

    @property
    def cut_short(self) -> bool:
        """Whether the deadline has moved forward. In a running race, that is the host's last call."""
        if self.starts_at is None or self.ends_at is None:
            return False
        return self.ends_at < self.starts_at + self.options.time_limit * 1000

    @property
    def ending(self) -> Ending | None:
        """Why the race finished."""
        if self.phase != "finished":
            return None
        if self.skipped_to:
            return "skipped"
        if all(self.over_at(seat) is not None for seat in self.awaited):
            return "played"
        return "last_call" if self.cut_short else "time_out"

    @property
    def expires_at(self) -> int:
        if self.ends_at:
            return self.ends_at + KEEP_FINISHED
        # A day can have 25 hours, and its attempt must last for all of them.
        return max(self.created_at + KEEP_UNSTARTED, self.opens_at)

    def is_suspect(self, player: str) -> bool:
        return self.marks.get(player, player in self.too_fast)

    def help_for(self, player: str | None) -> Assists:
        """What the options give to all, and the player's own assists."""
        own = self.assists.get(player or "", UNASSISTED)
        return Assists(self.options.undo or own.undo, self.options.hints or own.hints)

    @property
    def at_start(self) -> Standing:
        """Where everyone stands before their first move."""
        return _AT_START[self.options.game]

    def standing(self, seat: Seat) -> Standing:
        return self.standings.get(seat.id) or self.at_start

    def start_of(self, seat: Seat) -> int:
        """When a seat's clock starts: with everyone's, or on sitting down late."""
        return max(self.starts_at or 0, seat.seated_at)

    def status(self, seat: Seat) -> Status:
        status = self.standing(seat).status
        if status != "playing":
            return status
        if seat.resigned_at is not None:
            return "stuck" if seat.stuck else "resigned"
        return "timed_out" if self.phase == "finished" else "playing"

    def over_at(self, seat: Seat) -> int | None:
        """When a run was won, got stuck or was resigned."""
        standing = self.standing(seat)
        return seat.resigned_at if standing.status == "playing" else self.start_of(seat) + standing.moved_ms
