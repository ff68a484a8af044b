"""Sprints on screen, and the link to one deal."""

from urllib.parse import quote

import pytest
from playwright.async_api import expect

from lucie import engine, solver
from tests.browser.clubhouse import faults
from tests.browser.elsewhere import open_site
from tests.processes import Redis
from tests.racing import vectors
from tests.web import games
from tests.web.almanac import Almanac

WON = vectors("sprints")[0]


async def on_table(visitor):
    await expect(visitor.card("KS")).to_be_attached()
    return await visitor.page.locator("[data-card]:enabled").evaluate_all(
        "(all) => all.map((el) => el.dataset.card).sort()"
    )


async def test_five_sprints_are_one_tap_and_move_on_by_themselves(visit, tmp_path):
    async with Redis(tmp_path) as redis, Almanac(redis.url) as almanac:
        ada, ben = await visit(), await visit()
        await ada.page.goto(almanac.url)
        await ada.press("create")
        await ada.page.get_by_label("Your name").fill("Ada")
        await ada.action("sprints").dblclick()
        await expect(ada.page.locator(".rules")).to_contain_text("there is no redeal")
        await ben.join(ada.page.url, "Ben")
        await ada.press("start")
        await expect(ada.gauge("home")).to_have_text("20/52")
        bar = ada.lane("Ben").locator("[style*='--part']")
        await expect(bar).to_have_attribute("style", "--part: 0;")
        await expect(ada.card("KS")).to_be_attached()
        await expect(ada.action("redeal")).to_have_count(0)
        await ben.press("resign", "confirm")
        seed = await games.seed_of(almanac, ada.page.url.rpartition("/")[2])
        await ada.play(*solver.best_play(seed, game="sprint").moves)
        await expect(ben.page.get_by_text("The next race starts in")).to_be_visible()
        await expect(ada.page.locator(".pars li")).to_have_text(["Layout 3 ended at 52, the most possible"])
        first = ben.page.url
        await games.pass_time(almanac, 10)
        for visitor in (ada, ben):
            await expect(visitor.page).not_to_have_url(first)
            await expect(visitor.action("resign")).to_be_enabled()
            await expect(visitor.card("KS")).to_be_attached()


async def test_a_links_deal_is_kept_apart_from_the_practice_game_and_is_recorded(server, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/practice")
    practice = await on_table(ada)
    await ada.page.goto(link := f"{server.url}/deal/{WON['seed']}?game=sprint")
    half = next(seq for seq, move in enumerate(WON["moves"]) if move.startswith("merci"))
    await ada.play(*WON["moves"][:half])
    before = await on_table(ada)
    await ada.page.reload()
    assert await on_table(ada) == before
    await ada.play(*WON["moves"][half:])
    await expect(ada.action("review")).to_be_enabled()
    assert await faults(ada) == []
    await ada.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await ada.press("share-deal")
    await expect(ada.notice).to_contain_text("opied")
    assert await ada.page.evaluate("navigator.clipboard.readText()") == link
    await ada.press("restart")
    await expect(ada.action("resign")).to_be_visible()
    await expect(ada.page).to_have_url(link)
    await ada.press("deal")
    await expect(ada.page).to_have_url(f"{server.url}/practice")
    await expect(ada.action("redeal")).to_be_visible()
    assert await on_table(ada) == practice


@pytest.mark.parametrize("seed", ["Why not?!", "a/b #1 (100%).", "..", "é+<b>&"])
async def test_a_seed_keeps_its_punctuation(server, visit, seed):
    ada, clean = await visit(), engine.normalise_seed(seed)
    await ada.page.goto(f"{server.url}/deal{'?seed=' if seed == '..' else '/'}{quote(seed, safe='')}")
    await expect(ada.page.locator("meta[property='og:title']")).to_have_attribute(
        "content", f"La Belle Lucie: the deal “{clean}”"
    )
    for _ in ("as opened", "after a reload"):
        await expect(ada.card("KS")).to_be_attached()
        assert [fan[0] for fan in await ada.fans()][:5] == [fan[0] for fan in engine.deal(seed).fans][:5]
        await ada.page.reload()


async def test_a_page_embeds_two_deals_and_a_mistyped_game_deals_no_other(server, launch, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/deal/1?game=sprnt")
    await expect(ada.page.get_by_text("This link asks for “sprnt”")).to_be_visible()
    async with open_site() as site:
        site.server = await launch("--allow-origin", site.origin)
        tags = (
            f'<lucie-race practice seed="{seed}" game="Sprint" rules="classic"></lucie-race>' for seed in "ab"
        )
        await ada.page.goto(site.embed("".join(tags)))
        await expect(ada.card("KS")).to_have_count(2)
        await expect(ada.action("resign")).to_have_count(2)
        await expect(ada.action("merci")).to_have_count(0)
