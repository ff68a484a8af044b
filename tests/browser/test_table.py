"""Playing on the table, and how it fits."""

import contextlib

import pytest
from playwright.async_api import expect

from lucie_protocol import Client, create_player
from tests.browser.visitor import LONG_GAME, SIZES
from tests.processes import ROOT

# Whatever is cut off by the window, or is a rank or suit that is small or has something lying on it.
FLAWS = """() => {
    const root = document.querySelector("lucie-race").shadowRoot;
    const flaws = [];
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) flaws.push("the page scrolls");
    for (const el of root.querySelectorAll(".face, .slot, .control, .gauge, .lanes, .lane[data-you]")) {
        const { left, top, right, bottom } = el.getBoundingClientRect();
        if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) flaws.push(el.className);
    }
    for (const card of root.querySelectorAll("[data-card]:enabled:not([data-fold=inside])")) {
        for (const part of card.querySelector(".corner").children) {
            const { x, y, width, height } = part.getBoundingClientRect();
            const onTop = root.elementFromPoint(x + width / 2, y + height * 0.8);
            const small = parseFloat(getComputedStyle(part).fontSize) < 19;
            if (small || !card.contains(onTop)) flaws.push(card.dataset.card);
        }
    }
    return flaws;
}"""

# Collects the cards whose place changes once they are in the page.
WATCH_PLACES = """() => {
    window.displaced = [];
    const note = (changes) => changes.filter(({ target, oldValue }) => {
        return target.dataset.card && !oldValue.includes(target.style.transform);
    }).forEach(({ target }) => displaced.push(target.dataset.card));
    const wanted = { subtree: true, attributeFilter: ["style"], attributeOldValue: true };
    new MutationObserver(note).observe(document.querySelector("lucie-race").shadowRoot, wanted);
}"""


async def test_one_who_joins_a_running_race_has_the_cards_laid_out_once(visit, racing):
    ada, bob = await visit(), await visit()
    race = await racing(ada, auto_home=False)
    await bob.page.goto(race.url)
    await expect(bob.action("join")).to_be_visible()
    await bob.page.evaluate(WATCH_PLACES)
    await bob.press("join")
    await expect(bob.card("AS")).to_be_visible()
    await bob.settle()
    assert await bob.page.evaluate("displaced") == []
    await bob.resize(1280, 720)
    assert len(set(await bob.page.evaluate("displaced"))) == 52


@pytest.mark.release
async def test_long_runs_and_a_hundred_lanes_fit_and_stay_readable_at_every_size(server, visit, racing):
    ada = await visit()
    race = await racing(ada, undo=True)
    await ada.play(*LONG_GAME[: LONG_GAME.index("redeal")])
    async with contextlib.AsyncExitStack() as rivals:
        for number in range(99):
            rival = await create_player(server.url, f"A rather long name {number}")
            await rivals.enter_async_context(Client(server.url, race.code, rival.token))
        await expect(ada.page.locator(".lane")).to_have_count(100)
        for size in SIZES:
            await ada.resize(*size)
            assert await ada.page.evaluate(FLAWS) == [], size
            assert await ada.page.locator("[data-fold=inside]").count(), "no run was long enough to fold"


async def test_a_refused_tap_or_redeal_is_explained_and_a_blocked_layout_lights_the_redeal(visit, racing):
    ada = await visit(motion="no-preference")
    await racing(ada)
    await ada.card("AS").click()
    await expect(ada.notice).to_contain_text("is buried")
    await ada.press("redeal")
    await expect(ada.notice).to_contain_text("only when nothing moves")
    await expect(ada.card("QC").locator(".beckon")).to_be_visible()
    await expect(ada.action("redeal")).not_to_have_attribute("data-lit", "")
    await expect(ada.gauge("moves")).to_have_text("3")
    await ada.play(*LONG_GAME[: LONG_GAME.index("redeal")])
    await expect(ada.action("redeal")).to_have_attribute("data-lit", "")


@pytest.mark.parametrize("reload", [False, True])
async def test_undo_takes_back_a_move_with_the_automatic_ones_that_followed(visit, racing, reload):
    ada, bob = await visit(), await visit()
    await racing(ada, bob, undo=True)
    frees_the_three = LONG_GAME.index("build 7D")
    await ada.play(*LONG_GAME[:frees_the_three])
    before = await ada.fans()
    await ada.play("build 7D")
    await expect(bob.lane("Ada").locator(".home")).to_have_text("9")
    if reload:
        await ada.page.reload()
    await ada.press("undo")
    await expect(bob.lane("Ada").locator(".home")).to_have_text("4")
    await expect(ada.page.locator("[data-card]:enabled")).to_have_count(48)
    await expect(ada.card("8D")).not_to_have_attribute("data-buried", "")
    assert await ada.fans() == before


async def test_the_merci_is_spent_only_when_confirmed_and_stays_spent(visit, racing):
    ada = await visit()
    await racing(ada, auto_home=False)
    await ada.play(*LONG_GAME[: LONG_GAME.index("merci AS")])
    before = await ada.fans()
    fan = next(fan for fan in before if "AS" in fan)
    await ada.press("merci")
    await ada.card(fan[-1]).click()
    await expect(ada.page.get_by_role("radio")).to_have_count(len(fan))
    await ada.press("cancel")
    assert await ada.fans() == before
    await ada.play("merci AS")
    await ada.page.reload()
    await expect(ada.action("merci")).to_contain_text("spent")
    assert [card for card in fan if card != "AS"] + ["AS"] in await ada.fans()


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_axe_finds_nothing_on_any_screen(server, visit, scheme):
    ada = await visit()
    await ada.page.emulate_media(color_scheme=scheme)
    await ada.page.goto(server.url)
    await ada.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    screens = {
        ".welcome": ["create"],
        ".dialog": ["now"],
        ".lobby": ["start"],
        ".table": ["resign", "confirm"],
        ".results": ["review"],
        ".review": [],
    }
    for screen, onward in screens.items():
        await expect(ada.page.locator(screen)).to_be_visible()
        found = await ada.page.evaluate("axe.run('lucie-race', {preload: false})")
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]] == [], screen
        await ada.press(*onward)
