"""Players: identity and names."""

from .events import NameChanged, NameErased, NameReplaced, PlayerBarred, PlayerDeleted
from .names import ANONYMOUS, clean_id, clean_name, clean_title
from .profiles import Profiles
from .store import Players
from .words import BlockedWords

__all__ = [
    "ANONYMOUS",
    "BlockedWords",
    "NameChanged",
    "NameErased",
    "NameReplaced",
    "PlayerBarred",
    "PlayerDeleted",
    "Players",
    "Profiles",
    "clean_id",
    "clean_name",
    "clean_title",
]
