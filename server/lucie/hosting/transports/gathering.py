"""Reading many sockets' messages together. One at a time, each would find the processor's caches cold.

Under load a move would wait about as long for its batch. A ping waits here too.
"""

import asyncio
import time
from collections.abc import Callable
from functools import lru_cache

from lucie.races.live.pace import BEAT, next_beat
from lucie.races.store.moves import CROWD


class Gathering:
    """Once a crowd of messages has come within one beat, the others wait for the beat's end."""

    __slots__ = ("_count", "_ends", "_waiting")

    def __init__(self) -> None:
        self._waiting: list[Callable[[], None]] = []
        self._count, self._ends = 0, 0.0

    def defer(self, read: Callable[[], None]) -> bool:
        """Call `read` within a beat. False if the node is quiet, and the message should be read now."""
        if not self._waiting:
            if (now := time.monotonic()) >= self._ends:
                self._count, self._ends = 0, next_beat(now)
            self._count += 1
            if self._count < CROWD:
                return False
            asyncio.get_running_loop().call_later(self._ends - now, self._read_all)
        self._waiting.append(read)
        return True

    def _read_all(self) -> None:
        waiting, self._waiting = self._waiting, []
        self._count = len(waiting)
        self._ends = next_beat(time.monotonic() + BEAT / 4)  # a timer can be a little early
        for read in waiting:
            read()


@lru_cache(maxsize=1)
def gathering_on(loop: asyncio.AbstractEventLoop) -> Gathering:
    """A loop that has ended has taken its gathering's timer with it."""
    return Gathering()
