"""Every WebSocket message, by direction."""

from typing import Annotated, Any, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from .errors import RefusedError
from .shapes import Board, Emoji, Level, Player, Race

MAX_MESSAGE_BYTES = 4096
"""The most that a client may send in one message."""


class Message(Struct, tag_field="type", tag=str.lower):
    """A map whose `type` is the name of its class in lower case."""


# From the client


class Hello(Message, omit_defaults=True):
    token: str | None = None
    watch: bool = False
    keep_watching: bool = False
    """The host, if they have no seat, watches instead of taking one."""
    tab: Annotated[str, Meta(pattern=r"^[0-9A-Za-z]{1,16}$(?!\n)")] | None = None
    """A random name that one tab uses for all its connections to the race."""
    idle: Annotated[int, Meta(ge=0, le=2**53 - 1)] | None = None
    """When a `tab` reconnects: milliseconds since its player opened it or last made a move in it."""


class Ready(Message):
    ready: bool = True


class Learning(Message):
    learning: bool = True


class Resign(Message):
    pass


class Rematch(Message):
    pass


class Start(Message):
    pass


class End(Message):
    pass


class Remove(Message):
    player: str


class Readmit(Message):
    player: str


class SetOptions(Message, tag="options"):
    options: dict[str, Any]


class Move(Message, gc=False):
    seq: Annotated[int, Meta(ge=0, le=2**53 - 1)]
    move: str


class AskHint(Message, tag="hint"):
    pass


class AskPar(Message, tag="par"):
    layout: Annotated[int, Meta(ge=-(2**31), le=2**31)]


class AddBot(Message, tag="add_bot"):
    level: Level = "medium"


class Skip(Message):
    pass


class React(Message):
    emoji: Emoji


class Assist(Message):
    player: str
    undo: bool = False
    hints: bool = False


class OfferClub(Message, tag="offer_club"):
    club: str


class Ping(Message):
    pass


ClientMessage: TypeAlias = (
    Hello
    | Ready
    | Learning
    | Resign
    | Rematch
    | Start
    | End
    | Remove
    | Readmit
    | SetOptions
    | Move
    | AskHint
    | AskPar
    | AddBot
    | Skip
    | React
    | Assist
    | OfferClub
    | Ping
)


# From the server


class State(Message):
    you: str | None
    now: int
    race: Race
    board: Board | None
    url: str
    undo_stops: list[int] | UnsetType = UNSET
    """While `board` has moves to undo: the values that its `undos` had before each `build` among them."""


class Ack(Message, gc=False):
    seq: int
    board: Board | UnsetType = UNSET


class Progress(Message):
    players: list[Player]


class Error(Message):
    code: str
    message: str
    seq: int | UnsetType = UNSET
    reason: str | UnsetType = UNSET
    values: dict[str, int | str] | UnsetType = UNSET

    @classmethod
    def of(cls, refusal: RefusedError, seq: int | UnsetType = UNSET) -> "Error":
        return cls(refusal.code, refusal.message, seq, refusal.reason or UNSET, refusal.values or UNSET)

    def refusal(self) -> RefusedError:
        return RefusedError(self.code, self.message, self.reason or None, **(self.values or {}))


class Hint(Message):
    seq: int
    move: str | None
    reason: str
    message: str
    card: str | None = None
    undo: int | None = None
    fallback: str | None = None


class Par(Message):
    layout: int
    home: int
    """All the cards that were home when the layout ended."""
    best: int
    """The most that there could have been, from the layout's first position."""


class Reaction(Message):
    player: str
    emoji: str


class Pong(Message):
    now: int


class ClubOffer(Message, tag="club_offer"):
    player: str
    club: str
    """Its key."""
    name: str


ServerMessage: TypeAlias = State | Ack | Progress | Error | Hint | Par | Reaction | Pong | ClubOffer


# On `/ws/updates`, in JSON


class Follow(Message, omit_defaults=True):
    """From the client, once: what its page shows."""

    club: str | None = None
    round: str | None = None
    daily: str | None = None
    """A date."""
    site: str | None = None
    """With `daily`: the site whose daily it is."""


class Changed(Message):
    """From the server: read the page's route again."""
