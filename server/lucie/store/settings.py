"""The settings that stored data depends on. The store holds them, so that commands use the server's."""

from zoneinfo import ZoneInfo

from msgspec import Struct, json

from lucie.dates import DAY

from . import keys
from .database import Database

KEEP_DAYS, MAX_KEEP_DAYS = 90, 36_500
WEBHOOK_DAYS = 5
"""Longer than a webhook is tried for, with the longest wait that its receiver can ask for."""


class StoreSettings(Struct, frozen=True):
    keep_days: int = KEEP_DAYS
    timezone: str = "UTC"
    webhook_sites: tuple[str, ...] = ()
    """The keys of the sites that are told of results and of moderation."""

    def keep(self, site: str | None = None) -> int:
        """How long a result or a round stays. A site's must outlast the webhooks that are made from it."""
        return max(self.keep_days, WEBHOOK_DAYS if site else 0) * DAY

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @classmethod
    async def read(cls, database: Database) -> "StoreSettings":
        """Where no server has written its own yet, a command must let nothing expire."""
        stored = await database.call("GET", keys.SETTINGS)
        return json.decode(stored, type=cls) if stored else cls(keep_days=MAX_KEEP_DAYS)

    async def write(self, database: Database) -> None:
        await database.tell("SET", keys.SETTINGS, json.encode(self))
