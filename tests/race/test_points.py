"""The points of a series, against an independent count."""

from random import Random

import pytest

from lucie.deals.model import Deal
from lucie.races.model import ranking, seating, series, transitions, views
from lucie.races.model.race import Seat, Standing
from tests import points
from tests.race.test_transitions import lobby, wait


def test_the_independent_count_gives_what_the_manual_says():
    runs = [(52, 9, True), (30, 5, True), (30, 5, True), (30, 6, True), (40, 1, False)]
    game = {player: points.Run(*run) for player, run in zip("abcde", runs, strict=True)}
    assert points.points(game) == {"a": 5, "b": 2, "c": 2, "d": 1}
    assert points.points({player: game[player] for player in "ae"}) == {}
    assert points.month([game] * 11) == {
        "a": (11, 11, 50, 1),
        "b": (11, 0, 20, 2),
        "c": (11, 0, 20, 2),
        "d": (11, 0, 10, 4),
    }


def play(race, chance):
    """Few values, so that ties are common. Returns the people's runs."""
    people = chance.sample("abcdefg", chance.randint(1, 7))
    for player in people:
        seating.sit(race, f"node.{player}", player, player)
    race.host = people[0]
    transitions.start(race, race.host)
    race.seats |= {
        "bot": Seat("bot", "Bot", 0, bot="easy", recording=""),
        "ghost": Seat("ghost", "Ghost", 0, ghost=True, recording=""),
    }
    wait(race, 900_000)
    runs = {
        player: points.Run(chance.choice([0, 3, 51, 52]), chance.randint(1, 2), chance.random() < 0.7)
        for player in race.seats
    }
    race.standings = {
        player: Standing(time_ms=run.time_ms, home=run.home, moves=run.home + run.took_part)
        for player, run in runs.items()
    }
    return {player: runs[player] for player in people}


@pytest.mark.parametrize("length", [None, 1, 3, 20])
def test_a_series_shows_the_points_of_its_races_and_then_begins_again(length):
    for seed in range(25):
        chance, race, games = Random(seed), lobby(countdown=0, races=length), []
        for _ in range(22):
            games = [*games, play(race, chance)] if len(games) != length else [play(race, chance)]
            expected = points.series(games)
            assert (race.number, ranking.series_points(race)) == (len(games), expected), seed
            shown = {player.id: player.points for player in views.whole(race, 0).players}
            assert shown == {player: expected.get(player, 0) for player in race.seats}, seed
            race, now = series.sequel(race, "3333333333", Deal("12")), race.now
            race.now = now
