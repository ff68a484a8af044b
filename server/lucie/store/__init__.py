"""Redis holds the only truth. This package knows its keys and scripts, and no rule of the game."""

from .checks import check
from .database import Clock, StoreError
from .topology import MEMORY

__all__ = ["MEMORY", "Clock", "StoreError", "check"]
