"""Queues that are shared fairly, so that one address can neither fill one nor make others wait for long."""

import asyncio
import contextlib
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator
from contextvars import ContextVar

from lucie_protocol import RefusedError

asker = ContextVar("asker", default="server")
"""The address whose request is being served."""


@contextlib.contextmanager
def for_everyone() -> Iterator[None]:
    """For work that many wait for. It must not wait behind the other work of whoever asked first."""
    token = asker.set("server")
    try:
        yield
    finally:
        asker.reset(token)


class FairQueue:
    """A semaphore that serves addresses in rotation, and each address in order.

    `at_once` turns can be held together, and `each` of them by one address. At most `limit` requests hold
    or wait. After that, the address with the most waiting loses its newest request.
    """

    def __init__(
        self, what: str, limit: int, *, at_once: int = 1, each: int = 1, reason: str = "too_many_requests"
    ) -> None:
        self._what, self._reason = what, reason
        self._limit, self._at_once, self._each = limit, at_once, each
        self._waiting: dict[str, deque[asyncio.Future[bool]]] = {}
        """In the order in which the addresses are served. Each future says whether it got a turn."""
        self._holding = Counter[str]()

    def __len__(self) -> int:
        return self._holding.total() + sum(map(len, self._waiting.values()))

    @contextlib.asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        """Raises `rate_limited` if there is no room to wait."""
        address, place = asker.get(), asyncio.get_running_loop().create_future()
        self._waiting.setdefault(address, deque()).append(place)
        if len(self) > self._limit:
            self._refuse_one(address)
        self._serve()
        try:
            # Shielded, so that a place is either still in the queue or has its answer.
            if not await asyncio.shield(place):
                message = f"The server has its limit of {self._limit:,} {self._what} waiting."
                raise RefusedError("rate_limited", message, self._reason)
            yield
        finally:
            if not place.done():
                self._remove(address, place)
            elif place.result():
                self._holding -= Counter([address])
                if address in self._waiting:  # behind those who came during its turn
                    self._waiting[address] = self._waiting.pop(address)
                self._serve()

    def _serve(self) -> None:
        while self._holding.total() < self._at_once:
            address = next((one for one in self._waiting if self._holding[one] < self._each), None)
            if address is None:
                return
            place = self._waiting[address][0]
            self._remove(address, place)
            self._holding[address] += 1
            place.set_result(True)

    def _refuse_one(self, newcomer: str) -> None:
        address = max(newcomer, *self._waiting, key=lambda one: len(self._waiting[one]))
        place = self._waiting[address][-1]
        self._remove(address, place)
        place.set_result(False)

    def _remove(self, address: str, place: asyncio.Future[bool]) -> None:
        self._waiting[address].remove(place)
        if not self._waiting[address]:
            del self._waiting[address]
