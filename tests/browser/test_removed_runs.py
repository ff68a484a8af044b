"""What players see once the operator has barred somebody, or removed a run."""

import pytest
from playwright.async_api import expect

from tests.processes import Redis
from tests.web import games
from tests.web.almanac import Almanac

KEY = "the operator's own key"


@pytest.fixture
async def almanac(tmp_path):
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url, admin_key=KEY) as server:
        server.set("2027-03-01T12:00Z")
        yield server


async def operate(almanac, method, path):
    headers = {"authorization": f"Bearer {KEY}"}
    (await almanac.http.request(method, f"/api/admin/{path}", headers=headers)).raise_for_status()
    await almanac.caught_up()


async def open_as(visitor, almanac, player, path):
    await visitor.page.goto(f"{almanac.url}/daily#player={player.token}")
    await expect(visitor.action("profile")).to_be_visible()
    await visitor.page.goto(almanac.url + path)


async def test_a_barred_winner_has_no_place_and_the_others_move_up(almanac, visit):
    dan, ann, ben = await games.people(almanac, "Dan", "Ann", "Ben")
    code = (await games.post(almanac, "/api/races", seed="4"))["code"]
    await games.race(almanac, code, (dan, 52), (ann, 30), (ben, 20))
    await operate(almanac, "POST", f"players/{dan.id}/bar")
    tab = await visit()
    page = tab.page
    await open_as(tab, almanac, ben, f"/r/{code}")
    await expect(page.locator(".results h2")).to_have_text("Ann wins")
    await expect(page.locator(".standings .name")).to_have_text(["Ann", "Ben", "Anonymous"])
    await expect(page.locator(".standings .medal")).to_have_text(["1", "2"])
    await expect(page.locator(".standings tbody tr").last).to_contain_text("Removed by the operator")
    await expect(page.locator(".chart [data-run]")).to_have_count(2)
    await expect(page.locator(".chart .name")).to_have_text(["Ben", "Ann"])
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await tab.press("tell")
    await expect(tab.notice).to_contain_text("Copied")
    message = await page.evaluate("navigator.clipboard.readText()")
    assert ("1. Ann" in message, "Anonymous" in message) == (True, False)

    await page.goto(f"{almanac.url}/r/{code}?projector")
    await expect(page.locator(".wall-best .name")).to_have_text(["Ann", "Ben"])
    await expect(page.locator(".podium .name")).to_have_text(["Ann", "Ben"])
    await page.goto(f"{almanac.url}/daily?profile")
    await expect(tab.action("game")).to_contain_text("2nd of")

    await page.goto(f"{almanac.url}/c/{code}/{dan.id}")
    await expect(page.get_by_role("alert")).to_contain_text("has removed this")
    await expect(tab.action("retry").or_(page.locator("[name=code]"))).to_have_count(0)

    await operate(almanac, "DELETE", f"players/{dan.id}/bar")
    cheat = await visit()
    await open_as(cheat, almanac, dan, "/daily?profile")
    await expect(cheat.action("game")).to_contain_text("Removed by the operator")
    await expect(cheat.action("game")).not_to_contain_text(" of ")
    await cheat.press("game")
    await expect(cheat.page.locator(".results h2")).to_have_text("Ann wins")
    await expect(cheat.tool("challenge")).to_have_count(0)


async def test_a_player_who_is_barred_during_a_race_is_told_why(almanac, visit):
    players = await games.people(almanac, "Dan", "Ann")
    code = (await games.post(almanac, "/api/races", seed="12", countdown=0))["code"]
    dan, ann = tabs = [await visit(), await visit()]
    for tab, player in zip(tabs, players, strict=True):
        await open_as(tab, almanac, player, f"/r/{code}")
        await expect(tab.page.locator(".lobby")).to_be_visible()
    await dan.press("start")
    await expect(ann.card("AS")).to_be_attached()
    await operate(almanac, "POST", f"players/{players[0].id}/bar")
    await expect(dan.page.get_by_role("alert")).to_contain_text("operator has barred")
    await expect(ann.page.locator(".lane .place")).to_have_text(["1", ""])
    await expect(ann.lane("Anonymous")).to_contain_text("Removed")


@pytest.mark.parametrize("named", [True, False])
async def test_a_barred_player_starts_afresh_only_by_deleting_their_player(almanac, visit, named):
    (dan,) = await games.people(almanac, "Dan")
    tab = await visit()
    page, why = tab.page, tab.page.locator(".urgent p")
    await page.set_viewport_size({"width": 320, "height": 640})
    await open_as(tab, almanac, dan, "/")
    await expect(tab.action("daily")).to_be_visible()
    if not named:
        await page.evaluate(
            """() => {
                const key = `lucie player ${location.origin}/ `;
                localStorage[`${key} guest`] = localStorage[key];
                localStorage.removeItem(key);
            }"""
        )
    await operate(almanac, "POST", f"players/{dan.id}/bar")
    await page.reload()
    await expect(why).to_contain_text("operator has barred this player")
    assert await why.evaluate("(el) => el.scrollWidth <= el.clientWidth")
    await expect(tab.action("retry")).to_have_count(0)

    stored = "JSON.stringify(localStorage)"
    await tab.press("afresh", "delete", "cancel")
    await expect(tab.action("retry")).to_be_hidden()
    assert dan.token in await page.evaluate(stored)
    await tab.press("delete", "confirm")
    await expect(page.locator(".message")).to_contain_text("You can start afresh")
    assert dan.token not in await page.evaluate(stored)

    code = (await games.post(almanac, "/api/races"))["code"]
    await page.goto(f"{almanac.url}/r/{code}")
    await page.get_by_label("Your name").fill("Daniel")
    await tab.press("join")
    await expect(page.locator(".lobby")).to_contain_text("Daniel")
