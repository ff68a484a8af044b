"""Work that some node owes at some time. Any node may take any job, and a crash only puts it off."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from dataclasses import dataclass

from .database import Database, StoreError

logger = logging.getLogger("lucie")

AT_ONCE = 50
CLAIM = 5000
"""For how long other nodes leave a job to the one that took it."""
LOOK_EVERY = 1.0
APART = 0.002
"""Seconds between the starts of jobs that run at once, so that moves get through between them."""
RETRY_AFTER = 60_000
"""When a job that failed, though the store was there, is tried again."""


@dataclass
class Claim:
    until: int
    again_at: int | None = None


class Deadlines:
    """Jobs, each a text, by when they are due."""

    def __init__(self, database: Database, key: str, claim: int = CLAIM) -> None:
        self._database, self._key, self._claim, self.clock = database, key, claim, database.clock

    async def watch(self, job: str, instant: int, *, unless_due: bool = False) -> None:
        await self._database.call("ZADD", self._key, *["NX"] * unless_due, instant, job)

    async def due_at(self, job: str) -> int | None:
        instant = await self._database.call("ZSCORE", self._key, job)
        return instant and int(instant)

    async def has_any(self, pattern: str) -> bool:
        return bool(await self._database.matching("ZSCAN", self._key, pattern))

    async def count(self) -> int:
        return int(await self._database.call("ZCARD", self._key))

    async def soonest(self, count: int) -> list[str]:
        """Some jobs that are not due yet."""
        now = self._database.clock.now()
        return list(await self._database.call("ZRANGEBYSCORE", self._key, now, "+inf", "LIMIT", 0, count))

    async def claim(self) -> tuple[list[str], int]:
        """Some jobs that are due, and when they are due again unless they are released."""
        jobs, until = await self._database.run("store/due", [self._key], AT_ONCE, self._claim)
        return jobs, until

    async def release(self, job: str, claimed_until: int, again_at: int | None) -> bool:
        """Look at a job again later, or never. A deadline that was set since the claim stands."""
        return bool(await self._database.run("store/release", [self._key], job, claimed_until, again_at or 0))

    @contextlib.asynccontextmanager
    async def holding(self, job: str, claimed_until: int) -> AsyncIterator[Claim]:
        """Renew a claim while a slow job runs, so that no other node takes it over. Then release it."""
        claim = Claim(claimed_until)

        async def renew() -> None:
            with contextlib.suppress(StoreError):
                while True:
                    await asyncio.sleep((claim.until - self._claim / 2 - self.clock.now()) / 1000)
                    if not await self.release(job, claim.until, later := self.clock.now() + self._claim):
                        return
                    claim.until = later

        renewing = asyncio.create_task(renew())
        try:
            yield claim
        finally:
            renewing.cancel()
        await self.release(job, claim.until, claim.again_at)

    async def forget(self, job: str) -> None:
        await self._database.call("ZREM", self._key, job)


class Watcher:
    def __init__(
        self, deadlines: Deadlines, work: Callable[[str], Awaitable[int | None]], *, at_once: int = 1
    ) -> None:
        """`work` must be safe to repeat. It returns when to look at its job again, if ever."""
        self._deadlines, self._work, self._at_once = deadlines, work, at_once

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY)
            with contextlib.suppress(StoreError):
                await self.catch_up()

    async def catch_up(self) -> None:
        while True:
            jobs, claimed_until = await self._deadlines.claim()
            if not jobs:
                return
            left = iter(jobs)
            turns = range(min(self._at_once, len(jobs)))
            await asyncio.gather(*(self._do_each(left, claimed_until, turn * APART) for turn in turns))

    async def _do_each(self, jobs: Iterator[str], claimed_until: int, delay: float) -> None:
        await asyncio.sleep(delay)
        for job in jobs:
            await self._do(job, claimed_until)

    async def _do(self, job: str, claimed_until: int) -> None:
        with contextlib.suppress(StoreError):  # the claim lapses, and the job is due again
            async with self._deadlines.holding(job, claimed_until) as claim:
                claim.again_at = await self._try(job)
        await asyncio.sleep(0)  # the store in the process answers without ever yielding

    async def _try(self, job: str) -> int | None:
        try:
            return await self._work(job)
        except StoreError:
            raise
        except Exception:  # one bad job must not hold up the others
            logger.exception("The work on %s failed, and is tried again.", job.partition(" ")[0])
            return self._deadlines.clock.now() + RETRY_AFTER
