"""The kinds of race and their rules: who may sit, who hosts, what may change, and when the seed opens."""

from typing import NamedTuple


class Kind(NamedTuple):
    hosted: bool = True
    """Whether the first player to connect becomes the host."""
    solo: bool = False
    """Whether the race has one seat, whatever its host asks for."""
    ranked: bool = False
    """Whether the race is one player's attempt at a round.

    Only that player may sit, and nobody may change the options, add a rival or give up the seat.
    The seed opens with the round's, not at the finish.
    """
    rematch: str | None = "friends"
    """The kind of its rematch, if it can have one."""


KINDS = {
    "friends": Kind(),
    "quick": Kind(hosted=False),
    "challenge": Kind(),
    "attempt": Kind(solo=True, ranked=True, rematch=None),
    "practice": Kind(solo=True, rematch="practice"),
}
