"""The daily challenge, on a clock that the tests set. The server's zone is Paris."""

import asyncio
from datetime import date, datetime

import pytest
from msgspec import UNSET

from lucie.solver import judge
from lucie_protocol import Client, RefusedError
from lucie_protocol.messages import AddBot, AskHint, Error, Rematch, Resign, SetOptions, Start
from tests.processes import LUCIE, run
from tests.racing import reach
from tests.web.almanac import THINKING, Almanac


def instant(text):
    return int(datetime.fromisoformat(text).timestamp() * 1000)


def names(day):
    return [row["name"] for row in day["leaderboard"]]


async def test_the_week_grows_harder_and_past_seeds_are_open(almanac):
    days = [await almanac.get(f"/api/daily/2027-02-{number}") for number in range(22, 29)]
    assert [day["difficulty"] for day in days] == [
        "easy",
        "easy",
        "medium",
        "medium",
        "hard",
        "hard",
        "expert",
    ]
    assert [judge(day["seed"]).grade for day in days] == [day["difficulty"] for day in days]
    assert (await almanac.get("/api/daily"))["seed"] is None
    for wrong, status in (("2027-03-02", 404), ("2025-12-31", 404), ("2027-02-30", 400), ("tomorrow", 400)):
        assert (await almanac.ask("GET", f"/api/daily/{wrong}")).status_code == status


async def test_nodes_agree_on_a_day_whatever_their_secrets_and_sites_differ(almanac, own_redis):
    async with (
        Almanac(own_redis.url, almanac.clock) as other,
        Almanac("memory://", almanac.clock) as stranger,
    ):
        days = await asyncio.gather(
            *(node.get("/api/daily/2027-02-01") for node in (almanac, other, stranger))
        )
    assert days[0]["seed"] == days[1]["seed"] != days[2]["seed"]


@pytest.mark.parametrize(
    ("now", "today", "ends"),
    [
        ("2027-03-27T23:00:05+00:00", "2027-03-28", "2027-03-29T00:00+02:00"),  # 23 hours
        ("2027-10-31T22:59:00+00:00", "2027-10-31", "2027-11-01T00:00+01:00"),  # 25 hours
    ],
)
async def test_a_day_ends_at_local_midnight_when_the_clocks_change(almanac, now, today, ends):
    almanac.set(now)
    day = await almanac.get("/api/daily")
    assert (day["date"], day["ends_at"]) == (today, instant(ends))


