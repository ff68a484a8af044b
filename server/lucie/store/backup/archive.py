"""The backup file. It is JSON Lines: a header, a line for each key, and a checksum of those lines."""

import codecs
import os
import sys
import tempfile
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import DecodeError, Meta, Struct, json

from lucie.store import keys
from lucie.store.database import StoreError

from .records import Instant, Record, to_words

VERSION = 1
OPENING = b'{"lucie_backup":'
UNFINISHED = ".unfinished"


class Backup(NamedTuple):
    made_at: int
    records: list[Record]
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


def encode(backup: Backup) -> Iterator[bytes]:
    digest = sha256()
    for item in (_Header(VERSION, backup.store_format, backup.made_at), *backup.records):
        line = json.encode(item) + b"\n"
        digest.update(line)
        yield line
    yield json.encode(_Ending(digest.hexdigest())) + b"\n"


def decode(content: bytes, name: str) -> Backup:
    """A whole and undamaged backup, or a `StoreError` that says what is wrong with it."""
    lines = _lines(content)
    if not lines:
        raise StoreError(f"{name} is empty.")
    if not lines[0].startswith(OPENING):
        packed = content.startswith((b"\x1f\x8b", b"PK", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"))
        raise StoreError(
            f"{name} " + ("is compressed: unpack it first." if packed else "is not a Lucie backup.")
        )
    try:
        _refuse_newer(name, "backup", json.decode(lines[0], type=_Version).lucie_backup, VERSION)
        header = json.decode(lines[0], type=_Header)
        ending = json.decode(lines.pop(), type=_Ending)
    except (DecodeError, UnicodeError, RecursionError):
        raise StoreError(f"{name} is cut short or damaged: it lacks a whole header or checksum.") from None
    digest = sha256()
    for line in lines:
        digest.update(line + b"\n")
    if digest.hexdigest() != ending.sha256:
        raise StoreError(f"{name} is damaged: its contents do not match its checksum.")
    _refuse_newer(name, "store", header.store_format, keys.FORMAT_VERSION)
    try:
        records = [_record.decode(line) for line in lines[1:]]
        for record in records:
            if record.base64:
                to_words(record)
    except (DecodeError, ValueError, RecursionError) as error:
        raise StoreError(f"{name} is damaged: {error}.") from None
    if len({record.key for record in records}) < len(records):
        raise StoreError(f"{name} is damaged: it has a key twice.")
    return Backup(header.made_at, records, header.store_format)


def read(path: Path) -> Backup:
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from None


def write(backup: Backup, path: Path, modified: float | None = None) -> None:
    """The file is its owner's alone, and a crash leaves either the old one or the new one whole."""
    try:
        _write(backup, Path(os.path.realpath(path)), modified)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from None


def _write(backup: Backup, path: Path, modified: float | None) -> None:
    descriptor, draft = tempfile.mkstemp(UNFINISHED, f"{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.writelines(encode(backup))
            file.flush()
            os.fsync(descriptor)
        if modified:
            os.utime(draft, (modified, modified))
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _lines(content: bytes) -> list[bytes]:
    """What editors, transfers and PowerShell's `>` do to a text file is no damage."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content.decode("utf-16", "replace").encode()
    return [bare for line in content.removeprefix(codecs.BOM_UTF8).splitlines() if (bare := line.strip())]


def _refuse_newer(name: str, what: str, found: int, known: int) -> None:
    if found > known:
        raise StoreError(f"{name} has {what} format {found}, newer than {known}. Upgrade Lucie.")
