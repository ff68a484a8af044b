"""The settings that stored data depends on. The store holds them, so that commands use the server's."""

from zoneinfo import ZoneInfo

from msgspec import Struct, json

from . import keys
from .database import Database

KEEP_DAYS, MAX_KEEP_DAYS = 90, 36_500


class StoreSettings(Struct, frozen=True):
    keep_days: int = KEEP_DAYS
    timezone: str = "UTC"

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
