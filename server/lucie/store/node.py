"""This process among the others: its name, its lease, and the tasks that it runs in the background."""

import asyncio
import contextlib
import contextvars
import itertools
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable

from . import migrations
from .database import StoreError
from .leases import OlderFormatError
from .store import Store

logger = logging.getLogger("lucie")

Work = Callable[[], Coroutine[None, None, None]]

HEARTBEAT = 1.0
WAIT_FOR_UPGRADE = 1.0
"""For how long a request waits for the store's upgrade, before it is refused."""
RETRY_UPGRADE_AFTER = 10.0
FIRST_PAUSE, LONGEST_PAUSE = 0.5, 8.0
"""Seconds before a failed task starts again. The pause doubles while the task keeps failing."""


class Node:
    def __init__(self, store: Store, back_up: migrations.BackUp | None = None) -> None:
        self.id, self.store, self._back_up = secrets.token_hex(5), store, back_up
        self.alive: set[str] = set()
        """The nodes that had a lease when this one last renewed its own."""
        self.on_beat: list[Callable[[], Awaitable[None]]] = []
        self.duties: list[Work] = [store.capacity.watch, store.events.watcher.watch]
        """What keeps running from the first lease on."""
        self._numbers = itertools.count(1)
        self._tasks: set[asyncio.Task[None]] = set()
        self._beating, self._upgrading = False, asyncio.Lock()

    async def start(self) -> None:
        """Take a lease, or raise `StoreError`. Cheap once it has worked, so every request may call it."""
        if not self._beating:
            self._beating = True
            self.keep_running(self._beat)
        if not self.alive:
            await self._take_lease()

    async def stop(self) -> None:
        # A cancellation that lands just as a Redis command completes can be swallowed, so it is repeated.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.05)
        with contextlib.suppress(StoreError, TimeoutError):
            async with asyncio.timeout(1):
                await self.store.leases.release(self.id)

    def new_connection_id(self) -> str:
        return f"{self.id}.{next(self._numbers)}"

    async def renew(self) -> None:
        self.alive = await self.store.leases.renew(self.id)

    def unconfirmed(self, nodes: Iterable[str]) -> set[str]:
        """Those of these nodes that have either died or started since the last renewal."""
        return set(nodes) - self.alive

    async def find_dead(self, nodes: Iterable[str]) -> set[str]:
        if unconfirmed := self.unconfirmed(nodes):
            await self.renew()
        return self.unconfirmed(unconfirmed)

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        """Run something that nobody waits for. If the store is away, the next heartbeat makes up for it."""
        task = asyncio.create_task(work, context=contextvars.Context())  # it belongs to no request
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def keep_running(self, work: Work) -> None:
        """Run something for as long as the node runs. If it fails, that is logged and it starts again."""
        self.spawn(_restarting(work))

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, StoreError):
            logger.error("A background task failed.", exc_info=error)

    async def _take_lease(self) -> None:
        await self.store.open()
        was_away = not self.alive
        try:
            await self.renew()
        except OlderFormatError:
            self.alive = set()
            if not self._upgrading.locked():
                await self._upgrading.acquire()
                self.spawn(self._upgrade())
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(WAIT_FOR_UPGRADE), self._upgrading:
                    pass
            await self.renew()
        if was_away:
            await self.store.settings.write(self.store.database)
        while self.duties:
            self.keep_running(self.duties.pop())

    async def _upgrade(self) -> None:
        try:
            await migrations.migrate(self.store.database, self._back_up)
        except StoreError as error:
            logger.error("%s", error.cause)
            await asyncio.sleep(RETRY_UPGRADE_AFTER)
        finally:
            self._upgrading.release()

    async def _beat(self) -> None:
        away = False
        while True:
            await asyncio.sleep(HEARTBEAT)
            try:
                await self._take_lease()
            except OlderFormatError:
                continue  # the upgrade says what it waits for
            except StoreError as error:
                self.alive = set()
                if not away:
                    logger.warning("The store is away: %s", error.cause)
                away = True
                continue
            if away:
                logger.info("The store is back.")
            away = False
            for look in self.on_beat:
                await look()


async def _restarting(work: Work) -> None:
    pause = FIRST_PAUSE
    while True:
        began = time.monotonic()
        try:
            return await work()
        except Exception:
            if time.monotonic() - began > LONGEST_PAUSE:
                pause = FIRST_PAUSE
            logger.exception("The task %s failed, and starts again in %g s.", work.__qualname__, pause)
        await asyncio.sleep(pause)
        pause = min(LONGEST_PAUSE, pause * 2)
