"""A club's tables in the store, against an independent count."""

import secrets
from random import Random

import pytest

from lucie.clubs import GameStore, model, standings
from tests import points

MONTHS = ("2026-12", "2027-01", "2027-02")


def random_game(chance, players):
    """Few values, so that ties are common."""
    return {
        player: points.Run(chance.choice([0, 3, 51, 52]), chance.randint(1, 2), chance.random() < 0.85)
        for player in chance.sample(players, chance.randint(0, len(players)))
    }


@pytest.fixture
def tables(store):
    return GameStore(store.database)


async def count(tables, club, name, month, game):
    lines = [
        standings.Line(player, name, "stuck", run.home, run.time_ms, run.home + run.took_part, 1)
        for player, run in game.items()
    ]
    await tables.count(club, *standings.counted(standings.Game(name, month, 0), lines))


def rows(totals):
    places = standings.places(totals)
    return {player: (one.played, one.wins, one.points, places[player]) for player, one in totals.items()}


@pytest.mark.parametrize(("seed", "size", "counts"), [(1, 2, 120), (2, 5, 120), (3, 9, 120), (4, 130, 8)])
async def test_standings_and_champions_follow_the_last_count_of_each_game(tables, seed, size, counts):
    chance, club, games = Random(seed), secrets.token_hex(), {}
    players = [f"{number:x}" for number in range(size)]  # some begin with others, as do the games' names
    for _ in range(counts):
        name = f"race:{chance.randrange(counts // 2)}"
        if name not in games or chance.random() < 0.7:  # else the same count is repeated
            games[name] = chance.choice(MONTHS), random_game(chance, players)
        await count(tables, club, name, *games[name])

    leaders = await tables.leaders(club, "2027-03", ())
    for month in MONTHS:
        expected = points.month([game for when, game in games.values() if when == month])
        assert rows((await tables.month(club, month, 1000, (), ()))[0]) == expected
        champions = {player for player, row in rows(leaders.get(month, {})).items() if row[-1] == 1}
        assert champions == {player for player, row in expected.items() if row[-1] == 1}
    assert (await tables.page(club, 0, 1))[1] == sum(bool(game) for _, game in games.values())


@pytest.mark.parametrize("seed", range(3))
async def test_a_member_who_played_as_three_players_has_the_best_ten_of_all_their_games(tables, seed):
    chance, club = Random(seed), secrets.token_hex()
    moves = {"first": "second", "second": "third"}
    state = model.Club(
        transfers={old: model.Transfer(new, "b", 0, False, False) for old, new in moves.items()}
    )
    games = [random_game(chance, ["third", "b", "c"]) for _ in range(60)]
    for number, game in enumerate(games):
        then = chance.choice(["first", "second", "third"])
        played = {then if player == "third" else player: run for player, run in game.items()}
        await count(tables, club, f"race:{number}", MONTHS[0], played)
    stored, _ = await tables.month(club, MONTHS[0], 1000, (), ())
    assert rows(standings.by_holder(state, stored)) == points.month(games)
