"""The folder of automatic backups: how its files are named, and which of them stay."""

import re
import shutil
from collections.abc import Collection
from datetime import date, timedelta
from pathlib import Path

from filelock import FileLock

from lucie.store import StoreError
from lucie.store.backup import archive
from lucie.store.backup.archive import Backup

DAILY, WEEKLY = 7, 4
UPGRADE_KEPT = timedelta(weeks=5)
SPARE_COPIES, SPARE_BYTES = 3, 100_000_000
"""What a backup leaves free. Redis's log grows to twice the data, and is rewritten beside itself."""

_NAME = re.compile(r"lucie-(\d{4}-\d\d-\d\d)(-format-\d+)?\.backup")


def days_to_keep(days: Collection[date]) -> set[date]:
    """The newest, and of those before them the first of each week. Days without a backup cost none."""
    newest_first = sorted(days, reverse=True)
    first_of_week = {day.isocalendar()[:2]: day for day in newest_first[DAILY:]}
    return {*newest_first[:DAILY], *list(first_of_week.values())[:WEEKLY]}


class BackupFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def file(self, day: date, old_format: int | None = None) -> Path:
        return self.path / f"lucie-{day}{f'-format-{old_format}' if old_format else ''}.backup"

    def taken_at(self, day: date) -> int | None:
        try:
            return int(self.file(day).stat().st_mtime * 1000)
        except OSError:
            return None

    def add(self, backup: Backup, file: Path) -> None:
        """Write a file and read it back, or raise `StoreError`."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path / ".lock", mode=0o600):
                for draft in self.path.glob(f"lucie-*.backup.*{archive.UNFINISHED}"):
                    draft.unlink()
                self._require_room(backup)
                _write_checked(backup, file)
        except OSError as error:
            raise StoreError(f"Cannot use {self.path}: {error.strerror}.") from None

    def drop_old(self, today: date) -> None:
        """Any other file in the folder is someone's own, and stays."""
        named = {path: name for path in self.path.iterdir() if (name := _NAME.fullmatch(path.name))}
        dates = {path: date.fromisoformat(name[1]) for path, name in named.items()}
        # A file from a clock that ran ahead must not push out the real ones.
        kept = days_to_keep({day for path, day in dates.items() if day <= today and not named[path][2]})
        for path, day in dates.items():
            if day < today - UPGRADE_KEPT if named[path][2] else day < today and day not in kept:
                path.unlink(missing_ok=True)

    def _require_room(self, backup: Backup) -> None:
        needed = sum(map(len, archive.encode(backup))) * (1 + SPARE_COPIES) + SPARE_BYTES
        if (free := shutil.disk_usage(self.path).free) < needed:
            raise StoreError(
                f"The disk of {self.path} has {free // 10**6:,} MB free, and a backup needs "
                f"{needed // 10**6:,} MB to leave room for the store. Free some, or give other --backups."
            )


def _write_checked(backup: Backup, file: Path) -> None:
    draft = file.with_name(f"{file.name}.unread{archive.UNFINISHED}")
    try:
        archive.write(backup, draft)
        with archive.read(draft):
            draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
