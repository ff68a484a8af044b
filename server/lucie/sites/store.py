"""The webhooks that are owed. Only a race's code is kept, so a name that is erased is gone from here too."""

from msgspec import json

from lucie.races.model.race import DAY
from lucie.store import keys
from lucie.store.database import Database
from lucie.store.jobs import Deadlines
from lucie_protocol.admin import Failure

CLAIM = 15_000
"""Longer than a receiver is waited for."""
KEEP = 5 * DAY
"""Longer than a webhook is tried for, with the longest wait that its receiver can ask for."""
_DONE = "0"


def keep_for(usual: int, *, of_site: bool) -> int:
    """How long a result or a round stays. A site's must outlast the webhooks that are made from it."""
    return max(usual, KEEP) if of_site else usual


class Webhooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def queue(self, site: str) -> Deadlines:
        return Deadlines(self._database, keys.webhooks(site), CLAIM)

    async def owe(self, site: str, code: str) -> None:
        """Safe to repeat."""
        since = await self._database.run("claim", [keys.webhook(code)], self._database.clock.now(), KEEP)
        if since != _DONE:
            await self._database.call("ZADD", keys.webhooks(site), "NX", since, code)

    async def owed_since(self, code: str) -> int | None:
        """None once it is done with. One that is older than `KEEP` counts from now."""
        since = await self._database.run("claim", [keys.webhook(code)], self._database.clock.now(), KEEP)
        return int(since) or None

    async def settle(self, code: str) -> None:
        await self._database.call("SET", keys.webhook(code), _DONE, "PX", KEEP)

    async def note_outcome(self, site: str, failure: str | None) -> None:
        if failure:
            stored = json.encode(Failure(self._database.clock.now(), failure))
            await self._database.call("SET", keys.webhook_failure(site), stored, "PX", DAY)
        else:
            await self._database.call("DEL", keys.webhook_failure(site))

    async def last_failure(self, site: str) -> Failure | None:
        stored = await self._database.call("GET", keys.webhook_failure(site))
        return json.decode(stored, type=Failure) if stored else None
