"""Places, points, and the score of a series."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from .race import Race

Rank = tuple[int, int]
"""Lower is better."""


class Score(NamedTuple):
    """How a run ended."""

    home: int
    time_ms: int
    moves: int
    given: int = 0
    """The cards that were home at the start."""

    @property
    def rank(self) -> Rank:
        return -self.home, self.time_ms

    @property
    def took_part(self) -> bool:
        """Whether any move was other than `home`, which a browser may play by itself."""
        return self.moves > self.home - self.given


def shared_places(ranks: Mapping[str, Rank]) -> dict[str, int]:
    """Equals share a place: 1, 1, 3."""
    order = sorted(ranks.values())
    return {player: bisect_left(order, rank) + 1 for player, rank in ranks.items()}


def points_of(scores: Mapping[str, Score]) -> dict[str, int]:
    """For each who took part: a point for that, one for each of them placed lower, and one for 52 home."""
    taking_part = {player: score for player, score in scores.items() if score.took_part}
    if len(taking_part) < 2:
        return {}
    order = sorted(score.rank for score in taking_part.values())
    return {
        player: 1 + len(order) - bisect_right(order, score.rank) + (score.home == 52)
        for player, score in taking_part.items()
    }


def scores(race: Race) -> dict[str, Score]:
    standings = {seat.id: race.standing(seat) for seat in race.seats.values() if seat.id not in race.voided}
    given = race.at_start.home
    return {player: Score(one.home, one.time_ms, one.moves, given) for player, one in standings.items()}


def places(race: Race) -> dict[str, int]:
    """By cards home, then by time. Nobody has one before the finish."""
    if race.phase != "finished":
        return {}
    return shared_places({player: score.rank for player, score in scores(race).items()})


def race_points(race: Race) -> dict[str, int]:
    """What the people in a race have earned in it. Nothing before the finish."""
    if race.phase != "finished":
        return {}
    return points_of({player: one for player, one in scores(race).items() if not race.seats[player].recorded})


def series_score(race: Race) -> dict[str, int]:
    """Each player's first places, with this race's once it is finished.

    One needs a rival and a move. A tie with someone who made no move is no win for either.
    """
    if len(race.seats.keys() - set(race.voided)) < 2:
        return race.wins
    moved = {player for player, score in scores(race).items() if score.took_part}
    firsts = [one for one, place in places(race).items() if place == 1]
    if not moved.issuperset(firsts):
        return race.wins
    return race.wins | {one: race.wins.get(one, 0) + 1 for one in firsts}


def series_points(race: Race) -> dict[str, int]:
    """Each player's points, this race's included once it is finished."""
    if race.phase != "finished":
        return race.points
    earned = race_points(race)
    return race.points | {player: race.points.get(player, 0) + more for player, more in earned.items()}
