"""A club's page: its owner's tools, lost players, odd links, and how it stays fresh."""

import pytest
from playwright.async_api import expect

from tests.browser.clubhouse import choose, dialog, expect_standings, faults, headline, join, open_as
from tests.browser.elsewhere import open_site
from tests.processes import Redis, eventually
from tests.web.almanac import Almanac
from tests.web.games import DAY, club_of, club_race, connect, people, play_daily, post


@pytest.fixture
async def almanac(tmp_path):
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url) as server:
        server.set("2027-03-10T12:00Z")
        yield server


@pytest.fixture
async def friends(almanac):
    """The key of Ann's club, then Ann and Ben."""
    members = await people(almanac, "Ann", "Ben")
    return await club_of(almanac, *members), *members


async def test_a_new_club_needs_a_name_and_warns_of_a_temporary_address(almanac, visit):
    ann = await visit()
    await ann.page.goto(f"{almanac.url}/club")
    await ann.page.get_by_label("Your name").fill("Ann")
    await ann.press("make")
    await expect(ann.page.get_by_role("alert")).to_have_text("Type a name for the club.")
    await ann.page.get_by_label("Club name").fill("<b>Fridays</b>")
    await ann.action("make").dblclick()
    await expect(ann.page.locator("h1")).to_have_text("<b>Fridays</b>")
    await expect(ann.page.locator(".warning")).to_contain_text("link will not last")
    assert await faults(ann) == []

    await ann.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await ann.page.reload()
    await ann.press("invite-first", "tell")
    await expect(ann.notice).to_contain_text("Invitation copied")
    await expect(dialog(ann).locator(".qr svg")).to_be_visible()
    message = await ann.page.evaluate("navigator.clipboard.readText()")
    assert message.startswith("Join <b>Fridays</b> on Lucie")
    assert message.endswith(f"\n{ann.page.url}")


async def test_a_permanent_address_gets_no_warning(redis_url, visit):
    async with Almanac(redis_url, public_url="https://cards.example") as almanac:
        ann, player = await visit(), await almanac.player("Ann")
        await open_as(ann, almanac, player, key := await club_of(almanac, player))
        await ann.press("invite")
        await expect(ann.page.get_by_label("Invitation link")).to_have_value(
            f"https://cards.example/club/{key}"
        )
        await expect(ann.page.locator(".warning:visible")).to_have_count(0)
        await expect(dialog(ann)).to_contain_text("Pin this link")


async def test_two_who_ask_at_once_get_one_lobby_which_either_can_start(almanac, friends, visit):
    key, *players = friends
    ann, ben = visitors = [await visit(), await visit()]
    for visitor, player in zip(visitors, players, strict=True):
        await open_as(visitor, almanac, player, key)
        await visitor.press("race")
    await ann.press("now")
    await expect(headline(ben)).to_have_text("Ann is waiting")
    await dialog(ben).get_by_text("Options").click()
    await dialog(ben).locator("[name=undo]").check()
    await ben.press("now")
    await expect(ben.notice).to_contain_text("keeps its own options")
    assert ben.page.url == ann.page.url
    await ben.press("start")
    await expect(ann.card("AS")).to_be_attached()


async def test_the_owner_renames_helps_and_removes(almanac, friends, visit):
    key, *players = friends
    await club_race(almanac, key, (players[0], 30), (players[1], 52))
    ann, ben = visitors = [await visit(), await visit()]
    for visitor, player in zip(visitors, players, strict=True):
        await open_as(visitor, almanac, player, key)
        await visitor.press("members")
    await expect(ben.action("leave")).to_be_visible()
    await expect(ben.action("rename").or_(ben.action("member"))).to_have_count(0)

    await ann.press("rename")
    await ann.page.get_by_label("Club name").fill("Saturdays")
    await ann.press("save")
    await expect(ben.page.locator("h1")).to_have_text("Saturdays")

    await ann.press("members")
    await choose(ann, "member", "Ben")
    await dialog(ann).locator("[name=hints]").check()
    await ann.press("save")
    await expect(dialog(ben).locator("li", has_text="Ben")).to_contain_text("You · Hints")
    lobby = await post(almanac, f"/api/club/race?club={key}", players[0])
    assert (await connect(almanac, lobby["code"], players[1])).me.assists.hints

    await ben.press("cancel")
    await choose(ann, "member", "Ben")
    await ann.press("remove", "confirm")
    await expect(headline(ben)).to_have_text("The owner removed you from this club.")
    await expect(ben.action("join").or_(ben.action("race"))).to_have_count(0)
    await expect_standings(ann, "1 Ann 1 0 1")


