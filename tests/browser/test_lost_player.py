"""A browser whose player the server refuses, and one that has played without a name."""

import contextlib

import pytest
from playwright.async_api import expect

from lucie.store import keys
from lucie_protocol import create_race
from tests.browser.elsewhere import open_site
from tests.browser.test_player import name_field
from tests.browser.test_record import almanac, rows  # noqa: F401
from tests.web.almanac import Almanac

PLAYERS = """Object.keys(localStorage).filter((key) => key.startsWith("lucie player"))
    .map((key) => JSON.parse(localStorage[key]))"""
TO_THE_FRONT = "document.dispatchEvent(new Event('visibilitychange'))"


@contextlib.asynccontextmanager
async def missing(server, player):
    """As between the loss of the store and its restore."""
    call, key = server.features.store.database.call, keys.player(player.id)
    await call("RENAME", key, "away")
    yield
    await call("RENAME", "away", key)


async def arrive(server, visit):
    visitor, player = await visit(), await server.player("Ada")
    await visitor.page.goto(f"{server.url}/daily#player={player.token}")
    await expect(visitor.action("profile")).to_be_visible()
    await visitor.page.goto(f"{server.url}/rules")
    return visitor, player


async def names(server):
    call = server.features.store.database.call
    return [await call("HGET", key, "name") for key in await call("KEYS", keys.player("*"))]


async def test_the_start_screen_takes_a_player_back_after_a_restore(almanac, visit):  # noqa: F811
    ada, player = await arrive(almanac, visit)
    await ada.page.goto(almanac.url)
    await expect(ada.action("profile")).to_have_text("Ada")
    async with missing(almanac, player):
        await ada.page.evaluate(TO_THE_FRONT)
        await expect(ada.notice).to_contain_text("does not know Ada at the moment")
        await expect(ada.action("new-club")).to_be_visible()
    await ada.page.evaluate(TO_THE_FRONT)
    await expect(ada.action("profile")).to_have_text("Ada")


@pytest.mark.parametrize("path", ["daily", "daily?profile", "practice"])
@pytest.mark.release
async def test_every_screen_keeps_a_refused_token(almanac, visit, path):  # noqa: F811
    ada, player = await arrive(almanac, visit)
    async with missing(almanac, player):
        await ada.page.goto(f"{almanac.url}/{path}")
        await expect(ada.page.get_by_text("does not know Ada at the moment")).to_be_visible()
        await ada.page.goto("about:blank")
    await ada.page.context.clear_cookies()
    await ada.page.goto(almanac.url)
    await expect(ada.action("profile")).to_have_text("Ada")


async def test_an_embed_which_has_no_cookie_takes_its_player_back(redis_url, visit):
    async with open_site() as site, Almanac(redis_url, allow_origins=[site.origin]) as site.server:
        ada, page = await visit(), site.embed("<lucie-race profile></lucie-race>")
        await ada.page.goto(page)
        await name_field(ada).fill("Ada")
        await ada.press("rename")
        await expect(ada.action("delete")).to_be_visible()
        token = await ada.page.evaluate(
            "Object.values(localStorage).map(JSON.parse).find((one) => one.token).token"
        )
        async with missing(site.server, await site.server.features.players.identify(token)):
            await ada.page.reload()
            await expect(name_field(ada)).to_have_value("")
        await ada.page.reload()
        await expect(name_field(ada)).to_have_value("Ada")


async def test_a_player_who_raced_in_the_meantime_can_change_back(almanac, visit):  # noqa: F811
    ada, player = await arrive(almanac, visit)
    async with missing(almanac, player):
        await ada.page.goto((await create_race(almanac.url)).url)
        await expect(ada.page.locator(".lobby")).to_contain_text("Ada")
    await almanac.ask("PATCH", "/api/me", player, json={"name": "Countess"})
    await ada.page.goto(f"{almanac.url}/daily?profile")
    await ada.press("earlier")
    await expect(name_field(ada)).to_have_value("Countess")
    await expect(ada.action("earlier")).to_have_text("Play as Ada")


