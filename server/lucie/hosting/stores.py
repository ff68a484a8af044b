"""Where a command gets its Redis: the one named, else a private one, else one in the process."""

import asyncio
import contextlib
import logging
import re
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import click

from lucie.backups import AutomaticBackups, BackupFolder
from lucie.hosting.managed_redis import find_redis, private_redis, running_redis
from lucie.store import Store, StoreError, check, migrations
from lucie.store.backup import archive, backups
from lucie.store.backup.archive import Backup
from lucie.store.checks import LOSES_NOTHING, unusable
from lucie.store.folder import DamagedFileError, Folder, FolderStore, InUseError
from lucie.store.memory import half_of_memory
from lucie.store.topology import HOW_TO_INSTALL, MEMORY
from lucie.web import Settings
from lucie_protocol import RefusedError

log = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True)
class ChosenStore:
    url: str | None
    """None for the store in the process."""
    name: str
    promise: str
    """What a crash can lose."""


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        raise click.ClickException(error.cause if isinstance(error, StoreError) else error.message) from None


@contextlib.contextmanager
def choose(
    url: str | None,
    data: Path | None,
    workers: int = 1,
    max_memory: int | None = None,
    allow_data_loss: bool = False,
    backup_folder: Path | None = None,
) -> Iterator[ChosenStore]:
    """The first store that applies. One that fails stops the command; it never falls back to the next."""
    folder = Folder(data)
    with contextlib.ExitStack() as stack:
        with plain_errors():
            if max_memory and url is None and not find_redis():
                raise StoreError(f"--max-memory needs Redis on PATH ({HOW_TO_INSTALL}).")
            if max_memory and url is not None:
                raise StoreError("--max-memory is for the private Redis. Give any other its own maxmemory.")
            if url in (None, MEMORY):
                _keep_old_file(folder, backup_folder)
            if url is not None and url != MEMORY:
                store = _named(url, serving=True, allow_data_loss=allow_data_loss)
            elif url is None and (program := find_redis()):
                if folder.has_in_process and not folder.has_redis:
                    # A damaged file is refused before a Redis makes files that would pass for the data.
                    _copy_in_process(folder)
                store = stack.enter_context(_private(program, folder, max_memory or half_of_memory()))
                if folder.has_in_process:
                    _move_into_redis(folder, store.url)
            elif url is None and folder.has_redis:
                raise _needs_redis(folder)
            else:
                store = _in_process(folder, workers)
            # Once, and not in each worker.
            source = store.url or FolderStore(folder, beside_redis=True)
            _run(source, lambda opened: _upgrade(opened, store.url, backup_folder))
        yield store


def work_on(
    url: str | None,
    data: Path | None,
    job: Callable[[Store], Awaitable[T]],
    *,
    create: bool = False,
    discard: bool = False,
    backups_option: str | None = None,
) -> T:
    """Do an operator's job on the store named, or else on the one that has the folder's data.

    `create` allows a folder with no data, and `discard` says that the job replaces whatever there is.
    A store in an older format is upgraded first, unless the job is to fill it.
    """
    folder, found = Folder(data), None
    backup_folder = Settings(None if url == MEMORY else url, data=data, backups=backups_option).backup_folder

    async def work(store: Store) -> T:
        if not create:
            await migrations.refuse_beside_older_nodes(store.database)
            await _upgrade(store, found, backup_folder)
            await store.adopt_settings()
        return await job(store)

    with plain_errors(), contextlib.ExitStack() as stack:
        if found := _locate(url, folder, stack, create=create):
            return _run(found, work)
        try:
            return _run(FolderStore(folder, beside_redis=True), work)
        except InUseError:
            raise StoreError(
                f"A server has the data of {folder.path} in its process. Stop it first."
            ) from None
        except DamagedFileError as error:
            if not discard:
                raise
            folder.set_aside(error.file, "damaged")
            return _run(FolderStore(folder, beside_redis=True), work)


def take_backup(url: str | None, data: Path | None) -> Backup:
    folder = Folder(data)
    with contextlib.ExitStack() as stack:
        found = _locate(url, folder, stack, create=False)
        return _run(found, lambda store: backups.take(store.database)) if found else _copy_in_process(folder)


def _run(source: str | FolderStore, job: Callable[[Store], Awaitable[T]]) -> T:
    async def work() -> T:
        store = Store(source, allow_data_loss=True)
        try:
            await store.open()
            return await job(store)
        finally:
            await store.close()

    return asyncio.run(work())


