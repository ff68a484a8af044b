"""The released name of `lucie.hosting.transports`."""

from lucie.hosting.transports import Http, WebSocket

__all__ = ["Http", "WebSocket"]
