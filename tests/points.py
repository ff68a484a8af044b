"""Points and standings, counted the slow way from the manual's words. It shares no code with the server."""

from typing import NamedTuple


class Run(NamedTuple):
    home: int
    time_ms: int
    took_part: bool
    suspect: bool = False


def too_fast(moves, time_ms):
    """For a game without undo."""
    layouts = " ".join(move.split()[0] for move in moves).split("redeal")
    before_a_home = " ".join(layout.rpartition("home")[0] for layout in layouts)
    decisions = before_a_home.count("build") + before_a_home.count("merci")
    return decisions >= 10 and time_ms < 300 * decisions


def beats(one, other):
    return one.home > other.home or (one.home == other.home and one.time_ms < other.time_ms)


def points(game):
    """A game is the run of each person in it, by their id."""
    runs = {player: run for player, run in game.items() if run.took_part}
    return {
        player: 1 + sum(beats(run, other) for other in runs.values()) + (run.home == 52)
        for player, run in runs.items()
        if len(runs) > 1
    }


def firsts(game):
    return {player for player, run in game.items() if not any(beats(other, run) for other in game.values())}


def month(games):
    """A club's standings: each player's games played, wins, points and place."""
    earned, wins = {}, {}
    for game in games:
        given = points(game)
        for player, got in given.items():
            earned.setdefault(player, []).append(got)
            wins[player] = wins.get(player, 0) + (player in firsts({one: game[one] for one in given}))
    score = {player: (sum(sorted(got)[-10:]), wins[player]) for player, got in earned.items()}
    return {
        player: (len(earned[player]), own[1], own[0], 1 + sum(other > own for other in score.values()))
        for player, own in score.items()
    }


def series(games):
    """The points of each player who has some."""
    total = {}
    for game in games:
        for player, got in points(game).items():
            total[player] = total.get(player, 0) + got
    return total


def shown(page):
    """The standings of a club's page, as `month` gives them."""
    return {row["id"]: (row["played"], row["wins"], row["points"], row["place"]) for row in page["standings"]}
