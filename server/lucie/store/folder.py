"""The data folder: which store has its files there, and the one process that may use them."""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout
from msgspec import DecodeError
from redis.asyncio import Redis

from .backup import archive, backups
from .database import Database, SetupError, StoreError
from .topology import require_lua

log = logging.getLogger(__name__)

_UNREADABLE = "The server cannot read its data."


class InUseError(SetupError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            "Another Lucie is using this server's data folder.",
            f"The data folder {path} is in use by another Lucie: stop that one, or give another data folder. "
            "Several workers need a Redis.",
        )


class DamagedFileError(SetupError):
    def __init__(self, file: Path, cause: str) -> None:
        super().__init__(_UNREADABLE, f"{cause} Restore a backup with --replace, or move the file away.")
        self.file = file


class Folder:
    def __init__(self, data: Path | str | None) -> None:
        default = platformdirs.user_data_path("lucie", appauthor=False)
        self.path = (Path(data).expanduser() if data else default).absolute()
        self.file = self.path / "in-process.sqlite"
        self.old_file = self.path / "in-process.backup"
        """Where releases with store formats 1 and 2 kept the store in the process."""

    @property
    def has_redis(self) -> bool:
        """Whether a private Redis has files here."""
        return any((self.path / "redis").glob("**/*.aof"))

    @property
    def has_in_process(self) -> bool:
        return self.file.exists() or self.old_file.exists()

    @property
    def is_held(self) -> bool:
        try:
            with self.held():
                return False
        except InUseError:
            return True

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            try:
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(FileLock(self.path / "lucie.lock", timeout=0, thread_local=False))
            except Timeout:
                raise InUseError(self.path) from None
            except OSError as error:
                cause = f"Cannot use the data folder {self.path}: {error.strerror}. Give another --data."
                raise SetupError("The server cannot use its data folder.", cause) from None
            yield

    def set_aside(self, file: Path, ending: str) -> Path:
        """Rename a file of the store in the process, with the files that SQLite keeps beside it."""
        target = file.with_name(f"{file.name}.{ending}")
        for part in ("-shm", "-wal", ""):
            with contextlib.suppress(FileNotFoundError):
                file.with_name(file.name + part).replace(target.with_name(target.name + part))
        return target


class FolderStore:
    """The store in the process, with its file in a folder."""

    def __init__(self, folder: Folder, *, copy: bool = False, beside_redis: bool = False) -> None:
        """A `copy` changes nothing there. Only `beside_redis` may it start empty where a Redis has files."""
        require_lua()
        from .in_process.server import SavedServer  # a server with a Redis never needs fakeredis

        self._folder, self._is_copy, self._beside_redis = folder, copy, beside_redis
        self._server = SavedServer()
        self._held = contextlib.ExitStack()
        self.client: Redis = self._server.client()

    async def open(self, database: Database) -> None:
        """After a failure this may be called again."""
        if not self._server.connected:
            try:
                await self._load()
                await self._take_over_old_file(database)
            except BaseException:
                await self.close()
                raise

    async def close(self) -> None:
        await self._server.close()
        self._held.close()

    async def _load(self) -> None:
        file = self._folder.file
        if not self._is_copy:
            self._held.enter_context(self._folder.held())
            self._look_for_redis()
        try:
            await asyncio.to_thread(self._server.open, file, read_only=self._is_copy)
        except (sqlite3.OperationalError, sqlite3.NotSupportedError, OSError) as error:
            raise SetupError(_UNREADABLE, f"Cannot use {file}: {error}.") from None
        except (sqlite3.Error, DecodeError) as error:
            raise DamagedFileError(file, f"{file} is damaged: {error}.") from None

    def _look_for_redis(self) -> None:
        folder = self._folder
        if not folder.has_redis:
            return
        if not folder.has_in_process and (not self._beside_redis or any(folder.path.glob("*.moved"))):
            cause = (
                f"The data of {folder.path} is in the private Redis of `lucie serve`. Give another "
                "folder. To take the data along, restore a `lucie backup` there with --redis memory://."
            )
            raise SetupError(_UNREADABLE, cause)
        log.warning("The races of the private Redis in %s are not being served.", folder.path)

    async def _take_over_old_file(self, database: Database) -> None:
        old = self._folder.old_file
        if not old.exists():
            return
        if await backups.holds_data(database):
            log.warning("%s is left unused, since %s has data of its own.", old, self._folder.file.name)
            return
        with contextlib.ExitStack() as stack:
            try:
                backup = stack.enter_context(archive.read(old))
            except StoreError as error:
                raise DamagedFileError(old, error.cause) from None
            await backups.restore(database, backup)
        if not self._is_copy:
            archive.clear_drafts(old)
            log.info("The data is in a new file. %s can be deleted.", self._folder.set_aside(old, "moved"))
