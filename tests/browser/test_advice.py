"""What the solver gives a player: fair deals, hints, the chart and the review."""

import asyncio

import pytest
from playwright.async_api import expect

from lucie_protocol import create_race
from lucie_protocol.messages import Resign
from tests.browser.test_table import FLAWS
from tests.browser.visitor import LONG_GAME, SIZES
from tests.racing import Table, reach

pytestmark = pytest.mark.release

BLUNDER = "build 8D"
"""On seed 4, once the first four cards are home."""
BLUNDER_WORDS = "8♦\ufe0e on 9♦\ufe0e buried the 6♦\ufe0e: 28 cards fewer in this layout."


async def test_the_lobby_says_whether_the_deal_is_fair_and_how_hard(server, visit):
    ada = await visit()
    await ada.page.goto(server.url)
    await ada.press("create")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.page.get_by_text("Options").click()
    await ada.page.get_by_label("Difficulty").select_option("hard")
    await ada.page.get_by_label("Allow hints").check()
    await ada.press("now")
    deal = ada.page.locator(".deal")
    await expect(deal).to_contain_text("A fair deal")
    await expect(ada.page.locator(".tags span")).to_have_text(["Hard", "With merci", "15 min", "Hints"])
    await ada.page.get_by_text("Options").click()
    await ada.page.get_by_label("Difficulty").select_option("random")
    await expect(deal).to_contain_text("Any shuffle")
    await ada.page.get_by_label("Seed").fill("1")
    await ada.page.get_by_label("Seed").blur()
    await expect(deal).to_contain_text("Not a fair deal")


async def test_a_hint_points_without_playing_says_how_far_to_undo_and_is_counted(visit, racing):
    ada = await visit()
    await racing(ada, seed="4", hints=True, undo=True)
    await expect(ada.gauge("moves")).to_have_text("4")
    await ada.press("hint")
    await expect(ada.notice).to_contain_text("9♦\ufe0e on 10♦\ufe0e frees the Q♣")
    await expect(ada.card("9D")).to_have_attribute("data-point", "good")
    await expect(ada.card("TD")).to_have_attribute("data-target", "good")
    await expect(ada.gauge("moves")).to_have_text("4")
    for size in SIZES:
        await ada.resize(*size)
        assert await ada.page.evaluate(FLAWS) == [], size

    await ada.play(BLUNDER, "build 3H")
    await expect(ada.page.locator("[data-point], [data-target]")).to_have_count(0)
    await ada.press("hint")
    await expect(ada.notice).to_contain_text("Press Undo 2 times")
    await ada.press("undo", "undo", "hint")
    await expect(ada.card("9D")).to_have_attribute("data-point", "good")
    await ada.press("resign", "confirm")
    await expect(ada.page.locator("tbody small")).to_have_text("Resigned, 3 hints")


async def test_a_hint_for_a_board_that_has_moved_on_is_dropped(visit, racing):
    ada = await visit()
    async with ada.page.expect_websocket() as opened:
        await racing(ada, seed="4", hints=True)
    socket = await opened.value
    await expect(ada.action("hint")).to_be_enabled()
    async with socket.expect_event("framereceived", lambda frame: b"fallback" in frame):
        # Both taps are made before any answer can come.
        await ada.action("hint").evaluate(
            "(hint) => { hint.click(); hint.getRootNode().querySelector('[data-card=\"9D\"]').click() }"
        )
    await ada.settle()
    await expect(ada.gauge("moves")).to_have_text("5")
    assert await ada.notice.text_content() == ""
    assert await ada.page.locator("[data-point]").count() == 0


async def test_a_race_needs_no_file_after_its_start_and_a_review_that_failed_can_be_tried_again(
    visit, racing
):
    ada, paths = await visit(), []
    ada.page.on("request", lambda request: paths.append(request.url))
    await racing(ada)
    await ada.page.route("**/static/**", lambda route: route.abort())
    await expect(ada.action("hint")).to_have_count(0)
    await ada.press("resign", "confirm")
    await expect(ada.page.locator(".results")).to_be_visible()
    assert not [path for path in paths if "review" in path]
    await ada.press("review")
    await expect(ada.notice).to_contain_text("could not be loaded")
    await ada.page.unroute("**/static/**")
    await ada.press("review")
    await expect(ada.page.locator(".review")).to_be_visible()


