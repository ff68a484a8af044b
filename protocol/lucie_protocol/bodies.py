"""What the HTTP routes take as a body."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from .shapes import Difficulty, GameName, Options

MAX_ROUND_TIME_LIMIT = 7200
MAX_ADDRESS = 2000
OPEN_FOR, LONGEST_OPEN = 7 * 24 * 3600, 30 * 24 * 3600


class Named(Struct):
    name: Annotated[str, Meta(min_length=1)]
    """It is trimmed. A player's may have 24 characters, as a reader counts them."""


class PlayerName(Named):
    made_up: bool = False
    """The player did not choose this name. The first that they choose replaces it in their past games."""


class RaceOptions(Options, frozen=True, forbid_unknown_fields=True):
    """What a new race is to be like."""

    seed: str | int | None = None
    """Play this deal, instead of one that the server picks."""
    practice: bool = False
    """A practice game has one seat."""
    untimed: bool = False
    """Only with `practice` and `seed`: the game was begun earlier, so its times mean nothing."""
    key: str | None = None
    """Only with `practice`: 16 to 200 secret characters. The same key always gives the same race."""


class _DealOptions(Struct, forbid_unknown_fields=True, kw_only=True):
    rules: Literal["merci", "classic"] = "merci"
    game: GameName = "lucie"
    difficulty: Difficulty = "easy"
    undo: bool = False
    hints: bool = False
    auto_home: bool = True
    time_limit: Annotated[int, Meta(ge=1, le=MAX_ROUND_TIME_LIMIT)] = 900
    """Seconds for each attempt."""
    title: str | None = None
    """Up to 60 characters."""


class RoundOptions(_DealOptions):
    """What a new round is to be like."""

    seed: str | int | None = None
    club: str | None = None
    """The key of one of the maker's clubs."""
    open_for: Annotated[int, Meta(ge=1, le=LONGEST_OPEN)] = OPEN_FOR
    """Seconds until it closes."""


class ScheduleOptions(_DealOptions):
    """When a club's rounds close, and what each is to be like."""

    every: Literal["day", "week"] = "week"
    closes_at: int | None = None
    """The first closing, within 30 days. By default 21:00: for a week, on a Sunday at least 3 days away."""
    timezone: str | None = None
    """An IANA name, which becomes the club's. Later closings keep the first one's time on its clocks."""


class ClubOptions(Named):
    timezone: str | None = None
    """An IANA name, for the club's deadlines and months. By default the server's."""
    weekly: bool = False
    """Start with the default schedule. This needs a token."""


class ClubChanges(Struct):
    """At least one of these."""

    name: Annotated[str, Meta(min_length=1)] | UnsetType = UNSET
    open: bool | UnsetType = UNSET
    """False closes the club to newcomers."""


class ChatAddress(Struct):
    url: Annotated[str, Meta(max_length=MAX_ADDRESS)]
    """An incoming webhook of Discord or Slack."""
    lang: Annotated[str, Meta(max_length=40)] = "en"


class PushKeys(Struct):
    p256dh: Annotated[str, Meta(max_length=100)]
    auth: Annotated[str, Meta(max_length=100)]


class PushDevice(Struct):
    """A browser's `PushSubscription` as JSON, with its reader's language and time zone."""

    endpoint: Annotated[str, Meta(max_length=MAX_ADDRESS)]
    keys: PushKeys
    lang: Annotated[str, Meta(max_length=40)] = "en"
    timezone: str | None = None
    """An IANA name. By default each club's."""


class Passkey(Struct):
    credential: dict[str, Any]
    """A browser's `PublicKeyCredential` as JSON."""


class ClubKey(Struct):
    club: str


class OfPlayer(Struct):
    player: str


class OfMember(Struct):
    member: str


class GivenAssists(Struct, forbid_unknown_fields=True):
    player: str
    undo: bool = False
    hints: bool = False


class Signed(Struct):
    identity: str
    """A JWT, HS256 with the site's secret, with `sub`, `name`, `exp` and `aud` (the site's key)."""


class QrText(Struct):
    text: Annotated[str, Meta(min_length=1)]
    """Up to 600 bytes."""
