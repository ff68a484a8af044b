"""Sprint, where it meets the other features."""

import pytest

from lucie import solver
from lucie.deals.store import shelf
from lucie.races.model.fair_play import decisions
from lucie_protocol.messages import AddBot, AskHint, AskPar, Hint, Par, SetOptions
from tests.racing import reach, vectors
from tests.web import games

WON = vectors("sprints")[0]
FIVE = {"game": "sprint", "races": 5, "auto_next": True}


async def new_race(almanac, **options):
    return (await games.post(almanac, "/api/races", **options))["code"]


async def test_a_sprint_has_bots_hints_par_a_replay_a_review_and_a_challenge(almanac):
    (ada,) = await games.people(almanac, "Ada")
    code = await new_race(almanac, game="sprint", seed=WON["seed"], hints=True)
    client = await games.connect(almanac, code, ada)
    await client.send(AddBot("hard"))
    await client.until(lambda: len(client.race.players) == 2)
    assert (client.race.options.time_limit, client.race.grade) == (300, "medium")
    assert [(one.home, one.layout) for one in client.race.players] == [(20, 3)] * 2
    await games.start(almanac, client)
    assert len(client.legal_moves()) == WON["legal_counts"][0]
    await client.send(AskHint())
    assert (await client.receive(Hint)).move == WON["moves"][0]
    await games.pass_time(almanac, 200)
    await client.play(*WON["moves"])
    await reach("finished", client)
    assert (client.legal_moves(), [one.home for one in client.race.players]) == ([], [52, 52])
    assert 200_000 <= client.me.time_ms < 300_000
    assert await games.refused(client, AskPar(1)) == "no_par"
    await client.send(AskPar(3))
    assert await client.receive(Par) == Par(3, 52, 52)

    replay = await almanac.get(f"/api/races/{code}/replay")
    assert (replay["game"], replay["board"]) == ("sprint", WON["layouts"][0])
    assert [one["moves"][-1]["home"] for one in replay["players"]] == [52, 52]
    review = await almanac.get(f"/api/races/{code}/review/{ada.id}")
    assert (review["game"], review["mistakes"], review["best"]["home"]) == ("sprint", [], 52)
    assert (await almanac.get(f"/api/challenges/{code}/{ada.id}"))["game"] == "sprint"
    again = (await games.post(almanac, f"/api/challenges/{code}/{ada.id}"))["code"]
    (rival,) = await games.race(almanac, again, (ada, 30), thinking=250)
    assert sorted(one.home for one in rival.race.players) == [30, 52]


async def test_sprints_score_in_a_club_and_keep_best_times_of_their_own(almanac):
    ada, ben, cy = await games.people(almanac, "Ada", "Ben", "Cy")
    key = await games.club_of(almanac, ada, ben, cy)
    first, *_ = await games.club_race(almanac, key, (ada, 52), (ben, 45), (cy, 20), game="sprint")
    assert {one.name: one.points for one in first.race.players} == {"Ada": 3, "Ben": 1, "Cy": 0}
    page = await almanac.get(f"/api/club?club={key}", ada)
    assert {row["name"]: row["points"] for row in page["standings"] if row["points"]} == {"Ada": 3, "Ben": 1}
    stats = await almanac.get("/api/me/stats", ada)
    assert (stats["sprint_best_race"]["easy"], stats["best_race"]["easy"]) == (first.race.code, None)
    assert (await almanac.get("/api/me/games", ada))["games"][0]["game"] == "sprint"
    assert [
        (one["perfect"], one["layouts"]) for one in (await almanac.get("/api/me/accuracy", ben))["games"]
    ] == [(0, 1)]
    await almanac.features.moderation.judge_run(first.race.code, ada.id, "suspect")
    assert (await almanac.get("/api/me/stats", ada))["sprint_best_race"]["easy"] is None


@pytest.mark.parametrize(("thinking", "suspect"), [(0, True), (10, False)])
async def test_a_sprint_at_a_machines_pace_is_suspect(almanac, thinking, suspect):
    line = lambda seed: solver.best_play(seed, game="sprint")  # noqa: E731
    seed = next(seed for seed in range(99) if line(seed).home == 52 and decisions(line(seed).moves) == 9)
    (ada,) = await games.people(almanac, "Ada")
    await games.race(almanac, await new_race(almanac, game="sprint", seed=seed), (ada, 52), thinking=thinking)
    assert (await almanac.get("/api/me/games", ada))["games"][0]["suspect"] == suspect


