"""Answers that take long: they stop when their reader has gone, and a large one is sent in pieces."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncGenerator, Coroutine
from typing import TypeVar

from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from lucie_protocol import RefusedError

from .fair_queue import FairQueue

logger = logging.getLogger("lucie")

T = TypeVar("T")

SEND_WITHIN = 120.0
"""Seconds that a reader may take over an answer in pieces, while others may wait for its turn."""


async def unless_abandoned(receive: Receive, work: Coroutine[None, None, T]) -> T | None:
    """The work's result, or None if the client leaves first. This discards the request's body."""

    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    working, watching = asyncio.create_task(work), asyncio.create_task(watch())
    try:
        await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else None
    finally:
        watching.cancel()
        # A cancellation that lands just as a Redis command completes can be swallowed, so it is repeated.
        while working.cancel():
            await asyncio.wait([working], timeout=0.05)


def to_nobody() -> Response:
    """For a client that has left. 499 is what proxies log for that."""
    return Response(status_code=499)


class InPieces(StreamingResponse):
    """JSON that is made only as fast as it is read, once it has a turn."""

    def __init__(self, pieces: AsyncGenerator[bytes], turns: FairQueue) -> None:
        super().__init__(pieces, 200, {"cache-control": "no-store"}, "application/json")
        self._pieces, self._turns = pieces, turns

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await unless_abandoned(receive, self._send(send))

    async def _send(self, send: Send) -> None:
        async with self._turns.take(), contextlib.aclosing(self._pieces):
            try:
                async with asyncio.timeout(SEND_WITHIN):
                    await self.stream_response(send)
            except (RefusedError, OSError) as error:  # the status has gone, so the answer can only be cut off
                logger.warning("A large answer was cut off: %r", error)
