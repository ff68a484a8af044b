"""The daily, its clubs and the player's profile."""

import asyncio
import json
import re
from datetime import UTC, date, datetime, timedelta
from urllib.request import Request, urlopen

import pytest
from playwright.async_api import expect

from lucie.store import keys
from tests.processes import LUCIE, ROOT, Redis, run
from tests.web.almanac import THINKING, Almanac

RANKED = "tbody tr"
OWN = "tr[data-you]"


@pytest.fixture
async def fresh(tmp_path):
    """A server with an empty leaderboard, where it is about noon, so that no test meets midnight."""
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url, timezone=zone) as server:
        yield server


async def call(server, path, token=None, method="GET"):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(f"{server.url}/api/{path}", method=method, headers=headers)
    return await asyncio.to_thread(lambda: json.load(urlopen(request)))


async def best_game(server):
    """The moves that win today's deal, whose seed only the store knows."""
    today = (await call(server, "daily"))["date"]
    seed = (await server.features.round_store.settle(f"day:{today}")).round.deal.seed
    return json.loads((await run(*LUCIE, "solve", seed, "--json", check=True)).stdout)["moves"]


async def enter(server, name, moves=0):
    """Someone else's whole attempt: a resignation, or with None a win."""
    await server.play(await server.player(name), moves)


async def begin(visitor, url, name):
    await visitor.page.goto(url)
    await visitor.page.get_by_label("Your name").fill(name)
    await visitor.press("start")
    await expect(visitor.card("AS")).to_be_attached()


async def give_up(visitor):
    await visitor.press("resign", "confirm")
    await expect(visitor.page.locator(OWN)).to_be_visible()


async def embed(visitor, **attributes):
    await visitor.page.evaluate(
        """(attributes) => {
            const element = document.createElement("lucie-race");
            for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
            document.querySelector("lucie-race").replaceWith(element);
        }""",
        attributes,
    )


async def test_the_whole_daily_is_played_resumed_ranked_shared_and_reviewed(fresh, visit):
    moves, ada = await best_game(fresh), await visit()
    await ada.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await begin(ada, f"{fresh.url}/daily", "Ada")
    fresh.wait(THINKING)
    await ada.play(*moves[:12])
    await ada.page.reload()
    await expect(ada.card("AS")).to_be_attached()
    await expect(ada.gauge("moves")).not_to_have_text("0")
    played = int(await ada.gauge("moves").text_content())
    assert played >= 12

    # Near the end the cards go home by themselves, and the result takes the table's place.
    last = max(i for i, move in enumerate(moves) if not move.startswith("home"))
    await ada.play(*moves[12 : last + 1])
    await expect(ada.page.locator(".score")).to_have_text("All 52 home")
    assert ada.page.url == f"{fresh.url}/daily"
    await expect(ada.page.locator(".standing")).to_contain_text("place 1 of 1")
    await expect(ada.page.locator("[data-stat=streak]")).to_have_text("1")
    await expect(ada.action("start")).to_have_count(0)

    await ada.press("share")
    await expect(ada.notice).to_have_text("Result copied.")
    title, *rows, link = (await ada.page.evaluate("navigator.clipboard.readText()")).split("\n")
    assert re.fullmatch(r"Lucie Daily #\d+ · 52/52 · \d+:\d\d\.\d", title)
    assert len(rows) == moves.count("redeal") + 1
    assert all(re.fullmatch("[🟩🟨⬜]{13}", row) for row in rows)
    assert link == ada.page.url

    await ada.press("review")
    await expect(ada.page.locator(".review h2")).to_have_text("Ada’s game")
    await ada.press("results")
    await expect(ada.action("review")).to_be_focused()


async def test_the_leaderboard_is_live_and_paged_and_keeps_your_row_in_view(fresh, visit):
    ada = await visit()
    await begin(ada, f"{fresh.url}/daily", "<b>Ada</b>")
    await give_up(ada)
    await ada.action("share").focus()
    for n in range(12):
        await enter(fresh, f"Winner {n}", None)
    await expect(ada.page.locator(".standing")).to_contain_text("place 13 of 13")
    await expect(ada.action("share")).to_be_focused()
    await expect(ada.page.locator(RANKED)).to_have_count(11)
    await expect(ada.page.locator(RANKED).last).to_contain_text("13<b>Ada</b>")
    await expect(ada.page.locator(".spread")).to_contain_text("13 played · 92% won · median 52 home")
    await expect(ada.action("study")).to_have_count(1)
    await ada.press("page-on")
    await expect(ada.page.locator(RANKED)).to_have_count(3)
    await expect(ada.action("page-on")).to_be_disabled()


