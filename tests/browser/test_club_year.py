"""A club that runs itself, on screen: links that recruit, its weekly deal, and the owner's settings."""

import re

import pytest
from playwright.async_api import expect

from lucie_protocol.messages import OfferClub
from tests.browser.clubhouse import choose, dialog, expect_standings, faults, open_as
from tests.browser.elsewhere import open_site
from tests.notifications.services import Chat, Services
from tests.notifications.town import Town, instant
from tests.processes import Redis
from tests.web import games
from tests.web.almanac import Almanac


@pytest.fixture
async def town(tmp_path):
    async with Services() as services, open_site() as site, Redis(tmp_path / "redis") as redis:
        origins = {"notify_origins": (services.origin,), "allow_origins": (site.origin,)}
        async with Almanac(redis.url, **origins) as site.server:
            await (town := Town(site.server, services)).found(weekly=True)
            town.site, town.round = site, (await town.page())["schedule"]["round"]
            yield town


async def copied(visitor, action):
    await visitor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await visitor.press(action)
    await expect(visitor.notice).to_contain_text("opied")
    return await visitor.page.evaluate("navigator.clipboard.readText()")


async def test_a_members_link_makes_a_member_and_a_plain_one_a_warned_guest(town, visit):
    ada, dan, eve = await visit(), await visit(), await visit()
    await games.play_round(town.almanac, town.round, town.ben, 30)
    await open_as(ada, town.almanac, town.ada, town.key)
    await expect(ada.page.locator(".awaited")).to_have_text("Yet to play: you and Cy")
    first, _, leaders, awaited, link = (await copied(ada, "digest")).splitlines()
    assert (first, leaders, awaited) == (
        "Fridays · This week’s deal",
        "1. Ben: 30 of 52 home",
        "Yet to play: Ada and Cy",
    )
    await ada.press("deal")
    told = await copied(ada, "tell")
    assert ("Fridays" in told, told.splitlines()[-1], link) == (True, link, f"{town.link}?round={town.round}")

    await dan.page.goto(f"{link}.")
    await dan.page.reload()
    await expect(dan.action("join")).to_have_text("Join Fridays and play")
    await expect(dan.page.get_by_text("Already a member?")).to_be_visible()
    assert await faults(dan) == []
    await dan.page.get_by_label("Your name").fill("Dan")
    await dan.action("join").dblclick()
    await expect(dan.page.locator(".screen.play")).to_be_visible()
    assert "Dan" in [one["name"] for one in (await town.page())["members"]]
    await ada.page.goto(link)  # a member goes straight on
    await expect(ada.page).to_have_url(plain := f"{town.almanac.url}/round/{town.round}")
    await expect(ada.action("clubhouse")).to_have_text("‹ Fridays")
    await expect(ada.page.locator(".guest")).to_have_count(0)

    await eve.page.goto(plain)
    await expect(eve.page.locator(".guest")).to_contain_text("you score no club points")
    assert (await copied(eve, "tell")).endswith(plain)


async def test_a_lobbys_invitation_recruits_in_an_embed_and_a_closed_club_says_so(town, visit):
    ben, eve = await visit(), await visit()
    page = town.site.embed(f'<lucie-race clubhouse club="{town.key}" name="Dan"></lucie-race>')
    await ben.page.goto(page)
    await ben.press("join", "race", "now")
    field = ben.page.get_by_label("Invitation link")
    code = await ben.page.locator("lucie-race[race]").get_attribute("race")
    await expect(field).to_have_value(link := f"{page}?lucie=club/{town.key}%3Frace%3D{code}")
    await town.do("PATCH", "", town.ada, open=False)
    town.site.embed("<lucie-race daily></lucie-race>")
    await eve.page.goto(link)
    await expect(eve.page.get_by_text("This club takes no new members.")).to_be_visible()
    await expect(eve.action("join")).to_have_count(0)
    await eve.press("guest", "join")
    await expect(eve.page.get_by_text("As a guest you score no club points.")).to_be_visible()
    assert town.key not in await eve.page.get_by_label("Invitation link").input_value()


async def test_an_owner_in_an_embed_makes_a_club_and_saves_its_schedule_unchanged(town, visit):
    dan = await visit()
    await dan.page.goto(town.site.embed('<lucie-race clubhouse name="Dan"></lucie-race>'))
    await dan.page.get_by_label("Club name").fill("Mondays")
    await dan.press("make", "settings", "schedule", "save")
    await expect(dan.notice).to_contain_text("The deal is open until")
    assert len(await town.almanac.features.round_store.all_with_codes()) == 2  # one for each club
    await dan.press("remind")
    await expect(dialog(dan).get_by_role("link")).to_have_text("Add to my calendar")


async def test_the_offer_waits_in_the_rematch_and_on_the_start_screen(town, visit):
    almanac, (dan, eve, fay) = town.almanac, await games.people(town.almanac, "Dan", "Eve", "Fay")
    code = (await games.post(almanac, "/api/races"))["code"]
    host, *_ = await games.race(almanac, code, (dan, 30), (eve, 40), (fay, 35))
    await host.send(OfferClub(key := await games.club_of(almanac, dan)))
    await host.ping()
    in_lobby, at_home = await visit(), await visit()
    await in_lobby.page.goto(f"{almanac.url}/r/{await games.rematch(host)}#player={eve.token}")
    await choose(in_lobby, "keep", "Join the club Fridays")
    await expect(in_lobby.page.get_by_label("Invitation link")).to_have_value(re.compile(key))
    await expect(in_lobby.action("keep")).to_have_count(0)
    await at_home.page.goto(f"{almanac.url}/#player={fay.token}")
    await at_home.press("offered-club", "join")
    await expect_standings(at_home, "1 Eve 1 1 3", "2 Fay 1 0 2", "3 Dan 1 0 1")
    await choose(at_home, "versus", "Dan")
    await expect(dialog(at_home).locator("dd")).to_have_text(["1", "0"])
    assert await faults(at_home) == []


