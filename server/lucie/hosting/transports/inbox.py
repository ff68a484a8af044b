"""A socket's events, waiting for the application. An `asyncio.Queue` would take 3 kB while empty."""

import asyncio

from uvicorn._types import ASGIReceiveEvent


class Inbox:
    """As much of a queue as uvicorn uses, for one reader. Reading pauses while messages queue up."""

    __slots__ = ("_arrival", "_events")

    def __init__(self) -> None:
        self._events: list[ASGIReceiveEvent] = []
        self._arrival: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self._events

    def put_nowait(self, event: ASGIReceiveEvent) -> None:
        self._events.append(event)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> ASGIReceiveEvent:
        if not self._events:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._events.pop(0)
