"""Copying what is worth keeping out of a store that is in use, and putting it back."""

import contextlib
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain

from msgspec import DecodeError, json, msgpack

from lucie.store import keys, migrations
from lucie.store.database import Database, StoreError
from lucie.store.keys import tag_of
from lucie.store.leases import LEASE, Leases, UnfinishedRestoreError
from lucie.store.patches import Document

from .archive import Backup
from .reading import read_in_order
from .records import Hash, Record, Score, SortedSet, String, is_race, to_words
from .writing import Records, Staged, delete, persist

_UNCHANGED = "Nothing was changed."
_OCCUPIED = "The store already holds data. Give --replace to delete it and restore the backup in its place."
_SERVED = f"A server is using this store: stop it first. After a crash, wait {LEASE // 1000} seconds."


async def holds_data(database: Database) -> bool:
    """What an unfinished restore has left does not count."""
    try:
        await Leases(database).status()
    except UnfinishedRestoreError:
        return False
    return await _has_data(database)


async def _has_data(database: Database) -> bool:
    """A server writes its settings at once, so they are no sign of play."""
    async with contextlib.aclosing(database.scan_in_steps(keys.PREFIX + "*")) as steps:
        async for names in steps:
            if any(keys.is_backed_up(name) and name != keys.SETTINGS for name in names):
                return True
    return False


async def take(database: Database) -> Backup:
    """The store is left in the format that it has, and the backup is in that format too."""
    before = await Leases(database).status()
    made_at = database.clock.now()
    copies = await read_in_order(database)
    after = await Leases(database).status()
    if (before.marker, before.reached) != (after.marker, after.reached):
        raise StoreError("The store's format changed during the backup. Take it again.")
    return Backup(made_at, [record for record in copies.values() if record], before.marker)


async def restore(database: Database, backup: Backup, *, replace: bool = False) -> Iterator[Record]:
    """Write the backup beside the old data, switch to it, and upgrade it. Returns what had not expired."""
    try:
        await migrations.refuse_beside_older_nodes(database)
        _refuse(await _has_data(database), bool(await Leases(database).renew(None)), replace)
    except UnfinishedRestoreError:
        replace = True
    now = database.clock.now()

    def unexpired() -> Iterator[Record]:
        return (record for record in backup.records if not 0 < record.expires_at <= now)

    staged = Staged(database, _ready_to_serve(backup, unexpired))
    try:
        await _stage(database, staged)
        await _close(database, replace)
        await _switch(database, staged)
    except BaseException:
        with contextlib.suppress(StoreError):
            await staged.discard()
        raise
    await migrations.migrate(database)
    return unexpired()


def _refuse(has_data: bool, is_served: bool, replace: bool) -> None:
    if has_data and not replace:
        raise StoreError(_OCCUPIED)
    if has_data and is_served:
        # Its rooms would go on from boards and revisions that the store no longer has.
        raise StoreError(_SERVED)


async def _stage(database: Database, staged: Staged) -> None:
    try:
        async for names in database.scan_in_steps(keys.STAGING + "*"):  # a killed restore's keys take room
            await delete(database, names)
        await staged.write()
    except StoreError as error:
        reason = error.cause.rpartition("caused error: ")[2].rstrip(".")
        raise StoreError(f"The store did not take the backup: {reason}. {_UNCHANGED}") from error


async def _close(database: Database, replace: bool) -> None:
    """Shut out the servers of every version."""
    marker, nodes = await _mark(database, keys.RESTORING)
    has_data = await persist(partial(_has_data, database))
    try:
        _refuse(has_data, bool(nodes), replace)  # a server may have started, or written, since the first look
    except StoreError:
        await _mark(database, marker)
        raise


async def _switch(database: Database, staged: Staged) -> None:
    try:
        await persist(partial(_delete_data, database))
        await staged.put_in_place()
        await _mark(database, keys.FORMAT_VERSION)
    except StoreError as error:
        advice = "No server uses the store until you restore again."
        raise StoreError(f"The restore was cut off: {error.cause.rstrip('.')}. {advice}") from error


async def _delete_data(database: Database) -> None:
    async for names in database.scan_in_steps(keys.PREFIX + "*"):
        await delete(database, filter(keys.is_backed_up, names))


async def _mark(database: Database, marker: int) -> tuple[int, int]:
    former, nodes = await persist(partial(database.run, "store/mark", [keys.FORMAT, keys.NODES], marker))
    return int(former or keys.FORMAT_VERSION), nodes


def _ready_to_serve(backup: Backup, records: Records) -> Records:
    """The records, with a note of the upgrade that they need, and with deadlines that match the races."""
    added: list[Record] = []
    if backup.store_format < keys.FORMAT_VERSION and all(one.key != keys.FORMAT_REACHED for one in records()):
        added.append(String(keys.FORMAT_REACHED, 0, str(backup.store_format)))
    if deadlines := _deadlines(records, backup.made_at):
        added.append(SortedSet(keys.DEADLINES, 0, deadlines))
    return lambda: chain((record for record in records() if record.key != keys.DEADLINES), added)


def _deadlines(records: Records, made_at: int) -> dict[str, Score]:
    """The races and the deadlines were read at different instants, so they may disagree."""
    stored: dict[str, Score] = {}
    owed = set()
    for record in records():
        if record.key == keys.DEADLINES and isinstance(record, SortedSet):
            stored = record.value
        elif _is_owed(record, made_at):
            owed.add(tag_of(record.key))
    races = (tag_of(record.key) for record in records() if is_race(record.key))
    return {code: stored.get(code, 0) for code in races if code in stored or code in owed}


def _is_owed(record: Record, made_at: int) -> bool:
    """Whether this is of a race whose result the backup may lack, or something that follows from that."""
    try:
        if record.key == keys.result(tag_of(record.key)):
            return bool(msgpack.decode(zlib.decompress(to_words(record)[0]))["ends_at"] >= made_at)
        if not (is_race(record.key) and isinstance(record, Hash)):
            return False
        document = json.decode(record.value.get("document") or record.value["json"], type=Document)
    except (DecodeError, KeyError, TypeError, ValueError, zlib.error):
        return False  # one damaged race must not stop the restore of all the others
    return bool(document.get("ends_at") or (document.get("fills_at") and document.get("seats")))
