"""One player's run through a race: their game, and what the race needs to know about it."""

from collections.abc import Iterable, Sequence

from lucie.engine import Game, Move
from lucie.engine.logs import is_final, kept
from lucie_protocol.shapes import Status

from .race import Race, Standing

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
    __slots__ = ("_free_opening", "_given", "_homes", "game", "moves", "revealed")

    def __init__(self, race: Race, moves: Iterable[Move] = (), player: str | None = None) -> None:
        self.game = Game(
            race.deal.seed, race.options.rules, game=race.options.game, undo=race.help_for(player).undo
        )
        self._given = self.game.home
        self.moves: list[Move] = []
        self.revealed: dict[int, Standing] = {}
        """By `seq`, the standing after each move whose `ack` carries the board."""
        self._homes: list[int] = []
        self._free_opening = race.free_opening
        for move in moves:
            self.play(move)

    @property
    def last_home(self) -> int:
        """The `seq` of the last card home that was not undone: its time is the run's. -1 for a time of 0."""
        return self._homes[-1] if self._homes else -1

    def play(self, move: Move) -> Standing:
        """Play the next move, or raise the engine's error and change nothing."""
        game, seq = self.game, len(self.moves)
        game.play(move)
        self.moves.append(move)
        home = game.home
        played = home - self._given
        if played > len(self._homes):
            # While every move has been a card home, a browser has played them all by itself.
            self._homes.append(-1 if played > seq and self._free_opening else seq)
        elif played < len(self._homes):
            del self._homes[played:]
        status: Status = "won" if game.won else "stuck" if game.stuck else "playing"
        standing = Standing(0, 0, seq + 1, status, home, game.layout, game.undos, game.pack())
        if move in ("redeal", "undo"):
            self.revealed[seq] = standing
        return standing
