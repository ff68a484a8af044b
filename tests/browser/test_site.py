"""A site's embed: its signed readers, its own daily, and its races."""

import re
import time

import pytest
from playwright.async_api import expect

from tests.browser.gazette import OWN, change, controls, embed, heard, play_and_resign, shared
from tests.sites.support import identity, sign_in

NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""


async def test_a_reader_is_one_player_on_every_device_and_the_board_is_the_sites_own(gazette, visit):
    phone, laptop, guest = await visit(), await visit(), await visit()
    await guest.page.goto(f"{gazette.server.url}/daily?site=gazette")
    await expect(guest.page.get_by_role("heading", level=1)).to_have_text("The Gazette #3")
    await embed(phone, gazette, site="gazette", identity=identity(), daily="", club="office")
    await expect(phone.page.get_by_text("You play as Ada.")).to_be_visible()
    await expect(phone.page.get_by_label("Your name")).to_have_count(0)
    assert await controls(phone) == {"new", "archive", "profile", "start"}
    await play_and_resign(phone)
    await expect(guest.page.locator("tbody tr")).to_contain_text("Ada")
    assert (await gazette.server.get("/api/daily"))["players"] == 0
    text = await shared(phone)
    assert text.startswith("The Gazette #3 · ")
    assert text.endswith(f"\n{gazette.origin}/post?lucie=daily")

    await laptop.page.add_init_script(NO_STORAGE)
    await embed(laptop, gazette, site="gazette", identity=identity(name="Ada L."), daily="")
    await expect(laptop.page.locator(OWN)).to_contain_text("Ada L.")
    await laptop.press("profile")
    await expect(laptop.page.get_by_text("Your name comes from the site")).to_be_visible()
    assert not {"rename", "carry", "elsewhere"} & await controls(laptop)


async def test_the_element_follows_the_identity_and_leaves_nothing_behind(gazette, visit):
    tab, first = await visit(), identity()
    await embed(tab, gazette, site="gazette", identity=first, daily="")
    await play_and_resign(tab)
    for token, name in ((identity(name="Countess"), "Countess"), (first, "Ada")):
        await change(tab, "identity", token)
        await expect(tab.page.locator(OWN)).to_contain_text(name)
    await change(tab, "identity", identity("reader-2", "Ada"))
    await expect(tab.action("start")).to_be_visible()
    await change(tab, "identity", first)
    await expect(tab.page.locator(OWN)).to_be_visible()
    await change(tab, "identity", None)
    await expect(tab.page.get_by_label("Your name")).to_be_visible()
    await expect(tab.page.locator(OWN)).to_have_count(0)
    stored = await tab.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert (await sign_in(gazette.server.http)).token not in stored
    assert first not in stored


async def test_a_reader_who_was_deleted_elsewhere_does_not_become_a_guest(gazette, visit):
    tab = await visit()
    await embed(tab, gazette, site="gazette", identity=identity(), daily="")
    await expect(tab.action("start")).to_be_visible()
    (await gazette.server.ask("DELETE", "/api/me", await sign_in(gazette.server.http))).raise_for_status()
    await tab.press("profile", "daily")
    await play_and_resign(tab)
    reader = await sign_in(gazette.server.http)
    assert (await gazette.server.get("/api/daily?site=gazette", reader))["you"]["entry"]


async def test_what_is_refused_is_said_on_screen_and_to_the_page(gazette, visit):
    tab = await visit()
    cases = [
        ("gazette", identity(exp=time.time() - 60), "identity_expired", "has expired"),
        ("gazette", identity(key="x" * 40), "bad_identity", "could not sign you in"),
        ("gazette", identity(aud="members"), "bad_identity", "could not sign you in"),
        ("", identity(), "bad_identity", "could not sign you in"),
        ("..", "", "no_such_site", "does not know this site"),
        ("gazete", identity(), "no_such_site", "does not know this site"),
    ]
    for site, token, reason, words in cases:
        await embed(tab, gazette, site=site, identity=token, daily="", name="Guest")
        await expect(tab.page.get_by_role("alert")).to_contain_text(words)
        error = (await heard(tab, "error"))[0]
        assert (error["code"], error["reason"]) == ("not_found" if "_site" in reason else "bad_token", reason)
        assert await controls(tab) == ({"retry", "login"} if site == "gazette" else {"retry"})
    await change(tab, "site", "gazette")
    await expect(tab.page.get_by_text("You play as Ada.")).to_be_visible()


