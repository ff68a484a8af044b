"""What happens to races and runs."""

from lucie.store import Event

from .model.race import Race


class RaceFinished(Event, frozen=True):
    """The race has its result, and each run its summary. The race stays due until all have handled this."""

    race: Race


class NextRaceDue(Event, frozen=True):
    """After this race, its series moves on by itself."""

    race: str


class RunMarked(Event, frozen=True):
    """The verdict on a run has changed."""

    player: str
    game: str


class RunRemoved(RunMarked, frozen=True):
    at: int


class ClubOffered(Event, frozen=True):
    """After this race, a player has offered a club to the others."""

    race: str


class TitleErased(Event, frozen=True):
    game: str
    """A race's code, or a round's id."""
    club: str | None
