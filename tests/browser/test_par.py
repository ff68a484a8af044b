"""What the table and the results say about layouts that are over, and a redeal without busywork."""

from playwright.async_api import expect

from lucie.engine import Game
from lucie.races.model.fair_play import FASTEST_DECISION
from lucie.solver import best_play
from lucie.store import Store
from lucie.web.features import Features
from tests.browser.visitor import LONG_GAME

CLOCK_IS_PAST = """([clock, seconds]) =>
    clock.textContent.split(":").reduce((sum, part) => sum * 60 + Number(part), 0) > seconds"""


async def test_a_redeal_plays_the_builds_that_are_left_and_each_layout_is_compared_with_the_best(
    visit, racing
):
    ada = await visit()
    await racing(ada)
    await ada.press("redeal")
    await expect(ada.notice).to_contain_text("You may redeal only when nothing moves")

    first = LONG_GAME[: LONG_GAME.index("redeal")]
    needed = first[: max(seq for seq, move in enumerate(first) if move.startswith("home")) + 1]
    assert Game("12", moves=needed).board.card_moves()
    await ada.play(*needed)
    await expect(ada.action("redeal")).to_have_attribute("data-lit", "")
    await ada.play("redeal")
    await expect(ada.page.locator(".par")).to_have_text("Layout 1 ended at 11, the most possible")
    second = Game("12", moves=[*first, "redeal", "home 8C"]).board
    assert await ada.fans() == [list(fan) for fan in second.fans]

    best = best_play("12").redeals[1].home
    await ada.press("resign", "confirm")
    lines = [
        "Layout 1 ended at 11, the most possible",
        f"Layout 2 ended at {second.home}; the best was {best}",
    ]
    await expect(ada.page.locator(".pars li")).to_have_text(lines)
    await ada.page.reload()
    await expect(ada.page.locator(".pars li")).to_have_text(lines)


async def test_a_new_best_time_is_announced_at_the_finish(redis_url, visit, racing):
    ada = await visit()
    race = await racing(ada, seed=None, difficulty="easy", auto_home=False)
    features = Features(Store(redis_url))
    seed = (await features.race_store.load(race.code)).race.deal.seed
    await features.close()
    *moves, last = best_play(seed).moves
    await ada.play(*moves)
    # A run that is too fast for a person sets no best time. Each build and merci may be a decision.
    seconds = sum(not move.startswith("home") for move in moves) * FASTEST_DECISION / 1000
    await ada.page.wait_for_function(CLOCK_IS_PAST, arg=[await ada.gauge("time").element_handle(), seconds])
    await ada.play(last)
    await expect(ada.page.locator(".best")).to_contain_text("New best time (Easy): ")


async def test_the_redeals_glow_comes_to_rest_and_undo_says_that_a_redeal_is_final(visit, racing):
    ada = await visit(motion="no-preference")
    await racing(ada, undo=True)
    await ada.play(*LONG_GAME[: LONG_GAME.index("redeal")])
    await expect(ada.action("redeal")).to_have_attribute("data-lit", "")
    repeats = "(el) => getComputedStyle(el).animationIterationCount"
    assert await ada.action("redeal").evaluate(repeats) == "3"
    await ada.play("redeal")
    await ada.press("undo")
    await expect(ada.notice).to_have_text("A redeal is final: undo stops there.")
