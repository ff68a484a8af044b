"""How full the store is. Near its limit nothing new is let in, so that races under way can finish."""

import asyncio
import contextlib
import logging
import time

from lucie import metrics

from .database import StoreError
from .tallies import Size, Tallies

logger = logging.getLogger("lucie")

NEARLY_FULL = 0.85
FULL = "The server's store is nearly out of memory, so it takes no new players or races."
MEASURE_AFTER, WATCH_EVERY, NOTE_AFTER = 0.2, 10, 600
"""Seconds."""
MEASURE_EVERY = 20
"""New players and races, so that a burst cannot fill the store between two looks."""


class Capacity:
    def __init__(self, tallies: Tallies) -> None:
        self._tallies = tallies
        self.size = Size()
        self._measured_at = self._noted_at = -float("inf")
        self._admitted = 0

    @property
    def nearly_full(self) -> bool:
        return self.size.fullness >= NEARLY_FULL

    async def measure(self) -> None:
        was_full, self._admitted = self.nearly_full, 0
        self._measured_at = now = time.monotonic()
        self.size = size = await self._tallies.measure()
        metrics.STORE_BYTES.set(size.used or 0)
        metrics.STORE_LIMIT.set(size.limit or 0)
        if self.nearly_full and not was_full:
            logger.warning(
                "Redis has used %d%% of its maxmemory, so new players and races are refused.",
                size.fullness * 100,
            )
        elif was_full and not self.nearly_full:
            logger.info("Redis has room again.")
        if size.used and now > self._noted_at + NOTE_AFTER:
            self._noted_at = now
            await self._tallies.note_size(size.used)

    async def watch(self) -> None:
        """For the metrics and the log, while nothing new is asked for."""
        while True:
            with contextlib.suppress(StoreError):
                await self.measure()
            await asyncio.sleep(WATCH_EVERY)

    async def has_room(self) -> bool:
        """Ask before adding anything that is not part of a running race."""
        self._admitted += 1
        is_old = self._admitted >= MEASURE_EVERY or time.monotonic() > self._measured_at + MEASURE_AFTER
        if is_old or self.nearly_full:
            await self.measure()
        return not self.nearly_full

    async def require_room(self) -> None:
        if not await self.has_room():
            refusal = StoreError(FULL)
            refusal.reason = "server_full"
            raise refusal
