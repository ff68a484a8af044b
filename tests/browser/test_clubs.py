"""The daily's page with clubs, odd links and odd names, on a clock that the tests set."""

import pytest
from playwright.async_api import expect

from tests.processes import Redis
from tests.web.almanac import Almanac


@pytest.fixture
async def almanac(tmp_path):
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url) as server:
        server.set("2027-03-01T12:00Z")
        yield server


def chosen_tab(visitor):
    return visitor.page.locator("[data-action=club][aria-pressed=true]")


async def choose_tab(visitor, name):
    await visitor.page.get_by_role("button", name=name).click()
    await expect(chosen_tab(visitor)).to_have_text(name)


async def be(visitor, almanac, player):
    await visitor.page.goto(f"{almanac.url}/daily#player={player.token}")
    await expect(visitor.action("profile")).to_be_visible()


async def too_wide(visitor):
    return await visitor.page.locator(".panel, .button, h2, .standing").evaluate_all(
        """(all) => all
            .filter((el) => el.scrollWidth > el.clientWidth + 1
                || el.getBoundingClientRect().right > innerWidth)
            .map((el) => el.textContent)"""
    )


async def club_of(almanac, name, *members):
    key = (await almanac.ask("POST", "/api/clubs", json={"name": name})).json()["club"]
    for member in members:
        await almanac.ask("POST", "/api/me/clubs", member, json={"club": key})
    return key


async def test_a_newcomers_club_outlasts_a_reload_and_the_address_follows_the_tab(almanac, visit):
    ada, daily = await visit(), f"{almanac.url}/daily"
    await ada.page.goto(daily)
    steps = await ada.page.evaluate("history.length")
    await ada.press("new-club")
    await ada.page.get_by_label("Club name").fill("Lovelaces")
    await ada.press("make")
    link = await ada.page.get_by_label("Invitation link").input_value()
    await ada.page.reload()
    await expect(chosen_tab(ada)).to_have_text("Lovelaces")
    assert ada.page.url == link.replace("/club/", "/daily?club=")  # she owns it, so it has a page

    await choose_tab(ada, "Everyone")
    await expect(ada.page).to_have_url(daily)
    await ada.page.reload()
    await expect(chosen_tab(ada)).to_have_text("Everyone")
    await ada.press("start", "resign", "confirm")
    await expect(ada.page.locator(".score")).to_be_visible()
    await choose_tab(ada, "Lovelaces")
    await ada.page.reload()
    await expect(chosen_tab(ada)).to_have_text("Lovelaces")
    await expect(ada.page.locator("tr[data-you]")).to_be_visible()
    assert await ada.page.evaluate("history.length") == steps


async def test_a_link_opens_the_real_club_or_says_that_it_is_damaged(almanac, visit):
    ben, player, key = await visit(), await almanac.player("Ben"), await club_of(almanac, "Family")
    await be(ben, almanac, player)
    await ben.page.goto(f"{almanac.url}/daily?club={key[:-4]}")
    await expect(ben.page.get_by_role("alert")).to_contain_text("damaged")
    await ben.press("today")
    await expect(ben.action("start")).to_be_visible()
    await expect(ben.action("club")).to_have_count(0)

    await ben.page.goto(f"{almanac.url}/daily?club={key}).")
    await expect(ben.notice).to_have_text("You have joined Family.")
    await expect(ben.page).to_have_url(f"{almanac.url}/daily?club={key}")
    await ben.page.goto(f"{almanac.url}/daily?club=corner-office")
    await expect(ben.notice).to_have_text("You have joined corner-office.")
    await ben.page.goto(f"{almanac.url}/daily?club=summer-games")
    await ben.press("anyway")
    await expect(ben.notice).to_have_text("You have joined summer-games.")
    clubs = (await almanac.get("/api/daily", player))["you"]["clubs"]
    assert {club["club"] for club in clubs} == {key, "corner-office", "summer-games"}


async def test_an_element_checks_a_key_from_a_link_but_not_its_sites_own(almanac, visit):
    ben, key = await visit(), await club_of(almanac, "Family")
    await ben.page.goto(f"{almanac.url}/frame?daily&club=summer-games")
    await expect(chosen_tab(ben)).to_have_text("summer-games")
    await ben.page.goto(f"{almanac.url}/frame?daily&lucie=daily%3Fclub%3D{key}.")
    await expect(chosen_tab(ben)).to_have_text("Family")


async def test_a_result_names_its_board_and_keeps_its_streak_after_midnight(almanac, visit):
    ada, player = await visit(), await almanac.player("Ada")
    await club_of(almanac, "Family", player)
    await almanac.play(player, 0)
    almanac.set("2027-03-02T23:50Z")
    await almanac.play(player, 0)
    await almanac.play(await almanac.player("Ben"))
    await ada.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await be(ada, almanac, player)
    await expect(ada.page.locator(".standing")).to_contain_text("place 2 of 2")
    await choose_tab(ada, "Family")
    await expect(ada.page.locator(".standing")).to_contain_text("place 1 of 1 in Family")

    almanac.set("2027-03-03T00:05Z")
    await ada.page.goto(f"{almanac.url}/daily?date=2027-03-02")
    await ada.press("share")
    await expect(ada.notice).to_have_text("Result copied.")
    assert "2 days in a row" in await ada.page.evaluate("navigator.clipboard.readText()")


async def test_a_date_without_a_daily_names_the_cause_and_offers_today(almanac, visit):
    ada = await visit()
    for date, cause in (
        ("2027-02-30", "is not a date"),
        ("..", "is not a date"),
        ("attempts", "is not a date"),
        ("2027-03-02", "March 2, 2027 is in the future"),
        ("2025-12-31", "The first daily was on January 1, 2026"),
    ):
        await ada.page.goto(f"{almanac.url}/daily?date={date}")
        await expect(ada.page.get_by_role("alert")).to_contain_text(cause)
    await ada.press("today")
    await expect(ada.action("start")).to_be_visible()
    assert ada.page.url == f"{almanac.url}/daily"
    await ada.page.goto(f"{almanac.url}/daily?date=2027-02-01).")
    await expect(ada.action("replay")).to_be_visible()


async def test_twins_are_told_apart_and_long_names_fit_a_phone(almanac, visit):
    names = ["Ada", "Ada\u200d", "W" * 24, "عبد الرحمن بن عبد العزي!"]
    ada, players = await visit(), [await almanac.player(name) for name in names]
    keys = [await club_of(almanac, name, *players) for name in names]
    for player in players:
        await almanac.play(player, 0)
    await be(ada, almanac, players[2])
    for key in keys[2:]:
        await ada.page.goto(f"{almanac.url}/daily?club={key}")
        for shown in ("tbody .name", ".tabs .name"):
            await expect(ada.page.locator(shown, has_text="(2)")).to_have_count(1)
        for actions in ([], ["invite"], ["cancel", "leave"], ["cancel", "profile", "delete"]):
            await ada.press(*actions)
            assert await too_wide(ada) == [], actions

    await ada.page.goto(f"{almanac.url}/daily#player={players[3].token}")
    await expect(ada.page.get_by_role("heading", name="Play as")).to_be_visible()
    assert await too_wide(ada) == []
    await almanac.ask("DELETE", "/api/me", players[2])
    await ada.page.goto(f"{almanac.url}/daily?profile")
    await expect(ada.page.locator(".profile")).to_contain_text(names[2])
    assert await too_wide(ada) == []
