"""The SQLite file: a row for each key, and a row for each member of a hash, a set or a sorted set."""

import contextlib
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

Value: TypeAlias = bytes | float

VERSION = 1
_TABLES = f"""
CREATE TABLE IF NOT EXISTS keys (key BLOB PRIMARY KEY, type TEXT NOT NULL, expires_at REAL, value BLOB);
CREATE TABLE IF NOT EXISTS members (
    key BLOB REFERENCES keys ON DELETE CASCADE, member BLOB, value NOT NULL, PRIMARY KEY (key, member)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS expiring ON keys (expires_at) WHERE expires_at IS NOT NULL;
PRAGMA user_version = {VERSION};
"""
_SETTINGS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
"""


class Key(NamedTuple):
    name: bytes
    type: str
    """Redis's name for it, or `none` for a key that is deleted."""
    expires_at: float | None
    """In seconds since 1970."""
    value: bytes | None
    """A string, or a list as msgpack."""
    members: dict[bytes, Value | None]
    """None for a member that is deleted."""
    is_whole: bool = True
    """If not, the members that are left out have not changed."""


class File:
    """One thread at a time may use it. Any fault is an `sqlite3.Error` or an `OSError`."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        if not read_only and not path.exists():
            _create(path)
        self._sql = sqlite3.connect(path, check_same_thread=False)
        try:
            (version,) = self._sql.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise sqlite3.NotSupportedError("a newer Lucie wrote it")
            if not version:
                raise sqlite3.DatabaseError("it is empty, or not Lucie's")
            if not read_only:
                self._sql.executescript(_SETTINGS)
        except sqlite3.Error:
            self.close()
            raise

    def read(self) -> Iterator[Key]:
        """Every key as it was at one instant, even while another process writes."""
        with self._sql:
            self._sql.execute("BEGIN")
            members: defaultdict[bytes, dict[bytes, Value | None]] = defaultdict(dict)
            for name, member, value in self._sql.execute("SELECT key, member, value FROM members"):
                members[name][member] = value
            for name, kind, expires_at, value in self._sql.execute("SELECT * FROM keys"):
                yield Key(name, kind, expires_at, value, members.pop(name, {}))

    def write(self, changed: Iterable[Key], now: float) -> None:
        """All of it is on disk afterwards, or none. Keys that had expired by `now` are dropped."""
        with self._sql:
            for key in changed:
                if key.is_whole:
                    self._sql.execute("DELETE FROM keys WHERE key = ?", (key.name,))
                if key.type != "none":
                    self._write(key)
            self._sql.execute("DELETE FROM keys WHERE expires_at < ?", (now,))

    def close(self) -> None:
        self._sql.close()

    def _write(self, key: Key) -> None:
        self._sql.execute(
            "INSERT INTO keys VALUES (?, ?, ?, ?) "
            "ON CONFLICT (key) DO UPDATE SET expires_at = excluded.expires_at",
            (key.name, key.type, key.expires_at, key.value),
        )
        held = [(key.name, member, value) for member, value in key.members.items() if value is not None]
        gone = [(key.name, member) for member, value in key.members.items() if value is None]
        self._sql.executemany("REPLACE INTO members VALUES (?, ?, ?)", held)
        self._sql.executemany("DELETE FROM members WHERE key = ? AND member = ?", gone)


def _create(path: Path) -> None:
    """A file under this name always has its tables, so an empty one is known to be damaged."""
    draft = path.with_suffix(".new")
    draft.touch(0o600)  # SQLite gives its other files the same rights
    with contextlib.closing(sqlite3.connect(draft)) as sql:
        sql.executescript(_TABLES)
    draft.replace(path)
