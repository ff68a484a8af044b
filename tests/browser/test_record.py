"""The profile's record, and the way from it to a mistake and through it."""

import re
from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from lucie import solver
from lucie.engine import Game
from lucie.races import RunSummary
from lucie.store import keys
from lucie_protocol import create_race
from lucie_protocol.messages import Rematch, Resign
from tests.browser.test_review import CUT_OFF, FRENCH
from tests.browser.test_round import be, begin, make_round
from tests.processes import Redis
from tests.racing import Table, reach
from tests.web.almanac import Almanac

DAY = 86_400


@pytest.fixture
async def almanac(tmp_path):
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url) as server:
        server.set("2027-03-01T12:00Z")
        yield server


def rows(visitor):
    return visitor.page.locator(".history li")


async def add_games(almanac, player, count, newest=-1):
    """Games whose results have expired, a day apart, from `newest` days ahead. The nth has n cards home."""
    for n in reversed(range(count)):
        ended_at = almanac.clock.now() + (newest - n) * DAY * 1000
        code = f"{n:010}"
        run = RunSummary(code, "counts", "friends", "classic", "medium", "stuck", n, 90_000, 40, n + 1, 30, 1)
        await almanac.features.races.records.add(player.id, code, ended_at, run)


async def test_a_game_lost_by_one_mistake_is_found_the_next_day_and_solved(almanac, visit):
    # Best play wins seed 13. Its tenth move is 7♠ on 8♠, and 4♣ on 5♣ in its place loses.
    best = solver.best_play("13").moves
    wrong = [*best[:9], "build 4C"]
    ada, race = await visit(), await create_race(almanac.url, seed="13", countdown=0)
    await ada.join(race.url, "Ada")
    await ada.press("start")
    await expect(ada.card("AS")).to_be_attached()
    await ada.play(*wrong, *solver.best_play("13", board=Game("13", moves=wrong).board).moves)
    await expect(ada.page.locator(".results h2")).to_have_text("22 of 52 cards home")
    await almanac.settled()

    almanac.wait(DAY)
    yesterday, ada = ada, await visit(beside=ada)
    await yesterday.page.close()
    await ada.page.clock.set_system_time(datetime(2027, 3, 2, 12, tzinfo=UTC))
    await ada.page.goto(almanac.url)
    await ada.press("profile")
    await expect(rows(ada)).to_have_text([re.compile(r"22 of 52 home.*Race.*Mar\s1")])
    await expect(ada.gauge("played")).to_have_text("1")
    await expect(ada.gauge("solved")).to_have_text("0")
    await ada.press("study")
    await expect(ada.page.locator(".mistakes h3")).to_have_text("1 mistake")

    await ada.press("again")
    note = ada.page.locator(".note")
    await expect(ada.page.locator(".goal")).to_have_text("16 cards can go home")
    assert await ada.fans() == [list(fan) for fan in Game("13", moves=best[:9]).board.fans if fan]
    await ada.page.context.set_offline(True)
    await ada.play("build 4C")
    await expect(note).to_have_text("The goal is out of reach now. Undo, or reset.")
    await ada.press("undo")
    await expect(note).to_have_text("The goal is still in reach.")
    last_home = max(at for at, move in enumerate(best[: best.index("redeal")]) if move.startswith("home"))
    await ada.play(*best[9:last_home])
    await expect(note).to_have_text("You found it: 16 of 52 home.")
    await ada.press("next")
    await expect(note).to_contain_text("4♣︎ on 5♣︎ buried")
    await ada.press("results")
    await expect(rows(ada)).to_have_count(1)


async def test_pages_hold_every_game_and_an_expired_one_says_so(almanac, visit):
    ada, player = await visit(), await almanac.player("Ada")
    await add_games(almanac, player, 23)
    await be(ada, almanac, player, "/daily?profile")
    await expect(ada.gauge("played")).to_have_text("23")
    seen = []
    for page in (1, 2, 3):
        await expect(ada.page.locator(".history nav")).to_contain_text(f"Page {page} of 3")
        seen += await rows(ada).locator("b").all_text_contents()
        await expect(rows(ada).first).to_be_in_viewport()
        await expect(rows(ada).first).to_contain_text("Result expired")
        await expect(rows(ada).get_by_role("button")).to_have_count(0)
        if page < 3:
            await ada.press("page-on")
    await expect(ada.action("page-on")).to_be_disabled()
    assert [int(line.split()[0]) for line in seen] == list(range(23))
    places = [seen[place - 1].split(" · ")[1] for place in (1, 2, 3, 11, 22)]
    assert places == ["1st of 30", "2nd of 30", "3rd of 30", "11th of 30", "22nd of 30"]


