"""The puzzles, and the signs of getting better that follow a player."""

import httpx
import pytest
from playwright.async_api import expect

from lucie import solver
from lucie_protocol import create_player
from tests.browser.elsewhere import open_site
from tests.browser.puzzler import blunder, board_of, go_on, puzzle_id, screen, solve
from tests.browser.test_offline import forget_http_cache, installed
from tests.browser.test_practice import practise
from tests.browser.visitor import SHORT_GAME
from tests.processes import ROOT


async def begin(visitor, url):
    await visitor.page.goto(url)
    await expect(screen(visitor)).to_be_visible()


async def test_a_newcomer_climbs_a_level_without_a_name_and_back_leaves(server, visit):
    ada, posts = await visit(), []
    ada.page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    await ada.page.goto(server.url)
    await ada.press("puzzles")
    await expect(ada.gauge("level")).to_have_text("Level 1")
    await expect(ada.action("next")).to_have_count(0)
    await ada.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    assert (await ada.page.evaluate("axe.run('lucie-race', {preload: false})"))["violations"] == []
    for streak in "123":
        await expect(ada.page).to_have_url(f"{server.url}/puzzles/{await puzzle_id(ada)}")
        await solve(ada)
        await expect(ada.gauge("streak")).to_have_text(streak)
        await go_on(ada)
    await expect(ada.gauge("level")).to_have_text("Level 2")
    assert sum(map(len, await ada.fans())) == 18
    await ada.page.go_back()
    await expect(ada.action("play")).to_be_visible()
    assert posts == []


async def test_a_lost_win_is_told_at_once_and_neither_a_reload_nor_the_answer_mends_the_streak(server, visit):
    ada = await visit()
    await begin(ada, f"{server.url}/puzzles")
    await solve(ada)
    await go_on(ada)
    start = await ada.fans()
    await blunder(ada)
    await expect(ada.gauge("streak")).to_have_text("0")
    fans = await ada.fans()
    await ada.page.reload()
    await expect(screen(ada)).to_contain_text("The win is gone")
    assert await ada.fans() == fans
    await ada.press("reset")
    assert await ada.fans() == start
    await ada.press("answer")
    while await screen(ada).get_attribute("data-state") != "done":
        kind = "merci" if await ada.page.locator("[data-action=merci][data-point]").count() else "build"
        await ada.play(f"{kind} {await ada.page.locator('.card[data-point]').get_attribute('data-card')}")
    await expect(screen(ada)).to_contain_text("That is the way")
    await expect(ada.gauge("streak")).to_have_text("0")


async def test_a_link_gives_the_same_cards_and_a_preview_and_changes_no_level(server, visit):
    ada, ben = await visit(), await visit(locale="fr")
    await ada.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await begin(ada, f"{server.url}/puzzles")
    await ada.press("share")
    await expect(ada.notice).to_contain_text("copied")
    link = (await ada.page.evaluate("navigator.clipboard.readText()")).split()[-1]
    assert "Can you solve this level 1 puzzle?" in httpx.get(link).text
    await begin(ben, f"{link}).")
    assert await ben.fans() == await ada.fans()
    await solve(ben)
    await expect(screen(ben)).to_contain_text("Résolu")
    await expect(ben.gauge("streak")).to_have_text("0")
    await begin(ada, f"{server.url}/puzzles/nonsense")
    await expect(ada.notice).to_contain_text("names no puzzle")


async def test_a_second_tab_has_the_same_puzzle_and_a_double_tap_stays_on_the_next(server, visit):
    ada = await visit()
    await begin(ada, f"{server.url}/puzzles")
    tab = await visit(beside=ada)
    await begin(tab, f"{server.url}/puzzles")
    await solve(tab)
    await expect(ada.gauge("streak")).to_have_text("1")
    await solve(ada)
    await expect(ada.gauge("streak")).to_have_text("1")
    await go_on(tab)
    await ada.action("next").dblclick()
    await expect(ada.page).to_have_url(f"{server.url}/puzzles/{await puzzle_id(tab)}")