async def test_an_owner_who_leaves_passes_the_club_on(almanac, friends, visit):
    key, *players = friends
    ann, ben = visitors = [await visit(), await visit()]
    for visitor, player in zip(visitors, players, strict=True):
        await open_as(visitor, almanac, player, key)
        await visitor.press("members")
    await ann.press("leave")
    await expect(dialog(ann)).to_contain_text("Ben becomes the owner.")
    await ann.press("confirm")
    await expect(ben.action("rename")).to_be_visible()
    await ann.page.reload()
    await ann.press("join")
    await expect(ann.action("race")).to_be_visible()


async def test_a_claim_is_declined_withdrawn_confirmed_and_taken_back(almanac, friends, visit):
    key, *players = friends
    almanac.wait(7 * DAY)  # Ben can then confirm a claim on the owner's place
    await club_race(almanac, key, (players[0], 52), (players[1], 30))
    ann, ben, phone = await visit(), await visit(), await visit()
    await open_as(ann, almanac, players[0], key)
    await open_as(ben, almanac, players[1], key)

    # Typing one's usual name leads to the claim too.
    await phone.page.goto(ann.page.url)
    await phone.page.get_by_label("Your name").fill("ann")
    await phone.press("join")
    await expect(dialog(phone)).to_contain_text("Are you Ann?")
    await phone.press("confirm")
    await expect(ann.page.locator(".note")).to_contain_text("says that they are you")
    await ann.press("decline")
    await expect(phone.page.locator(".note")).to_contain_text("Your request was not confirmed")
    await phone.page.reload()
    await expect(phone.page.locator(".note")).to_contain_text("Your request was not confirmed")
    await phone.press("seen")
    await expect(phone.page.locator(".note")).to_have_count(0)

    await choose(phone, "claim", "Ann")
    await phone.press("confirm")
    await expect(ben.action("vouch")).to_be_visible()
    await phone.page.reload()
    await phone.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await phone.press("tell")
    await expect(phone.notice).to_contain_text("Message copied")
    message = await phone.page.evaluate("navigator.clipboard.readText()")
    assert message.endswith(f"confirm that it is me?\n{ann.page.url}")
    await phone.press("withdraw")
    await expect(ben.action("vouch")).to_have_count(0)
    await expect(phone.page.locator(".note")).to_have_count(0)

    await choose(phone, "claim", "Ann")
    await phone.press("confirm")
    await ben.press("vouch", "confirm")
    await expect(phone.page.locator(".month tr[data-you] .points")).to_have_text("3")
    await phone.press("members")
    await expect(phone.action("rename")).to_be_visible()
    await phone.press("cancel")
    await ben.press("seen")
    await ben.page.reload()
    await expect(ben.action("race")).to_be_visible()
    await expect(ben.page.locator(".note")).to_have_count(0)

    await expect(headline(ann)).to_have_text("Your place has moved to another device")
    await ann.press("take-back")
    await expect(ann.page.locator(".month tr[data-you] .points")).to_have_text("3")
    await expect(phone.action("join")).to_be_visible()


async def test_a_namesake_joins_as_another_member(almanac, friends, visit):
    other = await visit()
    await other.page.goto(f"{almanac.url}/club/{friends[0]}")
    await other.page.get_by_label("Your name").fill("Ben")
    await other.press("join", "namesake", "members")
    await expect(dialog(other).locator("li b")).to_have_text(["Ann", "Ben", "Ben (2)"])


async def test_a_deleted_player_loses_their_name_and_can_join_anew(almanac, friends, visit):
    key, *players = friends
    await club_race(almanac, key, (players[0], 30), (players[1], 52))
    ben = await visit()
    await open_as(ben, almanac, players[1], key)
    await ben.press("game")
    await almanac.ask("DELETE", "/api/me", players[1])
    await expect(ben.action("join")).to_be_visible()
    await expect(ben.page.locator(".clubhouse")).not_to_contain_text("Ben")
    await join(ben, ben.page.url, "Benjamin")


