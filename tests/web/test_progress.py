"""A player's ladders and puzzle level on the server, and the layouts that they played perfectly."""

import asyncio
from random import Random

from lucie import solver
from lucie.engine import Game
from lucie.progress.model import merge
from lucie.solver.accuracy import Played, perfect_layouts
from lucie.store import keys
from lucie_protocol.progress import Progress, PuzzleLevel
from tests.web.games import people, post, race

PATH = "/api/me/progress"
NO_LEVEL = {"played": 0, "steps": 0, "streak": 0, "best": 0}


def test_merging_loses_nothing_in_any_order():
    random = Random(0)

    def device():
        ladders = {name: random.sample("123456", random.randint(1, 4)) for name in random.sample("abc", 2)}
        return Progress(ladders, PuzzleLevel(*(random.randrange(3) for _ in range(4))))

    def ticks(progress):
        return {(name, seed) for name, seeds in progress.ladders.items() for seed in seeds}

    for _ in range(300):
        a, b, c = device(), device(), device()
        one, other = merge(merge(a, b), c), merge(merge(c, a), b)
        assert ticks(one) == ticks(other) == ticks(a) | ticks(b) | ticks(c)
        assert one.puzzles == other.puzzles
        assert one.puzzles.best == max(each.puzzles.best for each in (a, b, c))
        assert merge(one, b) == one


async def test_devices_that_send_at_once_lose_nothing_and_deletion_takes_it_all(almanac):
    ada, ben = await people(almanac, "Ada", "Ben")
    seeds = [str(seed) for seed in range(8)]
    await asyncio.gather(*(post(almanac, PATH, ada, ladders={"merci sprint": [seed]}) for seed in seeds))
    await post(almanac, PATH, ada, puzzles={"played": 9, "steps": 4, "streak": 1, "best": 2})
    known = await post(almanac, PATH, ada, puzzles={"played": 5, "steps": 7, "streak": 5, "best": 5})
    assert sorted(known["ladders"]["merci sprint"]) == seeds
    assert known["puzzles"] == {"played": 9, "steps": 4, "streak": 1, "best": 5}
    assert await post(almanac, PATH, ben) == {"ladders": {}, "puzzles": NO_LEVEL}

    await almanac.ask("DELETE", "/api/me", ada)
    await almanac.caught_up()
    await almanac.features.progress.add(ada.id, Progress({"merci": ["1"]}))  # a request that was under way
    assert await almanac.life_of(keys.player(ada.id)) == -2


async def test_progress_has_limits_and_what_is_stored_stays(almanac):
    (ada,) = await people(almanac, "Ada")
    for body in (
        {"ladders": {"x" * 33: ["1"]}},
        {"ladders": {"merci": ["123456789"]}},
        {"ladders": {"merci": ["1"] * 1001}},
        {"puzzles": {"steps": 31}},
        {"puzzles": {"played": -1}},
    ):
        assert (await almanac.ask("POST", PATH, ada, json=body)).status_code == 400
    full = {name: ["1"] for name in "bcdefgh"} | {"a": [str(seed) for seed in range(1000)]}
    await post(almanac, PATH, ada, ladders=full)
    assert (await post(almanac, PATH, ada, ladders={"a": ["more"], "i": ["1"]}))["ladders"] == full


def test_a_perfect_layout_is_one_that_reaches_its_par():
    for seed in map(str, range(40)):
        game, random, moves = Game(seed, undo=True), Random(seed), []
        while (legal := game.legal_moves()) and len(moves) < 60:
            moves.append(random.choice(legal))
            game.play(moves[-1])
        pars = [solver.par(seed, "merci", moves, layout) for layout in range(1, game.layout + 1)]
        expected = sum(home == best for home, best in pars), game.layout
        assert perfect_layouts(Played(seed, "merci", moves)) == expected


def test_a_sprint_has_one_layout():
    moves = solver.best_play("1", game="sprint").moves
    assert perfect_layouts(Played("1", "merci", moves, "sprint")) == (1, 1)


async def test_accuracy_is_worked_out_a_few_games_at_a_time_and_outlasts_the_results(almanac):
    (ada,) = await people(almanac, "Ada")
    assert await almanac.get("/api/me/accuracy", ada) == {"games": [], "pending": 0}
    codes = []
    for home in (1, 52, 0, 1, 1, 1, 1, 52):
        codes.append((await post(almanac, "/api/races", ada, seed="12"))["code"])
        await race(almanac, codes[-1], (ada, home))
    assert await almanac.features.players.field(ada.id, "accuracy") is None

    database = almanac.features.store.database
    await database.call("DEL", *keys.race_and_result(codes[0]))
    first = await almanac.get("/api/me/accuracy", ada)
    assert (len(first["games"]), first["pending"]) == (5, 2)
    await database.call("DEL", *keys.race_and_result(codes[-1]))
    second = await almanac.get("/api/me/accuracy", ada)
    assert [(game["perfect"], game["layouts"]) for game in second["games"]] == [(3, 3), *[(0, 1)] * 4, (3, 3)]
    assert second["pending"] == 0