async def _upgrade(store: Store, url: str | None, backup_folder: Path | None) -> None:
    automatic = (
        url and backup_folder and AutomaticBackups(store.database, url, BackupFolder(backup_folder), UTC)
    )
    try:
        await migrations.migrate(store.database, automatic.before_upgrade if automatic else None)
    except StoreError as error:
        if error.__cause__ is None:
            raise  # the upgrade's own words say what to do
        raise unusable(store.database, error) from error


def _keep_old_file(folder: Folder, backup_folder: Path | None) -> None:
    """In formats 1 and 2 the store in the process was a backup, and serves as the one before the upgrade."""
    if backup_folder and folder.old_file.exists() and not folder.file.exists():
        target = BackupFolder(backup_folder)
        # The upgrade keeps the file itself too, and says what is wrong with a damaged one.
        with contextlib.suppress(StoreError), archive.read(folder.old_file) as old:
            target.add(old, target.file(datetime.now(UTC).date(), old.store_format))


def _copy_in_process(folder: Folder) -> Backup:
    """Its server may be running."""
    return _run(FolderStore(folder, copy=True), lambda store: backups.take(store.database))


def _move_into_redis(folder: Folder, url: str | None) -> None:
    """Give a private Redis what the store in the process kept, unless it has data of its own."""
    assert url
    if _run(url, lambda store: backups.holds_data(store.database)):
        log.warning(
            "The store in the process is left unused in %s, since the private Redis has data of its own. "
            "`lucie backup --redis memory://` reads it.",
            folder.path,
        )
        return
    backup = _copy_in_process(folder)
    _run(url, lambda store: backups.restore(store.database, backup))
    for file in filter(Path.exists, (folder.old_file, folder.file)):
        moved = folder.set_aside(file, "moved")
        log.info("The private Redis has taken over the data. %s can be deleted.", moved)


def _locate(url: str | None, folder: Folder, stack: contextlib.ExitStack, *, create: bool) -> str | None:
    """The URL of the Redis with the data, or None for the store in the process.

    Unlike `choose`, this moves no data, and never puts an empty store in the place of a full one.
    """
    url = url and url.strip()
    if url and url != MEMORY:
        return _named(url, serving=False).url
    if not url:
        if running := stack.enter_context(running_redis(folder.path)):
            return running
        if folder.has_in_process and (folder.is_held or not folder.has_redis):
            return None
        if (program := find_redis()) and (create or folder.has_redis):
            return stack.enter_context(_private(program, folder)).url
        if folder.has_redis:
            raise _needs_redis(folder)
    if not (create or folder.has_in_process):
        raise StoreError(f"Lucie has no data in {folder.path}. Give the --data or --redis of the server.")
    return None


def _needs_redis(folder: Folder) -> StoreError:
    return StoreError(f"The data in {folder.path} needs redis-server on PATH ({HOW_TO_INSTALL}).")


def _named(url: str, *, serving: bool, allow_data_loss: bool = False) -> ChosenStore:
    # redis-py would read such a password as a host and a port, and quote it in its error.
    if re.search("://.*[/?#].*@", url) and not url.startswith("unix:"):
        raise StoreError("In the password of a Redis URL, write / as %2F, ? as %3F, # as %23 and @ as %40.")
    try:
        promise = asyncio.run(check(url, serving=serving, allow_data_loss=allow_data_loss))
    except (TypeError, ValueError) as error:  # how redis-py reports an unknown or malformed part
        raise StoreError(f"The value of --redis is not a Redis URL: {error}.") from None
    return ChosenStore(url, f"Redis at {Store(url).database.address}", promise)


@contextlib.contextmanager
def _private(program: str, folder: Folder, max_memory: int = 0) -> Iterator[ChosenStore]:
    with private_redis(program, folder.path, max_memory) as url:
        promise = asyncio.run(check(url))
        yield ChosenStore(url, f"a private Redis, with its files in {folder.path}", promise)


def _in_process(folder: Folder, workers: int) -> ChosenStore:
    if workers > 1:
        raise StoreError(f"--workers {workers} needs a Redis for the workers to share ({HOW_TO_INSTALL}).")
    promise = f"{LOSES_NOTHING}\nFor more players than a class, install Redis ({HOW_TO_INSTALL})."
    return ChosenStore(None, f"in this process, saved to {folder.file}", promise)
