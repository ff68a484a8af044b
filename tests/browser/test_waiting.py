"""Nobody is trapped: each wait is named and has a way out, and each ending is explained."""

import re

import pytest
from playwright.async_api import expect

from lucie_protocol import Client, create_race
from tests.browser.visitor import LONG_GAME
from tests.processes import Redis
from tests.racing import QUICK_WIN, STUCK, Table, reach
from tests.web.almanac import Almanac

BOB_HAS_LEFT = "Bob has left.To race without them, press “Start now”."


@pytest.fixture
async def almanac(tmp_path):
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url) as server:
        yield server


async def let_pass(almanac, seconds, *visitors):
    """A page learns the server's time when it connects, so a jump of that clock needs a reload."""
    almanac.wait(seconds)
    for visitor in visitors:
        await visitor.page.reload()


def wait_of(visitor):
    return visitor.page.locator(".wait")


def ending_of(visitor):
    return visitor.page.locator(".results .cause")


async def test_the_wait_for_someone_who_left_is_named_and_can_be_skipped(almanac, visit, racing):
    ada, bob = await visit(), await visit()
    await racing(ada, bob, at=almanac)
    await bob.press("resign", "confirm")
    await expect(wait_of(bob)).to_contain_text(re.compile(r"Waiting for Ada\. At most 1[45]:\d\d left\."))
    await ada.page.close()
    await expect(wait_of(bob)).to_contain_text(re.compile(r"Ada is offline\. You can skip in \d+ s\."))
    await expect(bob.action("skip")).to_have_count(0)
    await let_pass(almanac, 30, bob)
    await bob.press("skip")
    await expect(ending_of(bob)).to_have_text("The race ended early, because Ada was offline.")
    await expect(bob.page.locator("tbody tr:not([data-you]) small")).to_have_text("Offline")


async def test_a_long_race_offers_no_skip_but_players_and_spectators_can_leave(almanac, visit, racing):
    ada, bob, guest = await visit(), await visit(), await visit()
    race = await racing(ada, bob, at=almanac, time_limit=7200)
    await bob.press("resign", "confirm")
    await ada.page.close()
    await expect(wait_of(bob)).to_contain_text("Ada is offline. At most")
    await let_pass(almanac, 60, bob)
    await guest.page.goto(f"{race.url}?watch")
    for visitor in bob, guest:
        await expect(wait_of(visitor)).to_contain_text("Ada is offline. At most 1:5")
        await expect(visitor.action("skip")).to_have_count(0)
        await visitor.press("leave")
        await expect(visitor.action("create")).to_be_visible()


async def test_a_lobby_says_that_its_host_has_gone_and_who_leaves_frees_the_seat(almanac, visit):
    race = await create_race(almanac.url)
    ada, bob, cleo = await visit(), await visit(), await visit()
    for visitor, name in (ada, "Ada"), (bob, "Bob"), (cleo, "Cleo"):
        await visitor.join(race.url, name)
    await ada.page.close()
    await expect(
        bob.page.get_by_text(re.compile(r"The host is offline\. You take over in \d:"))
    ).to_be_visible()
    await expect(cleo.page.get_by_text("The host is offline. Bob takes over in")).to_be_visible()
    await cleo.press("leave")
    await expect(cleo.action("create")).to_be_visible()
    await expect(bob.page.locator(".players .name")).to_have_text(["Ada", "Bob"])
    await let_pass(almanac, 120, bob)
    await expect(bob.action("start")).to_be_visible()
    await expect(bob.page.get_by_text("The host is offline")).to_have_count(0)


async def test_the_hosts_last_call_is_announced_and_explains_the_ending(almanac, visit, racing):
    ada, bob = await visit(), await visit()
    await racing(ada, bob, at=almanac, seed="4")
    await ada.press("resign", "confirm", "end", "confirm")
    await expect(bob.notice).to_have_text(re.compile(r"Last call: the host ends the race in \d+ s\."))
    await bob.play("build 9D")
    assert "Last call" in await bob.notice.text_content()
    await expect(ada.action("end")).to_have_count(0)
    await let_pass(almanac, 30, bob)
    await expect(ending_of(bob)).to_have_text("The host ended the race.")


async def test_time_running_out_is_explained(almanac, visit, racing):
    ada = await visit()
    await racing(ada, at=almanac)
    await let_pass(almanac, 900, ada)
    await expect(ending_of(ada)).to_have_text("Time ran out.")


