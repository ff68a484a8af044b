"""The webhooks that are owed. A job holds no name, so a name that is erased is gone from here too.

A job is a race's code, or the whole body of a webhook about moderation.
"""

from hashlib import sha256

from msgspec import json

from lucie.dates import DAY
from lucie.store import Database, keys
from lucie.store.jobs import Deadlines
from lucie.store.settings import WEBHOOK_DAYS
from lucie_protocol.admin import Failure

CLAIM = 15_000
"""Longer than a receiver is waited for."""
KEEP = WEBHOOK_DAYS * DAY
_DONE = "0"


def queue_key(site: str) -> str:
    """A sorted set: the jobs that a site has yet to take, by when to try."""
    return f"{keys.SHARED}webhooks:{site}"


def owed_key(job: str) -> str:
    """A string: since when a job is owed, or 0 once it is done with."""
    return f"{keys.PREFIX}{{{job if job.isalnum() else sha256(job.encode()).hexdigest()[:24]}}}:webhook"


def _failure_key(site: str) -> str:
    """A string, for a day: the site's last `Failure` as JSON."""
    return f"{keys.SHARED}webhook_failure:{site}"


class WebhookStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def queue(self, site: str) -> Deadlines:
        return Deadlines(self._database, queue_key(site), CLAIM)

    async def owe(self, site: str, job: str) -> None:
        """Safe to repeat."""
        since = await self._database.run("store/claim", [owed_key(job)], self._database.clock.now(), KEEP)
        if since != _DONE:
            await self._database.call("ZADD", queue_key(site), "NX", since, job)

    async def owed_since(self, job: str) -> int | None:
        """None once it is done with. One that is older than `KEEP` counts from now."""
        since = await self._database.run("store/claim", [owed_key(job)], self._database.clock.now(), KEEP)
        return int(since) or None

    async def settle(self, job: str) -> None:
        await self._database.call("SET", owed_key(job), _DONE, "PX", KEEP)

    async def note_outcome(self, site: str, failure: str | None) -> None:
        if failure:
            stored = json.encode(Failure(self._database.clock.now(), failure))
            await self._database.call("SET", _failure_key(site), stored, "PX", DAY)
        else:
            await self._database.call("DEL", _failure_key(site))

    async def last_failure(self, site: str) -> Failure | None:
        stored = await self._database.call("GET", _failure_key(site))
        return json.decode(stored, type=Failure) if stored else None
