"""What every migration needs: going through many keys, and showing progress."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Iterable
from typing import TypeVar

from lucie.store.database import Database

T = TypeVar("T")

log = logging.getLogger(__name__)

AT_ONCE = 100
REPORT_EVERY = 2.0


class Migration:
    def __init__(self, database: Database, number: int) -> None:
        self.database, self._number = database, number

    async def batches(self, pattern: str, noun: str) -> AsyncIterator[list[str]]:
        """The keys that match, a few at a time."""
        names = await self.database.scan(pattern)
        reported = time.monotonic()
        for done in range(0, len(names), AT_ONCE):
            if time.monotonic() - reported >= REPORT_EVERY:
                log.info("Format %d: %s of %s %s.", self._number, f"{done:,}", f"{len(names):,}", noun)
                reported = time.monotonic()
            yield names[done : done + AT_ONCE]


async def together(jobs: Iterable[Awaitable[T]]) -> list[T]:
    """Like `asyncio.gather`, but nothing is still writing when a failure is raised."""
    outcomes = []
    for outcome in await asyncio.gather(*jobs, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
        outcomes.append(outcome)
    return outcomes
