"""What the smaller HTTP routes answer. `shapes`, `daily` and `analysis` have the rest."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from .shapes import GameName, Grade, Identity, Level, Status


class Refusal(Struct):
    code: str
    """For programs, such as `not_allowed`."""
    message: str
    """A sentence in English."""
    reason: str | UnsetType = UNSET
    """The exact cause, for a client that uses its own words. Later versions may add others."""
    values: dict[str, int | str] | UnsetType = UNSET
    """For the blanks of that sentence."""


class Failure(Struct):
    """The body of every error."""

    error: Refusal


class Me(Struct, omit_defaults=True):
    id: str
    name: str
    made_up: bool = False
    """Only there while the player has never chosen a name."""
    passkeys: int = 0
    """How many the player has saved. Only there if there are any."""


class PushKey(Struct):
    key: str
    """The server's VAPID public key, in base64url."""


class Remembered(Struct):
    """The player that a browser's cookie keeps."""

    player: Identity | None


class Ghost(Struct):
    name: str
    home: int
    time_ms: int
    status: Status
    bot: Level | None


class Challenge(Struct):
    rules: Literal["merci", "classic"]
    fair: bool | None
    grade: Grade | None
    time_limit: int
    ghosts: list[Ghost]
    game: GameName = "lucie"


class QrCode(Struct):
    size: int
    path: str
    """An SVG path in a square of that size."""


class Origin(Struct):
    origin: str
    allowed: bool
    flag: str
    """What to add to `lucie serve` to allow it."""


class Health(Struct):
    status: str