async def test_an_old_race_of_a_series_stays_on_its_results_and_back_keeps_the_place(almanac, visit):
    ada = await visit()
    async with Table(almanac.url, races=3) as table:
        (client,) = await table.start("Ada")
        await client.send(Resign())
        await reach("finished", client)
        await client.send(Rematch())
        await client.until(lambda: client.race.next)
        await almanac.settled()
    player = await almanac.features.players.identify(table.tokens["Ada"])
    await add_games(almanac, player, 18, newest=20)
    await ada.page.goto(f"{almanac.url}/daily#player={table.tokens['Ada']}")
    await ada.press("profile", "page-on", "study", "results")
    await expect(ada.action("game")).to_be_in_viewport()

    await ada.press("game")
    for _ in range(2):
        await expect(ada.page.locator(".series h3")).to_be_visible()
        await ada.page.wait_for_load_state("networkidle")
        assert ada.page.url.endswith(table.code)
        await ada.page.reload()
    await ada.page.go_back()
    await ada.press("page-on", "game")
    await expect(ada.page.locator(".results")).to_be_visible()
    await ada.page.go_back()
    await expect(ada.action("game")).to_be_in_viewport()
    await ada.press("game")
    await expect(ada.page.locator(".series h3")).to_be_visible()
    await ada.press("rematch")
    await expect(ada.page.locator(".lobby")).to_be_visible()


async def test_attempts_lead_to_their_pages_and_a_best_time_outlasts_its_result(almanac, visit):
    ada, player = await visit(), await almanac.player("Ada")
    daily = (await almanac.play(player)).race
    code = await make_round(almanac, player, title="Office")
    attempt = await begin(almanac, code, player)
    await attempt.send(Resign())
    await almanac.settled()
    await be(ada, almanac, player, "/daily?profile")
    await expect(rows(ada)).to_have_text([re.compile("in your own time"), re.compile("Solved in.*Daily")])
    await expect(ada.gauge("solved")).to_have_text("1")

    for row, address in enumerate([f"/round/{code}", "/daily?date=2027-03-01"]):
        await ada.action("study").nth(row).click()
        await expect(ada.page.locator(".review h2")).to_have_text("Ada’s game")
        await ada.press("results")
        await ada.action("game").nth(row).click()
        await expect(ada.page).to_have_url(almanac.url + address)
        await ada.page.go_back()

    # Once its day is open, an attempt has results of its own.
    almanac.wait(DAY)
    best = ada.page.locator("[data-action=best]:enabled")
    await expect(best).to_have_attribute("data-key", daily.grade)
    await best.click()
    await expect(ada.page.locator(".results h2")).to_have_text("52 of 52 cards home")
    await ada.press("daily")
    await expect(ada.page).to_have_url(f"{almanac.url}/daily?date=2027-03-01")
    await almanac.features.store.database.call("DEL", *keys.race_and_result(daily.code))
    await ada.page.goto(f"{almanac.url}/daily?profile")
    await expect(rows(ada).last).to_contain_text("Result expired")
    await best.click()
    await expect(ada.notice).to_have_text("That game’s result has expired. Your time stands.")


async def test_someone_with_no_name_has_their_practice_games_and_keeps_them(almanac, visit):
    ada = await visit()
    await ada.page.goto(f"{almanac.url}/daily?profile")
    await expect(ada.page.locator(".history")).to_contain_text("No games yet")
    await ada.press("practice")
    await ada.play("build 2C")
    await ada.press("resign", "confirm")
    await expect(ada.action("review")).to_be_visible()
    await almanac.settled()
    await ada.page.goto(almanac.url)
    await ada.press("profile")
    await expect(rows(ada)).to_have_text([re.compile("Practice · Easy")])
    await ada.press("study", "results", "game")
    await expect(ada.page.locator(".results [data-you]")).to_be_visible()
    await ada.page.go_back()
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("rename")
    await expect(ada.page.locator(".profile h1")).to_have_text("Ada")
    await expect(rows(ada)).to_have_count(1)


async def test_without_a_connection_the_record_says_so_and_comes_back_by_itself(almanac, visit):
    ada, player = await visit(), await almanac.player("Ada")
    await add_games(almanac, player, 2)
    await be(ada, almanac, player, "/daily?profile")
    await ada.press("new")
    await expect(ada.action("profile")).to_be_visible()
    await ada.page.context.set_offline(True)
    await ada.press("profile")
    await expect(ada.page.locator(".history")).to_contain_text("Your record needs the server")
    await expect(ada.action("retry")).to_be_visible()
    await ada.page.context.set_offline(False)
    await expect(rows(ada)).to_have_count(2)
    await expect(ada.action("retry")).to_have_count(0)


async def test_a_full_record_in_french_fits_a_phone(almanac, visit):
    ada, player = await visit(), await almanac.player("Marie-Madeleine Wiśniews")
    await add_games(almanac, player, 12)
    await almanac.play(player)
    await almanac.settled()
    await ada.page.add_init_script(FRENCH)
    await be(ada, almanac, player, "/daily?profile")
    await expect(rows(ada).first).to_contain_text("Réussie en")
    assert await ada.page.locator(".profile :is(.panel, li, .button)").evaluate_all(CUT_OFF) == []