async def test_a_rivals_mistake_is_found_explained_and_mended_by_the_winning_line(visit, racing):
    ada, bob = await visit(), await visit()
    await racing(ada, bob, seed="4", undo=True)
    await bob.play(BLUNDER)
    await bob.press("undo")
    await bob.play("build 9D")
    for visitor in (ada, bob):
        await visitor.press("resign", "confirm")
    await ada.page.locator("tbody .name", has_text="Bob").click()
    page, note, slider = ada.page, ada.page.locator(".note"), ada.page.get_by_role("slider")
    await expect(page.get_by_role("heading")).to_have_text(
        ["Bob’s game", "Resigned, but the game could still be won"]
    )
    await expect(page.locator(".remark")).to_have_text("1 taken back")
    await page.keyboard.press("ArrowRight")
    await expect(ada.gauge("home")).to_have_text("1/52")
    await ada.press("mistake")
    await expect(note).to_contain_text(BLUNDER_WORDS)
    await expect(page.get_by_label("8 of diamonds")).to_have_attribute("data-point", "bad")
    await expect(page.get_by_label("9 of diamonds")).to_have_attribute("data-point", "good")
    for size in SIZES:
        await ada.resize(*size)
        assert await page.evaluate(FLAWS) == [], size

    await expect(ada.action("line")).to_have_text("Watch the winning line")
    await ada.press("line")
    await expect(slider).not_to_have_value("0")
    await page.keyboard.press("End")
    await expect(ada.gauge("home")).to_have_text("52/52")
    await ada.press("line")
    await expect(note).to_contain_text(BLUNDER_WORDS)
    await ada.press("forward", "forward")
    await expect(note).to_have_text("Undo")
    await expect(page.get_by_label("9 of diamonds")).not_to_have_attribute("data-buried", "")
    await slider.fill("2")
    await expect(ada.gauge("home")).to_have_text("2/52")
    await ada.press("results")
    await expect(page.locator("tbody .name", has_text="Bob")).to_be_focused()


async def test_a_page_replaces_the_reviews_words_before_they_are_loaded(server, visit):
    ada = await visit()
    await ada.join((await create_race(server.url, seed="4", countdown=0)).url, "Ada")
    await ada.page.evaluate("import('/lucie.js').then(({text}) => { text.gameOf = 'Partie de {name}' })")
    await ada.press("start", "resign", "confirm", "review")
    await expect(ada.page.get_by_role("heading").first).to_have_text("Partie de Ada")


@pytest.mark.parametrize("count", [2, 100])
async def test_the_chart_draws_every_run_with_its_redeals_and_fits(server, visit, count):
    async with Table(server.url) as table:
        first, *others = await table.start(*(f"Player {number}" for number in range(count)))
        await asyncio.gather(first.play(*LONG_GAME), *(other.play(*LONG_GAME[:5]) for other in others))
        for other in others:
            await other.send(Resign())
        await reach("finished", first)
    guest = await visit()
    await guest.page.goto(f"{server.url}/r/{table.code}")
    await expect(guest.page.locator("[data-run]")).to_have_count(count)
    assert (await guest.page.locator("path.redeals").get_attribute("d")).count("M") == 2
    await expect(guest.page.locator(".key .name")).to_have_count(min(count, 4))
    for size in SIZES:
        await guest.resize(*size)
        for part in (guest.page.locator(".chart"), guest.action("review")):
            await expect(part).to_be_in_viewport(ratio=0.99)
    await guest.page.locator("tbody .name").last.hover()
    await expect(guest.page.locator("[data-picked]")).to_have_count(1)
    await guest.press("review")
    await guest.page.get_by_role("slider").press("End")
    await expect(guest.gauge("home")).to_have_text("52/52")