async def test_a_weekly_has_its_own_words_archive_and_link(gazette, visit):
    tab = await visit()
    await embed(tab, gazette, site="members", identity=identity(aud="members"), daily="")
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text("Weekly #2")
    await expect(tab.action("start")).to_have_text("Play this week’s deal")
    await play_and_resign(tab)
    await expect(tab.page.get_by_text("Week streak")).to_be_visible()
    assert (await shared(tab)).endswith(f"\n{gazette.origin}/patience?lucie=daily")
    await tab.press("archive", "month-back")
    await expect(tab.page.locator("[data-action=day]:enabled")).to_have_text(["22"])
    await tab.page.locator("[data-action=day]:enabled").click()
    await expect(tab.page.get_by_text("This week is over")).to_be_visible()
    await tab.press("today")
    await expect(tab.page.locator(OWN)).to_be_visible()


async def test_races_and_rounds_are_the_sites_and_a_stranger_is_sent_to_its_login(gazette, visit):
    ada, stranger, server = await visit(), await visit(), gazette.server
    await embed(ada, gazette, site="members", identity=identity(aud="members"))
    await ada.press("create", "now")
    link = await ada.page.get_by_label("Invitation link").first.input_value()
    race = re.fullmatch(rf"{gazette.origin}/patience\?lucie=r/(\w+)", link)[1]
    await ada.press("leave", "create", "sunday")
    await expect(ada.action("start")).to_be_visible()
    round_ = await ada.page.locator("lucie-race").get_attribute("round")
    assert [(await server.get(f"/api/{path}"))["site"] for path in (f"races/{race}", f"rounds/{round_}")] == [
        "members"
    ] * 2

    async def is_sent_to_login():
        await expect(stranger.action("login")).to_have_attribute("href", f"{gazette.origin}/login")
        await expect(stranger.page.get_by_label("Your name")).to_have_count(0)

    for path in ("daily?site=members", f"round/{round_}", f"r/{race}"):
        await stranger.page.goto(f"{server.url}/{path}")
        await is_sent_to_login()
    await expect(stranger.action("site")).to_have_attribute("href", link)
    await stranger.press("watch")
    await expect(stranger.page.locator(".lobby")).to_be_visible()
    # With a name, it is the socket that refuses.
    for attributes in ({}, {"daily": ""}, {"race": race, "name": "Bob"}):
        await embed(stranger, gazette, site="members", **attributes)
        await is_sent_to_login()
    assert (await heard(stranger, "error"))[0]["reason"] == "signed_only"


async def test_on_the_servers_page_the_site_stays_with_its_daily(gazette, visit):
    tab, url = await visit(), gazette.server.url
    title = tab.page.get_by_role("heading", level=1)
    await tab.page.goto(f"{url}/daily?site=gazette")
    await play_and_resign(tab)
    assert (await shared(tab)).endswith(f"\n{url}/daily?site=gazette")
    await tab.press("archive")
    await tab.page.locator("[data-key='2027-03-01']").click()
    await expect(title).to_have_text("The Gazette #1")
    await tab.page.reload()
    await expect(title).to_have_text("The Gazette #1")
    await tab.press("new", "daily")
    await expect(title).to_contain_text("Daily #")
    for _ in range(2):
        await tab.page.go_back()
    await expect(title).to_have_text("The Gazette #1")


@pytest.mark.parametrize(
    ("site", "language", "title", "text"),
    [
        ("Gazette", "en", "The Gazette #3", "Today"),
        ("members", "en", "Lucie weekly #2", "This week"),
        ("members", "fr", "Lucie\xa0: défi de la semaine n°\xa02", "La donne de la semaine"),
        ("nobody", "en", "Lucie", ""),
    ],
)
async def test_a_link_to_a_sites_daily_has_its_preview(gazette, site, language, title, text):
    page = (await gazette.server.http.get("/daily", params={"site": site, "lang": language})).text
    assert re.search(f'og:title" content="{title}[":]', page)
    assert f'og:description" content="{text}' in page
