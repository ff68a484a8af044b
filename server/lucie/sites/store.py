"""The webhooks that are owed. A job holds no name, so a name that is erased is gone from here too.

A job is a race's code, or the whole body of a webhook about moderation.
"""

from msgspec import json

from lucie.dates import DAY
from lucie.delivery import Outbox
from lucie.store import Database, keys
from lucie.store.settings import WEBHOOK_DAYS
from lucie_protocol.admin import Failure


def _failure_key(site: str) -> str:
    """A string, for a day: the site's last `Failure` as JSON."""
    return f"{keys.SHARED}webhook_failure:{site}"


class WebhookStore(Outbox):
    """Each site's queue goes by its key."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, WEBHOOK_DAYS * DAY)

    async def note_outcome(self, site: str, failure: str | None) -> None:
        if failure:
            stored = json.encode(Failure(self._database.clock.now(), failure))
            await self._database.call("SET", _failure_key(site), stored, "PX", DAY)
        else:
            await self._database.call("DEL", _failure_key(site))

    async def last_failure(self, site: str) -> Failure | None:
        stored = await self._database.call("GET", _failure_key(site))
        return json.decode(stored, type=Failure) if stored else None
