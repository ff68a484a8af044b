"""A class at its phones and its wall: equal names, the way back, a stand-in, and the final places."""

import csv
import re

import pytest
from playwright.async_api import expect

from lucie_protocol import create_player, create_race
from lucie_protocol.messages import Resign, Start
from tests.browser.test_projector import wall_of
from tests.browser.visitor import LONG_GAME
from tests.processes import Redis
from tests.racing import MERCI_WIN, Table, reach
from tests.web.almanac import Almanac
from tests.web.games import pass_time

OPENING = LONG_GAME[: LONG_GAME.index("redeal")]
FIRST_BUILD = next(seq for seq, move in enumerate(OPENING) if move.startswith("build"))


@pytest.fixture
async def almanac(tmp_path):
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url) as server:
        yield server


async def open_wall(visit, url, code, **device):
    wall = await visit(**device)
    await wall.page.set_viewport_size({"width": 1280, "height": 720})
    await wall_of(wall, url, code, (await create_player(url, "Teacher")).token)
    await expect(wall.action("start")).to_be_visible()
    return wall


async def download(visitor, separator):
    async with visitor.page.expect_download() as saved:
        await visitor.press("csv")
    text = (await (await saved.value).path()).read_text("utf-8-sig")
    return list(csv.DictReader(text.splitlines(), delimiter=separator))


async def test_two_pupils_of_one_name_reach_a_podium_and_a_csv_that_agree(server, visit):
    race = await create_race(server.url, seed="12", countdown=0, races=2, difficulty="any")
    wall = await open_wall(visit, server.url, race.code, locale="de-DE")
    first, second = await visit(), await visit()
    for pupil in first, second:
        await pupil.join(race.url, "Sam")
    await expect(wall.page.locator(".wall-names .name")).to_have_text(["Sam", "Sam (2)"])
    await wall.press("start")
    await second.play(*OPENING)
    await first.play(*OPENING[: FIRST_BUILD + 1])
    for pupil in first, second:
        await pupil.press("resign", "confirm")
    await expect(first.page.locator(".scores li")).to_have_count(2)

    # The first Sam and the teacher wander off, so the second Sam sits down first in the next race.
    await first.press("new")
    await expect(first.page.locator(".urgent")).to_contain_text("Race 1 of 2 is over")
    await wall.page.goto(server.url)
    await expect(wall.action("return")).to_have_text("Zurück zum Beamer")
    await wall.press("return", "rematch")
    await expect(wall.page.locator(".wall-names .name")).to_have_text(["Sam (2)"])
    await first.press("return")
    await expect(wall.page.locator(".wall-names .name")).to_have_text(["Sam (2)", "Sam"])
    await wall.press("start")
    for pupil, label in (first, "Sam"), (second, "Sam (2)"):
        await expect(pupil.page.locator(".lane[data-you] .name")).to_have_text(label)
        await pupil.press("resign", "confirm")

    await expect(wall.page.locator(".podium .name")).to_have_count(2)
    rows = await download(wall, ";")
    totals = {row["name"]: int(row["total"]) for row in rows}
    for label, total in totals.items():
        own = [row for row in rows if row["name"] == label]
        assert (len({row["player"] for row in own}), sum(int(row["points"]) for row in own)) == (1, total)
    assert totals == {"Sam (2)": 2, "Sam": 1}
    assert all(re.fullmatch(r"\d+,\d{3}", row["seconds"]) for row in rows)
    for screen in wall, first, second:
        await expect(screen.page.locator(".podium .name")).to_have_text(["Sam (2)", "Sam"])
        await expect(screen.page.locator(".podium .step span")).to_have_text(
            [re.compile(r"^2\s"), re.compile(r"^1\s")]
        )
    await expect(second.page.get_by_role("heading").first).to_have_text("You win the series!")
    await expect(first.page.get_by_role("heading").first).to_have_text("Sam (2) wins the series")
    await first.press("new")
    await expect(first.action("daily")).to_be_visible()
    await expect(first.action("return")).to_have_count(0)


