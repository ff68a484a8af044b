"""What every migration needs: going through many keys, showing progress, and writing only once."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Iterable
from hashlib import sha256
from typing import TypeVar

from lucie.store import keys
from lucie.store.database import Database
from lucie.store.pipeline import Command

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


async def write_if(database: Database, question: Command, answer: str | int, *writes: Command) -> bool:
    """Make all the writes if a read gives this answer. All their keys must share a hash tag."""
    words = [word for command in (question, *writes) for word in (len(command), *command)]
    names = list(dict.fromkeys(str(command[1]) for command in (question, *writes)))
    return bool(await database.run("store/write_if", names, answer, *words))


def club_key(key: str, part: str = "") -> str:
    name = f"{keys.PREFIX}club:{sha256(key.encode()).hexdigest()[:32]}"
    return f"{keys.PREFIX}{part}:{{{name}}}" if part else name
