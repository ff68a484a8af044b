"""Rounds: one deal that each player plays once. Players open them, and so do schedules such as the daily."""

from .attempts import Attempts
from .daily import Daily
from .entries import Entries
from .events import EntryChanged, RoundDue, RoundOpened, RoundRevealed
from .model import Round
from .rounds import Rounds
from .schedule import Schedule
from .store import RoundStore, Settled

__all__ = [
    "Attempts",
    "Daily",
    "Entries",
    "EntryChanged",
    "Round",
    "RoundDue",
    "RoundOpened",
    "RoundRevealed",
    "RoundStore",
    "Rounds",
    "Schedule",
    "Settled",
]
