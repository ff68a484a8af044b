"""How often a race's audience hears of changes.

A move costs one `ack` but a `progress` for everyone in the race. So a busy node gathers progress for a
tenth of a second. Only one that stays fully busy gathers it for longer, to keep its acknowledgements quick.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable

logger = logging.getLogger("lucie")

SHORTEST, GATHERED, LONGEST = 0.04, 0.08, 0.5
"""The window, in seconds: at rest, and at the most on a busy node and on a full one."""
TICK = 0.1
BUSY, FULL = 0.55, 0.95
"""Shares of a core."""
WIDEN, NARROW = 1.3, 0.9
SMOOTHING = 0.2
BEAT = 1 / 60
"""One frame of a screen. Timers are rounded up to it, so that they share a waking of the process."""


def next_beat(instant: float) -> float:
    return math.ceil(instant / BEAT) * BEAT


class Pace:
    __slots__ = ("_due", "_load", "window")

    def __init__(self) -> None:
        self.window = SHORTEST
        self._load = 0.0
        self._due: dict[float, list[Callable[[float], None]]] = {}

    def call_at(self, beat: float, callback: Callable[[float], None]) -> None:
        """Call back with the beat. All who wait for one beat share one timer."""
        if beat not in self._due:
            self._due[beat] = []
            asyncio.get_running_loop().call_later(beat - time.monotonic(), self._call_all, beat)
        self._due[beat].append(callback)

    def _call_all(self, beat: float) -> None:
        for callback in self._due.pop(beat):
            try:
                callback(beat)
            except Exception:  # a fault in one race must not silence the others
                logger.exception("A race's audience could not be told of changes.")

    async def watch(self) -> None:
        while True:
            began, worked = time.monotonic(), time.thread_time()
            await asyncio.sleep(TICK)
            elapsed = time.monotonic() - began
            # Lateness counts as work: the machine may be busy with something else.
            self.note_load((time.thread_time() - worked + elapsed - TICK) / elapsed)

    def note_load(self, share: float) -> None:
        self._load += SMOOTHING * (min(share, 1) - self._load)
        wanted = LONGEST if self._load > FULL else GATHERED if self._load > BUSY else SHORTEST
        self.window = min(max(wanted, self.window * NARROW), self.window * WIDEN)
