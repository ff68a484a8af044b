"""A frame that will forget its player offers a tab of its own."""

import re

import pytest
from playwright.async_api import expect

from lucie_protocol import create_race
from tests.browser.elsewhere import framed
from tests.browser.gazette import OWN, play_and_resign
from tests.browser.test_site_readers import ANSWER
from tests.browser.visitor import Visitor
from tests.sites.support import identity

pytestmark = pytest.mark.release

BLOCKED = """if (self !== top) for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {get() { throw new DOMException("blocked") }})"""
SAFARI = """Object.defineProperty(navigator, "userAgent", {value: "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15"
    + " (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"})"""


async def arrive(visit, browser_kind, url):
    tab = await visit()
    await tab.page.add_init_script(browser_kind)
    await tab.page.goto(url)
    return tab, framed(tab)


async def own_tab(tab):
    async with tab.page.expect_popup() as opened:
        await framed(tab).press("own-tab")
    return Visitor(await opened.value)


async def test_with_storage_blocked_the_seat_goes_along(gazette, visit):
    race = await create_race(gazette.server.url)
    tab, frame = await arrive(visit, BLOCKED, gazette.frame(f"race={race.code}"))
    await frame.page.get_by_label("Your name").fill("Ada")
    await frame.press("join")
    await expect(frame.action("start")).to_be_visible()
    own = await own_tab(tab)
    await expect(own.action("start")).to_be_visible()
    await expect(own.page).to_have_url(race.url)
    await own.page.reload()
    await expect(own.page.locator(".players .name")).to_have_text([re.compile("Ada")])


async def test_in_safari_a_sites_daily_goes_along_with_its_entry(gazette, visit):
    tab, frame = await arrive(visit, SAFARI, gazette.frame("site=gazette&daily&name=Ada"))
    await play_and_resign(frame)
    own = await own_tab(tab)
    await expect(own.page.get_by_role("heading", level=1)).to_have_text("The Gazette #3")
    await expect(own.page.locator(OWN)).to_contain_text("Ada")

    await frame.press("dismiss", "profile")
    await expect(frame.action("carry")).to_be_visible()
    await expect(frame.action("own-tab")).to_have_count(0)


async def test_a_club_goes_along_but_replaces_no_player_unasked(gazette, visit):
    tab, frame = await arrive(visit, SAFARI, gazette.frame("clubhouse&name=Ada"))
    home = await visit(beside=tab)
    await home.join((await create_race(gazette.server.url)).url, "At home")
    await frame.page.get_by_label("Club name").fill("Fridays")
    await frame.press("make")
    await expect(frame.page.locator("h1")).to_have_text("Fridays")
    kept = await own_tab(tab)
    await kept.press("cancel")
    await expect(kept.action("join")).to_be_visible()
    own = await own_tab(tab)
    await own.press("confirm")
    await expect(own.page.locator("h1")).to_have_text("Fridays")
    await expect(own.action("members")).to_be_visible()
    await expect(own.action("join")).to_have_count(0)


async def test_a_sandbox_that_forbids_new_tabs_gives_the_link_to_copy(gazette, visit):
    url = gazette.frame("daily&name=Ada", more='sandbox="allow-scripts allow-same-origin"')
    _, frame = await arrive(visit, SAFARI, url)
    await play_and_resign(frame)
    await frame.press("own-tab")
    own = await visit()
    await own.page.goto(await frame.page.get_by_label("Copy this into a new tab").input_value())
    await expect(own.page.locator(OWN)).to_contain_text("Ada")


@pytest.mark.parametrize(("browser_kind", "query"), [("", "daily"), (SAFARI, "daily&site=gazette&signed")])
async def test_a_frame_that_loses_nothing_offers_nothing(gazette, visit, browser_kind, query):
    _, frame = await arrive(visit, browser_kind, gazette.frame(query, ANSWER % identity()))
    await expect(frame.action("start")).to_be_visible()
    await expect(frame.action("own-tab")).to_have_count(0)


async def test_a_script_embed_says_that_it_may_forget_until_that_is_closed(gazette, visit):
    ada, url = await visit(), gazette.embed("<lucie-race practice></lucie-race>", lang="fr")
    await ada.page.add_init_script(BLOCKED.replace("self !== top", "true"))
    await ada.page.goto(url)
    await ada.play("build 2C")
    await expect(ada.page.locator(".forgets")).to_contain_text("peut oublier vos parties")
    await ada.press("leave")
    await expect(ada.action("create")).to_be_visible()
    await ada.press("dismiss", "practice")
    await expect(ada.card("AS")).to_be_attached()
    await expect(ada.page.locator(".forgets")).to_have_count(0)