async def test_finish_with_only_undo_left_is_stuck_and_explains_the_ending(visit, racing):
    ada, bob = await visit(), await visit()
    await racing(ada, bob, seed="1", rules="classic", undo=True, auto_home=False)
    await bob.press("resign", "confirm")
    await ada.play(*STUCK)
    await expect(ada.action("resign")).to_contain_text("Finish")
    await ada.press("resign")
    await expect(ada.page.locator("tr[data-you] small")).to_have_text("Stuck")
    await expect(ending_of(ada)).to_have_text("You got stuck, and that ended the race.")
    await expect(ending_of(bob)).to_have_text("Ada got stuck, and that ended the race.")


async def test_rivals_in_a_later_layout_cannot_be_watched_and_the_screen_says_why(visit, racing):
    ada, bob = await visit(), await visit()
    await racing(ada, bob)
    await ada.press("resign", "confirm")
    await expect(wait_of(ada)).to_contain_text("Resigned. Tap a rival to watch.")
    await bob.play(*LONG_GAME[: LONG_GAME.index("redeal") + 1])
    await expect(wait_of(ada)).to_contain_text("Resigned. Your rivals are in a later layout")
    await ada.lane("Bob").get_by_role("button").click()
    await expect(ada.page.get_by_text("Bob is in a layout that you did not reach.")).to_be_visible()


async def ask_for_a_rematch_while_bob_is_away(server, ada, bob, racing):
    race = await racing(ada, bob)
    for visitor in bob, ada:
        await visitor.press("resign", "confirm")
    await expect(bob.action("rematch")).to_be_visible()
    await bob.page.goto("about:blank")
    async with Client(server.url, race.code) as spectator:
        await spectator.until(lambda: not spectator.race.players[1].online)
    await ada.press("rematch")
    await expect(ada.page.locator("footer")).to_contain_text(BOB_HAS_LEFT)
    return race


async def test_a_rematch_waits_for_a_friend_whose_phone_is_locked_even_after_a_reload(server, visit, racing):
    ada, bob = await visit(), await visit()
    race = await ask_for_a_rematch_while_bob_is_away(server, ada, bob, racing)
    await ada.page.reload()
    await expect(ada.page.locator("footer")).to_contain_text(BOB_HAS_LEFT)
    await expect(ada.action("ready")).to_have_attribute("aria-pressed", "false")
    await bob.page.goto(race.url)
    await bob.press("rematch")
    assert await ada.fans() == await bob.fans()
    await expect(ada.page.locator(".lane")).to_have_count(2)


async def test_who_waits_for_a_rematch_can_start_without_the_friend(server, visit, racing):
    ada, bob = await visit(), await visit()
    await ask_for_a_rematch_while_bob_is_away(server, ada, bob, racing)
    await expect(ada.page.locator(".players .state")).to_have_text("Ready")
    await ada.press("start")
    await expect(ada.card("AS")).to_be_attached()
    await expect(ada.page.locator(".lane")).to_have_count(1)


async def test_who_waits_for_a_rematch_hears_that_the_friend_has_left_and_is_back(visit, racing):
    ada, bob = await visit(), await visit()
    race = await racing(ada, bob)
    for visitor in bob, ada:
        await visitor.press("resign", "confirm")
    await ada.press("rematch")
    await expect(ada.page.locator("footer")).to_contain_text("The race starts with 2 ready.")
    await bob.press("new")
    await expect(ada.page.locator("footer")).to_contain_text(BOB_HAS_LEFT)
    await bob.page.goto(ada.page.url)
    await expect(ada.page.locator(".left")).to_have_text("")
    await bob.press("leave")
    await expect(ada.page.locator("footer")).to_contain_text(BOB_HAS_LEFT)

    # Whoever asked for the rematch may be the one who has gone.
    await ada.page.goto("about:blank")
    await bob.page.goto(race.url)
    await bob.press("rematch")
    await expect(bob.page.locator(".left")).to_have_text("Ada has left.")


async def test_a_rematch_against_a_ghost_is_another_go_at_that_ghost(server, visit):
    async with Table(server.url, seed="4") as table:
        (ada,) = await table.start("Ada")
        await ada.play(*QUICK_WIN)
        await reach("finished", ada)
    bob = await visit()
    await bob.page.goto(f"{server.url}/c/{table.code}/{ada.me.id}")
    await bob.page.get_by_label("Your name").fill("Bob")
    await bob.press("accept")
    await expect(bob.lane("Ada").locator(".home")).to_have_text("52")
    first, deal = bob.page.url, await bob.fans()
    await bob.press("resign", "confirm", "rematch")
    assert await bob.fans() == deal
    assert bob.page.url != first
    await expect(bob.page.locator(".lane")).to_have_count(2)
    await expect(bob.lane("Ada").locator(".badge")).to_have_text("earlier")
    await expect(bob.lane("Ada").locator(".home")).to_have_text("52")
