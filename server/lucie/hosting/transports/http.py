"""HTTP, with bounds on a request's head, on requests that wait, and on answers left unread."""

import asyncio

import httptools
from uvicorn._types import ASGI3Application
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from .bounds import SLICE, drop

MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 64
REQUEST_WITHIN = 10.0
READ_WITHIN = 30.0
"""Seconds that a client may leave an answer unread."""


class Http(HttpToolsProtocol):
    _arrival: asyncio.TimerHandle | None = None
    _departure: asyncio.TimerHandle | None = None
    _answering: RequestResponseCycle | None = None
    _head_bytes = 0
    _is_arriving = False
    _to_websocket = _declines_upgrade = False
    """Of the request whose head was parsed last."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(0)  # so that any unread answer starts the clock
        self._expect_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_expecting()
        self._stop_waiting()
        # uvicorn tells only the last of the waiting requests, and an earlier one would write on.
        if self._answering and not self._answering.response_complete:
            self._answering.disconnected = True
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), SLICE):
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                return
            piece = data[start : start + SLICE]
            self._is_arriving = True
            self._head_bytes += len(piece)
            self._parse(piece)
            if self._is_arriving:  # most requests come whole, and need no timer
                self._expect_request()
            if len(self.pipeline) > MAX_PIPELINED:
                drop(self.transport)
            elif self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
                self.send_400_response(f"The headers are over the limit of {MAX_HEAD_BYTES // 1024} KiB.")

    def _parse(self, data: bytes) -> None:
        """uvicorn's `data_received`, which would drop all that follows an offer of another protocol."""
        self._unset_keepalive_if_required()
        while data:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserError:
                self.send_400_response("Invalid HTTP request received.")
                return
            except httptools.HttpParserUpgrade as upgrade:
                if not self._declines_upgrade:
                    if self._to_websocket:
                        self.handle_websocket_upgrade()
                    return
                data = self._head_without_upgrade() + data[upgrade.args[0] :]
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does

    def _should_upgrade(self) -> bool:
        """uvicorn would search the headers again at every step."""
        return self._to_websocket

    def _head_without_upgrade(self) -> bytes:
        """Java's client and `curl --http2` offer HTTP/2 with an ordinary request.

        The parser skips the body of any request with an offer, so the request is parsed again without it.
        """
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        return b"\r\n".join([*lines, b"", b""])

    def on_message_begin(self) -> None:
        self._is_arriving = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        has_offer = self.parser.should_upgrade() and b"upgrade" in dict(self.headers)
        self._to_websocket = has_offer and super()._should_upgrade()
        self._declines_upgrade = has_offer and not self._to_websocket
        if not self._declines_upgrade:
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self._declines_upgrade:
            self._stop_expecting()
            super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        if self.transport.get_write_buffer_size():
            drop(self.transport)  # writing is paused already, so the WebSocket would never be told
            return
        self._stop_expecting()
        self._stop_waiting()
        self.transport.set_write_buffer_limits(64 * 1024)
        super().handle_websocket_upgrade()
        del self.parser  # it refers back to this, and both would wait for the collector

    def pause_writing(self) -> None:
        super().pause_writing()
        self._departure = self._departure or self.loop.call_later(READ_WITHIN, drop, self.transport)

    def resume_writing(self) -> None:
        self._stop_waiting()
        super().resume_writing()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGI3Application) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def _expect_request(self) -> None:
        self._arrival = self._arrival or self.loop.call_later(REQUEST_WITHIN, self.transport.abort)

    def _stop_expecting(self) -> None:
        if self._arrival:
            self._arrival.cancel()
        self._arrival, self._head_bytes, self._is_arriving = None, 0, False

    def _stop_waiting(self) -> None:
        if self._departure:
            self._departure.cancel()
        self._departure = None
