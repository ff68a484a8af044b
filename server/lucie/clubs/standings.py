"""A club's games, the points that they give, and a month's standings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from heapq import nlargest
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from lucie.races.model.ranking import Score, points_of, shared_places
from lucie.races.model.summaries import RunSummary
from lucie_protocol.shapes import Status

from .model import Club

BEST_GAMES = 10
LISTED_RESULTS = 10


class Line(Struct, frozen=True, array_like=True):
    """What ranks one player's run in one game. It outlasts the player, so that an ended month stays."""

    player: str
    race: str
    status: Status
    home: int
    time_ms: int
    moves: int
    counts: int
    """0 while the verdict on the run is that it is suspect or removed."""
    removed: int = 0
    """1 once the run is removed, or while its member is a barred player."""
    starts_at: int = 0
    """Of an attempt."""
    given: int = 0
    """The cards that were home at the start."""

    @property
    def score(self) -> Score:
        return Score(self.home, self.time_ms, self.moves, self.given)

    @classmethod
    def of(cls, player: str, run: RunSummary) -> Self:
        verdict = int(run.verdict == "counts"), int(run.verdict == "removed")
        return cls(
            player, run.race, run.status, *run.score[:3], *verdict, run.starts_at or 0, run.score.given
        )


class Result(Struct, array_like=True):
    player: str
    race: str
    status: Status
    home: int
    time_ms: int
    place: int
    points: int


class Game(Struct, omit_defaults=True):
    id: str
    """`race:CODE`, or a round's id."""
    month: str
    ended_at: int
    title: str | None = None
    chosen: bool = False
    players: int = 0
    results: list[Result] = []
    every: str | None = None


class Total(NamedTuple):
    """A player's month, or what one game adds to it."""

    played: int = 0
    wins: int = 0
    best: tuple[int, ...] = ()
    """The points of their best games."""

    @property
    def points(self) -> int:
        return sum(self.best)

    def plus(self, other: Self) -> "Total":
        best = tuple(nlargest(BEST_GAMES, self.best + other.best))
        return Total(self.played + other.played, self.wins + other.wins, best)


def first_lines(club: Club, lines: Iterable[Line]) -> list[Line]:
    """A member has one run in a game: their first, or of two in one race the better."""
    first: dict[str, Line] = {}
    for line in sorted(lines, key=lambda line: (line.starts_at, line.score.rank, line.player)):
        if not line.removed:
            first.setdefault(club.holder(line.player), line)
    return list(first.values())


def contributions(lines: Iterable[Line], *, chosen: bool) -> dict[str, Total]:
    """What a game adds to the month of each who took part. A chosen seed may be known, and adds nothing."""
    scores = {line.player: line.score for line in lines if line.counts}
    points = {} if chosen else points_of(scores)
    first = min((scores[player].rank for player in points), default=None)
    return {player: Total(1, int(scores[player].rank == first), (got,)) for player, got in points.items()}


def counted(game: Game, lines: Iterable[Line]) -> tuple[Game, dict[str, Total]]:
    """The game with its first results, and what it adds to the month."""
    ranked = sorted((line for line in lines if line.counts), key=lambda line: line.score.rank)
    added, place = (
        contributions(ranked, chosen=game.chosen),
        shared_places({one.player: one.score.rank for one in ranked}),
    )
    results = [
        Result(
            one.player,
            one.race,
            one.status,
            one.home,
            one.time_ms,
            place[one.player],
            added.get(one.player, Total()).points,
        )
        for one in ranked[:LISTED_RESULTS]
    ]
    return replace(game, players=len(ranked), results=results), added


def by_holder(club: Club, *tables: Mapping[str, Total]) -> dict[str, Total]:
    """Add tables up, with each player's games under whoever has their membership now."""
    totals: dict[str, Total] = defaultdict(Total)
    for table in tables:
        for player, total in table.items():
            totals[club.holder(player)] = totals[club.holder(player)].plus(total)
    return dict(totals)


def places(totals: Mapping[str, Total]) -> dict[str, int]:
    """By points, then by first places. The best come first."""
    place = shared_places({player: (-total.points, -total.wins) for player, total in totals.items()})
    return dict(sorted(place.items(), key=lambda pair: pair[::-1]))


def most_improved(totals: Mapping[str, Total], before: Mapping[str, Total]) -> dict[str, int]:
    """Who, other than a champion, gained most points on the month before, and how many. Equals share it."""
    others = (player for player, place in places(totals).items() if place > 1 and player in before)
    gains = {player: totals[player].points - before[player].points for player in others}
    most = max(gains.values(), default=0)
    return {player: gain for player, gain in gains.items() if gain == most > 0}
