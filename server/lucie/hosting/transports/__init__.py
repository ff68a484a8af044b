"""uvicorn's two protocols, with bounds on what one peer can make the process hold, and for how long.

An application cannot set these: it never sees a request's head arrive, a control frame, or the
socket, which `close()` keeps open for as long as the peer leaves something unread.
"""

from .crowds import CappedHttp
from .http import Http
from .websocket import WebSocket

__all__ = ["CappedHttp", "Http", "WebSocket"]
