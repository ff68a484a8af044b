"""Finding the true log in one that Redis has added to.

After a crash Redis may apply half of a write that it had first dropped. The moves of that half then stand
in the log before those that the player sent in their place: `abcde` becomes `abcdcde`. The standing is
replaced by each move and not added to, so it stays true, and tells which moves are too many.
"""

from collections.abc import Sequence

from lucie.engine import Game, IllegalMoveError

from .race import Race, Standing
from .recordings import TimedMove


def without_repeats(race: Race, entries: Sequence[str], standing: Standing) -> list[str]:
    """Leave out the one stretch of entries without which they lead to the standing. Empty if none does."""
    log, extra = list(map(TimedMove.read, entries)), len(entries) - standing.moves
    moves = [entry.move for entry in log]

    def is_sent_again(start: int) -> bool:
        return moves[start : start + extra] == moves[start + extra : start + 2 * extra]

    # Of two copies the earlier is the false one. A player may also have made other moves the second time.
    for start in sorted(range(standing.moves + 1), key=is_sent_again, reverse=True):
        if _leads_to(race, log[:start] + log[start + extra :], standing):
            return [*entries[:start], *entries[start + extra :]]
    return []


def _leads_to(race: Race, log: Sequence[TimedMove], standing: Standing) -> bool:
    if not log or log[-1].ms != standing.moved_ms:
        return False
    try:
        moves = (entry.move for entry in log)
        game = Game(race.deal.seed, race.options.rules, game=race.options.game, undo=True, moves=moves)
    except IllegalMoveError:
        return False
    return game.pack() == standing.board
