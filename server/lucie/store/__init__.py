"""Redis holds the only truth. This package has what all features need of it, and no rule of the game."""

from .checks import check
from .database import Clock, Database, StoreError
from .events import Event
from .node import Node
from .retries import keep_in_step, until_saved
from .store import Store
from .topology import MEMORY

__all__ = [
    "MEMORY",
    "Clock",
    "Database",
    "Event",
    "Node",
    "Store",
    "StoreError",
    "check",
    "keep_in_step",
    "until_saved",
]
