"""A member is one person: leaving, moving to a new phone, and closing a club's round."""

import pytest
from playwright.async_api import expect

from tests.browser.clubhouse import choose, dialog, faults, open_as
from tests.processes import Redis
from tests.web import games
from tests.web.almanac import Almanac

STORED_NAME = "JSON.parse(localStorage[`lucie player ${location.origin}/ `]).name"


@pytest.fixture
async def almanac(tmp_path):
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url) as server:
        server.set("2027-03-10T12:00Z")
        yield server


@pytest.fixture
async def friends(almanac):
    """The key of Ann's club, then Ann and Ben."""
    members = await games.people(almanac, "Ann", "Ben")
    return await games.club_of(almanac, *members), *members


async def round_of(almanac, key, maker):
    return (await games.post(almanac, "/api/rounds", maker, club=key, seed="4"))["code"]


async def test_one_who_leaves_is_not_put_back_by_the_clubs_daily(almanac, friends, visit):
    key, _, player = friends
    ben = await visit()
    await open_as(ben, almanac, player, key)
    await ben.press("daily", "clubhouse", "members", "leave", "confirm")
    await expect(ben.notice).to_have_text("You have left Fridays.")
    await ben.page.go_back()
    await expect(ben.action("join")).to_be_visible()
    # Playing would join a newcomer, and waits for that.
    await ben.press("start", "resign", "confirm")
    await expect(ben.page.locator(".score")).to_be_visible()
    assert await games.roll(almanac, key) == ("Ann", ["Ann"])

    await ben.press("join")
    await expect(ben.action("leave")).to_be_visible()
    await almanac.leave(player, key)  # on another device
    await ben.page.reload()
    await expect(ben.action("join")).to_be_visible()
    assert await games.roll(almanac, key) == ("Ann", ["Ann"])


async def test_the_daily_invites_and_leaves_as_the_clubs_page_does(almanac, friends, visit):
    key, player, _ = friends
    ann = await visit()
    await open_as(ann, almanac, player, key)
    await ann.press("daily", "new-club", "make")
    await expect(dialog(ann).get_by_role("alert")).to_have_text("Type a name for the club.")
    await ann.press("cancel", "invite")
    await expect(dialog(ann)).to_contain_text("Join Fridays on Lucie")
    await ann.press("cancel", "leave")
    await expect(dialog(ann)).to_contain_text("Ben becomes the owner.")
    await ann.press("confirm")
    await expect(ann.notice).to_have_text("You have left Fridays.")
    assert await games.roll(almanac, key) == ("Ben", ["Ben"])


async def test_a_new_phone_takes_the_members_name_and_never_sends_its_own(almanac, friends, visit):
    key, *players = friends
    lynx = await almanac.player("Bold Lynx")
    ann, ben, phone, sent = await visit(), await visit(), await visit(), []
    for visitor, player in zip((ann, ben, phone), (*players, lynx), strict=True):
        await open_as(visitor, almanac, player, key)
    phone.page.on("request", lambda request: sent.append(request.post_data or ""))
    await choose(phone, "claim", "Ann")
    await phone.press("confirm")
    await ann.press("vouch", "confirm")

    await expect(phone.page.locator(".note")).to_contain_text("You confirmed it on your old device")
    await phone.page.wait_for_function(f"() => {STORED_NAME} === 'Ann'")
    await expect(ben.page.locator(".note p")).to_have_text(
        "Ann moved to a new device on Wed, Mar 10, and confirmed it on the old one."
    )
    await expect(ann.page.locator(".clubhouse")).to_contain_text("You confirmed it here")
    await phone.press("race", "now")
    await expect(phone.page.locator(".lobby")).to_contain_text("Ann")
    assert (await almanac.get("/api/me", lynx))["name"] == "Ann"
    assert not [body for body in sent if "Lynx" in body]


async def test_a_round_waits_for_its_maker_or_the_owner_to_close_it(almanac, friends, visit):
    key, owner, maker = friends
    third = await almanac.player("Cleo")
    await almanac.join(third, key)
    code = await round_of(almanac, key, maker)
    ann, cleo = await visit(), await visit()
    for visitor, player, home in ((ann, owner, 52), (cleo, third, 20)):
        await games.play_round(almanac, code, player, home)
        await open_as(visitor, almanac, player, key)
        await visitor.press("round")
        await expect(visitor.page.locator(".turning")).to_contain_text("can close it sooner")
    await expect(ann.action("close-round")).to_be_visible()
    await expect(ann.page.locator(".primary:visible")).to_have_text(["Tell the group"])

    await games.play_round(almanac, code, maker, 30)
    await expect(ann.page.locator(".turning")).to_contain_text("Everyone in the club has played")
    await expect(ann.page.locator(".primary:visible")).to_have_text(["Close the race now"])
    assert await faults(ann) == []
    await expect(cleo.page.locator("tbody .name")).to_have_count(3)
    await expect(cleo.action("close-round")).to_have_count(0)
    await ann.press("close-round", "confirm")
    await expect(cleo.page.locator(".score")).to_have_text("Ann wins")
    await expect(ann.action("close-round")).to_have_count(0)


async def test_a_member_on_a_new_phone_cannot_play_a_round_again(almanac, friends, visit):
    key, ann, ben = friends
    played, begun = await round_of(almanac, key, ann), await round_of(almanac, key, ann)
    await games.play_round(almanac, played, ben, 30)
    await games.start(almanac, await games.connect(almanac, await games.attempt(almanac, begun, ben), ben))
    new = await almanac.player("Bold Lynx")
    await games.move(almanac, key, ben, new, ann)
    phone = await visit(locale="fr")
    await open_as(phone, almanac, new, key)

    await phone.page.goto(f"{almanac.url}/round/{played}")
    await expect(phone.page.locator(".score")).to_contain_text("30")
    await expect(phone.page.locator("tr[data-you] .name")).to_have_text(["Ben"])
    await expect(phone.action("start")).to_have_count(0)
    await phone.page.goto(f"{almanac.url}/round/{begun}")
    await phone.press("start")
    await expect(phone.page.get_by_role("alert")).to_contain_text("autre appareil")


async def test_a_long_club_name_keeps_its_words_whole_and_in_their_place(almanac, visit):
    ann, ben = await games.people(almanac, "Ann", "Ben")
    key = (await games.post(almanac, "/api/clubs", ann, name="Wednesday Wolverhampton"))["club"]
    await almanac.join(ben, key)
    code = (await games.post(almanac, f"/api/club/race?club={key}", ann, seed="4"))["code"]
    await games.race(almanac, code, (ann, 30), (ben, 20))
    phone = await visit()
    page = phone.page
    misplaced = """(el) => [...el.textContent.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(el.firstChild, index);
        range.setEnd(el.firstChild, index + word.length);
        const [pieces, box] = [range.getClientRects(), el.getBoundingClientRect()];
        return pieces.length > 1 || pieces[0].left < box.left - 1 || pieces[0].right > box.right + 1;
    }).map(([word]) => word)"""

    async def expect_whole(name):
        await expect(name).to_contain_text("Wednesday Wolverhampton")
        for width, height in ((320, 640), (360, 640), (480, 640), (1280, 720)):
            await page.set_viewport_size({"width": width, "height": height})
            assert await name.evaluate(misplaced) == []
            assert await faults(phone) == []

    await open_as(phone, almanac, ann, key)
    await expect_whole(page.locator(".clubsheet h1"))
    await page.goto(f"{almanac.url}/r/{code}")
    await expect_whole(page.locator(".results [data-action=new]"))