async def test_the_page_asks_only_when_something_changes_and_at_midnight(almanac, friends, visit):
    key, *players = friends
    almanac.set("2027-03-31T23:00Z")
    await play_daily(almanac, players[0], 30)
    ann, reads, asked = await visit(), [], []
    await ann.page.clock.install()
    await open_as(ann, almanac, players[0], key)
    await play_daily(almanac, players[1], 52)
    await expect_standings(ann, "1 Ben 1 1 3*", "2 Ann 1 0 1*")
    await expect(ann.page.locator(".waiting")).to_contain_text("Ben leads with 52 · 2/2 played")

    # A page reads as it opens, and again once its socket follows the club.
    await ann.page.goto("about:blank")
    ann.page.on("requestfinished", lambda request: "/api/club" in request.url and reads.append(request))
    await ann.page.go_back()
    await eventually(lambda: len(reads) == 2)
    await ann.settle()
    ann.page.on("request", lambda request: asked.append(request.url))
    await ann.page.clock.run_for("55:00")
    assert asked == []
    almanac.set("2027-04-01T00:00:05Z")
    await ann.page.clock.run_for("06:00")
    await expect(ann.page.locator(".month h2")).to_have_text("April 2027")
    await expect(ann.action("daily")).to_have_text("Play")
    await ann.press("month-back")
    await expect_standings(ann, "1 Ben 1 1 3*", "2 Ann 1 0 1*")


async def test_a_cut_line_is_told_and_the_page_catches_up(almanac, friends, visit):
    key, *players = friends
    ann = await visit()
    await open_as(ann, almanac, players[0], key)
    await ann.page.context.set_offline(True)
    await expect(ann.lost).not_to_be_empty()
    await connect(
        almanac, (await post(almanac, f"/api/club/race?club={key}", players[1]))["code"], players[1]
    )
    await ann.page.context.set_offline(False)
    await expect(headline(ann)).to_have_text("Ben is waiting")
    await expect(ann.lost).to_be_empty()


async def test_a_link_is_mended_or_refused_and_an_old_key_has_a_page(almanac, friends, visit):
    link, dev = f"{almanac.url}/club/{friends[0]}", await visit()
    await dev.page.goto(f"{link}).")
    await expect(dev.page.locator("h1")).to_have_text("Fridays")
    await expect(dev.page).to_have_url(link)
    await dev.page.goto(link[:-4])
    await expect(dev.page.get_by_role("alert")).to_contain_text("damaged")

    await almanac.join(friends[1], "R&D/floor 2")
    await join(dev, f"{almanac.url}/club?club=R%26D%2Ffloor%202", "Dev")
    await dev.page.reload()
    await expect(dev.page.locator("h1")).to_have_text("r&d/floor 2")
    await dev.press("members")
    await expect(dialog(dev).locator("li b")).to_have_text(["Ann", "Dev"])
    await expect(dev.action("claim").or_(dev.action("rename"))).to_have_count(0)


async def test_an_embedded_club_invites_to_the_page_around_it(redis_url, visit):
    async with open_site() as site, Almanac(redis_url, allow_origins=(site.origin,)) as site.server:
        key = await club_of(site.server, await site.server.player("Ann"))
        ben, cleo = await visit(), await visit()
        await join(ben, url := site.embed(f'<lucie-race clubhouse club="{key}"></lucie-race>'), "Ben")
        await ben.press("invite")
        link = await ben.page.get_by_label("Invitation link").input_value()
        assert link == f"{url}?lucie=club/{key}"
        site.embed("<lucie-race daily></lucie-race>")
        await join(cleo, link, "Cleo")
        await ben.press("cancel", "race", "now")
        await expect(headline(cleo)).to_have_text("Ben is waiting")


@pytest.mark.parametrize("lang", ["en", "fr"])
async def test_a_large_club_with_long_names_fits_a_phone(almanac, visit, lang):
    players = await people(almanac, "W" * 24, "عبد الرحمن بن عبد العزي!", *(f"Pupil {n}" for n in range(33)))
    key = await club_of(almanac, *players)
    await almanac.ask("PATCH", f"/api/club?club={key}", players[0], json={"name": "W" * 24})
    await club_race(almanac, key, *zip(players, range(26, 38), strict=False), title="W" * 60, max_players=12)
    await post(almanac, "/api/rounds", players[0], club=key, title="W" * 60)
    owner, newcomer = await visit(locale=lang), await visit(locale=lang)
    await open_as(owner, almanac, players[0], key)
    await expect(owner.page.locator(".month tr[data-you]")).to_be_visible()
    for actions in ([], ["all-standings", "game"], ["points"], ["cancel", "invite"], ["cancel", "members"]):
        await owner.press(*actions)
        assert await faults(owner) == [], actions

    await newcomer.page.goto(f"{almanac.url}/club/{key}")
    await expect(newcomer.action("claim")).to_have_count(8)
    assert await faults(newcomer) == []
    await expect(newcomer.action("members")).to_have_text({"en": "Members · 35", "fr": "Membres · 35"}[lang])
    await newcomer.page.locator("[name=find]").fill("pupil 32")
    await expect(newcomer.action("claim")).to_have_text(["Pupil 32"])
