"""`locked`: no screens but the one given, the lessons and one's own review."""

import pytest
from playwright.async_api import expect

from lucie_protocol import create_race
from tests.browser.gazette import OWN, change, controls, embed, heard, play_and_resign
from tests.sites.support import identity

pytestmark = pytest.mark.release


async def test_a_locked_daily_leads_only_to_the_lessons_and_ones_own_review(gazette, visit):
    ada, bob = await visit(), await visit()
    for tab, token in ((bob, identity("reader-2", "Bob")), (ada, identity())):
        await embed(tab, gazette, site="gazette", identity=token, daily="", locked="")
        await expect(tab.action("start")).to_be_visible()
        assert await controls(tab) == {"start", "learn"}
        await play_and_resign(tab)
    assert await controls(ada) == {"learn", "review", "share", "study"}
    await ada.press("review")
    await expect(ada.action("results")).to_be_visible()
    await ada.page.reload()
    await ada.press("results", "learn")
    await expect(ada.action("lesson-1")).to_be_visible()
    await ada.page.reload()
    await ada.press("leave")
    await expect(ada.page.locator(OWN)).to_be_visible()

    # Once the day is open, an unlocked page offers every review, a replay and the winner's ghost.
    gazette.server.set("2027-03-04T12:00Z")
    await change(ada, "daily", "2027-03-03")
    await expect(ada.page.get_by_text("Next deal")).to_have_count(0)
    await expect(ada.action("study")).to_have_count(1)
    assert await controls(ada) == {"learn", "review", "share", "study"}
    await change(ada, "locked", "false")
    await expect(ada.action("study")).to_have_count(2)
    assert {"new", "archive", "profile", "replay", "ghost", "today"} <= await controls(ada)


async def test_no_link_or_hidden_button_opens_a_lock(gazette, visit):
    tab, race = await visit(), await create_race(gazette.server.url)
    title = tab.page.get_by_role("heading", level=1)
    for link in (
        f"r/{race.code}",
        "club/office",
        "daily%3Fprofile",
        "daily%3Fdate=2027-03-01",
        "daily%3Freview=A/b",
    ):
        await embed(tab, gazette, f"?lucie={link}#player=a.b", site="gazette", name="Ada", locked="")
        await expect(title).to_have_text("The Gazette #3")
        await expect(tab.page.locator("lucie-race[review]")).to_have_count(0)
        assert not await heard(tab, "error")
    for action in ("new", "profile"):
        await tab.page.locator(f"[data-action={action}]").dispatch_event("click")
        await expect(title).to_have_text("The Gazette #3")
    assert all(step["daily"] and not step["profile"] for step in await heard(tab, "navigate"))

    # Back returns to where the element was, which a lock that has been added since must not allow.
    await embed(tab, gazette, site="gazette", name="Ada", daily="")
    await tab.press("profile")
    await expect(tab.action("rename")).to_be_visible()
    gazette.embed('<lucie-race site="gazette" daily locked></lucie-race>')
    await tab.page.goto(gazette.serve("/away", "Away"))
    await tab.page.go_back()
    await expect(title).to_have_text("The Gazette #3")


async def test_a_locked_race_goes_on_to_its_rematch_and_no_further(gazette, visit):
    ada, bob = await visit(), await visit()
    race, another = [await create_race(gazette.server.url, countdown=0) for _ in range(2)]
    await embed(ada, gazette, f"?lucie=r/{another.code}", race=race.code, name="Ada", locked="")
    await expect(ada.action("start")).to_be_visible()
    await expect(ada.page.locator("lucie-race")).to_have_attribute("race", race.code)
    await embed(bob, gazette, race=race.code, name="Bob", locked="")
    await expect(bob.action("ready")).to_be_visible()
    await ada.press("more")
    assert not {"leave", "projector", "new"} & await controls(ada)
    await ada.press("learn", "leave", "start")
    for tab in (ada, bob):
        await tab.press("resign", "confirm")
    await expect(ada.action("rematch")).to_be_visible()
    await ada.press("more")
    assert await controls(ada) == {"name", "csv", "tell", "review", "rematch"}
    await expect(ada.page.locator(".results button.name:enabled")).to_have_text(["Ada"])
    await ada.press("rematch")
    await expect(ada.page.locator(".lobby")).to_be_visible()
    rematch = (await gazette.server.get(f"/api/races/{race.code}"))["next"]
    await ada.page.reload()
    await embed(bob, gazette, f"?lucie=r/{rematch}", race=race.code, name="Bob", locked="")
    for tab in (ada, bob):
        await expect(tab.page.locator("lucie-race")).to_have_attribute("race", rematch)

    ghost = (await gazette.server.get(f"/api/races/{race.code}"))["players"][0]["id"]
    await embed(
        bob, gazette, site="gazette", identity=identity(), challenge=f"{race.code}/{ghost}", locked=""
    )
    await expect(bob.action("accept")).to_be_visible()
    await expect(bob.page.get_by_label("Your name")).to_have_count(0)
    assert await controls(bob) == {"accept"}
    await bob.press("accept")
    await expect(bob.card("AS")).to_be_attached()
    await bob.page.reload()
    await expect(bob.card("AS")).to_be_attached()


async def test_the_other_screens_lose_their_ways_out(gazette, visit):
    tab, server = await visit(), gazette.server
    maker = await server.player("Cleo")
    round_ = (await server.ask("POST", "/api/rounds", maker, json={})).json()["code"]
    club = (await server.ask("POST", "/api/clubs", maker, json={"name": "Fridays"})).json()["club"]
    race = (await create_race(server.url)).code
    ways_out = {
        "new",
        "leave",
        "daily",
        "practice",
        "race",
        "round",
        "sit",
        "watch",
        "elsewhere",
        "projector",
    }
    screens = [
        ({"round": round_.lower()}, ".round"),
        ({"clubhouse": "", "club": club}, ".clubhouse"),
        ({"profile": ""}, ".profile"),
        ({"practice": ""}, ".play"),
        ({"learn": ""}, ".classroom"),
        ({"race": race, "watch": ""}, ".lobby"),
        ({"race": race, "projector": ""}, ".wall"),
        ({"race": "ABCDE23456"}, ".problem"),
    ]
    for attributes, shown in screens:
        await embed(tab, gazette, locked="", **attributes)
        await expect(tab.page.locator(shown).first).to_be_visible()
        assert not ways_out & await controls(tab), attributes
