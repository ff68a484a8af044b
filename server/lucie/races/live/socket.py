"""`/ws/{code}`: frames in, messages to a `Connection`, at a bounded rate."""

import asyncio
import time
from collections.abc import Coroutine

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from lucie.http.context import base_url, context_of
from lucie.http.limits import MESSAGES, REACTIONS, REFUSALS
from lucie.http.rates import Bucket
from lucie_protocol import CODECS, JSON, RefusedError
from lucie_protocol.messages import MAX_MESSAGE_BYTES, ClientMessage, Hello, Move, Ping, React

from .connection import Connection, Live
from .fast_path import fast_path_of
from .outbox import Outbox
from .peer import refuse

HELLO_WITHIN = 10.0


class RaceSockets:
    """An ASGI application."""

    def __init__(self, live: Live) -> None:
        self._live = live

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Coroutine[None, None, None]:
        return RaceSocket(self._live, scope, receive, send).serve()


class RaceSocket:
    __slots__ = (
        "_connection",
        "_context",
        "_deadline",
        "_live",
        "_messages",
        "_offered",
        "_outbox",
        "_reactions",
        "_receive",
        "_refusals",
        "_request",
        "_send",
    )

    def __init__(self, live: Live, scope: Scope, receive: Receive, send: Send) -> None:
        self._live, self._request = live, HTTPConnection(scope)
        self._context = context_of(self._request)
        self._receive, self._send = receive, send
        self._offered = next((name for name in scope.get("subprotocols", ()) if name in CODECS), None)
        codec = CODECS.get(self._offered or "", JSON)
        if fast_path := fast_path_of(scope):
            fast_path.on_message = self._try_at_once
        self._outbox = Outbox(send, fast_path, codec, base_url(self._request), self._stop_reading)
        self._deadline: asyncio.Timeout | None = None
        self._connection: Connection | None = None
        self._messages, self._refusals = Bucket(MESSAGES), Bucket(REFUSALS)
        self._reactions = Bucket(REACTIONS)

    async def serve(self) -> None:
        await self._receive()
        await self._send({"type": "websocket.accept", "subprotocol": self._offered})
        try:
            async with asyncio.timeout(HELLO_WITHIN) as self._deadline:
                await self._converse()
        except TimeoutError:
            self._deadline = None
            self._outbox.close(1008)
        finally:
            self._deadline = None
            if self._connection:
                await self._connection.close()
        await self._outbox.finish()

    def _stop_reading(self) -> None:
        if self._deadline and not self._deadline.expired():
            self._deadline.reschedule(0)

    async def _converse(self) -> None:
        try:
            address = self._context.limits.open_socket(self._request)
        except RefusedError as refusal:
            refuse(self._outbox, refusal)
            return self._outbox.close(1013)  # unlike a message over the rate, this one must try again later
        try:
            while not self._outbox.closed and (frame := await self._next_frame()) is not None:
                try:
                    await self._take(frame)
                except RefusedError as refusal:
                    if self._connection:
                        await self._connection.settle()
                    refuse(self._outbox, refusal)
        finally:
            self._context.limits.close_socket(address)
        return None

    async def _next_frame(self) -> bytes | str | None:
        event = await self._receive()
        if event["type"] != "websocket.receive":
            return None
        text = event.get("text")
        frame: bytes | str = event["bytes"] if text is None else text
        # `lucie serve` refuses these sooner, but a server that mounts the application may not.
        if len(frame if text is None else text.encode()) > MAX_MESSAGE_BYTES:
            self._outbox.close(1009)
            return None
        return frame

    def _try_at_once(self, frame: bytes | str) -> bool:
        """A legal move or a ping within the rate needs no waiting. Anything else is left for `_take`."""
        if (connection := self._connection) is None:
            return False
        try:
            message = self._outbox.codec.read_client(frame)
        except RefusedError:
            return False
        if not isinstance(message, (Move, Ping)):
            return False
        if self._context.limits.enabled and self._messages.take(time.monotonic()):
            return False
        if connection.try_move(message) if isinstance(message, Move) else connection.try_ping():
            return True
        self._messages.give_back()
        return False

    async def _take(self, frame: bytes | str) -> None:
        try:
            message = self._outbox.codec.read_client(frame)
        except RefusedError:
            await self._throttle(None)
            raise
        await self._throttle(message)
        if self._connection is None:
            await self._open(message)
        elif not (isinstance(message, Move) and self._connection.try_move(message)):
            await self._connection.receive(message)

    async def _throttle(self, message: ClientMessage | None) -> None:
        """Over the rate a move waits, and anything else is refused. A flood is read no faster than that."""
        while self._context.limits.enabled and (wait := self._messages.take(time.monotonic())):
            if not isinstance(message, Move):
                await asyncio.sleep(self._refusals.take(time.monotonic()))
                raise MESSAGES.refusal()
            await asyncio.sleep(wait)
        if isinstance(message, React) and self._reactions.take(time.monotonic()):
            raise REACTIONS.refusal()

    async def _open(self, message: ClientMessage) -> None:
        if not isinstance(message, Hello):
            raise RefusedError("bad_message", "The first message must be hello.")
        if message.token is None and not message.watch:
            raise RefusedError("bad_message", "hello needs a token, watch: true, or both.")
        assert self._deadline
        self._deadline.reschedule(None)
        self._connection = Connection(self._live, self._request.path_params["code"], self._outbox)
        await self._connection.open(message)
