"""How hard a fair deal is: how often a careful but short-sighted player wins it."""

import contextlib
from collections.abc import Iterable
from random import Random
from typing import Literal, NamedTuple, TypeAlias, get_args

from lucie.engine import LAYOUTS, GameName, Rules, deal, first_layout, normalise_seed

from .deals import has_merci, is_fair
from .layout import ALL_HOME, Layout, State, bits, cards_home, heights
from .search import TooHardError

Grade: TypeAlias = Literal["easy", "medium", "hard", "expert"]

GRADES: tuple[Grade, ...] = get_args(Grade)
PLAYOUTS = 100
LEAST_WINS = (75, 35, 5, 0)
"""Of the playouts, for each grade. They cut the fair deals into rough quarters."""
TRIVIAL = 35
"""Wins by random tapping that make a deal trivial: well under half, to allow for the sample's error."""


class Judgement(NamedTuple):
    fair: bool
    grade: Grade | None = None
    trivial: bool = False
    """Random tapping wins it so often that it makes a poor race."""


def judge(seed: str | int, rules: Rules = "merci", game: GameName = "lucie") -> Judgement:
    if not is_fair(seed, rules, game):
        return Judgement(fair=False)
    wins = Playouts(seed, rules, game, careful=True).wins(PLAYOUTS, enough=LEAST_WINS[0])
    grade = next(grade for grade, least in zip(GRADES, LEAST_WINS, strict=True) if wins >= least)
    tapper = Playouts(seed, rules, game, careful=False)
    # A deal that tapping wins half the time loses 15 playouts in a row only once in 30,000.
    early = tapper.wins(15)
    return Judgement(True, grade, early > 0 and early + tapper.wins(PLAYOUTS - 15, enough=TRIVIAL) >= TRIVIAL)


class _Position:
    """A point of choice. Playouts of one deal meet the same few again and again, so they are kept."""

    __slots__ = ("after", "choices", "layout", "pulling", "state")

    def __init__(self, layout: Layout, state: State, choices: list[int], pulling: bool) -> None:
        self.layout, self.state = layout, state
        self.choices, self.pulling = choices, pulling
        self.after: dict[int, _Position] = {}


class Playouts:
    """Games of one deal by a player who looks no further than one move.

    Both players send home whatever can go, and keep the merci until nothing moves. The tapper then plays
    any build, and pulls any card. The careful one makes the builds that cost nothing, never covers a card
    that could move first, prefers to uncover a card that can go home, and pulls a card that can move.
    """

    def __init__(self, seed: str | int, rules: Rules, game: GameName = "lucie", *, careful: bool) -> None:
        self._seed, self._rules, self._careful = normalise_seed(seed), rules, careful
        self._random = Random(f"lucie/playouts/{self._seed}").random
        self._positions: dict[tuple[Layout, State], _Position] = {}
        self._layouts: dict[tuple[int, int], Layout] = {}
        first = Layout(first_layout(self._seed, game))
        self._start = self._position(first, first.start)

    def wins(self, playouts: int, enough: int | None = None) -> int:
        wins = 0
        for _ in range(playouts):
            position = self._start
            while choices := position.choices:
                card = choices[int(self._random() * len(choices))]
                position = position.after.get(card) or self._choose(position, card)
            wins += position.state[2] == ALL_HOME
            if wins == enough:
                break
        return wins

    def _choose(self, position: _Position, card: int) -> _Position:
        layout = position.layout
        if position.pulling:
            layout = layout.pull(position.state, card)
            after = self._position(layout, layout.start)
        else:
            after = self._position(layout, layout.build(position.state, card))
        position.after[card] = after
        return after

    def _position(self, layout: Layout, state: State) -> _Position:
        state = free, _, need = layout.settle(state, [], spared=0 if self._careful else -1)
        if known := self._positions.get((layout, state)):
            return known
        builds, board = free & free >> 1, layout.board
        if self._careful:
            builds = layout.builds(free)
            builds = builds & ~(builds >> 1)
            builds = sum(card for card in bits(builds) if layout.under[card] & need) or builds
        if builds or need == ALL_HOME:
            position = _Position(layout, state, list(bits(builds)), pulling=False)
        elif board.layout < LAYOUTS:
            if (key := (board.layout + 1, need)) not in self._layouts:
                self._layouts[key] = Layout(deal(self._seed, board.layout + 1, heights(need)))
            position = self._position(self._layouts[key], self._layouts[key].start)
        else:
            buried = cards_home(ALL_HOME) & ~cards_home(need) & ~free if has_merci(board, self._rules) else 0
            if self._careful:
                buried = buried & need or buried & free >> 1
            position = _Position(layout, state, list(bits(buried)), pulling=True)
        self._positions[layout, state] = position
        return position


def sift(
    seeds: Iterable[str], rules: Rules, hoping_for: Grade | None = None, game: GameName = "lucie"
) -> list[tuple[str, Grade]]:
    """Seeds that are worth racing on, with their grades: fair, and not trivial.

    To find `easy` or `medium` ones sooner, it passes over those whose first playout is lost.
    """
    worthy = []
    for seed in seeds:
        if hoping_for in ("easy", "medium") and not Playouts(seed, rules, game, careful=True).wins(1):
            continue
        with contextlib.suppress(TooHardError):
            judgement = judge(seed, rules, game)
            if judgement.grade and not judgement.trivial:
                worthy.append((seed, judgement.grade))
    return worthy