async def test_keys_alone_solve_a_puzzle_and_open_the_next(server, visit):
    ada = await visit()
    await begin(ada, f"{server.url}/puzzles/6-aaaaa")
    first, keys = await puzzle_id(ada), ada.page.keyboard
    for move in solver.solve(board_of(await ada.fans()), merci=True).moves:
        kind, card = move.lower().split()
        if kind == "build":
            await keys.type(card)
        elif kind == "merci":
            await keys.type(f"m{card}")
            await ada.action("confirm").press("Enter")
    await expect(ada.action("next")).to_be_focused()
    await keys.press("Enter")
    await expect(screen(ada)).not_to_have_attribute("data-puzzle", first)


async def test_puzzles_and_their_links_open_with_the_server_stopped(launch, visit):
    server, ada = await launch(), await visit()
    await ada.page.goto(server.url)
    await installed(ada)
    await server.stop()
    await forget_http_cache(ada)
    await ada.page.reload()
    await ada.page.get_by_role("link", name="Puzzles").click()
    await solve(ada)
    await go_on(ada)
    await begin(ada, f"{server.url}/puzzles/10-aaaaa")
    assert sum(map(len, await ada.fans())) == 32
    await expect(ada.gauge("streak")).to_have_text("1")


@pytest.mark.parametrize("locked", ["", "locked"])
async def test_an_embed_keeps_its_puzzle_over_a_reload(launch, visit, locked):
    async with open_site() as site:
        site.server, ada = await launch("--allow-origin", site.origin), await visit()
        await begin(ada, page := site.embed(f"<lucie-race puzzles {locked}></lucie-race>"))
        await solve(ada)
        await go_on(ada)
        second = await puzzle_id(ada)
        await expect(ada.page.locator("lucie-race")).to_have_attribute("puzzles", second)
        await ada.page.reload()
        await expect(screen(ada)).to_have_attribute("data-puzzle", second)
        await expect(ada.action("leave")).to_have_count(0 if locked else 1)
        assert ada.page.url == page


async def test_the_results_of_a_race_lead_to_the_puzzles(visit, racing):
    await racing(ada := await visit(), seed="4")
    await ada.play(*SHORT_GAME)
    await ada.press("puzzles")
    await expect(screen(ada)).to_be_visible()


async def test_ticks_level_and_chart_follow_the_player_to_another_device_until_deletion(server, visit):
    player, phone, laptop = await create_player(server.url, "Ada"), await visit(), await visit()

    async def arrive(device):
        await device.page.goto(f"{server.url}/daily?profile#player={player.token}")
        await expect(device.page.locator(".profile h1")).to_have_text("Ada")

    await arrive(phone)
    await practise(phone, server, "1009")
    await phone.play(*solver.best_play("1009").moves)
    await expect(phone.action("review")).to_be_enabled()
    async with phone.page.expect_response(lambda answer: answer.url.endswith("/me/progress")):
        await phone.press("puzzles")
    for _ in range(3):
        async with phone.page.expect_response(lambda answer: answer.url.endswith("/me/progress")):
            await solve(phone)
        await go_on(phone)

    await arrive(laptop)
    await expect(laptop.gauge("level")).to_have_text("Puzzle level 2")
    await expect(laptop.gauge("accuracy")).to_have_text("100%")
    await laptop.page.goto(f"{server.url}/practice")
    await laptop.press("deal")
    await expect(laptop.page.locator(".rungs [data-solved]")).to_have_count(1)

    await laptop.page.goto(f"{server.url}/daily?profile")
    await laptop.press("delete", "confirm")
    await expect(laptop.page.locator(".message")).to_be_visible()
    for device in (laptop, phone):
        await device.page.goto(f"{server.url}/daily?profile")
        await expect(device.gauge("level")).to_have_text("Puzzle level 1")
