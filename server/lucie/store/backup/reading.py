"""Reading the keys of a store that is in use, in short steps, so that they still agree with each other."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator

from lucie.store import keys
from lucie.store.database import Database
from lucie.store.keys import tag_of

from .records import Hash, Record, from_words, is_race

AT_ONCE = 50
"""Keys to a script: few enough that moves do not wait for a backup."""

PIECE = 1000
"""A hash or a set with more members than this is read in pieces."""

Copies = dict[str, Record | None]
"""Each key that was read. None if it did not exist."""

_SITE = tag_of(keys.DEADLINES)
_SCANS = {"hash": "HSCAN", "set": "SSCAN", "zset": "ZSCAN"}


async def kept_keys(database: Database) -> set[str]:
    return set(filter(keys.is_backed_up, await database.scan(keys.PREFIX + "*")))


async def read_in_order(database: Database) -> Copies:
    """Races, then the server's shared keys, then the rest, and players last. Keys are listed before each.

    Owed work goes from a race, through a shared queue such as the deadlines, to a round or a player. So work
    that is being done meanwhile is caught somewhere on its way, and every board's row has its player's run.
    """
    names = await kept_keys(database)
    races = {tag_of(key) for key in names if is_race(key)}
    copies = await _read(database, (key for key in names if tag_of(key) in races))
    copies |= await _read(database, (key for key in await kept_keys(database) if tag_of(key) == _SITE))
    done = races | {_SITE}
    for players in (False, True):
        left = (key for key in await kept_keys(database) if tag_of(key) not in done)
        copies |= await _read(database, (key for key in left if (keys.player("") in key) == players))
    return copies


async def _read(database: Database, names: Iterable[str]) -> Copies:
    copies: Copies = {}
    for batch in _batches(names, database.cluster):
        while True:
            found = await _read_batch(database, batch)
            # A player may have made their first move, or a race its result, since the keys were listed.
            if not (late := sorted(set(_beside_races(found.values())).difference(batch))):
                break
            batch[:0] = late
        copies |= found
        await asyncio.sleep(0)  # the store in the process answers without ever yielding
    return copies


async def _read_batch(database: Database, batch: list[str]) -> Copies:
    """At one instant, unless a key is large."""
    copies: Copies = {}
    while left := batch[len(copies) :]:
        answers = await database.run("store/copy", left, PIECE)
        for key, (kind, expires_at, words, is_large) in zip(left, answers, strict=False):
            whole = await _scan(database, key, kind) if is_large else words
            is_gone = kind == "none" or (is_large and not whole)
            copies[key] = None if is_gone else from_words(key, kind, expires_at, whole)
    return copies


async def _scan(database: Database, key: str, kind: str) -> list[str]:
    words, cursor = [], "0"
    while True:
        cursor, piece = await database.run("store/scan", [key], _SCANS[kind], cursor, PIECE, "*")
        words += piece
        if int(cursor) == 0:
            return words
        await asyncio.sleep(0)


def _batches(names: Iterable[str], cluster: bool) -> Iterator[list[str]]:
    """Keys that share a hash tag stay together if they are few, or a race's."""
    groups = defaultdict(list)
    for key in sorted(names):
        groups[tag_of(key)].append(key)
    batch: list[str] = []
    for tag, group in groups.items():
        size = len(group) if keys.race(tag) in group else AT_ONCE
        for first in range(0, len(group), size):
            batch += group[first : first + size]
            if cluster or len(batch) >= AT_ONCE:
                yield batch
                batch = []
    if batch:
        yield batch


def _beside_races(records: Iterable[Record | None]) -> Iterator[str]:
    for record in records:
        if isinstance(record, Hash) and is_race(record.key):
            code = tag_of(record.key)
            yield keys.result(code)
            yield from (keys.log(code, field[2:]) for field in record.value if field.startswith("s:"))
