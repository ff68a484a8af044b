"""What every migration needs: going through many keys, showing progress, and writing only once."""

import asyncio
import contextlib
import logging
import time
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from hashlib import sha256
from typing import TypeVar

from lucie.store import keys
from lucie.store.database import Database
from lucie.store.pipeline import Command

T = TypeVar("T")

log = logging.getLogger(__name__)

AT_ONCE = 100
REPORT_EVERY = 2.0
DAMAGE = (LookupError, AttributeError, TypeError, ValueError, zlib.error)
"""What is raised when stored data does not have the shape that its format gives it."""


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

    async def each(self, pattern: str, noun: str, work: Callable[[str], Awaitable[None]]) -> None:
        """Work on the hash tag of each key that matches. A damaged key holds up no other."""

        async def try_to_work(name: str) -> None:
            with unless_damaged(name):
                await work(keys.tag_of(name))

        async for names in self.batches(pattern, noun):
            await together(map(try_to_work, names))


@contextlib.contextmanager
def unless_damaged(what: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        log.warning("%s is damaged, and is passed over: %r", what, error)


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


def club_id(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:32]


def club_key(club: str, part: str = "") -> str:
    """`club` is its id."""
    name = f"{keys.PREFIX}club:{club}"
    return f"{keys.PREFIX}{part}:{{{name}}}" if part else name
