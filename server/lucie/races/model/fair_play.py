"""Runs that no person could have played."""

from collections.abc import Sequence

from lucie.engine import MOVES, GameName, Move
from lucie.engine.logs import kept

from .race import Race, Seat
from .recordings import TimedMove

FEWEST_DECISIONS: dict[GameName, int] = {"lucie": 10, "sprint": 5}
"""A shorter run is not judged. Best play makes five or more in 19 of 20 sprints."""
FASTEST_DECISION = 300
"""Milliseconds."""


def decisions(moves: Sequence[Move]) -> int:
    """The builds and mercis that stand, and that come before a card home in the same layout.

    Later builds only unlock the redeal, and a browser plays them in a burst.

    >>> decisions(["build 7H", "home AC", "build 2S", "undo", "build 3D", "redeal", "home AD"])
    1
    """
    counted = waiting = 0
    for seq in kept(moves):
        kind = MOVES[moves[seq]][0]
        counted += waiting * (kind == "home")
        waiting = waiting + 1 if kind in ("build", "merci") else 0
    return counted


def is_too_fast(moves: Sequence[Move], time_ms: int, game: GameName = "lucie") -> bool:
    """By the whole run's time, so that moves which are sent again in a burst change nothing."""
    count = decisions(moves)
    return count >= FEWEST_DECISIONS[game] and time_ms < count * FASTEST_DECISION


def ran_too_fast(race: Race, seat: Seat, moves: Sequence[Move]) -> bool:
    """Never a bot or a ghost, nor a game that was played offline and sent afterwards."""
    return not (seat.recorded or race.untimed) and is_too_fast(
        moves, race.standing(seat).time_ms, race.options.game
    )


def is_suspect(race: Race, player: str, log: Sequence[TimedMove]) -> bool:
    """For a race that may have no result yet."""
    return race.marks.get(player, ran_too_fast(race, race.seats[player], [entry.move for entry in log]))
