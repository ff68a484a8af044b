"""What a bar reaches, what it leaves alone, the operator's other tools, and what a site is told."""

import pytest

from lucie.players import NameErased
from lucie.rounds.store import key as round_key
from lucie.store import StoreError, keys
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Identity
from tests.processes import LUCIE, Redis, run
from tests.sites.support import GAZETTE, Receiver, sign_in
from tests.web.almanac import Almanac
from tests.web.games import (
    DAY,
    attempt,
    club_of,
    club_race,
    connect,
    move,
    people,
    play_daily,
    play_round,
    post,
    race,
    refusal,
    rematch,
    roll,
    table,
)


async def operate(almanac, method, path):
    answer = (await almanac.ask(method, f"/api/admin/{path}", almanac.operator)).raise_for_status()
    return answer.json() if answer.content else None


async def bar(almanac, player):
    await operate(almanac, "POST", f"players/{player.id}/bar")


async def places(almanac, code):
    players = (await almanac.get(f"/api/races/{code}"))["players"]
    return [(one["name"], one["place"], one.get("removed", False)) for one in players]


async def test_a_barred_cheat_loses_the_club_its_lobby_the_win_the_ghost_and_the_challenge(almanac):
    dan, ada, ben = await people(almanac, "Dan", "Ada", "Ben")
    key = await club_of(almanac, dan, ada, ben)
    first, *_ = await club_race(almanac, key, (dan, 52), (ada, 30), (ben, 20), races=2)
    code, second = first.race.code, await rematch(first)
    host, guest = await connect(almanac, second, dan), await connect(almanac, second, ada)
    challenge = (await post(almanac, f"/api/challenges/{code}/{dan.id}"))["code"]
    await bar(almanac, dan)

    assert await places(almanac, code) == [("Anonymous", None, True), ("Ada", 1, False), ("Ben", 2, False)]
    assert await table(almanac, key) == [("Ada", 1, 1, 2), ("Ben", 1, 0, 1)]
    assert await roll(almanac, key) == ("Ada", ["Ada", "Ben"])
    (game,) = (await almanac.get("/api/me/games", ada))["games"]
    assert (game["place"], game["players"]) == (1, 2)
    standings = (await almanac.get(f"/api/races/{second}/standings"))["standings"]
    assert [(row["name"], row["points"], row["wins"]) for row in standings] == [("Ada", 2, 1), ("Ben", 1, 0)]
    with pytest.raises(RefusedError) as told:
        await host.until(lambda: False)
    await guest.until(lambda: guest.race.host == ada.id and len(guest.race.players) == 1)
    assert (told.value.reason, await places(almanac, challenge)) == ("barred", [])
    assert await refusal(almanac, "POST", f"/api/challenges/{code}/{dan.id}") == (404, "run_removed")
    almanac.wait(31 * DAY)
    assert [one["name"] for one in (await almanac.get(f"/api/club?club={key}"))["champions"]] == ["Ada"]


async def test_a_bar_in_may_changes_only_that_members_runs_in_march(almanac):
    ada, ben, dan, phone = await people(almanac, "Ada", "Ben", "Dan", "Phone")
    key = await club_of(almanac, ada, ben, dan)
    await club_race(almanac, key, (dan, 52), (ben, 30), (ada, 20))
    code = (await post(almanac, "/api/rounds", ada, club=key, open_for=3600))["code"]
    for player, home in ((dan, 52), (ben, 30), (ada, 20)):
        await play_round(almanac, code, player, home)
        await play_daily(almanac, player, home)
    almanac.set("2027-05-10T12:00Z")
    await almanac.caught_up()
    await almanac.leave(ben, key)
    await move(almanac, key, dan, phone, ada)
    assert await table(almanac, key, "2027-03") == [("Dan", 3, 3, 12), ("Ben", 3, 0, 6), ("Ada", 3, 0, 3)]
    await bar(almanac, phone)
    assert await table(almanac, key, "2027-03") == [("Ben", 3, 3, 6), ("Ada", 3, 0, 3)]


async def test_a_suspect_run_in_a_round_is_no_ghost_and_its_mark_expires(almanac):
    script, ada = await people(almanac, "Script", "Ada")
    code = (await post(almanac, "/api/rounds", ada, seed="4"))["code"]
    await race(almanac, await attempt(almanac, code, script), (script, 52), thinking=0)
    assert await places(almanac, await attempt(almanac, code, ada)) == []
    assert 0 < await almanac.life_of(round_key(f"round:{code}", "suspects")) < 100 * DAY


