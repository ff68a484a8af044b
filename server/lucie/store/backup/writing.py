"""Writing a backup beside a store's data, and putting it in that data's place, in short steps."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TypeVar

from lucie.store import keys
from lucie.store.database import Database, StoreError
from lucie.store.keys import tag_of
from lucie.store.pipeline import Command

from .records import Hash, List, Record, Set, SortedSet, String, to_words

T = TypeVar("T")

Records = Callable[[], Iterable[Record]]
"""It is called for each pass over them."""

KEEP_STAGED = 3600 * 1000
"""What a restore that was killed leaves behind expires by itself."""

AT_ONCE = 500
"""Keys to a step."""
WORDS = 2000
"""Words to a command, and about as many to a round trip. It is even, so that no pair is split."""
TRIES, PAUSE = 4, 0.5

_WRITE = {String: "SET", List: "RPUSH", Hash: "HSET", Set: "SADD", SortedSet: "ZADD"}
_COUNT = {String: "EXISTS", List: "LLEN", Hash: "HLEN", Set: "SCARD", SortedSet: "ZCARD"}


class Staged:
    """A backup's keys under temporary names."""

    def __init__(self, database: Database, records: Records) -> None:
        self._database, self._records = database, records
        self._prefix = f"{keys.STAGING}{secrets.token_hex(4)}:"

    async def write(self) -> None:
        for commands in _round_trips(self._writes()):
            await self._database.call_many(commands)
        sizes = ((_COUNT[type(record)], self._name(record), _size(record)) for record in self._records())
        for step in _steps(sizes):
            counts = await self._database.call_many([(count, name) for count, name, _ in step])
            if counts != [size for _, _, size in step]:
                raise StoreError("Redis dropped or repeated some of it")

    async def put_in_place(self) -> None:
        """The keys that they replace must be gone."""
        for step in _steps((self._name(one), one.key, one.expires_at) for one in self._records()):
            groups = defaultdict(list)
            for staged in step:
                groups[tag_of(staged[0]) if self._database.cluster else ""].append(staged)
            for group in groups.values():
                pairs = [key for name, target, _ in group for key in (name, target)]
                expiries = [expires_at for _, _, expires_at in group]
                if not await persist(partial(self._database.run, "store/switch", pairs, *expiries)):
                    raise StoreError("Redis dropped some of it")

    async def discard(self) -> None:
        await delete(self._database, map(self._name, self._records()))

    def _name(self, record: Record) -> str:
        return f"{self._prefix}{{{tag_of(record.key)}}}{record.key}"

    def _writes(self) -> Iterator[Command]:
        for record in self._records():
            name, words = self._name(record), to_words(record)
            for first in range(0, len(words), WORDS):
                yield _WRITE[type(record)], name, *words[first : first + WORDS]
                yield "PEXPIRE", name, KEEP_STAGED


async def delete(database: Database, names: Iterable[str]) -> None:
    for step in _steps(names):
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


def _size(record: Record) -> int:
    return 1 if isinstance(record, String) else len(record.value)


def _steps(items: Iterable[T]) -> Iterator[list[T]]:
    left = iter(items)
    while step := list(islice(left, AT_ONCE)):
        yield step


def _round_trips(commands: Iterable[Command]) -> Iterator[list[Command]]:
    trip, words = [], 0
    for command in commands:
        trip.append(command)
        words += len(command)
        if words >= WORDS and command[0] == "PEXPIRE":  # no key is left without its expiry
            yield trip
            trip, words = [], 0
    if trip:
        yield trip
