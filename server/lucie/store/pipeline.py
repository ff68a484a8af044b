"""One connection that all of a node's short commands share. Those that come together take one round trip.

Through redis-py's pool, a command costs the node several times what it costs Redis.
"""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from hiredis import pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError, ResponseError

from .topology import TIMEOUT

BATCH = 100


class _Request(NamedTuple):
    packed: bytes
    answer: asyncio.Future[Any]
    too_late: float


class Pipeline:
    def __init__(self, connection: AbstractConnection) -> None:
        connection.socket_timeout = None  # a whole batch has one
        self._connection = connection
        self._waiting: deque[_Request] = deque()
        self._task: asyncio.Task[None] | None = None

    def ask(self, command: Sequence[str | int | bytes]) -> asyncio.Future[Any]:
        """The answer as Redis gives it, or redis-py's error. Nothing is ever sent twice."""
        answer = asyncio.get_running_loop().create_future()
        words: Any = [one.encode("utf-8", "surrogateescape") if type(one) is str else one for one in command]
        self._waiting.append(_Request(pack_command(tuple(words)), answer, time.monotonic() + TIMEOUT))
        self._task = self._task or asyncio.create_task(self._drain())
        return answer

    async def close(self) -> None:
        if self._task:
            await asyncio.wait([self._task])
        await self._connection.disconnect(nowait=True)

    async def _drain(self) -> None:
        batch: list[_Request] = []
        try:
            while batch := self._take():
                async with asyncio.timeout(TIMEOUT):
                    await self._exchange(batch)
        except BaseException as error:
            # redis-py has closed the connection. Those who still wait need not find that out one by one.
            for request in (*batch, *self._waiting):
                _fail(request, error if isinstance(error, Exception) else ConnectionAbortedError())
            self._waiting.clear()
            if not isinstance(error, Exception):
                raise
        finally:
            self._task = None

    def _take(self) -> list[_Request]:
        batch, now = list[_Request](), time.monotonic()
        while self._waiting and len(batch) < BATCH:
            request = self._waiting.popleft()
            if now > request.too_late:
                _fail(request, TimeoutError())
            elif not request.answer.done():
                batch.append(request)
        return batch

    async def _exchange(self, batch: list[_Request]) -> None:
        connection = self._connection
        if connection.is_connected and await self._was_closed():
            await connection.disconnect(nowait=True)
        await connection.send_packed_command(b"".join([request.packed for request in batch]))
        for request in batch:
            try:
                answer = await connection.read_response()
            except ResponseError as refusal:
                _fail(request, refusal)
            else:
                if not request.answer.done():
                    request.answer.set_result(answer)

    async def _was_closed(self) -> bool:
        """By Redis, while the connection lay idle."""
        try:
            return bool(await self._connection.can_read())
        except (RedisError, OSError):
            return True


def _fail(request: _Request, error: Exception) -> None:
    if not request.answer.done():
        request.answer.set_exception(error)
