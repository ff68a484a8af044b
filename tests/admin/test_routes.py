"""The operator's routes: who may use them, and what they do."""

import asyncio
import logging
import re
import sys

import httpx
import pytest

from lucie.moderation import routes as admin
from lucie_protocol import RefusedError
from lucie_protocol.messages import SetOptions
from lucie_protocol.shapes import Identity
from tests.processes import run
from tests.sites.support import identity, sign_in
from tests.web.almanac import Almanac
from tests.web.games import (
    club_of,
    club_race,
    connect,
    people,
    play_daily,
    play_round,
    post,
    refusal,
    refused,
    start,
)

MARKUP = "<img src=x>&\"'"


def requests(player):
    values = {"player": player.id, "date": "2027-03-01", "code": "ABCDE23456"}
    return [
        (method, re.sub(r"{(\w+)}", lambda found: values[found[1]], route.path))
        for route in admin.routes.of(None)
        if route.path.startswith("/api/")
        for method in route.methods - {"HEAD"}
    ]


async def test_every_route_needs_the_key_and_the_servers_own_origin(almanac, server, caplog):
    ada = await almanac.player("Ada")
    await play_daily(almanac, ada, 3)
    async with httpx.AsyncClient(base_url=server.url, headers={"authorization": "Bearer the key"}) as keyless:
        assert len(requests(ada)) > 10
        for method, path in requests(ada):
            for who in (None, ada, Identity("", "", "the ke"), Identity("", "", "THE KEY")):
                assert (await almanac.ask(method, f"{path}?key=the+key", who)).status_code == 401, path
            for origin in ("https://gazette.example", "https://stranger.example", "null"):
                headers = {"authorization": "Bearer the key", "origin": origin}
                assert (await almanac.http.request(method, path, headers=headers)).status_code == 403, path
            assert (await keyless.request(method, path)).status_code == 404
    assert [row["name"] for row in (await almanac.get("/api/daily"))["leaderboard"]] == ["Ada"]
    assert "Moderation" not in caplog.text


async def test_guessing_is_rate_limited_and_the_key_reaches_no_log(launch):
    server = await launch(env={"LUCIE_ADMIN_KEY": " the-long-right-key "})
    async with httpx.AsyncClient(base_url=server.url) as http:

        async def status(key, address="10.0.0.1"):
            headers = {"authorization": f"Bearer {key}", "x-forwarded-for": address}
            return (await http.get("/api/admin/overview", headers=headers)).status_code

        assert {await status("the-long-right-key") for _ in range(15)} == {200}
        assert [await status("wrong-key") for _ in range(10)] == [401] * 10
        assert 429 in [await status("wrong-key") for _ in range(5)]
        assert await status("the-long-right-key", "10.0.0.2") == 200
    await server.stop()
    assert "-key" not in server.output


async def test_the_overview_counts_players_and_races_on_all_nodes(almanac):
    async with Almanac(almanac.redis_url, almanac.clock) as other:
        ada, ben = await people(almanac, "Ada", MARKUP)
        await (await play_daily(almanac, ada, 3)).__aexit__(None, None, None)
        code = (await post(almanac, "/api/races"))["code"]
        await start(almanac, await connect(almanac, code, ada))
        await connect(other, code, ben)
        while (seen := await almanac.get("/api/admin/overview", almanac.operator))["players_online"] != 2:
            await asyncio.sleep(0.05)
    assert [(one["code"], [who["name"] for who in one["players"]]) for one in seen["races"]] == [
        (code, ["Ada", MARKUP])
    ]
    today = {
        "date": "2027-03-01",
        "players": 2,
        "games": 1,
        "attempts": 1,
        "store_bytes": seen["store_bytes"],
    }
    assert (seen["days"][-1], seen["store_bytes"] > 500_000) == (today, True)
    report = (await almanac.http.get("/metrics")).text
    for name in ("players_total", "attempts_total", "store_bytes"):
        assert float(re.search(rf"^lucie_{name} (.+)", report, re.MULTILINE)[1]) > 0


