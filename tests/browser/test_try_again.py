"""A second try at a mistake: the answer, the merci, a secret seed, and the ways in and out."""

import re

from playwright.async_api import expect

from lucie import solver
from lucie.engine import Game
from lucie_protocol.messages import Resign
from tests.browser.elsewhere import open_site
from tests.browser.test_record import almanac  # noqa: F401
from tests.browser.test_review import CUT_OFF, FRENCH, careless, reviewed
from tests.browser.test_round import be, begin, make_round
from tests.browser.test_table import FLAWS
from tests.browser.visitor import SIZES
from tests.racing import QUICK_WIN, reach

FOUR_MISTAKES = careless("30", 1)
"""Seed 30, with mistakes in each layout. The last is a merci that throws away the win."""


async def follow_the_answer(visitor):
    await visitor.press("answer")
    while not await visitor.action("next").count():
        card = await visitor.page.locator(".card[data-point]").get_attribute("data-card")
        merci = await visitor.page.locator("[data-action=merci][data-point]").count()
        await visitor.play(f"{'merci' if merci else 'build'} {card}")


async def test_the_answer_leads_through_each_mistake_in_turn(server, visit):
    ada = await visit()
    note = await reviewed(server, ada, "30", FOUR_MISTAKES)
    await ada.press("again")
    for layout in (1, 2, 2, 3):
        await expect(ada.page.locator(".again header")).to_contain_text(f"in layout {layout}")
        await expect(ada.action("merci")).to_have_count(int(layout == 3))
        await follow_the_answer(ada)
        await expect(note).to_contain_text("That is the way")
        await expect(ada.gauge("home")).to_have_text(re.compile(r"^(\d+)/\1$"))
        await ada.press("next")
    await expect(note).to_contain_text("the game can no longer be won")


async def test_a_wrong_merci_needs_a_reset_and_a_reload_keeps_the_position(server, visit):
    ada = await visit()
    note = await reviewed(server, ada, "30", FOUR_MISTAKES)
    review = ada.page.url
    await ada.press("turning-point", "again")
    start = await ada.fans()
    await ada.page.reload()
    await expect(ada.page.locator(".goal")).to_have_text("All 52 cards can go home")
    for way_back in ("reset", "answer"):
        assert await ada.fans() == start
        await ada.play("merci 7C")
        await expect(note).to_contain_text("a merci cannot be undone")
        await ada.press(way_back)
    await expect(note).to_contain_text("Next:")
    await ada.page.keyboard.press("Escape")
    await expect(ada.action("again")).to_be_visible()
    assert ada.page.url == review


async def test_back_leads_from_a_try_to_its_review_and_then_to_the_results(server, visit):
    ada = await visit()
    await reviewed(server, ada, "30", FOUR_MISTAKES)
    review = ada.page.url
    await ada.press("again", "leave", "again")
    await expect(ada.page.locator(".goal")).to_be_visible()
    await ada.page.go_back()
    await expect(ada.action("again")).to_be_visible()
    assert ada.page.url == review
    await ada.page.go_back()
    await expect(ada.page.locator(".results")).to_be_visible()


async def test_a_try_at_a_secret_deal_ends_with_its_layout(almanac, visit):  # noqa: F811
    ada, player = await visit(), await almanac.player("Ada")
    attempt = await begin(almanac, await make_round(almanac, player, seed="13"), player)
    await attempt.play(*solver.best_play("13").moves[:9], "build 4C")
    await attempt.send(Resign())
    await reach("finished", attempt)
    await almanac.settled()
    await be(ada, almanac, player, "/daily?profile")
    async with ada.page.expect_response("**/review/*") as answer:
        await ada.press("study", "again")
    assert '"layout":2' not in await (await answer.value).text()

    blocked = ["build 4C"]
    game = Game("13", moves=[*solver.best_play("13").moves[:9], *blocked])
    while moves := game.board.card_moves():
        game.play(moves[0])
        blocked.append(moves[0])
    await ada.play(*blocked)
    await ada.page.keyboard.press("r")
    await expect(ada.action("redeal")).to_have_count(0)
    assert await ada.fans() == [list(fan) for fan in game.board.fans if fan]
    await follow_the_answer(ada)
    await expect(ada.gauge("home")).to_have_text("16/16")


async def test_an_embed_opens_a_try_by_its_attribute(launch, visit):
    ada = await visit()
    async with open_site() as site:
        server = await launch("--allow-origin", site.origin)
        await reviewed(server, ada, "30", FOUR_MISTAKES)
        await expect(ada.action("again")).to_be_visible()
        game = ada.page.url.partition("review=")[2]
        script = f'<script type="module" src="{server.url}/lucie.js"></script>'
        await ada.page.goto(site.serve("/", f'{script}<lucie-race profile review="{game}/21"></lucie-race>'))
        await expect(ada.page.locator(".again header")).to_contain_text("After move 21, in layout 2")
        await ada.press("leave")
        await expect(ada.page.locator("lucie-race")).to_have_attribute("review", game)
        await ada.press("results")
        await expect(ada.page.locator(".history")).to_contain_text("No games yet")


async def test_a_game_without_a_mistake_offers_no_second_try(server, visit):
    ada = await visit()
    await reviewed(server, ada, "4", QUICK_WIN)
    await expect(ada.page.locator(".mistakes h3")).to_have_text("No mistakes")
    await expect(ada.action("again")).to_have_count(0)


async def test_the_longest_french_words_fit_every_screen(server, visit):
    ada = await visit()
    await ada.page.add_init_script(FRENCH)
    await reviewed(server, ada, "30", FOUR_MISTAKES)
    await ada.press("turning-point", "again")
    words = ada.page.locator(".again :is(h2, .note, .button)")
    for size in SIZES:
        await ada.resize(*size)
        await ada.press("merci")
        await ada.page.keyboard.type("7c")
        await ada.press("confirm")
        await expect(ada.page.locator(".note")).to_have_attribute("data-state", "lost")
        assert await words.evaluate_all(CUT_OFF) == [], size
        await ada.press("reset")
        assert await words.evaluate_all(CUT_OFF) == [], size
    await ada.press("leave", "mistake", "again")
    for size in SIZES:
        await ada.resize(*size)
        assert await ada.page.evaluate(FLAWS) == [], size
