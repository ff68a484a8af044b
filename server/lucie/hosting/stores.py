"""Where a command gets its Redis: the one named, else a private one, else one in the process."""

import asyncio
import contextlib
import re
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import click

from lucie.hosting.folders import Folder
from lucie.hosting.managed_redis import find_redis, half_of_memory, private_redis, running_redis
from lucie.store import MEMORY, Store, StoreError, check, migrations
from lucie.store.backup import archive, backups
from lucie.store.backup.archive import Backup
from lucie.store.checks import unusable
from lucie.store.topology import HOW_TO_INSTALL, require_lua
from lucie_protocol import RefusedError

T = TypeVar("T")


@dataclass(frozen=True)
class ChosenStore:
    url: str
    name: str
    promise: str
    """What a crash can lose."""
    kept_in: Path | None = None
    """The file of a store in the process."""


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        raise click.ClickException(error.cause if isinstance(error, StoreError) else error.message) from None


@contextlib.contextmanager
def choose(
    url: str | None, data: Path | None, workers: int = 1, max_memory: int | None = None
) -> Iterator[ChosenStore]:
    """The first store that applies. One that fails stops the command; it never falls back to the next."""
    folder = Folder(data)
    with contextlib.ExitStack() as stack:
        with plain_errors():
            if max_memory and (url is not None or not find_redis()):
                raise StoreError("--max-memory is for the private Redis. Give any other its own maxmemory.")
            if url is not None and url != MEMORY:
                store = _named(url, serving=True)
            elif url is None and (program := find_redis()):
                if folder.backup.exists() and not folder.has_redis:
                    folder.read()  # refused before a Redis makes files that would pass for the data
                store = stack.enter_context(_private(program, folder, max_memory or half_of_memory()))
                folder.move_into(store.url)
            elif url is None and folder.has_redis:
                raise _needs_redis(folder)
            else:
                store = _in_process(folder, workers)
                stack.enter_context(folder.held())
                if folder.backup.exists():
                    folder.read()  # refused here, a damaged file gets one line and no traceback
            if store.url != MEMORY:
                asyncio.run(_upgrade(store.url))  # once, and not in each worker
        yield store


def work_on(
    url: str | None,
    data: Path | None,
    job: Callable[[Store], Awaitable[T]],
    *,
    create: bool = False,
    discard: bool = False,
    read_only: bool = False,
) -> T:
    """Do an operator's job on the store named, or else on the one that has the folder's data.

    `create` allows a folder with no data, and `discard` says that the job replaces whatever there is.
    A store in an older format is upgraded first, unless the job only reads it or is to fill it.
    """
    url, folder = url and url.strip(), Folder(data)

    async def work(found: str) -> T:
        store = Store(found)
        try:
            if found == MEMORY and not discard and folder.backup.exists():
                await backups.restore(store.database, folder.read())
            if not (read_only or create):
                await migrations.refuse_beside_older_nodes(store.database)
                await migrations.migrate(store.database)
            result = await job(store)
            if found == MEMORY:
                archive.write(await backups.take(store.database), folder.backup)
            return result
        finally:
            await store.close()

    with plain_errors(), contextlib.ExitStack() as stack:
        found = _locate(url, folder, stack, create=create)
        if found == MEMORY:
            if folder.served_in_process:
                raise StoreError(f"A server has the data of {folder.path} in its own process. Stop it first.")
            stack.enter_context(folder.held())
        return asyncio.run(work(found))


def take_backup(url: str | None, data: Path | None) -> Backup:
    folder = Folder(data)
    with contextlib.ExitStack() as stack:
        found = _locate(url and url.strip(), folder, stack, create=False)
        if found == MEMORY:
            return folder.read_next()
        return work_on(found, data, lambda store: backups.take(store.database), read_only=True)


async def _upgrade(url: str) -> None:
    store = Store(url)
    try:
        await migrations.migrate(store.database)
    except StoreError as error:
        if error.__cause__ is None:
            raise  # the upgrade's own words say what to do
        raise unusable(store.database, error) from error
    finally:
        await store.close()


def _locate(url: str | None, folder: Folder, stack: contextlib.ExitStack, *, create: bool) -> str:
    """Unlike `choose`, this moves no data, and never puts an empty store in the place of a full one."""
    if url and url != MEMORY:
        return _named(url, serving=False).url
    if not url:
        if running := stack.enter_context(running_redis(folder.path)):
            return running
        if folder.served_in_process or (folder.backup.exists() and not folder.has_redis):
            return MEMORY
        if (program := find_redis()) and (create or folder.has_redis):
            return stack.enter_context(_private(program, folder)).url
        if folder.has_redis:
            raise _needs_redis(folder)
    if not (create or folder.backup.exists()):
        raise StoreError(f"Lucie has no data in {folder.path}. Give the --data or --redis of the server.")
    return MEMORY


def _needs_redis(folder: Folder) -> StoreError:
    return StoreError(f"The data in {folder.path} needs redis-server on PATH ({HOW_TO_INSTALL}).")


def _named(url: str, *, serving: bool) -> ChosenStore:
    # redis-py would read such a password as a host and a port, and quote it in its error.
    if re.search("://.*[/?#].*@", url) and not url.startswith("unix:"):
        raise StoreError("In the password of a Redis URL, write / as %2F, ? as %3F, # as %23 and @ as %40.")
    try:
        asyncio.run(check(url, serving=serving))
    except (TypeError, ValueError) as error:  # how redis-py reports an unknown or malformed part
        raise StoreError(f"The value of --redis is not a Redis URL: {error}.") from None
    promise = "A move is acknowledged once it is there; that Redis's settings decide what its crash can lose."
    return ChosenStore(url, f"Redis at {Store(url).database.address}", promise)


@contextlib.contextmanager
def _private(program: str, folder: Folder, max_memory: int = 0) -> Iterator[ChosenStore]:
    with private_redis(program, folder.path, max_memory) as url:
        asyncio.run(check(url))
        promise = "Every move is on disk before it is acknowledged, so a crash loses none."
        yield ChosenStore(url, f"a private Redis, with its files in {folder.path.absolute()}", promise)


def _in_process(folder: Folder, workers: int) -> ChosenStore:
    if workers > 1:
        raise StoreError(f"--workers {workers} needs a Redis for the workers to share ({HOW_TO_INSTALL}).")
    require_lua()
    promise = (
        "A crash loses the last few seconds of play; an ordinary stop loses nothing.\n"
        f"To lose no move, install Redis ({HOW_TO_INSTALL})."
    )
    if folder.has_redis:
        promise += "\nThe races of the private Redis in this folder are not being served."
    return ChosenStore(MEMORY, f"in this process, saved to {folder.backup}", promise, folder.backup)