async def test_another_game_in_the_lobby_gets_another_deal_and_its_own_time_limit(almanac):
    (ada,) = await games.people(almanac, "Ada")
    database = almanac.features.store.database
    client = await games.connect(almanac, code := await new_race(almanac), ada)
    assert not await database.call("EXISTS", *(shelf("merci", grade, "sprint") for grade in solver.GRADES))
    await client.send(AddBot("easy"))
    seeds = {await games.seed_of(almanac, code)}
    for changes, limit in (
        ({"game": "sprint"}, 300),
        ({"game": "lucie", "time_limit": 60}, 60),
        ({"game": "sprint"}, 60),
    ):
        await client.send(SetOptions(changes))
        await client.until(lambda game=changes["game"]: client.race.options.game == game)
        seeds.add(seed := await games.seed_of(almanac, code))
        assert (client.race.options.time_limit, solver.judge(seed, game=changes["game"]).grade) == (
            limit,
            "easy",
        )
    await games.start(almanac, client)
    await games.pass_time(almanac, 59)
    (bot,) = (one for one in (await almanac.get(f"/api/races/{code}"))["players"] if one["bot"])
    assert (len(seeds), bot["layout"], bot["moves"] > 0) == (4, 3, True)


async def test_a_series_moves_on_by_itself_and_waits_only_a_little_for_one_who_has_gone(almanac):
    ada, ben = await games.people(almanac, "Ada", "Ben")
    clients = await games.race(almanac, await new_race(almanac, **FIVE | {"races": 3}), (ada, 52), (ben, 45))

    async def follow(*players):
        assert not clients[0].race.next
        await games.pass_time(almanac, 10)
        await clients[0].until(lambda: clients[0].race.next)
        return [await games.connect(almanac, clients[0].race.next, player) for player in players]

    clients = await follow(ada, ben)
    await clients[0].until(lambda: clients[0].race.phase != "lobby")
    await games.pass_time(almanac, 30)
    for client in clients:
        await reach("running", client)
        await games.run(almanac, client, 45)
    await reach("finished", *clients)
    await games.concluded(almanac, clients[0].race.code)

    (last,) = await follow(ben)
    assert (last.race.phase, last.race.starts_soon, last.race.number) == ("lobby", True, 3)
    await games.pass_time(almanac, 5)
    await last.until(lambda: last.race.phase != "lobby")
    await games.pass_time(almanac, 30)
    await reach("running", last)
    await games.run(almanac, last, 52)
    await reach("finished", last)
    await games.concluded(almanac, last.race.code)
    await games.pass_time(almanac, 60)
    await almanac.caught_up()
    assert (await almanac.get(f"/api/races/{last.race.code}"))["next"] is None


@pytest.mark.parametrize("leavers", [1, 2])
async def test_a_series_does_not_start_by_itself_for_one_who_is_left_alone(almanac, leavers):
    ada, ben = await games.people(almanac, "Ada", "Ben")
    code = await new_race(almanac, **FIVE)
    for client in (await games.race(almanac, code, (ada, 52), (ben, 45)))[:leavers]:
        await client.close()
    while sum(one["online"] for one in (await almanac.get(f"/api/races/{code}"))["players"]) > 2 - leavers:
        pass
    await games.pass_time(almanac, 10)
    await almanac.caught_up()
    back = await games.connect(almanac, (await almanac.get(f"/api/races/{code}"))["next"], ben)
    await games.pass_time(almanac, 20)
    await back.ping()
    assert (back.race.phase, bool(back.race.starts_soon)) == ("lobby", False)


async def test_a_round_and_a_schedule_take_the_game(almanac):
    ada, ben = await games.people(almanac, "Ada", "Ben")
    key = await games.club_of(almanac, ada, ben)
    made = await almanac.ask(
        "PUT", f"/api/club/schedule?club={key}", ada, json={"every": "week", "game": "sprint"}
    )
    assert made.is_success, made.text
    code = (await almanac.get(f"/api/club?club={key}", ada))["schedule"]["round"]
    for player, home in ((ada, 52), (ben, 40)):
        race = (await games.play_round(almanac, code, player, home)).race
        review = await almanac.ask("GET", f"/api/races/{race.code}/review/{player.id}", player)
        assert (race.options.time_limit, review.status_code) == (300, 200 if home == 52 else 403)
    assert [row["home"] for row in (await almanac.get(f"/api/rounds/{code}"))["leaderboard"]] == [52, 40]


async def test_the_bots_scores_show_only_after_ones_own_attempt_and_are_no_entries(almanac):
    ada, ben = await games.people(almanac, "Ada", "Ben")
    await games.play_daily(almanac, ada, 9)
    assert [(await almanac.get("/api/daily", viewer))["bots"] for viewer in (None, ben)] == [[], []]
    day = await almanac.get("/api/daily", ada)
    assert (day["players"], day["you"]["entry"]["place"]) == (1, 1)
    assert sorted(bot["level"] for bot in day["bots"]) == ["easy", "hard", "medium"]
    assert set(day["bots"][0]) == {"level", "home", "time_ms"}
    assert day["bots"][0]["home"] == 52
    await almanac.features.searcher.close()
    assert (await almanac.get("/api/daily", ada))["bots"] == day["bots"]
