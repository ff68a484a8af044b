"""Each page as the server shows it and as the model has it, in one shape."""

from datetime import date

from tests import points
from tests.model.plain import DAY, day_of

GAMES_ON_A_PAGE = 10


def _picked(rows, *fields):
    return [tuple(row[field] for field in fields) for row in rows]


def _places(runs):
    return {one: 1 + sum(points.beats(other, run) for other in runs.values()) for one, run in runs.items()}


def _months(model):
    return sorted({model.month, *(f"{game.day:%Y-%m}" for game in model.games.values() if game.runs)})


def _addresses(model, key):
    """Of each leaderboard: its address, its game, and whether it is the club's and checked."""
    for name, game in model.games.items():
        if game.kind == "round":
            yield f"/api/rounds/{name}", game, False, False
        elif game.kind == "daily" and game.runs:
            yield f"/api/daily/{name}", game, False, False
            yield f"/api/daily/{name}?club={key}&checked=true", game, True, True


async def shown(world, model, key, tokens, viewer):
    """The model only says which pages there are."""
    pages, token = {}, tokens.get(viewer)
    for month in _months(model):
        page = await world.answer("GET", f"/api/club?club={key}&month={month}", token)
        rows = _picked(page["standings"], "id", "name", "played", "wins", "points", "place", "provisional")
        pages[f"standings of {month}"] = sorted(rows)
    pages |= {
        "members": (page["owner"], sorted(_picked(page["members"], "id", "name")), page["member_count"]),
        "you": page["you"] and _picked([page["you"]], "member", "removed", "moved")[0],
        "champions": sorted(_picked(page["champions"], "month", "id", "name", "points")),
        "open rounds": _picked(page["rounds"], "code", "closed", "players"),
        "open": page["open"],
        "schedule": page["schedule"] and _picked([page["schedule"]], "round", "closes_at")[0],
        "waiting for": [sorted(one["id"] for one in round_["waiting_for"]) for round_ in page["rounds"]],
        "improved": sorted(_picked(page["improved"], "month", "id", "gain")),
        "today": page["daily"]["players"],
        "past games": [
            (game["kind"], sorted(_picked(game["results"], "id", "name", "home", "place", "points")))
            for game in page["games"]
        ],
    }
    for address, *_ in _addresses(model, key):
        page = await world.answer("GET", address, token)
        rows = _picked(page["leaderboard"], "id", "name", "home", "time_ms", "place", "suspect")
        entry = page["you"] and page["you"]["entry"]
        pages[address] = sorted(rows), page["players"], bool(page["seed"]), entry and entry["time_ms"]
    for player, own in tokens.items():
        status, page = await world.ask("GET", "/api/me/games?size=100", own)
        pages[f"record of {player}"] = status
        if status == 200:
            games = _picked(page["games"], "race", "home", "suspect", "removed")
            places = _picked(
                (game for game in page["games"] if game["kind"] != "attempt"), "place", "players"
            )
            waiting = sorted(game["code"] for game in page["open"] if game["kind"] == "round")
            pages[f"record of {player}"] = games, places, waiting
    return pages


def expected(model, key, tokens, viewer):
    names = model.names
    pages = {
        f"standings of {month}": sorted(
            (one, names[one], *row) for one, row in model.standings(month).items()
        )
        for month in _months(model)
    }
    is_removed = model.holder(viewer) in model.removed
    today = model.games[str(day_of(model.now))]
    pages |= {
        "members": (model.owner, sorted((one, names[one]) for one in model.members), len(model.members)),
        "you": viewer and (viewer in model.members, is_removed, viewer in model.moved and not is_removed),
        "champions": sorted(_champions(model)),
        "open rounds": [
            (code, game.closes <= model.now, len(model.club_runs(game)))
            for code, game in model.games.items()
            if game.kind == "round" and game.counted is None
        ],
        "open": model.is_open,
        "schedule": model.schedule and (model.schedule.round, model.schedule.closes.timestamp() * 1000),
        "waiting for": [
            sorted(one for one in model.members if not model.has_played(model.person(one) - model.gone, game))
            for game in model.games.values()
            if game.kind == "round" and game.counted is None
        ],
        "improved": sorted(_improved(model)),
        "today": sum(run.verdict == "counts" for run in model.board(today, of_club=True).values()),
        "past games": list(_past_games(model))[:GAMES_ON_A_PAGE],
    }
    for address, game, of_club, checked in _addresses(model, key):
        board = model.board(game, of_club=of_club)
        runs = {one: run for one, run in board.items() if not checked or run.verdict == "counts"}
        rows = [
            (one, names[one], runs[one].home, runs[one].time_ms, place, runs[one].verdict == "suspect")
            for one, place in _places(runs).items()
        ]
        own = board.get(model.holder(viewer) if of_club or game.kind == "round" else viewer)
        pages[address] = sorted(rows), len(rows), game.counted is not None, own and own.time_ms
    for player in tokens:
        pages[f"record of {player}"] = 401 if player in model.gone else _record(model, player)
    return pages


def _champions(model):
    """A month has none while a member's run in it is not counted yet."""
    waiting = (game for game in model.games.values() if game.counted is None)
    undecided = {f"{game.day:%Y-%m}" for game in waiting if model.entries(game, model.in_club() - model.gone)}
    for month in _months(model):
        if month < model.month and month not in undecided:
            for player, (_, _, got, place, _) in model.standings(month).items():
                if place == 1:
                    yield month, player, model.names[player], got


def _improved(model):
    for month in sorted({one[0] for one in _champions(model)})[-3:]:
        before = model.standings(f"{date.fromisoformat(f'{month}-01') - DAY:%Y-%m}")
        rows = model.standings(month).items()
        gains = {one: row[2] - before[one][2] for one, row in rows if row[3] > 1 and one in before}
        yield from ((month, one, gain) for one, gain in gains.items() if gain == max(gains.values()) > 0)


def _past_games(model):
    for game in sorted(model.games.values(), key=lambda game: game.closes, reverse=True):
        if game.counted is not None and (runs := model.club_runs(game)):
            given = points.points(runs)
            rows = [
                (one, model.names[one], runs[one].home, place, given.get(one, 0))
                for one, place in _places(runs).items()
            ]
            yield game.kind, sorted(rows)


def _record(model, player):
    """An attempt's place there is only the one among its ghosts."""
    games = [game for game in model.games.values() if model.has_played({player}, game)]
    games.sort(key=lambda game: game.runs[player].ends, reverse=True)
    runs = [game.runs[player] for game in games]
    races = [
        _places({one: run for one, run in game.runs.items() if one not in model.barred})
        for game in games
        if game.kind == "race"
    ]
    person = model.person(player) - (model.gone - model.barred)
    waiting = [
        code
        for code, game in model.games.items()
        if game.kind == "round" and model.now < game.closes and not model.has_played(person, game)
        if player in (*model.members, game.maker, *game.runs)
    ]
    return (
        [(run.race, run.home, run.verdict == "suspect", run.verdict == "removed") for run in runs],
        [(places[player], len(places)) for places in races],
        sorted(waiting),
    )
