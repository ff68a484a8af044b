"""Practice: a full deal alone, which the browser remembers."""

import re

from playwright.async_api import expect

from lucie.engine import Game
from tests.browser.elsewhere import open_site
from tests.browser.test_rivals import AXE
from tests.browser.test_table import FLAWS
from tests.browser.visitor import SHORT_GAME, SIZES
from tests.processes import Server

REMEMBERED = "Object.keys(localStorage).find((key) => key.startsWith('lucie practice'))"


async def practise(visitor, server, seed, rules="merci"):
    await visitor.page.goto(f"{server.url}/practice")
    await visitor.press("deal")
    await visitor.page.get_by_role("combobox", name=re.compile("^(Rules|Règles)")).select_option(rules)
    await visitor.page.locator("[name=seed]").fill(seed)
    await visitor.press("confirm")
    await expect(visitor.page.get_by_role("dialog")).to_have_count(0)
    await expect(visitor.action("hint")).to_be_enabled()


async def test_a_game_resumes_restarts_on_the_same_cards_and_ends_in_a_challenge(server, visit):
    ada = await visit()
    await practise(ada, server, "4")
    await expect(ada.gauge("moves")).to_have_text("4")
    await expect(ada.page.locator(".lane, [data-gauge=time]")).to_have_count(0)
    dealt = await ada.fans()
    async with ada.page.expect_websocket():
        await ada.play("build 8D")
        await ada.page.reload()
    await expect(ada.gauge("moves")).to_have_text("5")
    await ada.press("restart", "confirm")
    await expect(ada.gauge("moves")).to_have_text("4")
    assert await ada.fans() == dealt

    await ada.play(*[move for move in SHORT_GAME if not move.startswith("home")])
    await expect(ada.page.get_by_role("heading")).to_have_text("All 52 cards home!")
    await ada.press("review", "results", "challenge", "named")
    await ada.page.goto(await ada.page.get_by_label("Challenge link").input_value())
    # Practice has not named the player behind their back.
    await expect(ada.page.get_by_label("Your name")).to_have_value("")
    await ada.press("accept")
    await expect(ada.page.locator(".lane")).to_have_count(2)


async def test_a_refused_seed_can_be_corrected_and_an_expired_game_gives_way(server, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/practice")
    await ada.press("deal")
    await ada.page.locator("[name=seed]").fill("x" * 65)
    await ada.press("confirm")
    await expect(ada.page.get_by_role("alert")).to_contain_text("1 to 64 characters")
    await ada.page.locator("[name=seed]").fill("")
    await ada.page.get_by_label("Difficulty").select_option("hard")
    await ada.press("confirm")
    await expect(ada.page.locator(".grade")).to_have_text("Hard")
    await ada.page.evaluate(f"""() => {{
        const key = {REMEMBERED};
        localStorage[key] = JSON.stringify({{ ...JSON.parse(localStorage[key]), code: "2222222222" }});
    }}""")
    await ada.page.reload()
    await expect(ada.page.locator(".grade")).to_have_text("Hard")


async def test_a_stuck_player_is_told_and_can_finish(server, visit):
    game, moves = Game("1", "classic"), []
    while not game.stuck:
        moves.append(max(game.legal_moves(), key=lambda move: move.startswith("home")))
        game.play(moves[-1])
    ada = await visit()
    await practise(ada, server, "1", "classic")
    await ada.play(*[move for move in moves if not move.startswith("home")])
    await expect(ada.notice).to_contain_text("Nothing moves any more")
    await expect(ada.action("resign")).to_contain_text("Finish")
    await ada.press("resign")
    await expect(ada.page.get_by_role("heading")).to_contain_text("of 52 cards home")


async def test_five_french_controls_fit_every_screen(server, visit):
    ada = await visit()
    await ada.page.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['fr'] })")
    await practise(ada, server, "4")
    await expect(ada.action("hint")).to_have_text("Indice")
    bars = ada.page.locator(".controls:visible, .ways")
    for size in [(320, 568), *SIZES]:
        await ada.resize(*size)
        assert await bars.evaluate_all("(all) => all.every((el) => el.scrollWidth <= el.clientWidth)"), size
        assert size[0] == 320 or await ada.page.evaluate(FLAWS) == [], size


async def test_axe_finds_nothing_in_practice(server, visit):
    ada = await visit()
    await ada.page.add_init_script(path=AXE)
    await practise(ada, server, "4")
    for actions in [(), ("deal",), ("cancel", "resign", "confirm")]:
        await ada.press(*actions)
        if "resign" in actions:
            await ada.unfold("challenge")
            await expect(ada.action("challenge")).to_be_visible()
        found = await ada.page.evaluate("axe.run('lucie-race', {preload: false})")
        assert [violation["id"] for violation in found["violations"]] == [], actions


async def test_an_embed_practises_under_the_name_that_its_page_gives(redis_url, tmp_path, visit):
    async with (
        open_site() as site,
        Server("--allow-origin", site.origin, redis=redis_url, data=tmp_path) as site.server,
    ):
        ada = await visit()
        await ada.page.goto(site.embed('<lucie-race practice name="Ada"></lucie-race>'))
        await ada.press("resign", "confirm", "review")
        await expect(ada.page.locator(".review h2")).to_contain_text("Ada")
        await ada.press("results", "restart")
        await expect(ada.action("hint")).to_be_enabled()
