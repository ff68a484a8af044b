"""Copying what is worth keeping out of a store that is in use, and putting it back."""

import contextlib
import zlib
from collections.abc import Iterator
from functools import partial

from msgspec import DecodeError, json

from lucie.race.results import unpack_summary
from lucie.store import keys, migrations
from lucie.store.database import Database, StoreError
from lucie.store.leases import LEASE, Leases, UnfinishedRestoreError
from lucie.store.patches import Document

from .archive import Backup
from .reading import read_in_order
from .records import Hash, Record, SortedSet, String, is_race, tag_of, to_words
from .writing import STAGING, Staged, delete, persist

_UNCHANGED = "Nothing was changed."
_OCCUPIED = "The store already holds data. Give --replace to delete it and restore the backup in its place."
_SERVED = f"A server is using this store: stop it first. After a crash, wait {LEASE // 1000} seconds."


async def kept_keys(database: Database) -> set[str]:
    return set(filter(keys.is_backed_up, await database.scan(keys.PREFIX + "*")))


async def holds_data(database: Database) -> bool:
    """What an unfinished restore has left does not count."""
    try:
        await Leases(database).status()
    except UnfinishedRestoreError:
        return False
    return bool(await kept_keys(database))


async def take(database: Database) -> Backup:
    """The store is left in the format that it has, and the backup is in that format too."""
    before = await Leases(database).status()
    made_at = database.clock.now()
    copies = await read_in_order(database, partial(kept_keys, database))
    after = await Leases(database).status()
    if (before.marker, before.reached) != (after.marker, after.reached):
        raise StoreError("The store's format changed during the backup. Take it again.")
    return Backup(made_at, [record for record in copies.values() if record], before.marker)


async def restore(database: Database, backup: Backup, *, replace: bool = False) -> list[Record]:
    """Write the backup beside the old data, switch to it, and upgrade it. Returns what had not expired."""
    try:
        await migrations.refuse_beside_older_nodes(database)
        _refuse(await kept_keys(database), bool(await Leases(database).renew(None)), replace)
    except UnfinishedRestoreError:
        replace = True
    now = database.clock.now()
    records = [record for record in backup.records if not 0 < record.expires_at <= now]
    staged = Staged(database, _ready_to_serve(backup._replace(records=records)))
    try:
        await _stage(database, staged)
        await _switch(database, staged, await _close(database, replace))
    except BaseException:
        with contextlib.suppress(StoreError):
            await staged.discard()
        raise
    await migrations.migrate(database)
    return records


def _refuse(old: set[str], is_served: bool, replace: bool) -> None:
    if old and not replace:
        raise StoreError(_OCCUPIED)
    if old and is_served:
        # Its rooms would go on from boards and revisions that the store no longer has.
        raise StoreError(_SERVED)


async def _stage(database: Database, staged: Staged) -> None:
    try:
        await delete(database, await database.scan(STAGING + "*"))  # a killed restore's keys take room
        await staged.write()
    except StoreError as error:
        reason = error.cause.rpartition("caused error: ")[2].rstrip(".")
        raise StoreError(f"The store did not take the backup: {reason}. {_UNCHANGED}") from error


async def _close(database: Database, replace: bool) -> set[str]:
    """Shut out the servers of every version. Returns the keys to delete."""
    marker, nodes = await _mark(database, keys.RESTORING)
    old = await persist(partial(kept_keys, database))
    try:
        _refuse(old, bool(nodes), replace)  # a server may have started, or written, since the first look
    except StoreError:
        await _mark(database, marker)
        raise
    return old


async def _switch(database: Database, staged: Staged, old: set[str]) -> None:
    try:
        await delete(database, old)
        await staged.put_in_place()
        await _mark(database, keys.FORMAT_VERSION)
    except StoreError as error:
        advice = "No server uses the store until you restore again."
        raise StoreError(f"The restore was cut off: {error.cause.rstrip('.')}. {advice}") from error


async def _mark(database: Database, marker: int) -> tuple[int, int]:
    former, nodes = await persist(partial(database.run, "mark", [keys.FORMAT, keys.NODES], marker))
    return int(former or keys.FORMAT_VERSION), nodes


def _ready_to_serve(backup: Backup) -> Iterator[Record]:
    """The records, with a note of the upgrade that they need, and with deadlines that match the races."""
    records = {record.key: record for record in backup.records}
    if backup.store_format < keys.FORMAT_VERSION:
        records.setdefault(keys.FORMAT_REACHED, String(keys.FORMAT_REACHED, 0, str(backup.store_format)))

    # The races and the deadlines were read at different instants.
    stored = records.pop(keys.DEADLINES, None)
    due = stored.value if isinstance(stored, SortedSet) else {}
    deadlines = {code: instant for code, instant in due.items() if keys.race(code) in records}
    for key, race in records.items():
        if is_race(key) and isinstance(race, Hash):
            code = tag_of(key)
            if _is_owed(race, records.get(keys.result(code)), backup.made_at):
                deadlines.setdefault(code, 0)
    yield from records.values()
    if deadlines:
        yield SortedSet(keys.DEADLINES, 0, deadlines)


def _is_owed(race: Hash, result: Record | None, made_at: int) -> bool:
    """Whether the backup may lack the race's result, or something that follows from that."""
    try:
        if result:
            return bool(unpack_summary(to_words(result)[0])["ends_at"] >= made_at)
        document = json.decode(race.value["json"], type=Document)
    except (DecodeError, KeyError, TypeError, ValueError, zlib.error):
        return False  # one damaged race must not stop the restore of all the others
    return bool(document.get("ends_at") or (document.get("fills_at") and document.get("seats")))
