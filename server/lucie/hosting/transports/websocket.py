"""WebSockets, read a slice at a time, and with the fast path that `races/live/fast_path.py` describes."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Any

from uvicorn._types import ASGIReceiveEvent, ASGISendEvent
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from lucie.http.rates import Bucket, Rate
from lucie.races.live import fast_path

from . import frames
from .bounds import SLICE, drop
from .inbox import Inbox

LINGER = 5.0
"""Seconds that a finished WebSocket gets to take its close frame."""
SMALL_FRAMES = Rate("pings, pongs and fragments", 50, 5000)

_corked: list["WebSocket"] = []


def _uncork_all() -> None:
    sockets = _corked.copy()
    _corked.clear()
    for socket in sockets:
        socket.uncork()


class WebSocket(WebSocketsSansIOProtocol):
    # Past 30 attributes, each instance gets a dictionary that is large and slow to reach.
    __slots__ = (
        "_behind",
        "_express",
        "_flooded",
        "_heard_at",
        "_keeps_up",
        "_linger",
        "_small_frames",
        "_unparsed",
        "_unwritten",
        "conn",
        "frames",
        "loop",
        "on_message",
        "queue",
        "scope",
        "transport",
        "writable",
    )

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.queue = Inbox()  # type: ignore[assignment]
        self.on_message: Callable[[bytes | str], bool] | None = None
        self._express: Callable[[bytes | str], bool] | None = None
        """`on_message`, while the application waits for a message and so has dealt with all before it."""
        self._unparsed = b""
        """Begins with a frame's first byte, since the library is given only whole frames."""
        self._behind = False
        """Whether reading waits for the rest of `_unparsed`."""
        self._unwritten = b""
        self._keeps_up = True
        self._heard_at = -math.inf
        self._small_frames: Bucket | None = None
        self._flooded = False
        self._linger: asyncio.TimerHandle | None = None

    async def run_asgi(self) -> None:
        self.scope["extensions"][fast_path.EXTENSION] = {"fast_path": self}
        await super().run_asgi()
        del self.scope["extensions"][fast_path.EXTENSION]
        self._drop_soon()

    def send_keepalive_ping(self) -> None:
        """A message shows as well as a pong that the peer is there."""
        if (wait := self._heard_at + (self.ping_interval or 0) - self.loop.time()) > 0:
            self.ping_timer = self.loop.call_later(wait, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._drop_soon()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._linger:
            self._linger.cancel()
        # A socket in a cycle of references would wait for a full collection, and those are rare.
        self.on_message = self._express = None
        self.conn.parser.close()
        super().connection_lost(exc)

    def _drop_soon(self) -> None:
        if not self.disconnected and not self._linger:
            self._linger = self.loop.call_later(LINGER, drop, self.transport)

    # Writing

    def try_send(self, message: bytes, binary: bool) -> bool:
        """What one turn of the loop sends, such as an `ack` and its `progress`, shares one system call."""
        if not self._unwritten:
            if not self._keeps_up:
                return False
            if not _corked:
                self.loop.call_soon(_uncork_all)
            _corked.append(self)
        self._unwritten += frames.wrap(message, binary)
        return True

    def uncork(self) -> None:
        data, self._unwritten = self._unwritten, b""
        if data and not self.transport.is_closing():
            self.transport.write(data)

    async def send(self, message: ASGISendEvent) -> None:
        self.uncork()
        await super().send(message)
        if message["type"] == "websocket.accept":
            # These would be a fifth of an idle socket's memory, and the scope has its own copy.
            self.request.headers.clear()
            self.response.headers.clear()

    def pause_writing(self) -> None:
        self._keeps_up = False
        super().pause_writing()

    def resume_writing(self) -> None:
        self._keeps_up = True
        super().resume_writing()

    def shutdown(self) -> None:
        self.uncork()
        super().shutdown()

    # Reading

    def data_received(self, data: bytes) -> None:
        if self._unparsed or (message := self._plain_message(data)) is None:
            if self.handshake_initiated:
                self._parse(self._unparsed + data)
            else:
                super().data_received(data)
        else:
            self._offer(message)

    async def receive(self) -> ASGIReceiveEvent:
        if self.queue.empty():
            self._express = self.on_message
        try:
            event = await self.queue.get()
        finally:
            self._express = None
        self._read_on()
        return event

    def send_receive_event_to_app(self) -> None:
        self._express = None
        super().send_receive_event_to_app()

    def _plain_message(self, frame: bytes) -> bytes | str | None:
        """The message, if it can take the fast path."""
        return frames.unwrap(frame) if self._express and not self.frames else None

    def _offer(self, message: bytes | str) -> None:
        """What the fast path declines is for `receive`, which is waiting for it."""
        if self._express and self._express(message):
            self._heard_at = self.loop.time()
            return
        self._express = None
        event: Any = {"type": "websocket.receive", "bytes" if isinstance(message, bytes) else "text": message}
        self.queue.put_nowait(event)

    def _parse(self, data: bytes) -> None:
        """Parse one slice. The next waits until the application has taken this one's messages."""
        start = 0
        while start < SLICE and not self.transport.is_closing() and (end := frames.end_of(data, start)):
            if (message := self._plain_message(data[start:end])) is None:
                super().data_received(data[start:end])
            else:
                self._offer(message)
            start = end
        self._unparsed = data[start:]
        self._behind = len(data) > start >= SLICE
        if self._flooded:
            drop(self.transport)
        elif self._behind and not self.transport.is_closing():
            self.read_paused = True
            self.transport.pause_reading()
            self._read_on()

    def _read_on(self) -> None:
        if not self.read_paused or not (self.queue.empty() or self.close_sent):
            return
        if self._behind:
            self.loop.call_soon(self._parse_on)
        else:
            self.read_paused = False
            self.transport.resume_reading()

    def _parse_on(self) -> None:
        if self._behind:
            self._parse(self._unparsed)
        if not self._behind and not self.transport.is_closing():
            self._read_on()

    def handle_ping(self) -> None:
        self._count_small_frame()
        super().handle_ping()

    def handle_pong(self, event: Frame) -> None:
        self._count_small_frame()
        super().handle_pong(event)

    def handle_cont(self, event: Frame) -> None:
        self._count_small_frame()
        super().handle_cont(event)

    def _count_small_frame(self) -> None:
        self._small_frames = self._small_frames or Bucket(SMALL_FRAMES)
        if self._small_frames.take(time.monotonic()):
            self._flooded = True
