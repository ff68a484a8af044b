"""Races: the lobby, the path of a move, bots and ghosts, series, results and each player's record."""

from .corrections import Corrections
from .events import RaceFinished, RunMarked, TitleErased
from .finisher import Finisher
from .model.race import Race
from .model.summaries import RunSummary
from .races import Races
from .record import Record
from .reviews import Reviews
from .store.races import NoSuchRaceError

__all__ = [
    "Corrections",
    "Finisher",
    "NoSuchRaceError",
    "Race",
    "RaceFinished",
    "Races",
    "Record",
    "Reviews",
    "RunMarked",
    "RunSummary",
    "TitleErased",
]
