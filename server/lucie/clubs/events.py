"""What happens in a club. `club` is its id."""

from lucie.store import Event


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
