"""A screen speaks one language, says what it waits for, and takes that back when the wait is over."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.test_connection import wired


@pytest.mark.parametrize("locale", ["de-DE", "es"])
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
