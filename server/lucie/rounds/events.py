"""What happens to a round. `round` is its id."""

from lucie.store import Event


class RoundOpened(Event, frozen=True):
    round: str


class RoundDue(Event, frozen=True):
    """It is time to close the round, or to see whether its last attempt has ended."""

    round: str


class RoundRevealed(Event, frozen=True):
    """It has closed, no attempt is running, and its seed is shown."""

    round: str


class EntryChanged(Event, frozen=True):
    """A player's run in a round has ended, has a new verdict, or is gone with its player."""

    round: str
    player: str
