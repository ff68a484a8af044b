"""The process that takes one automatic backup. Its order may hold a password, so comes on standard input."""

import asyncio
import contextlib
import os
import sys
from datetime import date
from pathlib import Path

from msgspec import Struct, json

from lucie.store import Store, StoreError, keys
from lucie.store.backup import backups
from lucie.store.backup.archive import Backup
from lucie.store.folder import Folder, FolderStore

from .folder import BackupFolder


class Order(Struct):
    folder: str
    day: date
    old_format: int
    """0 for a daily backup."""
    redis: str | None = None
    data: str | None = None


async def _copy(order: Order) -> Backup:
    store = Store(order.redis or FolderStore(Folder(order.data), copy=True), allow_data_loss=True)
    try:
        await store.open()
        return await backups.take(store.database)
    finally:
        await store.close()


def _give_way() -> None:
    """If the machine runs short of time or memory, this process suffers before the server and its Redis."""
    if sys.platform != "win32":
        os.nice(10)
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def main() -> None:
    _give_way()
    order = json.decode(sys.stdin.buffer.read(), type=Order)
    folder = BackupFolder(Path(order.folder))
    try:
        backup = asyncio.run(_copy(order))
        if order.old_format and backup.store_format == keys.FORMAT_VERSION:
            sys.exit("Another node has begun the upgrade.")
        folder.add(backup, folder.file(order.day, order.old_format))
    except StoreError as error:
        sys.exit(error.cause)
    if not order.old_format:
        folder.drop_old(order.day)


if __name__ == "__main__":
    main()
