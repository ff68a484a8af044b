"""How the store in the process outlasts it: a backup in the data folder, written again after changes."""

import asyncio
import contextlib
import logging
import os
import time
from collections.abc import AsyncIterator
from pathlib import Path

from lucie.store import keys
from lucie.store.database import Database, StoreError

from . import archive, backups
from .reading import read_in_order
from .records import Record

log = logging.getLogger(__name__)

FILE = "in-process.backup"
INTERVAL = 2.0
REST = 10
"""After a slow save, the pause is this many times as long, to leave the processor and the disk to others."""

_CHANNEL = "__keyspace@0__:"


class Changes:
    """The keys that are written from now on, by Redis's keyspace notifications."""

    def __init__(self, database: Database) -> None:
        self._database, self._connection = database, database.own_connection("")

    async def start(self) -> None:
        await self._database.call("CONFIG", "SET", "notify-keyspace-events", "KA")
        await self._connection.send_command("PSUBSCRIBE", f"{_CHANNEL}{keys.PREFIX}*")

    async def take(self) -> set[str]:
        """Those since the last call. Each write has sent its notice before it is answered."""
        channels = set()
        await self._connection.send_command("PING")
        while (reply := await self._connection.read_response())[0] != "pong":
            if reply[0] == "pmessage":
                channels.add(reply[2])
        return set(filter(keys.is_backed_up, (channel.removeprefix(_CHANNEL) for channel in channels)))

    async def close(self) -> None:
        await self._connection.disconnect()


class Autosave:
    """Holds a copy of every key, and reads again only those that change. The file is written whole."""

    def __init__(self, database: Database, path: Path) -> None:
        self._database, self._path = database, path
        self._changes = Changes(database)
        self._records: dict[str, Record] = {}
        self._changed: set[str] = set()
        self._is_written = False

    async def load(self) -> None:
        """Fill an empty store from the file, if there is one."""
        if self._path.exists():
            saved = archive.read(self._path)
            self._records = {record.key: record for record in await backups.restore(self._database, saved)}
            if saved.store_format < keys.FORMAT_VERSION:
                self._changed = self._records.keys() | await backups.kept_keys(self._database)
        await self._changes.start()

    async def save(self) -> None:
        """Afterwards the file has everything from before its time of modification."""
        began, made_at = time.time(), self._database.clock.now()
        await self._read_changes()
        if self._is_written:
            with contextlib.suppress(OSError):
                os.utime(self._path, (began, began))
                return
        self._records = {key: one for key, one in self._records.items() if not 0 < one.expires_at <= made_at}
        backup = archive.Backup(made_at, list(self._records.values()))
        await asyncio.to_thread(archive.write, backup, self._path, began)
        self._is_written = True

    async def save_until(self, done: asyncio.Event) -> None:
        """The last save begins after `done`. A full disk is logged, and play goes on."""
        pause, failing, last = INTERVAL, False, False
        while not last:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), pause)
            last, began = done.is_set(), time.monotonic()
            try:
                await self.save()
            except Exception as error:  # whatever it is, the next save may work
                if last or not failing:
                    cause = error.cause if isinstance(error, StoreError) else repr(error)
                    log.error("Races are not being saved. %s", cause)
                failing = True
            else:
                if failing:
                    log.info("Races are being saved again.")
                failing = False
            pause = max(INTERVAL, REST * (time.monotonic() - began))

    async def aclose(self) -> None:
        await self._changes.close()

    async def _read_changes(self) -> None:
        self._changed |= await self._changes.take()
        if not self._changed:
            return
        meanwhile: set[str] = set()

        async def list_keys() -> set[str]:
            meanwhile.update(await self._changes.take())
            self._changed |= meanwhile
            return self._changed

        for key, record in (await read_in_order(self._database, list_keys)).items():
            if record:
                self._records[key] = record
            else:
                self._records.pop(key, None)
        # A key that changed during this save may have been read before that, so the next reads it again.
        self._changed, self._is_written = meanwhile, False


@contextlib.asynccontextmanager
async def kept_in(path: Path | None, database: Database) -> AsyncIterator[None]:
    """Fill an empty store from the file, if there is one, and keep the file up to date."""
    if path is None:
        yield
        return
    async with contextlib.aclosing(Autosave(database, path)) as keeper:
        await keeper.load()
        await keeper.save()
        done = asyncio.Event()
        saving = asyncio.create_task(keeper.save_until(done))
        try:
            yield
        finally:
            done.set()
            await saving
