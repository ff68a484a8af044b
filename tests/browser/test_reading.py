"""The rules and the guide: what they draw is legal, anyone can read them, and the guide is one sheet."""

import re

import pytest
from playwright.async_api import expect

from lucie.engine import SUITS, Board, Game, IllegalMoveError, deal, parse_card
from lucie.engine.cards import RANK
from tests.nginx import nginx
from tests.processes import ROOT, free_port

PATHS = ["/rules", "/guide"]
IN_FRENCH = [f"{path}?lang=fr" for path in PATHS]
FIGURES = """figures => figures.map(figure => ({
    moves: figure.dataset.moves?.split(","),
    verdict: figure.querySelector("figcaption strong")?.textContent,
    tables: [...figure.querySelectorAll(".cards")].map(table => ({
        fans: [...table.querySelectorAll(".fan")].map(fan => [...fan.children].map(card => card.textContent)),
        home: [...table.querySelectorAll(".foundation")].map(card => card.textContent),
    })),
}))"""


def board_of(table):
    heights = {card[1]: RANK[card] for card in map(parse_card, table["home"])}
    fans = tuple(tuple(map(parse_card, fan)) for fan in table["fans"])
    cards = [card for fan in fans for card in fan]
    board = Board(fans, tuple(heights.get(suit, 0) for suit in SUITS), layout=3)
    assert len(set(cards)) == len(cards)
    assert not any(map(board.is_home, cards))
    return board


@pytest.mark.parametrize("path", PATHS)
async def test_every_diagram_shows_what_the_engine_does(server, visit, path):
    page = (await visit()).page
    await page.goto(server.url + path)
    opening, *figures = await page.locator("figure").evaluate_all(FIGURES)
    assert board_of(opening["tables"][0]).fans == deal("12").fans
    assert len(figures) >= 3
    for figure in figures:
        before, *after = map(board_of, figure["tables"])
        if figure["verdict"] == "Not allowed.":
            assert not after
            with pytest.raises(IllegalMoveError):
                Game("-", board=before, moves=figure["moves"])
        else:
            played = Game("-", board=before, moves=figure["moves"]).board
            assert after == [played._replace(merci_used=False)]


@pytest.mark.parametrize("path", PATHS + IN_FRENCH)
async def test_a_page_passes_axe_and_never_scrolls_sideways(server, visit, path):
    page = (await visit()).page
    await page.goto(server.url + path)
    await page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    for scheme, width in [("light", 320), ("dark", 1280)]:
        await page.emulate_media(color_scheme=scheme)
        await page.set_viewport_size({"width": width, "height": 720})
        assert (await page.evaluate("axe.run({preload: false})"))["violations"] == []
        assert await page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
async def test_the_guide_prints_on_one_sheet(server, visit, paper, language):
    page = (await visit()).page

    async def sheets(path):
        await page.goto(f"{server.url}{path}?lang={language}")
        return len(re.findall(rb"/Type\s*/Page\b", await page.pdf(format=paper)))

    assert await sheets("/guide") == 1
    assert await sheets("/rules") > 1


async def test_a_french_browser_reads_the_cards_as_the_game_names_them(server, browser):
    async with await browser.new_context(locale="fr-FR") as context:
        page = await context.new_page()
        await page.goto(f"{server.url}/rules")
        await expect(page.locator("h1")).to_have_text("Comment jouer à La Belle Lucie")
        merci = page.locator('[data-moves="merci 5D"] .cards').first
        spoken = "Fondation : 4 de carreau. Éventail 1 : roi de trèfle sur 9 de pique sur 5 de carreau."
        await expect(merci).to_have_accessible_name(f"Avant. {spoken}")
        await expect(merci.locator("b")).to_have_text(["4", "5", "9", "R"])


async def test_without_javascript_every_other_page_shows_a_note_and_the_way_to_the_rules(server, browser):
    phone = {"width": 360, "height": 640}
    async with await browser.new_context(java_script_enabled=False, viewport=phone) as context:
        page = await context.new_page()
        for path in ("", "learn", "practice", "daily", "r/ABCDE23456", "c/ABCDE23456/0", "embed", "frame"):
            await page.goto(f"{server.url}/{path}")
            await expect(page.locator("noscript h1")).to_be_in_viewport(ratio=1)
            await expect(page.locator('noscript a[href="/rules"]')).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("path", [*PATHS, "/embed", "/nowhere"])
async def test_a_phone_held_sideways_has_nothing_under_its_notch(server, visit, path):
    page, width, notch = (await visit()).page, 844, 47
    await page.set_viewport_size({"width": width, "height": 390})
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": notch, "right": notch}})
    await page.goto(server.url + path)
    await expect(page.locator("h1")).to_be_visible()
    edges = "all => all.flatMap(el => [...el.getClientRects()]).flatMap(box => [box.left, box.right])"
    found = await page.locator("h1, p, a, select, iframe, .card").evaluate_all(edges)
    assert notch <= min(found) < max(found) <= width - notch


@pytest.mark.release
async def test_the_pages_work_under_a_sub_path_without_javascript(browser, launch, tmp_path):
    port = free_port()
    public = f"http://127.0.0.1:{port}/games/lucie"
    server = await launch("--public-url", public)
    async with (
        nginx(server.url + "/", "", tmp_path, path="/games/lucie/", port=port),
        await browser.new_context(java_script_enabled=False) as context,
    ):
        page = await context.new_page()
        for path in PATHS:
            await page.goto(public + path)
            await expect(page.locator(".card").first).to_have_css("position", "relative")
            links = {await link.get_attribute("href") for link in await page.locator("a").all()}
            anchors = {link for link in links if link.startswith("#")}
            for anchor in anchors:
                await expect(page.locator(anchor)).to_be_visible()
            assert links - anchors - {"/games/lucie/deal/1004?game=sprint"} == {
                f"/games/lucie{to}" for to in ["/", "/learn", "/practice", *PATHS]
            }
        for link in links:
            assert (await context.request.get(f"http://127.0.0.1:{port}{link}")).ok
