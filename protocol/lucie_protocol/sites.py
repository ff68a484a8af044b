"""What a site's route answers, and the bodies of its webhooks."""

import datetime
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from .shapes import GameName, Grade, Status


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
    game: GameName = "lucie"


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


class Who(Struct):
    id: str
    user: str | UnsetType = UNSET
    """The `sub` of a player whom this site has signed in."""


class EntryRemoved(Struct):
    """An entry has left its leaderboard: the operator has removed it, or its player is barred or deleted."""

    site: str
    player: Who
    date: datetime.date | None
    """For a daily."""
    round: str | None
    """For a round: its code."""


class PlayerErased(Struct):
    """The player's name should go from wherever the site has copied it."""

    site: str
    player: Who
    cause: str
    """`name` if the operator has erased only that, `barred` or `deleted`."""


class Webhook(Struct):
    type: str
    """`race.finished`, `daily.entered`, `round.entered`, `entry.removed` or `player.erased`."""
    timestamp: datetime.datetime
    """When the game ended, or when the entry or the name went."""
    data: RaceFinished | DailyEntered | RoundEntered | EntryRemoved | PlayerErased