async def test_a_stand_in_has_only_start_and_the_teacher_readmits_a_pupil(almanac, visit):
    race = await create_race(almanac.url, seed="12", countdown=0, races=2)
    wall = await open_wall(visit, almanac.url, race.code)
    ada, ben = await visit(), await visit()
    await ada.join(race.url, "Ada")
    await ben.join(race.url, "Ben")
    await wall.page.goto("about:blank")
    await expect(ada.page.locator("footer")).to_contain_text("The host is offline.")
    await pass_time(almanac, 121)
    await expect(ada.page.locator("footer")).to_contain_text("The host is away, so you can start the race.")
    for tool in "remove", "assist", "add-bot":
        await expect(ada.tool(tool)).to_have_count(0)
    await ada.press("start")
    await ben.play(*OPENING)
    home = await ben.gauge("home").text_content()
    await expect(ada.lane("Ben").locator(".home")).to_have_text(home.split("/")[0])
    await ada.press("settings")
    await expect(ada.action("keys")).to_be_visible()
    await expect(ada.action("players")).to_have_count(0)

    await wall.page.goto(f"{race.url}?projector")
    await wall.press("remove")
    await wall.page.get_by_label("Choose a name").select_option(label="Ben")
    await wall.press("confirm")
    await expect(ben.page.get_by_text("The host removed you")).to_be_visible()
    await wall.press("readmit")
    await expect(wall.action("readmit-player")).to_have_text("Ben")
    await wall.press("readmit-player")
    await expect(wall.action("readmit")).to_have_count(0)
    await ben.press("retry")
    await expect(ben.gauge("home")).to_have_text(home)


async def test_a_host_with_a_seat_readmits_from_the_lobby_and_from_the_table(server, visit):
    ada, ben = await visit(), await visit()
    race = await create_race(server.url, seed="12", countdown=0)
    await ada.join(race.url, "Ada")
    await ben.join(race.url, "Ben")
    await ada.press("remove", "confirm", "readmit", "readmit-player")
    await expect(ada.tool("readmit")).to_have_count(0)
    await ben.press("retry")
    await expect(ada.page.locator(".players .name")).to_have_text(["Ada", "Ben"])
    await ada.press("start", "settings", "players", "remove", "confirm")
    await ada.press("settings", "readmit", "readmit-player", "settings")
    await expect(ada.tool("readmit")).to_have_count(0)
    await ben.press("retry")
    await expect(ben.lane("Ada")).to_be_visible()


async def test_the_last_of_thirty_sees_their_own_final_place_first(server, visit):
    pupil = await visit()
    async with Table(server.url, races=1) as table:
        others = [await table.join(f"Pupil {n}") for n in range(1, 30)]
        await pupil.join(f"{server.url}/r/{table.code}", "Maximilian")
        await others[0].send(Start())
        await reach("running", *others)
        for client in others:
            await client.play(*MERCI_WIN[:20])
            await client.send(Resign())
        await pupil.press("resign", "confirm")
        own = pupil.page.get_by_text("Your final place: 30 of 30 · 0 pts")
        await expect(own).to_be_visible()
        for part in own, pupil.page.locator(".scores [data-you]"):
            await expect(part).to_be_in_viewport(ratio=0.95)
        await expect(pupil.page.locator(".standings caption")).to_have_text("This race only")


async def test_a_game_alone_has_no_place_and_an_untimed_one_no_time_or_challenge(server, visit, racing):
    ada = await visit()
    await racing(ada)
    await ada.play(*OPENING)
    await ada.press("resign", "confirm")
    await expect(ada.page.locator("thead th")).to_have_text(["Player", "Home", "Time"])
    await expect(ada.page.locator(".medal")).to_have_count(0)
    await expect(ada.tool("challenge")).to_have_count(1)

    race = await create_race(server.url, seed="12", countdown=0, practice=True, untimed=True)
    await ada.page.goto(race.url)
    await ada.press("start", "resign", "confirm")
    await expect(ada.page.locator("thead th")).to_have_text(["Player", "Home"])
    await expect(ada.page.locator(".results")).not_to_contain_text("0:0")
    await expect(ada.tool("challenge")).to_have_count(0)