async def test_the_countdown_names_the_days_end_in_local_time(fresh, browser):
    ends = datetime.fromtimestamp((await call(fresh, "daily"))["ends_at"] / 1000, UTC)
    async with await browser.new_context(timezone_id="Asia/Kolkata", locale="en-GB") as context:
        page = await context.new_page()
        await page.clock.install(time=datetime(2001, 1, 1, tzinfo=UTC))
        await page.goto(f"{fresh.url}/daily")
        local = ends + timedelta(hours=5, minutes=30)
        await expect(page.get_by_role("timer")).to_have_text(
            re.compile(rf"^1[0-2]:\d\d:\d\d left, until {local:%H:%M}$")
        )


async def test_an_element_with_a_name_and_a_club_asks_nothing_and_respects_leaving(fresh, visit):
    await enter(fresh, "Stranger")
    ada = await visit()
    await ada.page.goto(fresh.url)
    await embed(ada, daily="", name="Ada", club="The Office")
    await expect(ada.action("start")).to_be_visible()
    await expect(ada.page.locator("input")).to_have_count(0)
    await ada.press("start")
    await give_up(ada)
    await expect(ada.page.locator(f"{RANKED} .name")).to_have_text(["Ada"])
    await ada.press("leave", "confirm")
    await expect(ada.page.locator(RANKED)).to_have_count(2)
    await embed(ada, daily="", name="Ada", club="the  office")
    await expect(ada.page.locator(".score")).to_be_visible()
    await expect(ada.page.locator(RANKED)).to_have_count(0)
    await ada.press("join")
    await expect(ada.page.locator(OWN)).to_be_visible()


async def test_a_club_is_made_joined_by_its_link_and_switched_to(fresh, visit):
    await enter(fresh, "Stranger")
    ada, bob = await visit(), await visit()
    for visitor, name in [(ada, "Ada"), (bob, "Bob")]:
        await begin(visitor, f"{fresh.url}/daily", name)
        await give_up(visitor)
    await ada.press("new-club")
    await ada.page.get_by_label("Club name").fill("Lovelaces")
    await ada.press("make")
    link = await ada.page.get_by_label("Invitation link").input_value()
    key = link.removeprefix(f"{fresh.url}/club/")
    club = await call(fresh, f"club?club={key}")
    assert [member["name"] for member in club["members"] if member["id"] == club["owner"]] == ["Ada"]
    await ada.press("cancel", "invite")
    await expect(ada.page.get_by_label("Invitation link")).to_have_value(link)
    await bob.page.goto(f"{fresh.url}/daily?club={key}")
    await expect(bob.notice).to_have_text("You have joined Lovelaces.")
    await ada.press("cancel")
    await expect(ada.page.locator(RANKED)).to_have_count(2)
    await ada.page.get_by_role("button", name="Everyone").click()
    await expect(ada.page.locator(RANKED)).to_have_count(3)
    await ada.page.get_by_role("button", name="Lovelaces").click()
    await expect(ada.page.locator(RANKED)).to_have_count(2)


async def test_a_past_day_is_played_unranked_and_a_future_one_is_refused(fresh, visit):
    today, ada = date.fromisoformat((await call(fresh, "daily"))["date"]), await visit()
    yesterday = today - timedelta(days=1)
    await ada.page.goto(f"{fresh.url}/daily?date={today + timedelta(days=1)}")
    await expect(ada.page.get_by_role("alert")).to_contain_text("in the future")
    await ada.page.goto(f"{fresh.url}/daily")
    await ada.press("archive")
    await expect(ada.action("month-on")).to_be_disabled()
    if today.day == 1:
        await ada.press("month-back")
    await ada.page.locator(f"[data-key='{yesterday}']").click()
    await expect(ada.page).to_have_url(f"{fresh.url}/daily?date={yesterday}")
    await ada.press("replay")
    await expect(ada.card("AS")).to_be_attached()
    await ada.press("resign", "confirm")
    past = await call(fresh, f"daily/{yesterday}")
    await expect(ada.page.locator(".seed code")).to_have_text(past["seed"])
    assert past["players"] == 0
    await ada.page.reload()
    await expect(ada.page.locator(".results .title")).to_contain_text(f"Daily #{past['number']} · ")
    await ada.press("new")
    await expect(ada.page).to_have_url(f"{fresh.url}/daily?date={yesterday}")