async def test_a_player_is_found_and_their_secret_run_can_be_seen(almanac):
    zoe, _, marked_up = await people(almanac, "Zoé", "Zoey", MARKUP)
    code = (await play_daily(almanac, zoe, 3)).race.code
    for query, names in [(" ZOE", ["Zoé", "Zoey"]), (zoe.id.upper(), ["Zoé"]), ("<img", [MARKUP]), ("*", [])]:
        answer = await almanac.ask("GET", "/api/admin/players", almanac.operator, params={"q": query})
        assert [one["name"] for one in answer.json()["players"]] == names
    record = await almanac.get(f"/api/admin/players/{zoe.id}", almanac.operator)
    assert (record["games"][0]["race"], record["entries"][0]["date"]) == (code, "2027-03-01")
    assert (await almanac.get("/api/admin/daily/2027-03-01", almanac.operator))["leaderboard"][0][
        "race"
    ] == code
    assert (await almanac.get(f"/api/admin/races/{code}/{zoe.id}/review", almanac.operator))["home"] == 3
    assert (await almanac.ask("GET", f"/api/races/{code}/review/{zoe.id}", marked_up)).status_code >= 400


@pytest.mark.parametrize("way", ["page", "command"])
async def test_an_erased_name_is_in_no_result_series_round_or_club(almanac, way):
    ada, rude = await people(almanac, "Ada", "Rudeness")
    club = await club_of(almanac, ada, rude)
    code = (await club_race(almanac, club, (ada, 20), (rude, 30), races=3))[0].race.code
    round_ = (await post(almanac, "/api/rounds", ada))["code"]
    await play_round(almanac, round_, rude, 9)
    beside_ghost = (await play_round(almanac, round_, ada, 5)).race.code
    await play_daily(almanac, rude, 5)
    pages = [f"/api/races/{code}{part}" for part in ("", "/standings", "/results.csv", "/replay")]
    pages += [f"/api/races/{beside_ghost}", f"/api/rounds/{round_}", f"/api/club?club={club}", "/api/daily"]

    async def naming():
        return [page for page in pages if "Rudeness" in (await almanac.http.get(page)).text]

    assert await naming() == pages
    if way == "page":
        await almanac.ask("DELETE", f"/api/admin/players/{rude.id}/name", almanac.operator)
    else:
        await run(
            sys.executable, "-m", "lucie", "remove", "name", rude.id, "--redis", almanac.redis_url, check=True
        )
    assert await naming() == []


async def test_a_barred_reader_stays_barred_until_the_bar_is_lifted(almanac, caplog):
    caplog.set_level(logging.INFO, "lucie")
    rude = await sign_in(almanac.http, name="Rudeness")
    round_ = (await post(almanac, "/api/rounds", rude))["code"]
    await play_round(almanac, round_, rude, 9)
    await play_daily(almanac, rude, 5, "?site=gazette")
    playing, line = await almanac.begin(rude)
    path = f"/api/admin/players/{rude.id}/bar"
    assert (await almanac.ask("POST", path, almanac.operator)).status_code == 204
    with pytest.raises(RefusedError, match="barred you"):
        await playing.play(*line)
    await almanac.settled()
    for page in ("/api/daily", "/api/daily?site=gazette", f"/api/rounds/{round_}"):
        assert (await almanac.get(page))["leaderboard"] == []
    assert await refusal(almanac, "GET", "/api/me", rude) == (401, "barred")
    assert await refusal(almanac, "POST", "/api/sites/gazette/players", identity=identity()) == (
        401,
        "barred",
    )
    with pytest.raises(RefusedError, match="barred"):
        await connect(almanac, playing.race.code, rude)

    await almanac.ask("DELETE", path, almanac.operator)
    assert (await almanac.get("/api/me", rude))["name"] == "Anonymous"
    assert (await sign_in(almanac.http, name="Rudeness")).name == "Anonymous"
    assert (await sign_in(almanac.http, name="Sorry")).name == "Sorry"
    assert caplog.text.count(rude.id) == 2


async def test_no_name_or_title_holds_a_blocked_word(almanac):
    ada = await almanac.player("Pirate Ada")
    club = await club_of(almanac, ada)
    for method, path in [
        ("POST", "players"),
        ("PATCH", "me"),
        ("POST", "clubs"),
        ("PATCH", f"club?club={club}"),
    ]:
        assert await refusal(almanac, method, f"/api/{path}", ada, name="A RÂT") == (400, "name_blocked")
    for path in ("races", "rounds", f"club/race?club={club}"):
        assert await refusal(almanac, "POST", f"/api/{path}", ada, title="r\u200bat race") == (
            400,
            "title_blocked",
        )
    signed = identity(name="Rat")
    assert await refusal(almanac, "POST", "/api/sites/gazette/players", identity=signed) == (
        401,
        "name_blocked",
    )
    host = await connect(almanac, (await post(almanac, "/api/races"))["code"], ada)
    assert await refused(host, SetOptions({"title": "Rat!"})) == "title_blocked"
