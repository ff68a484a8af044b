"""How many layouts of a game were played perfectly."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lucie.engine import Game, GameName, Move, Rules

from .deals import has_merci
from .search import Budget, TooHardError, best_outcomes


class Played(NamedTuple):
    seed: str
    rules: Rules
    moves: Sequence[Move]
    game: GameName = "lucie"


def perfect_layouts(played: Played) -> tuple[int, int]:
    """How many layouts reached their `par`, and how many there were. A game that is too hard has none."""
    game = Game(played.seed, played.rules, game=played.game, undo=True)
    dealt, homes = [game.board], []
    for move in played.moves:
        game.play(move)
        if move == "redeal":
            dealt.append(game.board)
            homes.append(game.home)
    budget = Budget()
    try:
        outcomes = [best_outcomes(one, merci=has_merci(one, played.rules), budget=budget) for one in dealt]
    except TooHardError:
        return 0, 0
    pars = [sum(next(iter(found))) for found in outcomes]
    return sum(home == par for home, par in zip([*homes, game.home], pars, strict=True)), len(dealt)


def perfect_layouts_of(games: Iterable[Played]) -> list[tuple[int, int]]:
    return [perfect_layouts(played) for played in games]
