"""The posts that are owed, in named queues. Owing one again changes nothing, even after it has been sent."""

from hashlib import sha256

from lucie.store import Database, keys
from lucie.store.jobs import Deadlines

CLAIM = 15_000
"""Longer than a receiver is waited for."""
_DONE = "0"


def queue_key(name: str) -> str:
    """A sorted set: the jobs that a receiver has yet to take, by when to try."""
    return f"{keys.SHARED}webhooks:{name}"


def owed_key(job: str) -> str:
    """A string: since when a job is owed, or 0 once it is done with."""
    return f"{keys.PREFIX}{{{job if job.isalnum() else sha256(job.encode()).hexdigest()[:24]}}}:webhook"


class Outbox:
    def __init__(self, database: Database, keep: int) -> None:
        """A job is remembered for `keep`, which must be longer than it can be owed again."""
        self._database, self._keep = database, keep

    def queue(self, name: str) -> Deadlines:
        return Deadlines(self._database, queue_key(name), CLAIM)

    async def owe(self, queue: str, job: str, not_before: int = 0) -> None:
        if since := await self.owed_since(job, not_before):
            await self.queue(queue).watch(job, since, unless_due=True)

    async def owed_since(self, job: str, not_before: int = 0) -> int | None:
        """None once it is done with. One that is not remembered counts from now."""
        start = max(not_before, self._database.clock.now())
        return int(await self._database.run("store/claim", [owed_key(job)], start, self._keep)) or None

    async def settle(self, job: str) -> None:
        await self._database.call("SET", owed_key(job), _DONE, "PX", self._keep)
