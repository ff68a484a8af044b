"""When a backup is taken, by which node, and how the operator hears of a failure."""

import asyncio
import contextlib
import logging
import os
import sys
from datetime import date, datetime, time, timedelta, tzinfo
from pathlib import Path

from msgspec import json

from lucie import metrics
from lucie.dates import date_at
from lucie.store import StoreError, keys
from lucie.store.database import Database
from lucie.store.jobs import Deadlines, Watcher
from lucie_protocol.admin import Backups, Failure

from .folder import BackupFolder

log = logging.getLogger(__name__)

DUE = keys.BACKUPS + "due"
"""A sorted set with one job: when the next daily backup is due."""
STATUS = keys.BACKUPS + "status"
"""A string: the last success and the last failure, as `Backups` in JSON."""

QUIET_HOUR = time(4)
LOOK_EVERY, PATIENCE = 10, 3600
"""Seconds."""
RETRY_AFTER = 3_600_000


class AutomaticBackups:
    def __init__(self, database: Database, source: str | Path, folder: BackupFolder, zone: tzinfo) -> None:
        """`source` is the Redis's URL, or the data folder of the store in the process."""
        self._database, self._source, self._folder, self._zone = database, source, folder, zone
        self._deadlines = Deadlines(database, DUE)

    async def watch(self) -> None:
        while True:
            with contextlib.suppress(StoreError):
                await self.catch_up()
            await asyncio.sleep(LOOK_EVERY)

    async def catch_up(self) -> None:
        await self._deadlines.watch("daily", 1, unless_due=True)
        await Watcher(self._deadlines, lambda _: self._take_daily()).catch_up()
        status = await self.status()
        metrics.BACKUP_TIME.set((status.taken_at or 0) / 1000)
        metrics.BACKUP_FAILING.set(bool(status.failure))

    async def status(self) -> Backups:
        return json.decode(await self._database.call("GET", STATUS) or "{}", type=Backups)

    async def before_upgrade(self, old_format: int) -> None:
        try:
            await self._take(self._today(), old_format)
        except StoreError as error:
            raise StoreError(
                f"The store is not upgraded, since the backup before that failed: {error.cause} "
                "`--backups none` upgrades without one."
            ) from None

    async def _take_daily(self) -> int | None:
        """On the day that a store is lost, what is left of it must not take the place of the last backup."""
        today, status = self._today(), await self.status()
        tomorrow = int(datetime.combine(today + timedelta(1), QUIET_HOUR, self._zone).timestamp() * 1000)
        if not await self._has_players():
            return None
        try:
            if not self._folder.taken_at(today):
                await self._take(today)
            status = Backups(taken_at=self._folder.taken_at(today))
        except StoreError as error:
            log.error("The daily backup failed, and is tried again in an hour: %s", error.cause)
            status.failure = Failure(self._database.clock.now(), error.cause)
        with contextlib.suppress(StoreError):  # a full store must not bring the next try forward
            await self._database.call("SET", STATUS, json.encode(status))
        return status.failure.at + RETRY_AFTER if status.failure else tomorrow

    async def _has_players(self) -> bool:
        async with contextlib.aclosing(self._database.scan_in_steps(keys.player("*"))) as steps:
            async for names in steps:
                if names:
                    return True
        return False

    def _today(self) -> date:
        return date_at(self._database.clock.now(), self._zone)

    async def _take(self, day: date, old_format: int = 0) -> None:
        """In a process of its own, so that no move waits for it, and its memory goes back to the system."""
        order = {
            "redis" if isinstance(self._source, str) else "data": str(self._source),
            "folder": str(self._folder.path),
            "day": day,
            "old_format": old_format,
        }
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "lucie.backups"),
            stdin=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env={name: value for name, value in os.environ.items() if name != metrics.SHARED_FOLDER},
            start_new_session=True,
        )
        try:
            _, said = await asyncio.wait_for(child.communicate(json.encode(order)), PATIENCE)
        except TimeoutError:
            raise StoreError("It took over an hour.") from None
        finally:
            if child.returncode is None:
                child.kill()
                await child.wait()
        if child.returncode:
            last_words = said.decode(errors="replace").strip().rpartition("\n")[2]
            raise StoreError(last_words or "Its process was ended, perhaps for want of memory.")
        log.info("Backed up to %s.", self._folder.file(day, old_format))
