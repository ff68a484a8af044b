"""Readers who share one browser tab, one after the other."""

import pytest
from playwright.async_api import expect

from tests.browser.elsewhere import framed
from tests.browser.gazette import change, embed
from tests.sites.support import identity, sign_in

ANSWER = """<script>addEventListener("message", ({ source, data }) => {
  if (data.type === "lucie-ready") source.postMessage({ type: "lucie-identity", identity: "%s" }, "*");
})</script>"""


def reader(name, **claims):
    return identity(f"id-of-{name}", name, **claims)


async def is_at_the_start(visitor, name):
    await expect(visitor.action("create")).to_be_visible()
    await expect(visitor.action("profile")).to_have_text(name)
    await expect(visitor.action("return")).to_have_count(0)


@pytest.mark.parametrize("query", ["site=gazette&signed", "site=gazette"])
async def test_a_frames_saved_screen_belongs_to_its_reader(gazette, visit, query):
    tab = await visit()
    frame = framed(tab)
    link = frame.page.get_by_label("Invitation link")
    await tab.page.goto(gazette.frame(query, ANSWER % reader("Alice")))
    await is_at_the_start(frame, "Alice")
    await frame.press("create", "now")
    lobby = await link.input_value()

    await tab.page.goto(gazette.frame(query, ANSWER % reader("Bob")))
    await is_at_the_start(frame, "Bob")

    gazette.frame(query, ANSWER % reader("Alice", jti="renewed"))
    await tab.page.reload()
    await expect(link).to_have_value(lobby)
    await expect(frame.page.locator(".players .name")).to_have_count(1)
    assert "id-of" not in await tab.page.frames[1].evaluate("JSON.stringify([localStorage, sessionStorage])")


async def test_the_next_reader_of_a_page_that_stays_open_starts_afresh(gazette, visit):
    tab = await visit()
    await embed(tab, gazette, site="gazette", identity=reader("Alice"))
    await tab.press("create", "now")
    lobby = await tab.page.get_by_label("Invitation link").input_value()
    await change(tab, "identity", reader("Bob"))
    await is_at_the_start(tab, "Bob")
    race = await gazette.server.get(f"/api/races/{lobby[-10:]}")
    assert "Bob" not in [player["name"] for player in race["players"]]


async def test_a_club_that_one_reader_opened_is_not_left_for_the_next(gazette, visit):
    maker = await gazette.server.player("Cleo")
    club = (await gazette.server.ask("POST", "/api/clubs", maker, json={"name": "Fridays"})).json()["club"]
    tab = await visit()
    await embed(tab, gazette, f"?lucie=club/{club}", site="gazette", identity=reader("Alice"))
    await expect(tab.page.locator("h1")).to_have_text("Fridays")
    await change(tab, "identity", reader("Bob"))
    await is_at_the_start(tab, "Bob")
    assert await tab.page.locator("lucie-race").get_attribute("club") is None


async def test_a_guest_who_logs_in_takes_their_screen_along_and_leaves_it_to_nobody(gazette, visit):
    tab = await visit()
    await embed(tab, gazette, site="gazette")
    await tab.press("daily")
    await change(tab, "identity", reader("Alice"))
    await expect(tab.page.get_by_text("You play as Alice.")).to_be_visible()
    await tab.page.reload()
    await expect(tab.action("create")).to_be_visible()


async def test_a_barred_reader_is_not_told_to_log_in(gazette, visit):
    tab = await visit()
    await embed(tab, gazette, site="gazette", identity=reader("Alice", exp=1), daily="")
    await expect(tab.action("login")).to_be_visible()
    alice = await sign_in(gazette.server.http, "id-of-Alice", "Alice")
    await gazette.server.features.profiles.bar(alice.id)
    await change(tab, "identity", reader("Alice"))
    await expect(tab.page.get_by_role("alert")).to_contain_text("has barred this player")
    await expect(tab.action("login")).to_have_count(0)
