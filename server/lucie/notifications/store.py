"""How much of each thing a club may do, and the server's key for Web Push."""

from typing import NamedTuple

from lucie.clubs import store as clubs
from lucie.dates import DAY, HOUR
from lucie.store import Database, keys

PUSH_KEY = keys.SHARED + "push_key"
"""A string: the private VAPID key, in hexadecimal. Each subscription is bound to it, so it never changes."""


class Allowance(NamedTuple):
    """It is a sorted set beside the club's keys: what was allowed, by when."""

    name: str
    most: int
    within: int

    async def take(self, database: Database, club: str, thing: str) -> int | None:
        """When the thing was allowed, if it is. Safe to repeat."""
        name = clubs.key(club, f"club_allowed_{self.name}")
        at: int | None = await database.run("notifications/allow", [name], thing, self.most, self.within)
        return at


ROUND_NEWS = Allowance("news", 30, DAY)
SCHEDULE_NEWS = Allowance("schedule", 12, DAY)
"""It is apart from the news of other rounds, so that members cannot crowd it out."""
WAITING = Allowance("waiting", 1, HOUR)
CHAT_ADDRESSES = Allowance("chats", 10, DAY)
