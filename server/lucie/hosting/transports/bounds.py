"""What both protocols do about a peer that asks too much."""

import asyncio
import contextlib
import logging
import socket
import struct
import sys

SLICE = 4096
"""Bytes parsed at a time. One read can hold 40,000 frames, and parsing them would hold up every race."""

_RESET_ON_CLOSE = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
# The peer has been told, and anyone could fill the log with this.
_PEERS_FAULT = "Invalid UTF-8 sequence"
logging.getLogger("uvicorn.error").addFilter(lambda record: not str(record.msg).startswith(_PEERS_FAULT))


def drop(transport: asyncio.Transport) -> None:
    """Let go at once, of the kernel's buffers too."""
    with contextlib.suppress(OSError, ValueError):
        if raw := transport.get_extra_info("socket"):
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
    transport.abort()
