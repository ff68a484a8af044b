"""Figures for the operator: new players and games by day, who is online, and the store's size.

They are not worth a refusal, so a write that fails is left out.
"""

import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, date
from typing import NamedTuple

from lucie import metrics
from lucie.dates import date_at
from lucie_protocol.admin import Tally

from . import keys
from .database import Database
from .leases import LEASE
from .memory import half_of_memory
from .topology import MEMORY

_COUNTERS = {"players": metrics.PLAYERS, "games": metrics.GAMES, "attempts": metrics.ATTEMPTS}


class Size(NamedTuple):
    used: int | None = None
    limit: int | None = None
    fullness: float = 0
    """The share of its limit that the fullest server has used."""


class Tallies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, instant: int, *names: str) -> None:
        for name in names:
            _COUNTERS[name].inc()
            await self._database.tell("HINCRBY", keys.TALLIES, f"{date_at(instant, UTC)} {name}", 1)

    async def days(self, days: Sequence[date]) -> list[Tally]:
        reads = [("HMGET", keys.TALLIES, *(f"{day} {name}" for name in _COUNTERS)) for day in days]
        *counts, sizes = await self._database.call_many([*reads, ("HMGET", keys.SIZES, *map(str, days))])
        return [
            Tally(day, int(players or 0), int(games or 0), int(attempts or 0), size and int(size))
            for day, (players, games, attempts), size in zip(days, counts, sizes, strict=True)
        ]

    async def note_online(self, node: str, players: int) -> None:
        await self._database.tell("SET", keys.online(node), players, "PX", LEASE)

    async def online(self, nodes: Iterable[str]) -> int:
        counts = await self._database.call_many([("GET", keys.online(node)) for node in nodes])
        return sum(int(count or 0) for count in counts)

    async def note_size(self, used: int) -> None:
        await self._database.tell("HSET", keys.SIZES, str(date_at(self._database.clock.now(), UTC)), used)

    async def measure(self) -> Size:
        if self._database.address == MEMORY:
            return _process_size()
        if not (servers := await self._database.call_masters("INFO", "memory")):
            return Size()
        pairs = [(info.get("used_memory", 0), info.get("maxmemory", 0)) for info in servers]
        used, limit = map(sum, zip(*pairs, strict=True))
        return Size(used, limit or None, max(one / most if most else 0 for one, most in pairs))


def _process_size() -> Size:
    """The store in the process has no size of its own, so this is the most that the process has taken."""
    if sys.platform == "win32":
        return Size()
    import resource

    used = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Size(used, limit := half_of_memory() * 1_000_000, used / limit)
