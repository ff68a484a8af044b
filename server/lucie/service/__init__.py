"""What the product does, free of HTTP: make players and races, and connect the one to the other."""

from .live.connection import Connection
from .live.peer import Peer
from .service import Service

__all__ = ["Connection", "Peer", "Service"]
