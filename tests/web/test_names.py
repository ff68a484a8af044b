"""Each race has a copy of a player's name. Deleting the player, or their first chosen name, reaches all."""

import pytest

from lucie_protocol.shapes import MAX_TIME_LIMIT, Identity
from tests.web.games import connect, pass_time, people, post, race, start

PRACTICE = {"practice": True, "countdown": 0, "time_limit": MAX_TIME_LIMIT, "seed": "12"}


async def names_in(almanac, codes):
    races = [await almanac.get(f"/api/races/{code}") for code in codes]
    return {player["name"] for race_ in races for player in race_["players"]}


async def begin(almanac, player, **options):
    code = (await post(almanac, "/api/races", **options))["code"]
    client = await connect(almanac, code, player)
    if options:
        await start(almanac, client)
    return code


@pytest.mark.parametrize("options", [{}, PRACTICE], ids=["lobbies", "practice"])
async def test_no_open_game_keeps_a_deleted_players_name(almanac, options):
    (ada,) = await people(almanac, "Ada")
    codes = [await begin(almanac, ada, **options) for _ in range(25)]
    assert await names_in(almanac, codes) == {"Ada"}
    await almanac.ask("DELETE", "/api/me", ada)
    assert await names_in(almanac, codes) == {"Anonymous"}


async def test_practice_games_that_were_left_crowd_out_no_lobby(almanac):
    (ada,) = await people(almanac, "Ada")
    lobby = await begin(almanac, ada)
    codes = [await begin(almanac, ada, **PRACTICE) for _ in range(25)]
    assert [game["code"] for game in (await almanac.get("/api/me/games", ada))["open"]] == [codes[-1], lobby]


async def test_a_practice_game_that_was_left_is_no_loss_and_its_name_can_be_erased(almanac):
    (ada,) = await people(almanac, "Ada")
    code = await begin(almanac, ada, **PRACTICE)
    await pass_time(almanac, MAX_TIME_LIMIT + 60)
    await almanac.settled()
    assert (await almanac.get(f"/api/races/{code}"))["phase"] == "finished"
    assert (await almanac.get("/api/me/stats", ada))["played"] == 0
    await pass_time(almanac, 3 * MAX_TIME_LIMIT)
    await begin(almanac, ada, **PRACTICE)
    await almanac.ask("DELETE", "/api/me", ada)
    assert await names_in(almanac, [code]) == {"Anonymous"}


async def test_only_the_first_chosen_name_replaces_a_made_up_one_in_past_results(almanac):
    ada = Identity(**await post(almanac, "/api/players", name="Lucky Panda", made_up=True))
    code = (await post(almanac, "/api/races", seed="12"))["code"]
    await race(almanac, code, (ada, 3))
    await almanac.settled()
    assert (await almanac.get("/api/me", ada))["made_up"]
    for name in ("Ada", "Countess"):
        renamed = await almanac.ask("PATCH", "/api/me", ada, json={"name": name})
        assert renamed.json() == {"id": ada.id, "name": name}
        assert await names_in(almanac, [code]) == {"Ada"}


async def test_a_name_can_be_reported_as_made_up_later_but_only_once(almanac):
    (ada,) = await people(almanac, "Lucky Panda")
    code = (await post(almanac, "/api/races", seed="12"))["code"]
    await race(almanac, code, (ada, 3))
    await almanac.settled()
    for present, chosen in [("Lucky Panda", "Ada"), ("Ada", "Countess")]:
        await almanac.ask("PATCH", "/api/me", ada, json={"name": present, "made_up": True})
        await almanac.ask("PATCH", "/api/me", ada, json={"name": chosen})
        assert await names_in(almanac, [code]) == {"Ada"}
