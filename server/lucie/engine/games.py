"""The games. Each is only a start: the deal's formula and every move are the same in all."""

from typing import Literal, NamedTuple, TypeAlias

from .board import LAYOUTS, NOTHING_HOME, Board, Foundations
from .deal import deal
from .errors import MalformedError

GameName: TypeAlias = Literal["lucie", "sprint"]


class Start(NamedTuple):
    foundations: Foundations
    layout: int

    @property
    def home(self) -> int:
        return sum(self.foundations)


GAMES: dict[GameName, Start] = {"lucie": Start(NOTHING_HOME, 1), "sprint": Start((5, 5, 5, 5), LAYOUTS)}


def first_layout(seed: str | int, game: GameName = "lucie") -> Board:
    if game not in GAMES:
        raise MalformedError(f"The game is {' or '.join(map(repr, GAMES))}, not {game!r}.")
    return deal(seed, GAMES[game].layout, GAMES[game].foundations)
