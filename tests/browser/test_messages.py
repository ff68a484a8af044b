"""A screen speaks one language, says what it waits for, and takes that back when the wait is over."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from lucie_protocol import create_race
from tests.browser.test_connection import wired
from tests.browser.test_review import CUT_OFF
from tests.browser.visitor import SIZES


@pytest.mark.parametrize("locale", ["nl-NL", "ja"])
async def test_an_english_page_has_english_dates_in_any_browser(server, visit, locale):
    ada = await visit(locale=locale)
    await ada.page.goto(server.url)
    await ada.press("create")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("sunday")
    await expect(ada.page.locator(".round")).to_contain_text(re.compile(r"Sunday.*21:00"))


async def test_a_slow_daily_says_what_it_waits_for(server, visit):
    ada, dealt = await visit(), asyncio.Event()

    async def hold(route):
        await dealt.wait()
        await route.continue_()

    await ada.page.route("**/api/daily?*", hold)
    await ada.page.goto(f"{server.url}/daily")
    words = ada.page.get_by_text("Waiting for the server to deal")
    await expect(words).to_be_visible()
    dealt.set()
    await expect(ada.action("start")).to_be_visible()
    await expect(words).to_have_count(0)


async def test_a_hint_on_a_silent_line_says_what_it_waits_for(visit, racing):
    ada, wire = await wired(visit)
    await racing(ada, hints=True)
    wire.silent = True
    await ada.press("hint")
    await expect(ada.notice).to_have_text("Waiting for the server’s hint…")
    await expect(ada.notice).not_to_contain_text("Waiting")


async def test_a_screen_that_could_not_reach_the_server_opens_once_it_is_back(server, visit):
    ada = await visit()
    await ada.page.route("**/api/**", lambda route: route.abort())
    await ada.page.goto(f"{server.url}/daily")
    await expect(ada.page.get_by_role("alert")).to_have_text("The server cannot be reached.")
    await ada.page.unroute("**/api/**")
    await expect(ada.action("start")).to_be_visible()


async def test_a_form_stops_saying_that_the_server_cannot_be_reached(server, visit):
    ada = await visit()
    # A route may miss the requests of a page that a service worker has just taken over.
    await ada.page.add_init_script("delete Navigator.prototype.serviceWorker")
    await ada.page.goto(f"{server.url}/daily")
    await expect(ada.action("start")).to_be_visible()
    await ada.page.route("**/api/**", lambda route: route.abort())
    await ada.press("start")
    await expect(ada.page.locator(".problem")).to_have_text("The server cannot be reached.")
    await ada.page.unroute("**/api/**")
    await expect(ada.page.locator(".problem")).to_be_empty()


async def test_one_game_is_counted_in_the_singular(server, visit):
    ada = await visit(locale="fr-FR")
    await ada.page.goto(f"{server.url}/daily")
    await ada.press("start")
    await expect(ada.action("resign")).to_have_text("Abandonner")
    await ada.press("resign", "confirm", "profile")
    await expect(ada.page.locator(".counts p")).to_have_text(["1jouée", "0réussie"])


async def test_the_french_buttons_fit_when_undo_and_hints_are_allowed(server, visit):
    ada = await visit(locale="fr-FR")
    for hints in (True, False):
        await ada.page.goto(
            (await create_race(server.url, seed="12", countdown=0, undo=True, hints=hints)).url
        )
        if hints:
            await ada.press("join")
        await ada.press("start")
        await expect(ada.card("AS")).to_be_attached()
        for size in [(320, 568), *SIZES]:
            await ada.resize(*size)
            assert await ada.page.locator(".controls, .control").evaluate_all(CUT_OFF) == [], size


async def test_the_way_back_stays_on_one_line_beside_a_long_french_button(visit, racing):
    ada, bob = await visit(), await visit()
    await racing(ada, bob)
    for visitor in ada, bob:
        await visitor.press("resign", "confirm")
    await bob.press("rematch")
    await ada.page.evaluate("document.querySelector('lucie-race').lang = 'fr'")
    await expect(ada.action("rematch")).to_have_text("Rejoindre la revanche")
    lines = """(el) => {
        const range = new Range();
        range.selectNodeContents(el);
        return range.getClientRects().length;
    }"""
    assert await ada.action("new").evaluate(lines) == 1
