"""A backup as the first release wrote it. It is never made again: later releases must go on reading it."""

import io
import time
from pathlib import Path

from msgspec.structs import replace

from lucie.store import keys
from lucie.store.backup import archive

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
    """What the upgrade to format 2 leaves as it is: all but races, players, members and deadlines."""
    upgraded = ("}:race", ":player:", ":members:", keys.DEADLINES)
    return {key: value for key, value in contents(backup).items() if not any(one in key for one in upgraded)}


def contents(backup):
    return {record.key: record.value for record in backup.records}