async def test_the_operator_lists_the_barred_and_erases_the_names_of_clubs_races_and_rounds(almanac):
    ada, ben, dan = await people(almanac, "Ada", "Ben", "Dan")
    await bar(almanac, dan)
    assert [one["id"] for one in (await operate(almanac, "GET", "barred"))["players"]] == [dan.id]
    key = (await post(almanac, "/api/clubs", ada, name="Rude club"))["club"]
    await almanac.join(ben, key)
    first, _ = await club_race(almanac, key, (ada, 30), (ben, 20), title="Rude race")
    second = await rematch(first)
    code = (await post(almanac, "/api/rounds", ada, club=key, title="Rude round"))["code"]
    played = (await play_round(almanac, code, ada, 30)).race.code
    await post(almanac, f"/api/rounds/{code}/close", ada)

    found = (await operate(almanac, "GET", "titles?q=RUDE"))["found"]
    assert sorted(one["kind"] for one in found) == ["club", "race", "race", "round"]
    assert key not in str(found)
    for typed, name in (
        (f"{almanac.url}/club/{key}", "Rude club"),
        (code.lower(), "Rude round"),
        (second, "Rude race"),
    ):
        assert [one["name"] for one in (await operate(almanac, "GET", f"titles?q={typed}"))["found"]] == [
            name
        ]
    listed = await run(
        *LUCIE, "remove", "find", "--titles", "rude club", "--redis", almanac.redis_url, check=True
    )
    await run(*LUCIE, "remove", "title", *listed.stdout.split()[:2], "--redis", almanac.redis_url, check=True)
    for query in (f"kind=race&id={second}", f"kind=round&id={code}"):
        await operate(almanac, "DELETE", f"titles?{query}")
    for path in (
        f"club?club={key}",
        f"rounds/{code}",
        *(f"races/{one}" for one in (first.race.code, second, played)),
    ):
        assert "Rude" not in str(await almanac.get(f"/api/{path}")), path


async def test_a_site_is_told_of_a_removal_a_bar_and_a_deletion_also_by_the_command(tmp_path):
    operator = Identity("", "", "the key of the operator")
    async with Receiver() as receiver, Redis(tmp_path) as redis:
        sites = {"gazette": GAZETTE | receiver.settings}
        async with Almanac(redis.url, sites=sites, admin_key=operator.token) as almanac:
            almanac.set("2026-03-01T12:00Z")
            readers = [await sign_in(almanac.http, sub) for sub in ("ann", "bo", "cy")]
            for reader in readers:
                await play_daily(almanac, reader, 5, "?site=gazette")
                assert (await receiver.next())[1]["type"] == "daily.entered"
            almanac.clock.skew = 0

            async def told(times):
                heard = [(await receiver.next())[1] for _ in range(times)]
                return sorted(
                    (
                        one["type"],
                        one["data"]["player"]["user"],
                        one["data"].get("cause") or one["data"]["date"],
                    )
                    for one in heard
                )

            ann, bo, cy = readers
            await run(
                *LUCIE,
                "remove",
                "entry",
                "2026-03-01",
                ann.id,
                "--site",
                "gazette",
                "--redis",
                redis.url,
                check=True,
            )
            assert await told(1) == [("entry.removed", "ann", "2026-03-01")]
            await almanac.ask("POST", f"/api/admin/players/{bo.id}/bar", operator)
            assert await told(2) == [("entry.removed", "bo", "2026-03-01"), ("player.erased", "bo", "barred")]
            await almanac.ask("DELETE", "/api/me", cy)
            assert await told(2) == [
                ("entry.removed", "cy", "2026-03-01"),
                ("player.erased", "cy", "deleted"),
            ]


async def test_a_member_who_takes_their_place_back_from_a_barred_player_gets_their_own_runs_back(almanac):
    ada, ann, impostor = await people(almanac, "Ada", "Ann", "Impostor")
    key = await club_of(almanac, ada, ann)
    await club_race(almanac, key, (ann, 52), (ada, 20))
    await move(almanac, key, ann, impostor, ada)
    await bar(almanac, impostor)
    (moved,) = (await almanac.get(f"/api/club?club={key}"))["transfers"]
    assert (await table(almanac, key), moved["old"]["name"]) == ([], "Anonymous")
    await post(almanac, f"/api/club/take-back?club={key}", ann)
    assert await table(almanac, key) == [("Ann", 1, 1, 3), ("Ada", 1, 0, 1)]


async def test_a_decision_that_is_delivered_again_undoes_no_later_one(almanac):
    (dan, eve), faults = await people(almanac, "Dan", "Eve"), [StoreError("Away.")] * 2

    async def fails_twice(_):
        if faults:
            raise faults.pop()

    almanac.features.store.events.subscribe(NameErased, fails_twice)
    path = f"/api/admin/players/{dan.id}/bar"
    for method, asked in (("POST", path), ("DELETE", f"/api/admin/players/{eve.id}/name"), ("DELETE", path)):
        assert (await almanac.ask(method, asked, almanac.operator)).status_code == 503
    await almanac.ask("PATCH", "/api/me", eve, json={"name": "Sorry"})
    almanac.wait(6)
    await almanac.caught_up()
    await operate(almanac, "DELETE", f"players/{dan.id}/bar")
    assert [(await almanac.get("/api/me", one))["name"] for one in (dan, eve)] == ["Anonymous", "Sorry"]


async def test_a_title_that_only_a_clubs_list_of_games_still_holds_is_found_and_erased(almanac):
    ada, ben = await people(almanac, "Ada", "Ben")
    key = await club_of(almanac, ada, ben)
    clients = await club_race(almanac, key, (ada, 30), (ben, 20), title="Rude race")
    for client in clients:
        await client.close()
    await almanac.features.store.database.call("DEL", *keys.race_and_result(code := clients[0].race.code))
    for typed in ("rude", code):
        assert [one["id"] for one in (await operate(almanac, "GET", f"titles?q={typed}"))["found"]] == [code]
    await operate(almanac, "DELETE", f"titles?kind=race&id={code}")
    assert "Rude" not in str(await almanac.get(f"/api/club?club={key}"))
