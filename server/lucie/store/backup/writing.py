"""Writing a backup beside a store's data, and putting it in that data's place, in short steps."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from lucie.store.database import Database, StoreError

from .records import Hash, List, Record, Set, SortedSet, String, tag_of, to_words

T = TypeVar("T")

STAGING = "lucie-restore:"
KEEP_STAGED = 3600 * 1000
"""What a restore that was killed leaves behind expires by itself."""

AT_ONCE = 500
"""Keys to a step."""
WORDS = 2000
"""Words to a command, and about as many to a round trip. It is even, so that no pair is split."""
TRIES, PAUSE = 4, 0.5

_Command = Sequence[str | int | bytes]
_WRITE = {String: "SET", List: "RPUSH", Hash: "HSET", Set: "SADD", SortedSet: "ZADD"}
_COUNT = {String: "EXISTS", List: "LLEN", Hash: "HLEN", Set: "SCARD", SortedSet: "ZCARD"}


class Staged:
    """A backup's keys under temporary names."""

    def __init__(self, database: Database, records: Iterable[Record]) -> None:
        prefix = f"{STAGING}{secrets.token_hex(4)}:"
        self._database = database
        self._records = {f"{prefix}{{{tag_of(record.key)}}}{record.key}": record for record in records}

    async def write(self) -> None:
        for commands in _round_trips(self._writes()):
            await self._database.call_many(commands)
        for names in _steps(list(self._records)):
            records = [self._records[name] for name in names]
            counts = await self._database.call_many(
                [(_COUNT[type(record)], name) for name, record in zip(names, records, strict=True)]
            )
            if counts != [1 if isinstance(record, String) else len(record.value) for record in records]:
                raise StoreError("Redis dropped or repeated some of it")

    async def put_in_place(self) -> None:
        """The keys that they replace must be gone."""
        groups = defaultdict(list)
        for name in self._records:
            groups[tag_of(name) if self._database.cluster else ""].append(name)
        for names in (step for group in groups.values() for step in _steps(group)):
            pairs = [key for name in names for key in (name, self._records[name].key)]
            expiries = [self._records[name].expires_at for name in names]
            if not await persist(partial(self._database.run, "switch", pairs, *expiries)):
                raise StoreError("Redis dropped some of it")

    async def discard(self) -> None:
        await delete(self._database, self._records)

    def _writes(self) -> Iterator[_Command]:
        for name, record in self._records.items():
            words = to_words(record)
            for first in range(0, len(words), WORDS):
                yield _WRITE[type(record)], name, *words[first : first + WORDS]
                yield "PEXPIRE", name, KEEP_STAGED


async def delete(database: Database, names: Iterable[str]) -> None:
    for step in _steps(list(names)):
        groups = [[name] for name in step] if database.cluster else [step]
        commands = [("UNLINK", *group) for group in groups]
        await persist(partial(database.call_many, commands))


async def persist(step: Callable[[], Awaitable[T]]) -> T:
    """Take a step that is safe to repeat, again if the store is slow or away for a moment."""
    for _ in range(TRIES - 1):
        try:
            return await step()
        except StoreError:
            await asyncio.sleep(PAUSE)
    return await step()


def _steps(names: list[str]) -> Iterator[list[str]]:
    return (names[first : first + AT_ONCE] for first in range(0, len(names), AT_ONCE))


def _round_trips(commands: Iterable[_Command]) -> Iterator[list[_Command]]:
    trip, words = [], 0
    for command in commands:
        trip.append(command)
        words += len(command)
        if words >= WORDS and command[0] == "PEXPIRE":  # no key is left without its expiry
            yield trip
            trip, words = [], 0
    if trip:
        yield trip
