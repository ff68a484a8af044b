"""A club is a permanent place for a group: its members, its lobby, and the standings of its games."""

from .counting import Counting
from .game_store import GameStore
from .lobby import ClubLobby
from .members import Members
from .model import clean_key, club_id
from .offers import Offers
from .page import ClubPages
from .scheduler import Scheduler
from .store import ClubStore
from .tables import ClubTables

__all__ = [
    "ClubLobby",
    "ClubPages",
    "ClubStore",
    "ClubTables",
    "Counting",
    "GameStore",
    "Members",
    "Offers",
    "Scheduler",
    "clean_key",
    "club_id",
]
