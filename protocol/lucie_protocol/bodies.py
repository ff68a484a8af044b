"""What the HTTP routes take as a body."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from .shapes import Difficulty, Options

MAX_ROUND_TIME_LIMIT = 7200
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


class RoundOptions(Struct, forbid_unknown_fields=True):
    """What a new round is to be like."""

    rules: Literal["merci", "classic"] = "merci"
    difficulty: Difficulty = "easy"
    seed: str | int | None = None
    undo: bool = False
    hints: bool = False
    auto_home: bool = True
    time_limit: Annotated[int, Meta(ge=1, le=MAX_ROUND_TIME_LIMIT)] = 900
    """Seconds for each attempt."""
    title: str | None = None
    """Up to 60 characters."""
    club: str | None = None
    """The key of one of the maker's clubs."""
    open_for: Annotated[int, Meta(ge=1, le=LONGEST_OPEN)] = OPEN_FOR
    """Seconds until it closes."""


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
