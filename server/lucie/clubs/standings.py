"""A club's games, the points that they give, and a month's standings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from heapq import nlargest
from typing import NamedTuple, Self

from msgspec import Struct

from lucie.races.model.ranking import Score, points_of, shared_places
from lucie_protocol.shapes import Status

from .model import Club

BEST_GAMES = 10
LISTED_RESULTS = 10


class Run(NamedTuple):
    """One person's part in a race, a round or a daily."""

    player: str
    race: str
    status: Status
    score: Score
    starts_at: int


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
    players: int
    results: list[Result]
    title: str | None = None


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


def month_of(day: date) -> str:
    return day.isoformat()[:7]


def first_runs(club: Club, runs: Iterable[Run]) -> list[Run]:
    """A member who has played as two players, before and after a transfer, counts with the first run."""
    latest_first = sorted(runs, key=lambda run: -run.starts_at)
    return list({club.holder(run.player): run for run in latest_first}.values())


def contributions(runs: Iterable[Run], *, chosen: bool) -> dict[str, Total]:
    """What a game adds to the month of each who took part. A chosen seed may be known, and adds nothing."""
    scores = {run.player: run.score for run in runs}
    points = {} if chosen else points_of(scores)
    first = min((scores[player].rank for player in points), default=None)
    return {player: Total(1, int(scores[player].rank == first), (got,)) for player, got in points.items()}


def results(runs: Iterable[Run], added: Mapping[str, Total]) -> list[Result]:
    ranked = sorted(runs, key=lambda run: run.score.rank)[:LISTED_RESULTS]
    place = shared_places({run.player: run.score.rank for run in ranked})
    return [
        Result(
            player, race, status, score.home, score.time_ms, place[player], added.get(player, Total()).points
        )
        for player, race, status, score, _ in ranked
    ]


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