async def test_a_past_day_offers_no_review_or_ghost_of_a_run_that_has_expired(fresh, visit):
    day = (await call(fresh, "daily"))["date"]
    code = (await fresh.play(await fresh.player("Bob"), 0)).race.code
    await fresh.settled()
    fresh.wait(3 * 86_400)
    ada = await visit()
    await ada.page.goto(f"{fresh.url}/daily?date={day}")
    offers = ada.page.locator("[data-action=study], [data-action=ghost]")
    await expect(offers).to_have_count(2)
    await fresh.features.store.database.call("DEL", *keys.race_and_result(code))
    await fresh.features.round_store.announce(f"day:{day}")
    await expect(offers).to_have_count(0)
    await expect(ada.page.locator(f"{RANKED} .name")).to_have_text(["Bob"])
    await expect(ada.page.locator("[data-action=replay]")).to_be_visible()


async def test_a_player_is_renamed_carried_to_other_devices_and_deleted(fresh, visit):
    daily, ada, phone, bob = f"{fresh.url}/daily", await visit(), await visit(), await visit()
    await begin(ada, daily, "Ada")
    await give_up(ada)
    await ada.press("profile")
    await ada.page.get_by_label("Your name").fill("Countess")
    await ada.press("rename")
    await expect(ada.notice).to_have_text("You are now Countess.")
    await ada.press("carry")
    await expect(ada.page.locator(".qr path")).to_be_attached()
    link = await ada.page.get_by_label("Your secret link").input_value()

    await phone.page.goto(daily)
    await phone.press("elsewhere")
    for typed, problem in [("hello", "not a player’s link"), (link[:-3], "does not exist")]:
        await phone.page.get_by_label("Your secret link").fill(typed)
        await phone.press("use")
        await expect(phone.page.locator(".dialog .problem")).to_contain_text(problem)
    await phone.page.get_by_label("Your secret link").fill(f" {link} ")
    await phone.press("use")
    await expect(phone.page.locator(OWN)).to_contain_text("Countess")

    await begin(bob, daily, "Bob")
    await give_up(bob)
    for answer, name in [("daily", "Bob"), ("confirm", "Countess")]:
        await bob.page.goto(link)
        await expect(bob.page.get_by_role("heading", name="Play as Countess here?")).to_be_visible()
        assert bob.page.url == daily
        await bob.press(answer)
        await expect(bob.page.locator(OWN)).to_contain_text(name)
        await bob.page.goto("about:blank")

    await ada.press("cancel", "delete", "confirm", "daily")
    for visitor in (ada, phone):
        await expect(visitor.page.get_by_label("Your name")).to_be_visible()
        await expect(visitor.page.locator(f"{RANKED} .name")).to_have_text(["Bob"])


async def test_a_plain_race_loads_nothing_of_the_daily(visit, racing):
    ada, asked = await visit(), []
    ada.page.on("request", lambda request: asked.append(request.url))
    await racing(ada)
    assert any("/page.js" in url for url in asked)
    assert not [url for url in asked if re.search(r"/(daily|profile)\.js", url)]


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_every_screen_of_the_daily_passes_axe_and_fits_a_phone(fresh, visit, scheme):
    await enter(fresh, "W" * 24)
    ada = await visit()
    await ada.page.emulate_media(color_scheme=scheme)
    await ada.page.goto(f"{fresh.url}/daily?club={'w' * 64}")
    await ada.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    screens = [
        ("[data-action=start]", ["start", "resign", "confirm"]),
        (".score", ["archive"]),
        (".calendar", ["cancel", "invite"]),
        (".qr path", ["cancel", "new-club"]),
        ("[name=club]", ["cancel", "profile"]),
        (".profile", ["elsewhere"]),
        ("[name=link]", []),
    ]
    for screen, onward in screens:
        await expect(ada.page.locator(screen)).to_be_visible()
        found = await ada.page.evaluate("axe.run('lucie-race', {preload: false})")
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]] == [], screen
        panels = ada.page.locator(".broadsheet, .panel")
        assert await panels.evaluate_all("(all) => all.every((el) => el.scrollWidth <= el.clientWidth)"), (
            screen
        )
        await ada.press(*onward)
