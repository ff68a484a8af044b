"""What happens to a player. Each event is also the one before it."""

from lucie.store import Event


class NameChanged(Event, frozen=True):
    player: str


class NameReplaced(NameChanged, frozen=True):
    """The new name also takes the place of the old one in past games."""


class NameErased(NameReplaced, frozen=True):
    at: int


class PlayerBarred(NameErased, frozen=True):
    """None of their runs counts any more."""


class PlayerDeleted(NameErased, frozen=True):
    """Their keys stay until every subscriber has read them."""
