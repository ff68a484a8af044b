"""A game's points and a month's table, against the manual's way of counting them."""

from hypothesis import given
from hypothesis import strategies as st

from lucie.clubs import standings
from lucie.clubs.model import Club, Transfer
from lucie.clubs.standings import Game, Line
from tests import points

PLAYERS = st.sampled_from(["ada", "ben", "cy", "phone"])
RUNS = st.builds(points.Run, st.sampled_from([0, 20, 52]), st.integers(0, 2), st.booleans(), st.booleans())
GAMES = st.dictionaries(PLAYERS, RUNS)
MOVED = Club(transfers={"ben": Transfer("phone", "ada", 1, was_owner=False, was_member=False)})


def line(player, run, **more):
    moves = run.home + run.took_part
    return Line(player, "RACE", "resigned", run.home, run.time_ms, moves, int(not run.suspect), **more)


def lines(game):
    return [line(player, run) for player, run in game.items()]


def trusted(game):
    return {player: run for player, run in game.items() if not run.suspect}


@given(st.lists(GAMES, max_size=5), st.integers(1, 12))
def test_a_month_adds_each_members_best_ten_games(games, times):
    games = games * times
    totals = standings.by_holder(
        Club(), *(standings.contributions(lines(one), chosen=False) for one in games)
    )
    places = standings.places(totals)
    table = {
        player: (total.played, total.wins, total.points, places[player]) for player, total in totals.items()
    }
    assert table == points.month(map(trusted, games))
    assert list(places.values()) == sorted(places.values())


@given(GAMES, st.booleans())
def test_a_game_lists_the_runs_that_count_and_a_chosen_seed_gives_no_points(runs, chosen):
    game, added = standings.counted(Game("race:RACE", "2027-03", 1, chosen=chosen), lines(runs))
    runs = trusted(runs)
    earned = {} if chosen else points.points(runs)
    assert {player: total.points for player, total in added.items()} == earned
    assert {one.player: (one.place, one.points) for one in game.results} == {
        player: (1 + sum(points.beats(other, run) for other in runs.values()), earned.get(player, 0))
        for player, run in runs.items()
    }


@given(st.permutations(["ada", "ben", "phone"]), st.lists(RUNS, min_size=3, max_size=3), st.sets(PLAYERS))
def test_of_a_members_attempts_only_the_first_that_is_not_removed_stands(order, runs, removed):
    sheet = [
        line(player, run, starts_at=order.index(player), removed=int(player in removed))
        for player, run in zip(sorted(order), runs, strict=True)
    ]
    left = [player for player in order if player not in removed]
    wanted = {*({"ada"} - removed), *[player for player in left if player != "ada"][:1]}
    assert {one.player for one in standings.first_lines(MOVED, sheet)} == wanted


def test_a_members_games_on_two_devices_share_one_best_ten():
    six_wins = standings.Total(6, 6, (3,) * 6)
    totals = standings.by_holder(MOVED, {"ben": six_wins, "phone": six_wins})
    assert totals == {"phone": standings.Total(12, 12, (3,) * 10)}
