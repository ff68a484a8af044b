"""Three friends keep one link, through two evenings and a round."""

import contextlib

import pytest
from playwright.async_api import expect

from lucie.deals.dealer import Dealer
from lucie.deals.model import Deal
from tests.browser.clubhouse import choose, dialog, expect_standings, headline, join
from tests.browser.visitor import SHORT_GAME
from tests.processes import Redis
from tests.web.almanac import THINKING, Almanac

RUNS = [SHORT_GAME, SHORT_GAME[:28], SHORT_GAME[:5]]
"""Of a first, a second and a third place. Among three they give 4, 2 and 1 points."""


@pytest.fixture(autouse=True)
def short_deals(monkeypatch):
    """The server picks seed 4 every time. A seed that a player chose would give no points."""

    async def deal(*_):
        return Deal("4", fair=True, grade="easy")

    monkeypatch.setattr(Dealer, "deal", deal)


async def play(server, visitor, moves):
    await expect(visitor.page.locator("[data-card='9D']:enabled")).to_be_visible()
    server.wait(THINKING)
    await visitor.play(*moves)
    if moves != SHORT_GAME:
        await visitor.press("resign", "confirm")


async def race(server, *by_place, starter):
    await starter.press("start")
    for visitor, moves in zip(by_place, RUNS, strict=True):
        await play(server, visitor, moves)
    for visitor in by_place:
        await expect(visitor.action("rematch")).to_be_visible()


async def everyone_opens(link, *visitors):
    for visitor in visitors:
        await visitor.page.goto(link)


@pytest.mark.timeout(400)
async def test_three_friends_keep_one_link(visit, tmp_path):
    ann, ben, cleo = [await visit() for _ in range(3)]
    async with Redis(tmp_path / "redis") as redis, contextlib.AsyncExitStack() as running:
        first = await running.enter_async_context(Almanac(redis.url))
        first.set("2027-03-26T19:00Z")

        # Friday. Ann makes the club, and its link is the only one that anybody is ever given.
        await ann.page.goto(f"{first.url}/club")
        await ann.page.get_by_label("Club name").fill("Fridays")
        await ann.page.get_by_label("Your name").fill("Ann")
        await ann.page.get_by_label("A new deal every week").uncheck()
        await ann.press("make", "invite-first")
        link = await ann.page.get_by_label("Invitation link").input_value()
        await ann.press("cancel")
        await join(ben, link, "Ben")
        await join(cleo, link, "Cleo")
        await ben.press("race", "now")
        await expect(headline(ann)).to_have_text("Ben is waiting")
        await ann.press("race")
        await expect(headline(cleo)).to_contain_text("are waiting")
        await cleo.press("race")
        await expect(ben.page.locator(".lobby")).to_contain_text("Cleo")
        assert ann.page.url == ben.page.url == cleo.page.url
        await race(first, cleo, ann, ben, starter=cleo)
        for friend in (ann, ben, cleo):
            await choose(friend, "new", "Fridays")
            await expect(friend.page).to_have_url(link)
        await expect_standings(ann, "1 Cleo 1 1 4", "2 Ann 1 0 2", "3 Ben 1 0 1")

        # The server restarts under their open pages.
        await running.aclose()
        await expect(ann.lost).not_to_be_empty()
        second = Almanac(redis.url, first.clock)
        second.port, second.url = first.port, first.url
        second.set("2027-03-27T10:00Z")
        await running.enter_async_context(second)
        await expect(ann.lost).to_be_empty(timeout=40_000)

        # Saturday. Ann sets a round, and she and Ben play it.
        await ann.press("race", "sunday", "start")
        await play(second, ann, RUNS[1])
        await ann.press("clubhouse")
        await ben.press("round", "start")
        await play(second, ben, RUNS[2])
        await expect(ann.page.locator(".month .points")).to_contain_text(["4*", "2*"])
        await expect(ann.page.locator(".waiting")).to_contain_text("2/3 played")

        # Cleo's phone is wiped. She gets her place back, and plays last. Ann then closes the round.
        await cleo.page.context.close()
        cleo = await visit()
        await cleo.page.goto(link)
        await choose(cleo, "claim", "Cleo")
        await cleo.press("confirm")
        await expect(headline(cleo)).to_have_text("Waiting for a member to confirm")
        await ann.press("vouch", "confirm")
        await expect(cleo.page.locator(".note")).to_contain_text("Welcome back. Ann confirmed it")
        await cleo.press("seen", "round", "start")
        await play(second, cleo, RUNS[0])
        await expect_standings(ann, "1 Cleo 2 2 8*", "2 Ann 2 0 4*", "3 Ben 2 0 2*")
        await ann.press("round", "close-round", "confirm")
        await expect(ann.page.locator(".score")).to_have_text("Cleo wins")
        await ann.press("clubhouse")
        march = "1 Cleo 2 2 8", "2 Ann 2 0 4", "3 Ben 2 0 2"
        await expect_standings(ann, *march)
        await expect(ann.action("round")).to_have_count(0)

        # Friday again, in April.
        second.set("2027-04-02T19:00Z")
        await everyone_opens(link, ann, ben, cleo)
        await expect(ben.page.locator(".note")).to_contain_text("Cleo moved to a new device")
        await expect(ben.page.locator(".month")).to_contain_text("No points yet")
        await expect(ben.action("champion")).to_have_text("CleoMarch 2027 · Points: 8")
        await cleo.press("race", "now")
        for friend in (ann, ben):
            await expect(friend.action("race")).to_have_text("Join race")
            await friend.press("race")
        await expect(cleo.page.locator(".lobby")).to_contain_text("Ben")
        await race(second, ben, cleo, ann, starter=ann)
        await everyone_opens(link, cleo)
        await expect_standings(cleo, "1 Ben 1 1 4", "2 Cleo 1 0 2", "3 Ann 1 0 1")
        await cleo.press("month-back")
        await expect_standings(cleo, *march)

        # The game that she won on her old phone is still hers, with its review.
        await expect(cleo.action("game")).to_have_count(3)
        await cleo.action("game").last.click()
        await expect(cleo.page.locator(".opened tr[data-you]")).to_contain_text("Cleo52")
        await choose(cleo, "study", "Cleo")
        await expect(cleo.action("forward")).to_be_visible()
        await cleo.page.go_back()
        await expect(cleo.page.locator(".opened")).to_be_in_viewport()
        await expect(dialog(cleo)).to_have_count(0)
