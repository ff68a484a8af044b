"""How often a race's audience hears of changes.

A move costs one `ack` but a `progress` for everyone in the race. So a busy node gathers progress for a
tenth of a second. Only one that stays fully busy gathers it for longer, to keep its acknowledgements quick.
"""

import asyncio
import math
import time

SHORTEST, GATHERED, LONGEST = 0.04, 0.09, 0.5
"""The window, in seconds: at rest, and at the most on a busy node and on a full one."""
TICK = 0.1
BUSY, FULL = 0.55, 0.95
"""Shares of a core."""
WIDEN, NARROW = 1.3, 0.9
SMOOTHING = 0.2
BEAT = 0.01
"""Seconds to which timers are rounded up, so that they share a waking of the process."""


def next_beat(instant: float) -> float:
    return math.ceil(instant / BEAT) * BEAT


class Pace:
    __slots__ = ("_load", "window")

    def __init__(self) -> None:
        self.window = SHORTEST
        self._load = 0.0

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