@pytest.mark.parametrize("lang", ["en", "fr"])
async def test_the_owner_moves_the_deadline_connects_a_chat_and_closes_the_club(town, visit, lang):
    ada, chat = await visit(locale=lang), Chat(town.services)
    await open_as(ada, town.almanac, town.ada, town.key)
    await ada.press("settings", "schedule")
    await ada.page.locator("[name=day]").select_option("5")
    await ada.page.locator("[name=time]").fill("18:30")
    assert await faults(ada) == []
    await ada.action("save").dblclick()
    await expect(dialog(ada)).to_have_count(0)
    assert [one["closes_at"] for one in (await town.page())["rounds"]] == [instant("2027-03-05T18:30")]

    chat.answers.append(404)
    await ada.press("chat")
    await ada.page.locator("[name=url]").fill(chat.url)
    await ada.press("connect")
    await expect(dialog(ada).get_by_role("alert")).to_contain_text("webhook")
    assert await faults(ada) == []
    await ada.press("cancel")
    await ada.page.reload()
    await ada.press("chat")  # the page now says that it fails
    await ada.page.locator("[name=url]").fill(chat.url)
    await ada.press("connect")
    await expect(ada.page.locator(".panel.chat")).to_be_hidden()
    assert {"en": "will post", "fr": "publiera"}[lang] in chat.news()[-1]

    await ada.press("settings")
    await ada.page.locator("[name=open]").uncheck()
    await expect(ada.notice).to_contain_text({"en": "no new members", "fr": "plus de nouveaux"}[lang])
    await ada.press("schedule", "stop")
    await expect(ada.action("deal")).to_have_count(0)
    assert ((await town.page())["open"], (await town.page())["schedule"]) == (False, None)


async def test_a_finished_week_names_its_winner_as_the_club_does_and_leads_to_the_next(town, visit):
    almanac, chat, page = town.almanac, await town.chat(), await visit()
    namesake = await almanac.player("Ada")
    await games.play_round(almanac, town.round, namesake, 40)
    await games.play_round(almanac, town.round, town.ada, 30)
    await page.page.goto(f"{almanac.url}/round/{town.round}#player={namesake.token}")
    await expect(page.page.locator(".ranking .name")).to_have_text(["Ada (2)", "Ada"])
    await page.page.goto(f"{town.link}?round={town.round}")
    await expect(page.action("join")).to_have_text("Join Fridays")  # she has played
    await page.press("join", "namesake")
    await expect(page.page.locator(".turning")).to_have_text(re.compile("when the race closes.$"))

    await town.at("2027-03-07T21:01")
    await expect(page.page.locator(".round hgroup p")).to_have_text("Weekly deal")
    await expect(page.page.locator(".primary")).to_have_text("Play this week’s deal")
    assert any("Ada (2) wins" in news for news in chat.news())
    await page.press("deal")
    await expect(page.page).to_have_url(f"{almanac.url}/round/{(await town.page())['schedule']['round']}")
    await page.press("clubhouse")
    await expect(page.page.locator(".last")).to_contain_text("Ada (2) wonWeekly deal · Sun")
    await expect(page.action("game")).to_contain_text("Weekly deal · Sun")
    assert await faults(page) == []


async def test_an_open_page_says_that_a_champion_is_coming_and_then_who(town, visit):
    ada = await visit()
    await town.at("2027-03-31T20:00")
    await games.play_daily(town.almanac, town.ada, 30)
    await games.play_daily(town.almanac, town.ben, 40)
    await town.at("2027-04-01T00:05")
    await open_as(ada, town.almanac, town.ada, town.key)
    await expect(ada.page.locator(".crowned")).to_contain_text("The champion of March 2027 will be named")
    await town.at("2027-04-01T02:31")  # the server's day ends two hours after the club's
    await expect(ada.page.locator(".crowned")).to_have_text("Champion of March 2027: Ben")


async def test_a_round_promises_a_guest_nothing_false(town, visit):
    almanac, eve, old = town.almanac, await visit(), await visit()
    await games.play_round(almanac, town.round, town.cy, 40)
    await games.play_round(almanac, town.round, town.ben, 30)
    await games.move(almanac, town.key, town.ben, await almanac.player("Ben"), town.ada)
    await old.page.goto(f"{almanac.url}/round/{town.round}#player={town.ben.token}")
    await expect(old.page.locator(".guest")).to_contain_text("Your first attempt counts")
    await expect(old.page.locator(".score svg")).to_have_count(0)  # second place has no crown
    await town.do("PATCH", "", town.ada, open=False)
    await eve.page.goto(f"{almanac.url}/round/{town.round}")
    await expect(eve.page.locator(".guest")).to_have_text(re.compile("you score no club points.$"))


async def test_an_invited_namesake_joins_unasked_and_reads_why_the_race_gave_no_points(town, visit):
    almanac, page = town.almanac, await visit()
    sam, other = await games.people(almanac, "Sam", "Sam")
    host, _ = await games.race(
        almanac, (await games.post(almanac, "/api/races"))["code"], (sam, 0), (other, 0)
    )
    await host.send(OfferClub(await games.club_of(almanac, sam)))
    await host.ping()
    await page.page.goto(f"{almanac.url}/#player={other.token}")
    await page.press("offered-club", "join")
    await expect(page.action("game")).to_contain_text("No points: the deal was chosen, or fewer than two")
