"""The backup file. It is JSON Lines: a header, a line for each key, and a checksum of those lines."""

import contextlib
import glob
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Annotated, BinaryIO, NamedTuple

import webencodings
from msgspec import DecodeError, Meta, Struct, json

from lucie.store import keys
from lucie.store.database import StoreError

from .records import Instant, Record, to_words

VERSION = 1
OPENING = '{"lucie_backup":'
UNFINISHED = ".unfinished"
CHUNK = 64 * 1024
LONGEST_LINE = 512 * 2**20
"""In bytes. A line is one key, and is read whole."""

_COMPRESSED = (b"\x1f\x8b", b"PK", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")


class Backup(NamedTuple):
    made_at: int
    records: Iterable[Record]
    """They can be gone through any number of times."""
    store_format: int = keys.FORMAT_VERSION


class _Version(Struct):
    """All that a later version's header is sure to share with this one."""

    lucie_backup: Annotated[int, Meta(ge=1)]


class _Header(_Version):
    store_format: Annotated[int, Meta(ge=1)]
    made_at: Instant


class _Ending(Struct):
    sha256: str


_record: json.Decoder[Record] = json.Decoder(Record)


class _Spool:
    """Records in a temporary file, so that a restore's memory does not grow with the backup."""

    def __init__(self) -> None:
        self._file = sqlite3.connect("")
        self._file.execute("CREATE TABLE lines (key TEXT UNIQUE, line BLOB)")

    def add(self, line: bytes) -> None:
        """Raises `ValueError` for a line that cannot be restored."""
        record = _record.decode(line)
        if record.base64:
            to_words(record)
        try:
            self._file.execute("INSERT INTO lines VALUES (?, ?)", (record.key, line))
        except sqlite3.IntegrityError:
            raise ValueError("it has a key twice") from None

    def __iter__(self) -> Iterator[Record]:
        rows = self._file.execute("SELECT line FROM lines ORDER BY rowid")
        return (_record.decode(line) for (line,) in rows)

    def close(self) -> None:
        self._file.close()


def encode(backup: Backup) -> Iterator[bytes]:
    digest = sha256()
    for item in chain([_Header(VERSION, backup.store_format, backup.made_at)], backup.records):
        line = json.encode(item) + b"\n"
        digest.update(line)
        yield line
    yield json.encode(_Ending(digest.hexdigest())) + b"\n"


def is_backup(beginning: bytes) -> bool:
    return bool(webencodings.decode(beginning, "utf-8")[0].lstrip().startswith(OPENING))


@contextlib.contextmanager
def read(source: Path | BinaryIO) -> Iterator[Backup]:
    """A whole and undamaged backup, or a `StoreError` that says what is wrong with it."""
    name = str(source) if isinstance(source, Path) else "The input"
    with contextlib.ExitStack() as stack:
        records = stack.enter_context(contextlib.closing(_Spool()))
        try:
            if isinstance(source, Path):
                source = stack.enter_context(source.open("rb"))
            header = _check(_lines(source, name), name, records)
        except OSError as error:
            raise StoreError(f"Cannot read {name}: {error.strerror}.") from None
        except sqlite3.Error as error:
            raise StoreError(f"Cannot keep a temporary copy of {name}: {error}. Set TMPDIR.") from None
        yield Backup(header.made_at, records, header.store_format)


def _check(lines: Iterator[bytes], name: str, records: _Spool) -> _Header:
    cut_short = StoreError(f"{name} is cut short or damaged: it lacks a whole header or checksum.")
    first = next(lines)
    try:
        _refuse_newer(name, "backup", json.decode(first, type=_Version).lucie_backup, VERSION)
        header = json.decode(first, type=_Header)
    except (DecodeError, RecursionError):
        raise cut_short from None
    _refuse_newer(name, "store", header.store_format, keys.FORMAT_VERSION)
    digest, line = sha256(first + b"\n"), next(lines, b"")
    for number, following in enumerate(lines, 2):
        digest.update(line + b"\n")
        try:
            records.add(line)
        except (DecodeError, ValueError, RecursionError) as error:
            raise StoreError(f"{name} is damaged in line {number}: {error}.") from None
        line = following
    try:
        ending = json.decode(line, type=_Ending)
    except (DecodeError, RecursionError):
        raise cut_short from None
    if digest.hexdigest() != ending.sha256:
        raise StoreError(f"{name} is damaged: its contents do not match its checksum.")
    return header


def _lines(source: BinaryIO, name: str) -> Iterator[bytes]:
    """What editors, transfers and PowerShell's `>` do to a text file is no damage."""
    if not (beginning := source.read(CHUNK)):
        raise StoreError(f"{name} is empty.")
    if beginning.startswith(_COMPRESSED):
        raise StoreError(f"{name} is compressed: unpack it first.")
    if not is_backup(beginning):
        raise StoreError(f"{name} is not a Lucie backup.")
    texts, _ = webencodings.iter_decode(chain([beginning], iter(partial(source.read, CHUNK), b"")), "utf-8")
    line = bytearray()
    for text in chain(texts, ["\n"]):
        *ends, unfinished = text.encode().replace(b"\r", b"\n").split(b"\n")
        for end in ends:
            if whole := (line + end).strip():
                yield bytes(whole)
            line.clear()
        line += unfinished
        if len(line) > LONGEST_LINE or b"\0" in unfinished:
            raise StoreError(f"{name} is damaged: it has a line that is no text, or is too long.")


def write(backup: Backup, path: Path) -> None:
    """The file is its owner's alone, and a crash leaves either the old one or the new one whole."""
    try:
        _write(backup, Path(os.path.realpath(path)))
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from None


def clear_drafts(path: Path) -> None:
    """Remove what killed backups to this file have left."""
    for draft in path.parent.glob(f"{glob.escape(path.name)}.????????{UNFINISHED}"):
        draft.unlink(missing_ok=True)


def _write(backup: Backup, path: Path) -> None:
    clear_drafts(path)
    descriptor, draft = tempfile.mkstemp(UNFINISHED, f"{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.writelines(encode(backup))
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _refuse_newer(name: str, what: str, found: int, known: int) -> None:
    if found > known:
        raise StoreError(f"{name} has {what} format {found}, newer than {known}. Upgrade Lucie.")
