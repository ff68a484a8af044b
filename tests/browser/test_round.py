"""A round's page, and how it and the daily's stay fresh, on a clock that the tests set."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from lucie_protocol import Client
from lucie_protocol.messages import Resign, Start
from tests.browser.elsewhere import open_site
from tests.browser.visitor import SHORT_GAME
from tests.processes import ROOT, Redis
from tests.racing import reach
from tests.web.almanac import THINKING, Almanac
from tests.web.test_rounds import CARD


@pytest.fixture
async def site():
    async with open_site() as site:
        yield site


@pytest.fixture
async def almanac(tmp_path, site):
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url, allow_origins=(site.origin,)) as server:
        site.server = server
        server.set("2027-03-01T12:00Z")
        yield server


async def be(visitor, almanac, player, path):
    await visitor.page.goto(f"{almanac.url}/daily#player={player.token}")
    await expect(visitor.action("profile")).to_be_visible()
    await visitor.page.goto(almanac.url + path)


async def make_round(almanac, maker, **options):
    made = await almanac.ask("POST", "/api/rounds", maker, json={"seed": "4"} | options)
    return made.raise_for_status().json()["code"]


async def begin(almanac, code, player):
    attempt = (await almanac.ask("POST", f"/api/rounds/{code}/attempts", player)).json()["code"]
    client = await almanac.enter_async_context(Client(almanac.url, attempt, player.token))
    await client.send(Start())
    await reach("countdown", client)
    almanac.wait(3)
    almanac.features.rooms[attempt].check()
    await reach("running", client)
    almanac.wait(THINKING)
    return client


async def told(visitor):
    await visitor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await visitor.page.evaluate("navigator.clipboard.writeText('')")
    await visitor.press("tell")
    await expect(visitor.notice).to_contain_text("Message copied")
    return await (await visitor.page.wait_for_function("navigator.clipboard.readText()")).json_value()


async def faults(visitor):
    await visitor.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    found = await visitor.page.evaluate("axe.run('lucie-race', {preload: false})")
    wide = await visitor.page.locator(".broadsheet, .panel").evaluate_all(
        "(all) => all.filter((el) => el.scrollWidth > el.clientWidth).map((el) => el.className)"
    )
    return [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]] + wide


async def test_a_round_is_played_resumed_closed_and_reviewed(almanac, visit):
    maker, ben, slow = [await almanac.player(name) for name in ("Ada", "Ben", "W" * 24)]
    code = await make_round(almanac, maker, title="<b>Cup</b>" + "W" * 50)
    url, ada, cleo = f"{almanac.url}/round/{code}", await visit(), await visit()
    await be(ada, almanac, maker, f"/round/{code}")
    await expect(ada.page.locator("h1")).to_have_text(re.compile(r"Race: play by Monday, Mar 8.* \d+:\d\d"))
    assert re.fullmatch(rf"Lucie · <b>Cup</b>W+\nRace me .* Play by Monday.*\n{url}", await told(ada))

    await cleo.page.goto(url)
    await cleo.page.get_by_label("Your name").fill("Cleo")
    await (await begin(almanac, code, ben)).play(*SHORT_GAME)
    await expect(cleo.page.locator("tbody .name")).to_have_text(["Ben"])
    await expect(cleo.page.get_by_label("Your name")).to_be_focused()
    await expect(cleo.page.locator("[data-action=study], [data-action=close-round]:visible")).to_have_count(0)
    assert await faults(cleo) == []
    await cleo.press("start")
    await expect(cleo.lane("Ben")).to_contain_text("earlier")
    await expect(ada.page.locator(".progress")).to_have_text("1 played · 1 playing now")
    await cleo.page.reload()
    await cleo.press("resign", "confirm")
    await expect(cleo.page.locator(".standing")).to_contain_text("place 2 of 2 so far")
    assert cleo.page.url == url
    assert re.search(r"\nI brought \d+ of 52 cards home in .*\nCan you beat that\?", await told(cleo))

    last = await begin(almanac, code, slow)
    await ada.press("close-round", "confirm")
    for visitor in (ada, cleo):
        await expect(visitor.page.locator(".turning")).to_contain_text("One player is still playing")
        await expect(visitor.page.locator(".seed, [data-action=start]")).to_have_count(0)
    await last.send(Resign())
    for visitor in (ada, cleo):
        await expect(visitor.page.locator(".score")).to_have_text("Ben wins")
        await expect(visitor.page.locator(".seed code")).to_have_text("4")
    assert await faults(cleo) == []
    assert "\nBen wins\n1. Ben · 52/52 · " in await told(ada)
    await cleo.action("study").first.click()
    await expect(cleo.page.locator(".review h2")).to_have_text("Ben’s game")


async def test_a_clubs_round_closes_on_time_and_leads_to_its_club_and_to_the_next_round(almanac, visit):
    owner, ada, stranger = await almanac.player("Ada"), await visit(), await visit()
    key = (await almanac.ask("POST", "/api/clubs", owner, json={"name": "Fridays"})).json()["club"]
    code = await make_round(almanac, owner, club=key, open_for=3600)
    await stranger.page.goto(f"{almanac.url}/round/{code[:-1]}")
    await expect(stranger.page.get_by_role("alert")).to_contain_text("This one has 9")
    await stranger.page.get_by_label("Code").fill(code.lower())
    await stranger.press("join")
    await expect(stranger.action("start")).to_be_visible()
    await expect(stranger.action("clubhouse")).to_have_count(0)

    await ada.page.clock.install()
    await be(ada, almanac, owner, f"/round/{code}")
    await expect(ada.action("clubhouse")).to_have_text("‹ Fridays")
    almanac.wait(3600)
    await ada.page.clock.fast_forward(3_602_000)
    await expect(ada.page.locator(".score")).to_have_text("No winner")
    await ada.press("again")
    await ada.page.get_by_text("Options").click()
    await ada.page.get_by_label("Title").fill("x" * 61)
    await ada.press("sunday")
    await expect(ada.page.get_by_role("dialog")).to_contain_text("A title can have up to 60 characters")
    await ada.page.get_by_label("Title").fill("Revenge")
    await ada.press("sunday")
    await expect(ada.page.locator("hgroup p")).to_have_text("Revenge")
    (made,) = (await almanac.get(f"/api/club?club={key}"))["rounds"]
    assert ada.page.url == made["url"]
    await ada.press("clubhouse")
    await expect(ada.page).to_have_url(f"{almanac.url}/club/{key}")

    almanac.wait(400 * 86400)
    await stranger.page.reload()
    await expect(stranger.page.get_by_role("alert")).to_contain_text("or have expired")


async def test_idle_tabs_ask_nothing_yet_show_results_midnight_and_the_seeds_opening(almanac, visit):
    code = await make_round(almanac, await almanac.player("Ada"))
    today = await visit()
    dated, round_ = await visit(beside=today), await visit(beside=today)
    tabs = {today: "/daily", dated: "/daily?date=2027-03-01", round_: f"/round/{code}"}
    asked, reads = [], asyncio.Queue()
    await today.page.clock.install()
    for visitor, path in tabs.items():
        visitor.page.on("request", lambda request: asked.append(request.url))
        visitor.page.on("websocket", lambda socket: asked.append(socket.url))
        visitor.page.on("requestfinished", lambda request: "page=1" in request.url and reads.put_nowait(1))
        await visitor.page.goto(almanac.url + path)
        # A page reads once to draw itself, and once more when its socket is listening.
        for _ in range(2):
            await asyncio.wait_for(reads.get(), 20)

    async def pass_time(seconds):
        almanac.wait(seconds)
        await today.page.clock.fast_forward(seconds * 1000)
        # Whatever a timer asked for is reported before this request is.
        for visitor in tabs:
            await visitor.page.evaluate("fetch('/healthz').then(() => {})")

    asked.clear()
    for _ in range(22):
        await pass_time(1800)
    assert set(asked) == {f"{almanac.url}/healthz"}

    await almanac.play(await almanac.player("Ben"), 0)
    await almanac.settled()
    for visitor in (today, dated):
        await expect(visitor.page.locator("tbody .name")).to_have_text(["Ben"])
    await pass_time(3602)
    await expect(today.page.locator(".broadsheet > header")).to_contain_text("March 2, 2027")
    await expect(dated.page.get_by_role("timer")).to_contain_text("opens for replay")
    await pass_time(1802)
    await expect(dated.action("replay")).to_be_visible()


async def test_under_a_clubs_tab_its_members_run_beside_you_and_the_page_mends_a_cut_line(almanac, visit):
    ben, player, ada = await almanac.player("Ben"), await almanac.player("Ada"), await visit()
    key = (await almanac.ask("POST", "/api/clubs", ben, json={"name": "Fridays"})).json()["club"]
    await almanac.play(await almanac.player("Stranger"), 0)
    await be(ada, almanac, player, f"/daily?club={key}")
    await expect(ada.notice).to_have_text("You have joined Fridays.")
    await ada.page.context.set_offline(True)
    await expect(ada.lost).to_contain_text("No connection")
    await almanac.play(ben)
    await ada.page.context.set_offline(False)
    await expect(ada.page.locator("tbody .name")).to_have_text(["Ben"])
    await expect(ada.lost).to_be_empty()
    await ada.press("start")
    await expect(ada.lane("Ben")).to_be_visible()
    await expect(ada.lane("Stranger")).to_have_count(0)
    await ada.press("resign", "confirm", "clubhouse")
    await expect(ada.page).to_have_url(f"{almanac.url}/club/{key}")


async def test_under_everyones_tab_a_member_still_races_their_own_club(almanac, visit):
    ben, player, ada = await almanac.player("Ben"), await almanac.player("Ada"), await visit()
    key = (await almanac.ask("POST", "/api/clubs", ben, json={"name": "Fridays"})).json()["club"]
    await almanac.join(player, key)
    await almanac.play(ben)
    await be(ada, almanac, player, "/daily")
    await ada.press("start")
    await expect(ada.lane("Ben")).to_contain_text("earlier")


async def test_no_card_reaches_a_page_before_play_and_two_taps_or_tabs_share_one_attempt(almanac, visit):
    ben, player, ada = await almanac.player("Ben"), await almanac.player("Ada"), await visit()
    code = await make_round(almanac, ben)
    await be(ada, almanac, player, f"/round/{code}")
    second, answers, frames, following = await visit(beside=ada), [], [], asyncio.Event()

    def hear(frame):
        frames.append(frame)
        following.set()

    second.page.on("response", lambda answer: "/api/" in answer.url and answers.append(answer))
    second.page.on("websocket", lambda socket: socket.on("framereceived", hear))
    await second.page.goto(f"{almanac.url}/round/{code}")
    await following.wait()
    run = await begin(almanac, code, ben)
    await run.play(*SHORT_GAME)
    await expect(second.page.locator("tbody .name")).to_have_text(["Ben"])
    heard = "".join([await answer.text() for answer in answers] + frames)
    assert ("Ben" in heard, "changed" in heard) == (True, True)
    assert (CARD.search(heard), run.race.code in heard) == (None, False)

    await ada.action("start").dblclick()
    await expect(second.action("start")).to_have_text("Resume your attempt")
    await expect(second.page.locator(".progress")).to_have_text("1 played · 1 playing now")
    await second.press("start", "resign", "confirm")
    await expect(second.page.locator("tbody .name")).to_have_text(["Ben", "Ada"])
    await second.press("review")
    await expect(second.page.locator(".review h2")).to_have_text("Ada’s game")
    await second.page.go_back()
    await expect(second.page.locator(".standing")).to_contain_text("place 2 of 2 so far")


async def test_a_round_is_played_in_french_on_another_site(almanac, site, visit):
    code, ada = await make_round(almanac, await almanac.player("Ben")), await visit()
    url = site.embed(f'<lucie-race round="{code}"></lucie-race>', lang="fr")
    await ada.page.goto(url)
    await expect(ada.page.locator("h1")).to_contain_text("Course : à jouer d’ici lundi 8 mars")
    await ada.page.get_by_label("Votre nom").fill("Ada")
    await ada.press("start", "resign", "confirm")
    await expect(ada.page.locator("tbody .name")).to_have_text(["Ada"])
    await expect(ada.page.locator("lucie-race")).to_have_attribute("round", code)
    assert ada.page.url == url
