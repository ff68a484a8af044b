"""The cards' faces: the marks on the next cards, their size, the court pictures, large print and a win."""

import pytest
from playwright.async_api import expect

from tests.browser import puzzler
from tests.browser.test_learn import follow_hints
from tests.browser.test_offline import forget_http_cache, installed
from tests.browser.test_table import FLAWS
from tests.browser.visitor import LONG_GAME
from tests.processes import ROOT

FIRST_REDEAL = LONG_GAME.index("redeal")
AREA = "(el) => el.offsetWidth * el.offsetHeight"
DRAWN = "(all) => all.filter((use) => use.getBBox().width > 0).length"


async def expect_marked(visitor, *cards):
    await expect(visitor.page.locator("[data-wanted]")).to_have_count(len(cards))
    for card in cards:
        await expect(visitor.card(card)).to_have_attribute("data-wanted", "")


async def switch(visitor, label, on):
    await visitor.press("settings")
    await visitor.page.get_by_label(label).set_checked(on)
    await visitor.press("cancel")


async def test_a_foundation_marks_its_next_card_when_pointed_at_tapped_or_typed(visit, racing):
    ada = await visit(touch=True)
    await racing(ada, auto_home=False)
    await expect_marked(ada, "AC", "AD", "AH", "AS")
    await switch(ada, "Mark the next card", False)
    await expect_marked(ada)
    await ada.page.locator("button[data-foundation=H]").hover()
    await expect_marked(ada, "AH")
    await ada.page.mouse.move(0, 0)
    await expect_marked(ada)
    await ada.page.keyboard.type("ac")
    await ada.page.locator("button[data-foundation=C]").tap()
    await expect_marked(ada, "2C")
    await ada.page.keyboard.type("s")
    await expect_marked(ada, "AS")
    await expect(ada.card("AS")).to_be_focused()
    await ada.page.keyboard.type("f")
    await expect_marked(ada, "2C", "AD", "AH", "AS")
    await ada.page.keyboard.type("ad")
    await expect_marked(ada, "2C", "AH", "AS")
    await ada.page.reload()
    await expect(ada.card("AS")).to_be_visible()
    await expect_marked(ada)


async def test_the_marks_stop_after_five_games_unless_they_are_chosen(server, visit):
    ada = await visit()
    for game in range(6):
        await ada.page.goto(f"{server.url}/deal/{game}")
        await expect(ada.card("KS")).to_be_visible()
        await ada.page.reload()
        await expect(ada.card("KS")).to_be_visible()
        await expect(ada.page.locator("[data-wanted]")).to_have_count(4 if game < 5 else 0)
    await switch(ada, "Mark the next card", True)
    await ada.page.reload()
    await expect(ada.page.locator("[data-wanted]")).to_have_count(4)


async def test_a_double_tap_on_redeal_deals_once_and_is_not_refused(visit, racing):
    ada = await visit()
    await racing(ada)
    await ada.play(*LONG_GAME[:FIRST_REDEAL])
    await ada.action("redeal").dblclick()
    await expect(ada.action("redeal")).to_contain_text("1 left")
    await expect(ada.notice).to_be_empty()


async def test_a_foundation_draws_its_top_card_and_a_win_draws_them_all(server, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/puzzles/1-00000")
    await expect(ada.card("AS")).to_have_attribute("data-covered", "")
    for _ in range(2):
        await expect(ada.page.locator("[data-fan=home]:not([data-covered])")).to_have_count(4)
        await puzzler.solve(ada)
        await expect(ada.page.locator("[data-covered]")).to_have_count(0)
        await ada.press("reset")


async def test_the_last_lesson_teaches_the_foundation_and_then_holding(server, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/learn")
    await ada.press("lesson-5")
    await expect_marked(ada)
    await ada.page.locator("[data-foundation=H]").click()
    await expect_marked(ada, "7H")
    await expect(ada.page.locator(".reply")).to_contain_text("hold the card")


async def test_cards_grow_at_a_deal_only_and_stay_readable_at_320_pixels(visit, racing):
    ada = await visit()
    await racing(ada)
    await ada.resize(320, 568)
    face = ada.card("KS").locator(".face")
    before = await face.evaluate(AREA)
    await ada.play(*LONG_GAME[:FIRST_REDEAL])
    assert await ada.page.locator("[data-fold=inside]").count(), "no run was long enough to fold"
    assert await ada.page.evaluate(FLAWS) == []
    assert await face.evaluate(AREA) == before
    await ada.play(*LONG_GAME[FIRST_REDEAL : LONG_GAME.index("merci AS")])
    await ada.settle()
    assert await ada.page.evaluate(FLAWS) == []
    assert await face.evaluate(AREA) > before


async def test_a_puzzles_cards_lie_clear_of_its_words(server, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/puzzles/9-00000")
    await expect(ada.card("KS")).to_be_visible()
    for size in [(320, 568), (390, 844), (640, 360), (1280, 720)]:
        await ada.resize(*size)
        assert await ada.page.evaluate(FLAWS) == [], size


async def test_play_does_not_wait_for_the_courts_whose_letters_are_the_languages(visit, racing):
    ada, held = await visit(locale="fr"), []
    await ada.page.route("**/packs/*", lambda route: held.append(route))
    await racing(ada)
    await ada.play("build QC")
    await expect(ada.card("QC").locator(".corner").first).to_have_text("D")
    await expect(ada.card("QC").locator(".mark")).to_be_visible()
    assert [route.request.url.rpartition("/")[2] for route in held] == ["courts.js"]
    await held[0].continue_()
    await expect(ada.page.locator(".courts")).to_have_text("")
    assert await ada.card("QC").locator("use").evaluate_all(DRAWN) == 1
    await expect(ada.card("QC").locator(".mark")).to_be_visible()


async def test_both_packs_are_kept_for_offline_play(launch, visit):
    server, ada = await launch(), await visit()
    await ada.page.goto(server.url)
    await installed(ada)
    await server.stop()
    await forget_http_cache(ada)
    await ada.page.goto(f"{server.url}/deal/12")
    await expect(ada.card("QC").locator(".bust use")).to_be_visible()
    await switch(ada, "Large-print pack", True)
    await expect(ada.card("QC").locator(".bust")).to_be_hidden()
    rank = await ada.card("QC").locator("b").first.bounding_box()
    assert rank["height"] > 30
    await expect(ada.card("QC").locator(".mark")).to_be_visible()
    await ada.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    assert (await ada.page.evaluate("axe.run('lucie-race', {preload: false})"))["violations"] == []


@pytest.mark.parametrize(("motion", "seconds"), [("reduce", "0s"), ("no-preference", "0.7s")])
async def test_a_win_is_crowned_and_moves_only_where_motion_is_welcome(server, visit, motion, seconds):
    ada = await visit(motion=motion)
    await ada.page.goto(f"{server.url}/learn")
    await ada.press("lesson-2")
    crown = ada.page.locator(".trophy")
    await expect(crown).to_be_hidden()
    await follow_hints(ada)
    await expect(crown).to_be_visible()
    await expect(crown).to_have_css("transition-duration", seconds)
    assert await ada.page.locator(".face[style*=rotate]").count() == (0 if motion == "reduce" else 52)
