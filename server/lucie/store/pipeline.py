"""One connection that all of a node's short commands share. Those that come together take one round trip.

Through redis-py, a command costs the node several times what it costs Redis. So redis-py opens the
connection, with its TLS, password and database, and from then on hiredis reads the socket directly.
"""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from typing import Any, TypeAlias

import hiredis
from redis.asyncio.connection import AbstractConnection, DefaultParser
from redis.exceptions import InvalidResponse, ReadOnlyError, ResponseError

from .topology import TIMEOUT

BATCH = 100

Command: TypeAlias = Sequence[str | int | bytes]
_Request: TypeAlias = tuple[bytes, asyncio.Future[Any], float]
"""A packed command, its answer, and when it is too late to send it."""


class Pipeline(asyncio.Protocol):
    """One batch is on its way at a time. When anything breaks, all who wait are told."""

    def __init__(self, connection: AbstractConnection) -> None:
        self._connection = connection
        self._loop: asyncio.AbstractEventLoop
        self._replies: hiredis.Reader
        self._transport: asyncio.Transport | None = None
        self._opening: asyncio.Task[None] | None = None
        self._waiting: deque[_Request] = deque()
        self._sent: deque[asyncio.Future[Any]] = deque()
        self._next: asyncio.Handle | None = None
        """What happens next by itself: a batch leaves, or the one that has left runs out of time."""

    def ask(self, command: Command) -> asyncio.Future[Any]:
        """The answer as Redis gives it, or redis-py's error. Nothing is ever sent twice."""
        if not self._next and not self._opening:
            self._loop = asyncio.get_running_loop()
            self._next = self._loop.call_soon(self._send)
        answer = self._loop.create_future()
        self._waiting.append((_pack(command), answer, time.monotonic() + TIMEOUT))
        return answer

    async def close(self) -> None:
        while unanswered := [*self._sent, *(answer for _, answer, _ in self._waiting)]:
            await asyncio.wait(unanswered)
        if self._opening:
            await asyncio.wait([self._opening])
        self._break(ConnectionAbortedError())
        await self._connection.disconnect(nowait=True)

    async def _open(self) -> None:
        try:
            async with asyncio.timeout(TIMEOUT):
                await self._connection.disconnect(nowait=True)
                await self._connection.connect()  # type: ignore[no-untyped-call]
            assert self._connection._writer
            self._transport = self._connection._writer.transport  # type: ignore[assignment]
        except BaseException as error:
            self._break(error if isinstance(error, Exception) else ConnectionAbortedError())
            if not isinstance(error, Exception):
                raise
        else:
            assert self._transport
            self._replies = hiredis.Reader(
                InvalidResponse, DefaultParser.parse_error, "utf-8", "surrogateescape", notEnoughData=...
            )
            self._transport.set_protocol(self)
            self._next = self._loop.call_soon(self._send)
        finally:
            self._opening = None

    def _send(self) -> None:
        self._next, now = None, time.monotonic()
        while self._waiting and now > self._waiting[0][2]:
            _fail(self._waiting.popleft()[1], TimeoutError())
        if not self._waiting:
            return
        if self._transport is None or self._transport.is_closing():
            self._hang_up()
            self._opening = asyncio.create_task(self._open())
            return
        batch: list[bytes] = []
        while self._waiting and len(batch) < BATCH:
            packed, answer, _ = self._waiting.popleft()
            if not answer.done():
                batch.append(packed)
                self._sent.append(answer)
        if batch:
            self._next = self._loop.call_later(TIMEOUT, self._time_out)
            self._transport.write(b"".join(batch))

    def data_received(self, data: bytes) -> None:
        try:
            self._replies.feed(data)
            while (reply := self._replies.gets()) is not ...:
                if isinstance(reply, ResponseError) and not isinstance(reply, ReadOnlyError):
                    _fail(self._sent.popleft(), reply)
                elif isinstance(reply, Exception):
                    # Redis is loading, or has become a replica. A new connection may reach the master.
                    raise reply
                elif not (answer := self._sent.popleft()).done():
                    answer.set_result(reply)
        except Exception as error:
            self._break(error)
        if self._next and not self._sent:
            self._next.cancel()
            # Those who were just answered run first, so that their next commands join the batch.
            self._next = self._loop.call_soon(self._send) if self._waiting else None

    def connection_lost(self, exc: Exception | None) -> None:
        if self._sent:
            self._break(exc or ConnectionResetError("Redis closed the connection."))
        else:
            self._hang_up()

    def _time_out(self) -> None:
        self._break(TimeoutError())

    def _break(self, error: Exception) -> None:
        self._hang_up()
        if self._next:
            self._next.cancel()
            self._next = None
        for answer in (*self._sent, *(answer for _, answer, _ in self._waiting)):
            _fail(answer, error)
        self._sent.clear()
        self._waiting.clear()

    def _hang_up(self) -> None:
        """Nothing more of this connection is heard, so a late answer reaches nobody."""
        if transport := self._transport:
            self._transport = None
            transport.set_protocol(asyncio.Protocol())
            transport.abort()


def _pack(command: Any) -> Any:
    try:
        return hiredis.pack_command(tuple(command))
    except UnicodeError:  # a value that is not text, as it was read
        words: Any = (one.encode("utf-8", "surrogateescape") if type(one) is str else one for one in command)
        return hiredis.pack_command(tuple(words))


def _fail(answer: asyncio.Future[Any], error: Exception) -> None:
    if not answer.done():
        answer.set_exception(error)
