"""What a site's route answers, and the bodies of its webhooks."""

import datetime
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from .shapes import Grade, Status


class Site(Struct):
    site: str
    """Its key."""
    title: str | None
    page_url: str | None
    login_url: str | None
    signed_only: bool
    every: str
    """`day` or `week`."""
    origins: list[str]
    """Where its pages are. A frame takes an identity only from these."""


class Finisher(Struct):
    """One player's run, as a webhook tells it."""

    id: str
    name: str
    status: Status
    home: int
    time_ms: int
    moves: int
    place: int
    """In the race, or on the leaderboard when the webhook was sent."""
    bot: str | None = None
    suspect: bool = False
    user: str | UnsetType = UNSET
    """The `sub` of a player whom this site has signed in."""


class Played(Struct, kw_only=True):
    """What every webhook says about the game."""

    site: str
    title: str | None
    rules: Literal["merci", "classic"]
    grade: Grade | None
    chosen: bool
    """Whether somebody chose the seed, and so may have known the deal."""


class RaceFinished(Played):
    race: str
    number: int
    players: list[Finisher]
    """Best first."""


class DailyEntered(Played):
    date: datetime.date
    number: int
    player: Finisher


class RoundEntered(Played):
    round: str
    player: Finisher


class Webhook(Struct):
    type: str
    """`race.finished`, `daily.entered` or `round.entered`."""
    timestamp: datetime.datetime
    """When the game ended."""
    data: RaceFinished | DailyEntered | RoundEntered
