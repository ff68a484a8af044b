"""Doing the work that a set of deadlines holds. Any node may take any job, and a crash only puts it off."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from lucie.store import Clock, StoreError

from .jobs import Deadlines
from .node import logger

LOOK_EVERY = 1.0
RETRY_AFTER = 60_000
"""When a job that failed, though the store was there, is tried again."""


class Watcher:
    def __init__(
        self,
        deadlines: Deadlines,
        clock: Clock,
        work: Callable[[str], Awaitable[int | None]],
        *,
        together: bool = False,
    ) -> None:
        """`work` must be safe to repeat. It returns when to look at its job again, if ever.

        Jobs that mostly wait for somebody else are done `together`, and the others one by one.
        """
        self._deadlines, self._clock, self._work, self._together = deadlines, clock, work, together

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
            if self._together:
                await asyncio.gather(*(self._do(job, claimed_until) for job in jobs))
            else:
                for job in jobs:
                    await self._do(job, claimed_until)

    async def _do(self, job: str, claimed_until: int) -> None:
        with contextlib.suppress(StoreError):  # the claim lapses, and the job is due again
            await self._deadlines.release(job, claimed_until, await self._try(job))
        await asyncio.sleep(0)  # the store in the process answers without ever yielding

    async def _try(self, job: str) -> int | None:
        try:
            return await self._work(job)
        except StoreError:
            raise
        except Exception:  # one bad job must not hold up the others
            logger.exception("The work on %s failed, and is tried again.", job.partition(" ")[0])
            return self._clock.now() + RETRY_AFTER
