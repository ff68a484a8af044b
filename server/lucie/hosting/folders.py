"""The data folder as the store in the process uses it, and the move from there into a private Redis."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Iterator
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from lucie.store import Store, StoreError
from lucie.store.backup import archive, autosave, backups

log = logging.getLogger(__name__)

PATIENCE = 60.0


class Folder:
    def __init__(self, data: Path | None) -> None:
        self.path = data.expanduser() if data else platformdirs.user_data_path("lucie", appauthor=False)
        self.backup = self.path.absolute() / autosave.FILE
        self._lock = FileLock(self.path / "lucie.lock", timeout=0)

    @property
    def has_redis(self) -> bool:
        """Whether a private Redis has files here."""
        return any((self.path / "redis").glob("**/*.aof"))

    @property
    def served_in_process(self) -> bool:
        """Whether a server keeps its backup here now. Ask only if no private Redis is running."""
        if not self.backup.exists():
            return False
        try:
            with self._lock:
                return False
        except Timeout:
            return True

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            try:
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(self._lock)
                for draft in self.path.glob(f"{autosave.FILE}.*{archive.UNFINISHED}"):
                    draft.unlink()
            except Timeout:
                raise StoreError(
                    f"The data folder {self.path} is in use by another Lucie: "
                    "stop that one, or give another --data."
                ) from None
            except OSError as error:
                raise StoreError(f"Cannot use the data folder {self.path}: {error.strerror}.") from None
            yield

    def read(self) -> archive.Backup:
        try:
            return archive.read(self.backup)
        except StoreError as error:
            advice = "Restore a backup with --replace, or move the file away to start afresh."
            raise StoreError(f"{error.cause} {advice}") from None

    def read_next(self) -> archive.Backup:
        """Wait for the server's next save, so that the backup has everything up to now."""
        asked, deadline = time.time(), time.monotonic() + PATIENCE
        while self.backup.stat().st_mtime < asked and self.served_in_process:
            if time.monotonic() > deadline:
                raise StoreError(f"The server is not saving to {self.backup}. Its log says why.")
            time.sleep(0.1)
        return self.read()

    def move_into(self, url: str) -> None:
        """Give a private Redis what the store in the process kept, unless it has data of its own."""
        if self.backup.exists():
            asyncio.run(self._move_into(Store(url)))

    async def _move_into(self, store: Store) -> None:
        try:
            if await backups.holds_data(store.database):
                log.warning(
                    "%s is left unused, since the private Redis has data of its own. "
                    "Remove the file, or use it with `lucie restore --replace`.",
                    self.backup,
                )
                return
            await backups.restore(store.database, self.read())
        finally:
            await store.close()
        moved = self.backup.replace(self.backup.with_suffix(".moved"))
        log.info("The private Redis has taken over the races and players. %s can be deleted.", moved)
