"""The opening handshake as browsers make it. `websockets` judges every other, and words the refusals.

uvicorn would write the parsed request out again, for `websockets` to parse a second time.
"""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

from websockets.utils import accept_key

_MOST_HEADERS = 64
"""A socket keeps them. `websockets` has its own limit for a request with more."""
_KEY = re.compile(rb"[A-Za-z0-9+/]{22}==")
_ACCEPTED = b"HTTP/1.1 101 Switching Protocols\r\nupgrade: websocket\r\nconnection: Upgrade\r\n"


def plain_key(request: Any, url: bytes) -> bytes | None:
    """The key of a request to upgrade, given as an HTTP scope, if there is nothing unusual about it."""
    headers = dict(request["headers"])
    key: bytes = headers.get(b"sec-websocket-key", b"")
    is_plain = (
        (request["method"], request["http_version"]) == ("GET", "1.1")
        and url.startswith(b"/")
        and url.isascii()
        and len(headers) == len(request["headers"]) <= _MOST_HEADERS
        and headers.get(b"upgrade", b"").lower() == b"websocket"
        and headers.get(b"connection", b"").lower() in (b"upgrade", b"keep-alive, upgrade")
        and headers.get(b"sec-websocket-version") == b"13"
        and headers.keys().isdisjoint((b"content-length", b"transfer-encoding"))
    )
    return key if is_plain and _KEY.fullmatch(key) else None


def scope_of(request: Any, url: bytes) -> Any:
    """The WebSocket's scope, from that of a plain request."""
    path, _, query = url.partition(b"?")
    offered = dict(request["headers"]).get(b"sec-websocket-protocol", b"").decode("latin-1")
    scope = request | {
        "type": "websocket",
        "scheme": "wss" if request["scheme"] == "https" else "ws",
        "path": request["root_path"] + unquote(path.decode()),
        "raw_path": request["root_path"].encode() + path,
        "query_string": query,
        "subprotocols": [name.strip() for name in offered.split(",") if name],
        "extensions": {"websocket.http.response": {}},
    }
    del scope["method"]
    return scope


def acceptance(key: bytes, subprotocol: str | None, headers: Iterable[tuple[bytes, bytes]]) -> bytes:
    lines = [*headers, (b"sec-websocket-accept", accept_key(key.decode()).encode())]
    if subprotocol:
        lines.append((b"sec-websocket-protocol", subprotocol.encode()))
    return b"".join([_ACCEPTED, *[b"%s: %s\r\n" % line for line in lines], b"\r\n"])
