"""A backup as the first release wrote it. It is never made again: later releases must go on reading it."""

import io
import time
from pathlib import Path

from msgspec.structs import replace

from lucie.store import keys
from lucie.store.backup import archive
from lucie.store.backup.records import String
from lucie.store.backup.writing import Staged

FILE = Path(__file__).with_name("format-1.backup")
ADA = "5b54da6a00f25cf5"
ADAS_TOKEN = f"{ADA}.qNDXWW-58_hW34CVNGkXzwkAuW-SpS1-"
CLUB = "8naww3-vtz4q3-kqkwvr"
ATTEMPT, FINISHED, RUNNING = "CTDF6AWZNF", "J6GZ2FA2N2", "SPTBE7FT9W"


def load(source):
    """A backup from a path or from bytes, with its records in a list."""
    with archive.read(io.BytesIO(source) if isinstance(source, bytes) else source) as backup:
        return backup._replace(records=list(backup.records))


def made_today():
    """The sample with its expiry dates moved on, for a store on the real clock."""
    made_at, records, store_format = load(FILE)
    age = int(time.time() * 1000) - made_at
    moved = [replace(record, expires_at=record.expires_at and record.expires_at + age) for record in records]
    return archive.Backup(made_at + age, moved, store_format)


def untouched(backup):
    """What the upgrades leave as it is: all but races, players, members, rounds' deals and owed work."""
    upgraded = ("}:race", ":player:", ":members:", ":club_state:", "}:deal", "}:state", "}:entries")
    owed = (keys.SHARED + "deadlines", keys.DEADLINES, keys.EVENTS)
    return {
        key: value
        for key, value in contents(backup).items()
        if key not in owed and not any(part in key for part in upgraded)
    }


async def put_in(database, backup):
    """Write a backup into an empty store, and leave it in the format that it has."""
    staged = Staged(database, lambda: [*backup.records, String(keys.FORMAT, 0, str(backup.store_format))])
    await staged.write()
    await staged.put_in_place()


def contents(backup):
    return {record.key: record.value for record in backup.records}
