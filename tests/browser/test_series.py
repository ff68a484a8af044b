"""A series as its players and its host see it, and the ways from a race to a group."""

import csv
import io
import re

from playwright.async_api import expect

from lucie_protocol import create_race
from tests.browser.visitor import LONG_GAME

STUB_SHARE = "navigator.clipboard.writeText = async (text) => { window.copied = text }"


async def lobby(server, *visitors, **options):
    race = await create_race(server.url, **{"seed": "12", "countdown": 0} | options)
    for visitor, name in zip(visitors, ["Ada", "Bob", "Cleo"], strict=False):
        await visitor.join(race.url, name)
    return race


async def give_up(*visitors):
    for visitor in visitors:
        await visitor.press("resign", "confirm")
    for visitor in visitors:
        await expect(visitor.page.locator(".results")).to_be_visible()


async def told(visitor):
    await visitor.page.evaluate(f"() => {{ {STUB_SHARE} }}")
    await visitor.press("tell")
    await expect(visitor.notice).to_contain_text("Copied")
    return await visitor.page.evaluate("window.copied")


async def test_a_series_takes_everyone_from_race_to_race_and_ends_on_a_podium(server, visit):
    ada, bob = await visit(), await visit()
    first = await lobby(server, ada, bob, races=2, auto_home=False)
    await ada.page.get_by_text("Options").click()
    await ada.page.get_by_label("Title").fill("  Class   4B ")
    await ada.page.get_by_label("Allow reactions").uncheck()
    await expect(bob.page.get_by_role("heading").first).to_have_text("Class 4B · Race 1 of 2")
    await expect(bob.page.locator(".tags")).to_contain_text("Cards go home by handNo reactions")
    await expect(ada.tool("projector")).to_have_attribute("href", f"{first.url}?projector")
    await expect(bob.tool("projector")).to_have_count(0)

    await ada.press("start")
    opening = LONG_GAME[: LONG_GAME.index("redeal")]
    await bob.play(*opening)
    await ada.play(*opening[: next(i for i, move in enumerate(opening) if move.startswith("build")) + 1])
    await give_up(ada, bob)
    await expect(ada.page.locator(".scores li")).to_have_text(["1Bob2 pts", "2Ada1 pt"])
    await expect(bob.page.locator(".series")).to_contain_text("The host starts the next race.")
    await expect(bob.action("rematch")).to_have_count(0)

    await ada.action("rematch").dblclick()
    for visitor in (ada, bob):
        await expect(visitor.page.get_by_role("heading").first).to_have_text("Class 4B · Race 2 of 2")
    await expect(ada.page.locator(".players li", has_text="Bob")).to_contain_text("Points 2")
    cleo = await visit()
    await cleo.join(first.url, "Cleo")
    assert cleo.page.url == ada.page.url != first.url

    await ada.press("start")
    await give_up(ada, bob, cleo)
    await expect(cleo.page.locator(".podium .name")).to_have_text(["Bob", "Ada", "Cleo"])
    await expect(cleo.page.get_by_role("heading").first).to_have_text("Bob wins the series")
    async with ada.page.expect_download() as download:
        await ada.press("csv")
    text = (await (await download.value).path()).read_text("utf-8-sig")
    rows = [(row["number"], row["name"], row["points"]) for row in csv.DictReader(io.StringIO(text))]
    assert rows[:2] == [("1", "Bob", "2"), ("1", "Ada", "1")]
    assert len(rows) == 5

    # The podium stays until each player has seen enough of it.
    await ada.press("rematch")
    await expect(ada.page.get_by_role("heading").first).to_have_text("Class 4B · Race 1 of 2")
    await expect(bob.action("rematch")).to_have_text("Join the new series")
    await bob.press("rematch")
    await expect(ada.page.locator(".players .name")).to_have_text(["Ada", "Bob"])


async def test_the_host_gives_one_player_help_and_removes_another_during_the_race(server, visit):
    ada, bob, cleo = [await visit() for _ in range(3)]
    await lobby(server, ada, bob, cleo)
    await ada.unfold("assist")
    await ada.page.get_by_label("Undo, hints: Bob").click()
    await ada.page.get_by_role("dialog").get_by_label("Allow undo").check()
    await ada.press("confirm")
    await expect(cleo.page.locator(".players li", has_text="Bob")).to_contain_text("with undo")
    await ada.press("start")
    await expect(bob.action("undo")).to_be_visible()
    await expect(ada.card("AS")).to_be_attached()
    await expect(ada.action("undo")).to_have_count(0)

    await ada.press("settings", "players")
    await ada.page.get_by_role("dialog").get_by_role("button", name="Cleo").click()
    await ada.press("confirm")
    await expect(cleo.page.get_by_text("The host removed you")).to_be_visible()
    await expect(bob.lane("Cleo")).to_have_count(0)


async def test_a_host_without_a_seat_asks_for_the_rematch_and_hosts_it(server, visit):
    ada, bob = await visit(), await visit()
    await lobby(server, ada, bob)
    await ada.press("more", "resign")
    await expect(ada.action("sit")).to_be_visible()
    await ada.press("start")
    await give_up(bob)
    await ada.press("rematch")
    await expect(ada.action("start")).to_be_disabled()
    await bob.press("rematch")
    await expect(ada.page.locator(".lane .name")).to_have_text(["Bob"])


async def test_friends_tell_their_group_and_keep_playing_as_a_club(server, visit):
    ada, bob = await visit(), await visit()
    race = await lobby(server, ada, bob)
    assert (
        await told(bob) == f"Waiting to race at Lucie: Ada, Bob. Same cards for everyone. Join:\n{race.url}"
    )
    await ada.press("start")
    await give_up(ada, bob)
    assert re.search(
        rf"\n1\. \w+: (1 card|(0|[2-9]|\d\d) cards) in \d:\d\d\n.*\n{race.url}$", await told(ada)
    )

    await bob.press("keep")
    await bob.page.get_by_label("Club name").fill("Fridays")
    await bob.action("make").dblclick()
    await expect(bob.action("keep")).to_have_text("Open the club Fridays")
    await ada.page.reload()
    await expect(ada.action("keep")).to_have_text("Join the club Fridays")
    for visitor in (ada, bob):
        await visitor.press("keep")
        await expect(visitor.page.get_by_role("heading", level=1)).to_have_text("Fridays")
    club = bob.page.url
    assert ada.page.url == club

    # In the club's race any member can start, and the ways out lead back to the club.
    await bob.press("race", "now")
    await expect(ada.action("race")).to_have_text("Join race")
    await ada.press("race")
    assert (await told(ada)).endswith(f"{club}?race={ada.page.url.rpartition('/')[2]}")
    await ada.press("start")
    await give_up(ada, bob)
    await expect(ada.action("keep")).to_have_count(0)
    await expect(ada.action("new")).to_have_text("‹ Fridays")
    await ada.press("new")
    await expect(ada.page).to_have_url(club)
