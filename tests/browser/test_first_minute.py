"""What a newcomer meets, in every language and on the narrowest phone."""

import pytest
from playwright.async_api import expect

from lucie_protocol import create_player
from tests.browser.clubhouse import faults
from tests.processes import ROOT
from tests.racing import vectors

LANGUAGES = sorted(file.stem for file in (ROOT / "client/src/languages").iterdir())
SPRINT = vectors("sprints")[0]

LOOK = """() => {
  const root = document.querySelector("lucie-race").shadowRoot;
  const shown = (selector) => [...root.querySelectorAll(selector)]
    .filter((el) => el.checkVisibility() && !el.closest("[inert]"));
  const box = (el) => el.getBoundingClientRect();
  const isCut = (el) => el.scrollWidth > el.clientWidth + 1 || box(el).left < 0 || box(el).right > innerWidth;
  return {
    cut: shown(".screen, .panel, .button, .gauge, summary, h1, h2:not(.name), thead th, label, .tags span")
      .filter(isCut).map((el) => el.innerText.slice(0, 40)),
    main: shown(".primary").length,
    others: shown("button:not(.primary), a, summary, select").filter((el) => !el.closest("tbody")).length,
    blanks: root.querySelector(".screen").innerText.match(/undefined|{\\w+}/g),
  };
}"""


@pytest.mark.parametrize("language", LANGUAGES)
async def test_each_screen_is_simple_and_whole_at_320_px(language, server, visit):
    ada, ben = await visit(locale=language), await visit(locale=language)
    found = []

    async def look(visitor, name, sign, *, simple=True):
        await expect(visitor.action(sign).first).to_be_visible()
        await visitor.resize(320, 568)
        seen = await visitor.page.evaluate(LOOK)
        is_crowded = simple and (seen["main"] > 1 or seen["others"] > 5)
        wrong = seen["cut"] + (seen["blanks"] or []) + (await faults(visitor) if language == "en" else [])
        if wrong or is_crowded:
            found.append(f"{name}: {wrong or seen}")

    await ada.page.goto(server.url)
    await look(ada, "start", "play")
    await ada.press("play")
    await look(ada, "play", "skip")
    await ada.press("cancel", "more")
    await look(ada, "more", "code", simple=False)
    await ada.press("cancel", "create")
    await look(ada, "race friends", "sprints")
    await ada.press("now")
    await look(ada, "a host's lobby", "start")
    await ada.page.locator("summary:not([data-action])").click()
    await ada.page.locator("[name=game]").select_option("sprint")
    await ada.press("more")
    await look(ada, "its options and tools", "add-bot", simple=False)
    await ben.page.goto(ada.page.url)
    await look(ben, "an invitation", "join")
    await ben.press("join")
    await look(ben, "a guest's lobby", "ready")
    await ada.press("start")
    await expect(ben.card("KS")).to_be_attached()
    await look(ben, "the table", "resign", simple=False)
    for visitor in (ben, ada):
        await visitor.press("resign", "confirm")
    await look(ben, "results", "rematch")

    cy = await visit(locale=language)
    for path, sign, simple in (
        ("daily", "start", True),
        ("club", "make", True),
        ("puzzles", "answer", False),
        ("learn", "reset", False),
        (f"deal/{SPRINT['seed']}?game=sprint", "resign", False),
    ):
        await cy.page.goto(f"{server.url}/{path}")
        await look(cy, path, sign, simple=simple)
    await cy.press("resign", "confirm")
    await look(cy, "the end of practice", "review")
    await cy.page.goto(f"{server.url}/daily")
    await cy.press("start", "resign", "confirm")
    await look(cy, "the daily's result", "share")

    await ada.page.goto(server.url)
    await look(ada, "a returning player's start", "profile", simple=False)
    await ada.press("profile")
    await look(ada, "profile", "study", simple=False)
    await ada.press("study")
    await look(ada, "review", "line", simple=False)
    await ada.page.goto(f"{server.url}/club")
    await ada.page.locator("[name=club]").fill("Fridays")
    await ada.press("make")
    await look(ada, "a club", "settings", simple=False)
    for path in ("rules", "guide"):
        await ada.page.goto(f"{server.url}/{path}")
        assert await ada.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
    assert not found, "\n".join(found)


async def test_a_first_card_is_two_taps_from_the_start(server, visit):
    ada = await visit()
    await ada.page.goto(server.url)
    await ada.press("play", "skip")
    await expect(ada.card("KS")).to_be_enabled()


async def test_a_picked_language_is_that_of_every_page_and_follows_the_player(server, visit):
    phone, laptop = await visit(locale="ja"), await visit(locale="fr")
    await phone.page.goto(f"{server.url}/?lang=fr")
    await expect(phone.action("play")).to_have_text("Jouer")
    await phone.press("more")
    await phone.page.get_by_role("button", name="Deutsch").click()
    await expect(phone.action("play")).to_have_text("Spielen")
    await phone.page.goto(f"{server.url}/rules")
    await expect(phone.page.locator("html")).to_have_attribute("lang", "de")

    link = f"{server.url}/#player={(await create_player(server.url, 'Ada')).token}"
    for device in (phone, laptop):
        async with device.page.expect_response("**/api/cookie"):
            await device.page.goto(link)
    await laptop.page.reload()
    await expect(laptop.page.locator("html")).to_have_attribute("lang", "de")
    await laptop.press("create", "now", "language")
    await laptop.page.get_by_role("button", name="English").click()
    await expect(laptop.action("start")).to_have_text("Start now")
    async with phone.page.expect_response("**/api/cookie"):
        await phone.page.reload()
    await phone.page.reload()
    await expect(phone.action("create")).to_have_text("Race friends")
