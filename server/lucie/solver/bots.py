"""Bots: whole games at a human pace, played in advance on the visible cards."""

from random import Random
from typing import NamedTuple

from lucie.engine import LAYOUTS, MOVES, Game, GameName, Move, Rules

from .deals import has_merci
from .search import best_outcomes


class Style(NamedTuple):
    think_ms: int
    """The usual time for a build."""
    slips: float
    """The share of builds that are picked without thought."""


STYLES = {"easy": Style(5000, 0.5), "medium": Style(3400, 0.12), "hard": Style(2000, 0)}


def play_bot(
    seed: str, rules: Rules, level: str, chance: int, game: GameName = "lucie"
) -> list[tuple[int, Move]]:
    """Each move with its milliseconds from the start. The same `chance` gives the same game."""
    play, style, random = Game(seed, rules, game=game), STYLES[level], Random(chance)
    log: list[tuple[int, Move]] = []
    plan: list[Move] = []
    ms = _pause(random, 1.5 * style.think_ms)
    while not (play.won or play.stuck):
        plan = plan or _plan(play)
        move = plan.pop(0)
        if MOVES[move][0] == "build" and random.random() < style.slips:
            move, plan = random.choice(play.board.card_moves()), []
        kind = MOVES[move][0]
        if kind == "home":
            ms += _pause(random, 250)
        else:
            is_hard = kind == "merci" or random.random() < 0.08
            ms += _pause(random, style.think_ms * (3 if is_hard else 1))
        play.play(move)
        log.append((ms, move))
        if kind == "redeal":
            ms += _pause(random, 1.5 * style.think_ms)
    return log


def _plan(game: Game) -> list[Move]:
    board = game.board
    outcome, moves = next(iter(best_outcomes(board, merci=has_merci(board, game.rules)).items()))
    if outcome != board.foundations:
        return moves
    return board.card_moves()[:1] or (["redeal"] if board.layout < LAYOUTS else game.legal_moves()[:1])


def _pause(random: Random, usual_ms: float) -> int:
    return round(usual_ms * min(2.0, max(0.4, random.lognormvariate(0, 0.45))))
