"""A socket's outgoing frames. Whoever sends never waits, and a reader that stalls is dropped."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.types import Send

from lucie_protocol import Codec

from .fast_path import FastPath

logger = logging.getLogger("lucie")

MAX_BACKLOG_BYTES = 1024 * 1024
LAST_WORDS = 5.0
"""Seconds that a closing socket gets to take its last frames."""


@dataclass(slots=True, eq=False, repr=False)
class Outbox:
    _send: Send
    _fast_path: FastPath | None
    codec: Codec
    site: str
    _on_close: Callable[[], None]
    _frames: list[bytes] = field(default_factory=list)
    _backlog: int = 0
    _close_code: int = 0
    _writer: asyncio.Task[None] | None = None

    @property
    def closed(self) -> bool:
        return bool(self._close_code)

    def send(self, frame: bytes) -> None:
        if self._close_code:
            return
        if self._writer is None and self._fast_path and self._fast_path.try_send(frame, self.codec.binary):
            return
        self._backlog += len(frame)
        if self._backlog > MAX_BACKLOG_BYTES:
            self._frames.clear()
            self.close(1013)
            return
        self._frames.append(frame)
        if self._writer is None:
            self._writer = asyncio.create_task(self._write())

    def close(self, code: int) -> None:
        if not self._close_code:
            self._close_code = code
            self._on_close()

    async def finish(self) -> None:
        """Send what is left, then the close frame."""
        self._close_code = self._close_code or 1000
        del self._on_close  # it refers back to this, and both would wait for the collector
        with contextlib.suppress(*_GONE):
            async with asyncio.timeout(LAST_WORDS):
                if self._writer:
                    await self._writer
                await self._send({"type": "websocket.close", "code": self._close_code})

    async def _write(self) -> None:
        try:
            while self._frames:
                frame = self._frames.pop(0)
                self._backlog -= len(frame)
                if self.codec.binary:
                    await self._send({"type": "websocket.send", "bytes": frame})
                else:
                    await self._send({"type": "websocket.send", "text": frame.decode()})
        except _GONE:
            self.close(1011)
        except Exception:  # a frame is lost, so the client must connect again
            logger.exception("Sending to a socket failed.")
            self.close(1011)
        finally:
            self._writer = None


# ASGI servers differ in what they raise for a socket that has closed.
_GONE = (OSError, RuntimeError)