async def test_a_player_has_one_attempt_that_nobody_else_can_take_or_change(almanac):
    ada, ben = await almanac.player("Ada"), await almanac.player("Ben")
    answers = await asyncio.gather(*(almanac.ask("POST", "/api/daily/attempts", ada) for _ in range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    (code,) = {answer.json()["code"] for answer in answers}
    with pytest.raises(RefusedError) as refusal:
        await almanac.enter_async_context(Client(almanac.url, code, ben.token))
    assert refusal.value.code == "race_full"

    client = await almanac.attempt(ada)
    for message in (SetOptions({"undo": True}), Resign(), AddBot(), AskHint()):
        await client.send(message)
        assert (await client.receive(Error)).code == "not_allowed"
    client = await almanac.play(ada, 0)
    await client.send(Rematch())
    assert (await client.receive(Error)).code == "not_allowed"
    assert (await almanac.attempt(ada)).race.phase == "finished"


async def test_a_finished_attempt_is_closed_to_all_but_its_owner_until_the_day_is_over(almanac):
    ada, ben = await almanac.player("Ada"), await almanac.player("Ben")
    code = (await almanac.play(ada)).race.code
    paths = [f"/api/races/{code}/replay", f"/api/races/{code}/review/{ada.id}"]
    challenge = f"/api/challenges/{code}/{ada.id}"
    almanac.set("2027-03-02T00:29+01:00")
    spy = await almanac.enter_async_context(Client(almanac.url, code, ben.token, watch=True))
    assert (spy.race.seed, spy.race.players[0].board, spy.state.board) == (None, UNSET, None)
    assert [(await almanac.ask("GET", path, ben)).status_code for path in (*paths, challenge)] == [403] * 3
    assert [(await almanac.get(path, ada))["seed"] for path in paths] == [None, None]
    assert (await almanac.get("/api/daily/2027-03-01"))["seed"] is None

    almanac.wait(61)
    await spy.until(lambda: spy.race.seed)
    assert (
        (await almanac.get(paths[1]))["seed"]
        == (await almanac.get("/api/daily/2027-03-01"))["seed"]
        == spy.race.seed
    )


async def test_an_attempt_counts_for_the_day_it_started_and_an_unstarted_one_lapses(almanac):
    ada, ben = await almanac.player("Ada"), await almanac.player("Ben")
    almanac.set("2027-03-01T23:50+01:00")
    (early, moves), unstarted = await almanac.begin(ada), await almanac.attempt(ben)
    almanac.set("2027-03-02T00:05+01:00")
    assert (await almanac.get("/api/daily", ada))["you"]["attempt"]["date"] == "2027-03-01"
    await early.play(*moves)
    await reach("finished", early)
    await unstarted.send(Start())
    assert "day is over" in (await unstarted.receive(Error)).message
    assert (await almanac.attempt(ben)).race.daily == "2027-03-02"
    assert (names(await almanac.get("/api/daily/2027-03-01")), names(await almanac.get("/api/daily"))) == (
        ["Ada"],
        [],
    )


async def test_an_abandoned_attempt_is_entered_with_nobody_connected(almanac):
    client, moves = await almanac.begin(await almanac.player("Ada"))
    await client.play(*moves[:30])
    await client.close()
    almanac.wait(1801)
    while not (rows := (await almanac.get("/api/daily"))["leaderboard"]):
        await asyncio.sleep(0.05)
    assert (rows[0]["status"], rows[0]["home"]) == ("timed_out", sum(move[0] == "h" for move in moves[:30]))
    await almanac.settled()


async def test_the_leaderboard_is_paged_and_shows_your_row_and_the_field(almanac):
    players = [await almanac.player(name) for name in ("None", "Also none", "Slow", "Quick")]
    for player in players[:2]:
        await almanac.play(player, 0)
    slow, moves = await almanac.begin(players[2])
    almanac.wait(2 * THINKING)
    await slow.play(*moves)
    await reach("finished", slow)
    await almanac.play(players[3])

    first, last = (
        await almanac.get("/api/daily?size=2", players[0]),
        await almanac.get("/api/daily?size=2&page=2"),
    )
    assert names(first) == ["Quick", "Slow"]
    assert [row["place"] for row in first["leaderboard"] + last["leaderboard"]] == [1, 2, 3, 3]
    assert (first["players"], first["pages"], first["field"][0], first["field"][52]) == (4, 2, 2, 2)
    assert (first["you"]["entry"]["place"], sum(first["leaderboard"][0]["layouts"])) == (3, 52)
    assert first["leaderboard"][1]["time_ms"] == slow.me.time_ms


async def test_a_streak_lasts_until_a_whole_day_is_missed(almanac):
    ada, streaks = await almanac.player("Ada"), []
    for day, plays in ((1, True), (2, True), (3, False), (4, False), (5, True)):
        almanac.set(f"2027-03-0{day}T12:00+01:00")
        if plays:
            await almanac.play(ada, None if day == 1 else 0)
        stats = (await almanac.get("/api/daily", ada))["you"]["stats"]
        streaks.append(stats["streak"])
    assert (streaks, stats["best_streak"], stats["played"], stats["wins"]) == ([1, 2, 2, 0, 1], 2, 3, 1)


async def test_a_club_shows_its_members_whether_they_joined_before_or_after_playing(almanac):
    ada, ben, cy = [await almanac.player(name) for name in ("Ada", "Ben", "Cy")]
    club = (await almanac.ask("POST", "/api/clubs", json={"name": "Family"})).json()["club"]
    await almanac.ask("POST", "/api/me/clubs", ada, json={"club": club})
    for player in (ada, ben, cy):
        await almanac.play(player, 0)
    await almanac.ask("POST", "/api/me/clubs", ben, json={"club": f" {club.upper()} "})
    day = await almanac.get(f"/api/daily?club={club}")
    assert (sorted(names(day)), day["club"]["name"]) == (["Ada", "Ben"], "Family")
    await almanac.ask("DELETE", f"/api/me/clubs?club={club}", ada)
    assert names(await almanac.get(f"/api/daily?club={club}")) == ["Ben"]


async def test_renaming_deleting_and_an_operators_removals_reach_the_leaderboards(almanac, own_redis):
    ada, ben, cy, dev = players = [await almanac.player(name) for name in ("Ada", "Ben", "Cy", "Rude")]
    for player in players:
        await almanac.ask("POST", "/api/me/clubs", player, json={"club": "{office}"})
        await almanac.play(player, 0)
    await almanac.ask("PATCH", "/api/me", ada, json={"name": "Ada L"})
    assert (await almanac.ask("DELETE", "/api/me", ben)).status_code == 204
    assert (await almanac.ask("GET", "/api/me", ben)).status_code == 401
    await run(
        *LUCIE, "remove", "entry", date(2027, 3, 1), cy.id.upper(), "--redis", own_redis.url, check=True
    )
    await run(*LUCIE, "remove", "name", dev.id, "--redis", own_redis.url, check=True)
    assert (await almanac.get("/api/daily", cy))["you"]["entry"] is None
    for path in ("/api/daily", "/api/daily?club={office}"):
        assert sorted(names(await almanac.get(path))) == ["Ada L", "Anonymous"]
    assert "No player" in (await run(*LUCIE, "remove", "name", ben.id, "--redis", own_redis.url)).stderr


async def test_the_daily_works_on_the_store_inside_the_process():
    async with Almanac("memory://") as almanac:
        await almanac.play(await almanac.player("Ada"))
        assert (await almanac.get("/api/daily"))["leaderboard"][0]["home"] == 52
        assert (await almanac.ask("POST", "/api/quick")).status_code == 200


async def test_an_operator_reaches_the_private_redis_of_a_running_server(launch):
    server = await launch(redis=None)
    assert "No player" in (await run(*LUCIE, "remove", "name", "nobody", "--data", server.data)).stderr


async def test_resigning_at_once_does_not_show_the_redeals(almanac):
    almanac.set("2027-03-07T12:00+01:00")  # a deal that needs them
    ada = await almanac.player("Ada")
    path = f"/api/races/{(await almanac.play(ada, 0)).race.code}/review/{ada.id}"
    best = (await almanac.get(path, ada))["best"]
    assert (best["redeals"], "redeal" in best["moves"]) == ([], False)
    assert best["home"] == sum(move.startswith("home") for move in best["moves"])
    almanac.wait(86_400)
    assert (await almanac.get(path))["best"]["redeals"]


async def test_a_streak_holds_while_an_attempt_runs_past_midnight(almanac):
    await almanac.play(ada := await almanac.player("Ada"), 0)
    almanac.set("2027-03-02T23:50+01:00")
    await almanac.begin(ada)
    almanac.wait(900)
    assert (await almanac.get("/api/daily", ada))["you"]["stats"]["streak"] == 1


async def test_a_deleted_players_name_leaves_their_attempt_too(almanac):
    ada = await almanac.player("Ada")
    await almanac.join(ada, "her club")
    code = (await almanac.play(ada, 0)).race.code
    await almanac.ask("DELETE", "/api/me", ada)
    assert (await almanac.get(f"/api/races/{code}"))["players"][0]["name"] == "Anonymous"
    assert names(await almanac.get("/api/daily?club=her club")) == []


async def seated(almanac, code):
    return [player["name"] for player in (await almanac.get(f"/api/races/{code}"))["players"]]


@pytest.mark.parametrize("deletes", [False, True], ids=["removed", "deleted"])
async def test_a_name_leaves_an_attempt_whose_entry_was_removed_long_ago(almanac, deletes):
    rude, tools = await almanac.player("Rude"), almanac.features.moderation
    code = (await almanac.play(rude, 0)).race.code
    await tools.judge_entry(date(2027, 3, 1), None, rude.id, "removed")
    almanac.wait(10 * 86_400)
    await (almanac.ask("DELETE", "/api/me", rude) if deletes else tools.erase_name(rude.id))
    assert await seated(almanac, code) == ["Anonymous"]
    assert "Rude" not in (await almanac.ask("GET", f"/api/races/{code}/replay")).text


async def test_a_player_who_is_deleted_before_or_during_an_attempt_leaves_no_name(almanac):
    ada, ben, cy = players = [await almanac.player(name) for name in ("Ada", "Ben", "Cy")]
    (running, _), waiting = await almanac.begin(ada), await almanac.attempt(ben)
    unopened = (await almanac.ask("POST", "/api/daily/attempts", cy)).json()["code"]
    for player in players:
        assert (await almanac.ask("DELETE", "/api/me", player)).status_code == 204
    assert await seated(almanac, unopened) == []
    for player, client in ((ada, running), (ben, waiting)):
        await client.until(lambda client=client: client.me.name == "Anonymous")
        with pytest.raises(RefusedError) as refusal:
            await almanac.enter_async_context(Client(almanac.url, client.race.code, player.token))
        assert (refusal.value.code, refusal.value.reason) == ("bad_token", "unknown_player")
        assert await seated(almanac, client.race.code) == ["Anonymous"]
    await running.send(Resign())
    await reach("finished", running)
    assert names(await almanac.get("/api/daily")) == []


async def test_a_name_that_is_removed_during_an_attempt_stays_away_after_a_reconnection(almanac):
    rude = await almanac.player("Rude")
    client, _ = await almanac.begin(rude)
    await almanac.features.profiles.erase_name(rude.id)
    assert await seated(almanac, client.race.code) == ["Anonymous"]
    assert (await almanac.attempt(rude)).me.name == "Anonymous"


async def test_a_day_keeps_the_streak_that_it_was_played_with(almanac):
    ada = await almanac.player("Ada")
    for day in (1, 2, 3):
        almanac.set(f"2027-03-0{day}T12:00+01:00")
        await almanac.play(ada, 0)
    almanac.set("2027-03-04T00:05+01:00")
    days = [await almanac.get(f"/api/daily/2027-03-0{day}", ada) for day in (1, 2, 3, 4)]
    assert [day["you"]["streak"] for day in days] == [1, 2, 3, 0]


async def test_a_date_without_a_daily_is_refused_with_its_reason(almanac):
    for wrong, reason, values in (
        ("2027-03-02", "date_future", {"date": "2027-03-02", "today": "2027-03-01"}),
        ("2025-12-31", "date_early", {"first": "2026-01-01"}),
    ):
        error = (await almanac.ask("GET", f"/api/daily/{wrong}")).json()["error"]
        assert (error["code"], error["reason"], error["values"]) == ("not_found", reason, values)
