"""Runs that were too fast for a person, and the operator's word on them."""

from lucie.store import keys
from tests.web.games import (
    DAY,
    attempt,
    club_of,
    club_race,
    pass_time,
    people,
    play_daily,
    play_round,
    post,
    race,
    table,
)


async def rush(almanac, code, *runs):
    return await race(almanac, code, *runs, thinking=0)


async def board(almanac, path, player=None):
    page = await almanac.get(path, player)
    return [(row["name"], row["place"], row["suspect"]) for row in page["leaderboard"]]


async def mark(almanac, path, method="POST"):
    (await almanac.ask(method, f"/api/admin/{path}/suspect", almanac.operator)).raise_for_status()


async def test_a_script_is_off_the_checked_board_and_gets_no_points_or_best_time_until_it_is_cleared(almanac):
    ada, ben, script = await people(almanac, "Ada", "Ben", "Script")
    club = await club_of(almanac, ada, ben, script)
    (fast,) = await rush(almanac, (await post(almanac, "/api/daily/attempts", script))["code"], (script, 52))
    honest = await play_daily(almanac, ada, 52)
    await play_daily(almanac, ben, 20)
    assert await board(almanac, "/api/daily") == [("Script", 1, True), ("Ada", 2, False), ("Ben", 3, False)]
    for path in ("/api/daily?checked=true", f"/api/daily?checked=true&club={club}"):
        assert await board(almanac, path) == [("Ada", 1, False), ("Ben", 2, False)]
    you = (await almanac.get("/api/daily?checked=true", script))["you"]
    assert (you["entry"]["suspect"], you["entry"]["place"], you["stats"]["best_time_ms"]) == (
        True,
        None,
        None,
    )
    assert (await almanac.get("/api/me/stats", script))["best_time_ms"]["easy"] is None
    assert (await almanac.get("/api/me/games", script))["games"][0]["suspect"]
    assert [await almanac.life_of(keys.result(one.race.code)) for one in (fast, honest)] == [-1, -1]
    await pass_time(almanac, DAY)
    assert await table(almanac, club) == [("Ada", 1, 1, 3), ("Ben", 1, 0, 1)]

    await mark(almanac, f"daily/2027-03-01/{script.id}", "DELETE")
    await mark(almanac, f"daily/2027-03-01/{ada.id}")
    assert await board(almanac, "/api/daily/2027-03-01?checked=true") == [
        ("Script", 1, False),
        ("Ben", 2, False),
    ]
    assert await table(almanac, club) == [("Script", 1, 1, 3), ("Ben", 1, 0, 1)]
    best = [(await almanac.get("/api/me/stats", one))["best_time_ms"]["easy"] for one in (script, ada)]
    assert best == [fast.me.time_ms, None]
    assert await almanac.life_of(keys.result(honest.race.code)) > 0


async def test_a_mark_changes_a_clubs_standings_but_never_the_race_or_its_series(almanac):
    ada, ben, cleo = await people(almanac, "Ada", "Ben", "Cleo")
    club = await club_of(almanac, ada, ben, cleo)
    first, *_ = await club_race(almanac, club, (ada, 52), (ben, 30), (cleo, 20), races=3)
    code = first.race.code
    before = await almanac.get(f"/api/races/{code}/standings")
    await mark(almanac, f"races/{code}/{ada.id}")
    assert await table(almanac, club) == [("Ben", 1, 1, 2), ("Cleo", 1, 0, 1)]
    assert await almanac.get(f"/api/races/{code}/standings") == before
    replay = await almanac.get(f"/api/races/{code}/replay")
    assert [one.get("suspect") for one in replay["players"]] == [True, None, None]


async def test_a_rounds_board_and_points_leave_a_suspect_out_also_after_it_is_counted(almanac):
    ada, ben, script = await people(almanac, "Ada", "Ben", "Script")
    club = await club_of(almanac, ada, ben, script)
    round_ = (await post(almanac, "/api/rounds", ada, club=club))["code"]
    await rush(almanac, code := await attempt(almanac, round_, script), (script, 52))
    await play_round(almanac, round_, ada, 30)
    await play_round(almanac, round_, ben, 20)
    assert await board(almanac, f"/api/rounds/{round_}?checked=true") == [
        ("Ada", 1, False),
        ("Ben", 2, False),
    ]
    assert await table(almanac, club) == [("Ada", 1, 1, 2), ("Ben", 1, 0, 1)]
    await mark(almanac, f"races/{code}/{script.id}", "DELETE")
    assert await table(almanac, club) == [("Script", 1, 1, 4), ("Ada", 1, 0, 2), ("Ben", 1, 0, 1)]


async def test_marking_a_best_time_brings_back_the_one_before(almanac):
    (ada,) = await people(almanac, "Ada")
    runs = []
    for thinking in (60, 30):
        code = (await post(almanac, "/api/races", difficulty="easy"))["code"]
        runs += await race(almanac, code, (ada, 52), thinking=thinking)
    assert (await almanac.get("/api/me/stats", ada))["best_race"]["easy"] == code
    await mark(almanac, f"races/{code}/{ada.id}")
    assert (await almanac.get("/api/me/stats", ada))["best_time_ms"]["easy"] == runs[0].me.time_ms


async def test_a_node_that_is_second_to_make_a_result_takes_the_first_ones_marks(almanac, monkeypatch):
    (script,) = await people(almanac, "Script")
    results, overtaken, made = almanac.features.races.results, [], []
    make, pack_logs = results.make, results._pack_logs

    async def overtaken_first(race):
        if not overtaken:
            overtaken.append(race.code)
            await make(race.code)
        return await pack_logs(race)

    async def noted(code):
        made.append(race := await make(code))
        return race

    monkeypatch.setattr(results, "_pack_logs", overtaken_first)
    monkeypatch.setattr(results, "make", noted)
    await rush(almanac, (await post(almanac, "/api/races", seed="4"))["code"], (script, 52))
    assert {race.is_suspect(script.id) for race in made} == {True}
    overview = await almanac.get("/api/admin/overview", almanac.operator)
    assert sum(day["games"] for day in overview["days"]) == 1
