"""This process among the others: its name, its lease, and the tasks that it runs in the background."""

import asyncio
import contextvars
import itertools
import logging
import secrets
import time
from collections.abc import Callable, Coroutine

from lucie.races.live.pace import Pace
from lucie.races.model.race import Race
from lucie.store import StoreError

from .store import Store

logger = logging.getLogger("lucie")

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 8.0
"""Seconds before a failed task starts again. The pause doubles while the task keeps failing."""


class Node:
    def __init__(self, store: Store) -> None:
        self.id = secrets.token_hex(5)
        self.store = store
        self.pace = Pace()
        self.alive: set[str] = set()
        """The nodes that had a lease when this one last renewed its own."""
        self._numbers = itertools.count(1)
        self._tasks: set[asyncio.Task[None]] = set()

    def new_connection_id(self) -> str:
        return f"{self.id}.{next(self._numbers)}"

    async def renew(self) -> None:
        self.alive = await self.store.leases.renew(self.id)

    def unconfirmed_nodes(self, race: Race) -> set[str]:
        """The race's nodes that have either died or started since the last renewal."""
        return race.nodes.keys() - self.alive

    async def find_dead(self, race: Race) -> set[str]:
        if not self.unconfirmed_nodes(race):
            return set()
        await self.renew()
        return self.unconfirmed_nodes(race)

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        """Run something that nobody waits for. If the store is away, the next heartbeat makes up for it."""
        task = asyncio.create_task(work, context=contextvars.Context())  # it belongs to no request
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def keep_running(self, work: Callable[[], Coroutine[None, None, None]]) -> None:
        """Run something for as long as the node runs. If it fails, that is logged and it starts again."""
        self.spawn(_restarting(work))

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, StoreError):
            logger.error("A background task failed.", exc_info=error)

    async def stop(self) -> None:
        # A cancellation that lands just as a Redis command completes can be swallowed, so it is repeated.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.05)


async def _restarting(work: Callable[[], Coroutine[None, None, None]]) -> None:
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