@pytest.mark.parametrize("meanwhile", ["named", "unnamed"])
async def test_games_without_a_name_are_offered_after_a_restore(almanac, visit, meanwhile):  # noqa: F811
    ada, profile = await visit(), f"{almanac.url}/daily?profile"
    await ada.page.goto(f"{almanac.url}/practice")
    await ada.play("build 2C")
    await ada.press("resign", "confirm", "review")
    await expect(ada.page.locator(".review h2")).to_have_text("Your game")
    await almanac.settled()
    (stand_in,) = await ada.page.evaluate(PLAYERS)
    async with missing(almanac, await almanac.features.players.identify(stand_in["token"])):
        await ada.page.goto(profile)
        if meanwhile == "named":
            await name_field(ada).fill("Bob")
            await ada.press("rename")
            await expect(ada.action("delete")).to_be_visible()
        else:
            await ada.press("practice", "restart")
            await ada.page.wait_for_function(f"() => {PLAYERS}.length")
    await ada.page.goto(profile)
    await expect(ada.action("earlier")).to_have_text(f"Play as {stand_in['name']}")
    await expect(rows(ada)).to_have_count(0)
    await ada.press("earlier")
    await expect(rows(ada)).to_have_count(1)
    await expect(ada.action("earlier")).to_be_visible()


async def test_practice_goes_on_without_the_name_of_a_deleted_player(almanac, visit):  # noqa: F811
    ada, player = await arrive(almanac, visit)
    await almanac.ask("DELETE", "/api/me", player)
    await ada.page.goto(f"{almanac.url}/practice")
    await expect(ada.notice).to_contain_text("deleted on another device")
    await ada.press("resign", "confirm")
    await expect(ada.action("review")).to_be_enabled()
    (name,) = await names(almanac)
    assert name != "Ada"
    assert player.token not in await ada.page.evaluate("JSON.stringify(localStorage)")


async def test_an_invitation_asks_for_a_name_in_place_of_a_deleted_one(almanac, visit):  # noqa: F811
    ada, player = await arrive(almanac, visit)
    await almanac.ask("DELETE", "/api/me", player)
    await ada.page.goto((await create_race(almanac.url)).url)
    await expect(ada.notice).to_contain_text("Your player no longer exists")
    await expect(name_field(ada)).to_have_value("")
    assert await names(almanac) == []


async def test_a_carry_link_warns_of_games_without_a_name_and_they_never_return(almanac, visit):  # noqa: F811
    ada, ben = await visit(), await almanac.player("Ben")
    await ada.page.goto(f"{almanac.url}/practice")
    await ada.play("build 2C")
    await ada.press("resign", "confirm")
    await expect(ada.action("review")).to_be_enabled()
    await ada.page.goto(f"{almanac.url}/daily#player={ben.token}")
    await expect(ada.page.get_by_text("You have played here without a name")).to_be_visible()
    await ada.press("confirm", "profile", "delete", "confirm")
    await expect(ada.page.get_by_text("deleted")).to_be_visible()
    await ada.page.goto(f"{almanac.url}/daily?profile")
    await expect(ada.page.locator(".history")).to_contain_text("No games yet")


async def test_a_first_challenge_asks_for_the_name_and_shows_it(almanac, visit):  # noqa: F811
    ada, ben = await visit(), await visit()
    await ada.page.goto(f"{almanac.url}/practice")
    await ada.play("build 2C")
    await ada.press("resign", "confirm", "challenge")
    await name_field(ada).fill("Ada")
    async with ada.page.expect_response("**/api/cookie"):
        await ada.press("named")
    assert await ada.page.context.cookies()
    assert len(await ada.page.evaluate(PLAYERS)) == 1
    await ben.page.goto(await ada.page.get_by_label("Challenge link").input_value())
    await expect(ben.page.get_by_text("Can you beat")).to_contain_text("Ada")
    await ada.page.goto(f"{almanac.url}/daily?profile")
    await expect(name_field(ada)).to_have_value("Ada")
    await expect(rows(ada)).to_have_count(1)
