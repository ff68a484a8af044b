"""What happens in a club. `club` is its id."""

from lucie.store import Event

from .standings import Game


class MemberChanged(Event, frozen=True):
    """A player has joined or left, or their place has moved."""

    club: str
    player: str


class PlaceMoved(Event, frozen=True):
    """A member's place has moved from the old player to the new, or has been taken back."""

    club: str
    old: str
    new: str
    is_undone: bool = False
    joined_at: int | None = None
    """When the earlier of the two had joined, as it stood before."""


class MembersDue(Event, frozen=True):
    """It is time to look for members whose players have expired."""

    club: str


class CountDue(Event, frozen=True):
    """A daily that members have played is revealed."""

    club: str
    round: str


class ScheduleDue(Event, frozen=True):
    """The club's schedule has changed, or it is time for its next round."""

    club: str


class ClubRenamed(Event, frozen=True):
    club: str


class LobbyChanged(Event, frozen=True):
    """Somebody has come to the club's race or left it, or it has started."""

    club: str


class GameCounted(Event, frozen=True):
    """For the first time, or again. It is not stored, because what causes it is."""

    club: str
    game: Game
