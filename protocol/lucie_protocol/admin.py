"""What the operator's routes answer."""

import datetime

from msgspec import Struct

from .record import Game
from .shapes import Phase


class Racer(Struct):
    id: str
    name: str
    home: int
    online: bool


class RunningRace(Struct):
    code: str
    kind: str
    title: str | None
    site: str | None
    phase: Phase
    ends_at: int | None
    players: list[Racer]
    """The people."""


class Tally(Struct):
    """One day, in UTC."""

    date: datetime.date
    players: int
    """New ones."""
    games: int
    """Finished races of every kind."""
    attempts: int
    """Those of the games that were attempts at a daily or a round."""
    store_bytes: int | None
    """As last measured on that day."""


class Failure(Struct):
    at: int
    cause: str


class Backups(Struct):
    taken_at: int | None = None
    failure: Failure | None = None
    """The last, unless a backup has been taken since."""


class SiteStatus(Struct):
    site: str
    title: str | None
    today: datetime.date
    webhooks_waiting: int
    webhook_failure: Failure | None
    """The last, unless a webhook has got through since."""


class Overview(Struct):
    players_online: int
    """The seats that have a connection, on all nodes."""
    races: list[RunningRace]
    """Up to 100 of the running races."""
    running: int
    store_bytes: int | None
    """None if Redis does not say."""
    store_limit: int | None
    nearly_full: bool
    backups: Backups | None
    """None if this node takes no automatic backups."""
    days: list[Tally]
    """The last 30, oldest first."""
    sites: list[SiteStatus]
    today: datetime.date
    """The date of the server's daily."""
    now: int


class Found(Struct):
    id: str
    name: str
    site: str | None
    barred: bool
    played: int


class Search(Struct):
    players: list[Found]
    more: bool


class Titled(Struct):
    kind: str
    """`club`, `race` or `round`."""
    id: str
    """The code of a race or a round. A club's id is not its key, and lets nobody join."""
    name: str | None


class Titles(Struct):
    found: list[Titled]
    more: bool


class DailyEntry(Struct):
    date: datetime.date
    site: str | None
    home: int
    time_ms: int
    suspect: bool


class PlayerRecord(Found):
    games: list[Game]
    """The last 50."""
    entries: list[DailyEntry]
    """The last 50."""
