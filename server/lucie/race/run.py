"""One player's run through a race: their game, and what the race needs to know about it."""

from collections.abc import Iterable, Sequence

from lucie.engine import Game, Move
from lucie.engine.logs import is_final, kept

from .model import Race, Standing

MAX_MOVES = 2000


def undo_stops(moves: Sequence[Move]) -> list[int]:
    """Among the moves that can still be undone, the places of the builds, counted from 0.

    Where cards go home by themselves, these are the only moves that a player has to take back.
    """
    undoable: list[Move] = []
    for seq in kept(moves):
        if is_final(moves[seq]):
            undoable.clear()
        else:
            undoable.append(moves[seq])
    return [place for place, move in enumerate(undoable) if move.startswith("build")]


class Run:
    __slots__ = ("_homes", "game", "last_home", "moves", "revealed")

    def __init__(self, race: Race, moves: Iterable[Move] = (), player: str | None = None) -> None:
        self.game = Game(race.deal.seed, race.options.rules, undo=race.help_for(player).undo)
        self.moves: list[Move] = []
        self.revealed: dict[int, Standing] = {}
        """By `seq`, the standing after each move whose `ack` carries the board."""
        self.last_home = -1
        """The `seq` of the last card home that was not undone, or -1. Its time is the run's time."""
        self._homes: list[int] = []
        """What `last_home` was before each card went home."""
        for move in moves:
            self.play(move)

    def play(self, move: Move) -> Standing:
        """Play the next move, or raise the engine's error and change nothing."""
        game, seq = self.game, len(self.moves)
        game.play(move)
        self.moves.append(move)
        home = game.home
        if home > len(self._homes):
            self._homes.append(self.last_home)
            self.last_home = seq
        elif home < len(self._homes):
            self.last_home = self._homes.pop()
        standing = Standing(0, 0, seq + 1, "playing", home, game.layout, game.undos, game.pack())
        if game.won:
            standing.status = "won"
        elif game.stuck:
            standing.status = "stuck"
        if move in ("redeal", "undo"):
            self.revealed[seq] = standing
        return standing
