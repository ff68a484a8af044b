"""The operator's page, and what a player is told of the operator's steps."""

import re

import pytest
from playwright.async_api import expect

from tests.processes import Redis
from tests.web import games
from tests.web.almanac import Almanac

KEY = "a key with spaces"
MARKUP = "<img src=x>&\"'"


@pytest.fixture
async def almanac(tmp_path):
    settings = {"admin_key": KEY, "blocked_words": ["rat"]}
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url, **settings) as server:
        server.set("2027-03-01T12:00Z")
        yield server


async def sign_in(visitor, almanac, place=""):
    await visitor.page.goto(f"{almanac.url}/admin{place}")
    await visitor.page.locator("[type=password]").fill(f" {KEY} ")
    await visitor.press("enter")
    await expect(visitor.action("refresh")).to_be_visible()


async def arrive_as(visitor, almanac, player):
    await visitor.page.goto(f"{almanac.url}/daily#player={player.token}")
    await expect(visitor.page.locator(".broadsheet")).to_be_visible()


async def rush_the_daily(almanac, player):
    code = (await games.post(almanac, "/api/daily/attempts", player))["code"]
    await games.race(almanac, code, (player, 52), thinking=0)


async def search(operator, typed):
    await operator.page.locator("[name=q]").fill(typed)
    await operator.press("find")


async def test_the_key_is_asked_for_kept_for_the_tab_and_sent_in_no_address(almanac, server, visit):
    operator, addresses = await visit(), []
    page = operator.page
    page.on("request", lambda request: addresses.append(request.url))
    assert (await page.goto(f"{server.url}/admin")).status == 404
    assert "frame-ancestors 'none'" in await (await page.goto(f"{almanac.url}/admin")).header_value(
        "content-security-policy"
    )
    for wrong in ("a guess", "clé"):
        await page.get_by_label("Admin key").fill(wrong)
        await operator.press("enter")
        await expect(page.get_by_role("alert")).to_have_text("This is not the admin key.")
    await sign_in(operator, almanac)
    await page.reload()
    await expect(operator.gauge("online")).to_have_text("0")
    await operator.press("leave")
    await page.reload()
    await expect(operator.action("enter")).to_be_visible()
    assert not [address for address in [*addresses, page.url] if "spaces" in address]


async def test_the_operator_watches_a_run_clears_it_and_removes_an_entry(almanac, visit):
    ada, script = await games.people(almanac, "Ada", MARKUP)
    await games.play_daily(almanac, ada, 20)
    await rush_the_daily(almanac, script)
    operator = await visit()
    page, rows = operator.page, operator.page.locator(".rows li")
    await sign_in(operator, almanac)
    await page.get_by_role("link", name="The server\u2019s daily").click()
    await expect(rows).to_contain_text([MARKUP, "Ada"])
    await expect(rows.first).to_contain_text("Suspect")

    await rows.first.locator("[data-action=replay]").click()
    await operator.press("forward")
    await page.reload()
    await expect(page.locator(".review h2")).to_contain_text(MARKUP)
    await operator.press("results")
    await operator.action("clear").dblclick()
    await expect(operator.notice).to_have_text("The run counts again.")
    assert (await almanac.get("/api/daily?checked=true"))["players"] == 2

    await rows.first.locator("[data-action=remove]").click()
    await expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    await operator.press("cancel")
    assert (await almanac.get("/api/daily"))["players"] == 2
    await rows.first.locator("[data-action=remove]").click()
    await operator.press("confirm")
    await expect(rows).to_have_text([re.compile(r"^1\. Ada")])
    await expect(page.locator("img")).to_have_count(0)


async def test_a_barred_player_is_told_so_and_does_not_become_a_new_one(almanac, visit):
    (rude,) = await games.people(almanac, "Rüde one")
    await games.play_daily(almanac, rude, 5)
    operator, player = await visit(locale="fr"), await visit()
    await arrive_as(player, almanac, rude)
    await sign_in(operator, almanac)
    await operator.page.locator("[name=q]").fill(" RUDE ")
    await operator.press("find")
    await operator.page.get_by_role("link", name="Rüde one").click()
    await operator.press("bar", "confirm")
    await expect(operator.notice).to_have_text("Le joueur est exclu.")
    await expect(operator.page.locator("h2").first).to_have_text("Anonymous")

    code = (await games.post(almanac, "/api/races"))["code"]
    await player.page.reload()
    await expect(player.page.get_by_role("alert")).to_contain_text("has barred this player")
    await player.page.goto(f"{almanac.url}/r/{code}")
    await expect(player.page.get_by_role("alert")).to_contain_text("has barred this player")
    assert (await almanac.get(f"/api/races/{code}"))["players"] == []

    await operator.press("unbar")
    await expect(operator.action("bar")).to_be_visible()
    await player.press("retry")
    await expect(player.page.locator(".lobby")).to_be_visible()
    assert [one["id"] for one in (await almanac.get(f"/api/races/{code}"))["players"]] == [rude.id]


async def test_a_blocked_word_is_refused_under_the_name(almanac, visit):
    code, player = (await games.post(almanac, "/api/races"))["code"], await visit()
    await player.page.goto(f"{almanac.url}/r/{code}")
    await player.page.get_by_label("Your name").fill("Big RAT")
    await player.press("join")
    await expect(player.page.get_by_text("does not allow a word in this name")).to_be_visible()
    await player.page.get_by_label("Your name").fill("Pirate")
    await player.press("join")
    await expect(player.page.locator(".lobby")).to_be_visible()


async def test_a_step_that_does_not_reach_the_server_is_not_reported_as_done(almanac, visit):
    (ada,) = await games.people(almanac, "Ada")
    operator = await visit()
    await sign_in(operator, almanac, f"#id={ada.id}")
    await operator.page.context.set_offline(True)
    await operator.press("erase", "confirm")
    await expect(operator.notice).to_contain_text("cannot be reached")
    await operator.page.context.set_offline(False)
    await operator.press("retry")
    await expect(operator.page.locator("h2").first).to_have_text("Ada")


async def test_a_suspect_run_is_on_no_board_and_its_player_is_told_why(almanac, visit):
    ada, script = await games.people(almanac, "Ada", "Script")
    await games.play_daily(almanac, ada, 20)
    await rush_the_daily(almanac, script)
    code = (await games.post(almanac, "/api/races"))["code"]
    await games.race(almanac, code, (script, 52), thinking=0)
    visitor = await visit()
    why = visitor.page.get_by_text("too fast for a person")
    await arrive_as(visitor, almanac, script)
    await expect(why).to_be_visible()
    await expect(visitor.page.locator("tbody th")).to_have_text(["Ada"])
    await visitor.page.goto(f"{almanac.url}/r/{code}")
    await expect(visitor.page.locator(".results")).to_be_visible()
    await expect(why).to_be_visible()


async def test_an_unknown_id_is_called_that(almanac, visit):
    operator = await visit()
    await operator.page.goto(f"{almanac.url}/admin#id=nope")
    await operator.page.locator("[type=password]").fill(KEY)
    await operator.press("enter")
    await expect(operator.page.get_by_text("No player has this id")).to_be_visible()


@pytest.mark.parametrize("locale", ["en", "fr"])
async def test_buttons_keep_their_words_whole_after_a_replay(almanac, visit, locale):
    (ada,) = await games.people(almanac, "Ada")
    await games.play_daily(almanac, ada, 20)
    operator = await visit(locale=locale)
    await operator.page.set_viewport_size({"width": 320, "height": 640})
    await sign_in(operator, almanac, f"#id={ada.id}")
    buttons = operator.page.locator(".rows .button")
    await expect(operator.action("replay")).to_be_visible()
    sizes = "(all) => all.map((el) => [el.offsetWidth, el.offsetHeight])"
    before = await buttons.evaluate_all(sizes)
    await operator.press("replay", "results")
    await expect(operator.action("replay")).to_be_visible()
    assert await buttons.evaluate_all(sizes) == before
    assert {height for _, height in before} == {40}


async def test_a_barred_player_is_found_in_the_list_and_let_back_in(almanac, visit):
    _, rude = await games.people(almanac, "Ada", "Rude one")
    await almanac.http.post(f"/api/admin/players/{rude.id}/bar", headers={"authorization": f"Bearer {KEY}"})
    operator = await visit()
    await sign_in(operator, almanac)
    await operator.page.get_by_role("link", name="Barred players").click()
    await expect(operator.page.locator(".rows li")).to_contain_text([rude.id])
    await operator.page.reload()
    await operator.press("unbar")
    await expect(operator.page.locator(".none")).to_have_text("Nobody is barred.")
    assert (await almanac.get("/api/me", rude))["id"] == rude.id


async def test_a_club_a_race_and_a_round_are_found_and_lose_their_names(almanac, visit):
    (ada,) = await games.people(almanac, "Ada")
    club = await games.post(almanac, "/api/clubs", ada, name=f"Foul {MARKUP}")
    race = await games.post(almanac, "/api/races", ada, title="Foul " + "W" * 50)
    round_ = await games.post(almanac, "/api/rounds", ada, title="A foul round", seed="4")
    operator = await visit()
    page, rows = operator.page, operator.page.locator(".rows li")
    await sign_in(operator, almanac)
    await search(operator, "FOUL")
    await expect(rows).to_contain_text([MARKUP, "A foul round", "WWW"])
    await expect(page.locator("img")).to_have_count(0)
    assert await page.locator(".sheet").evaluate("(el) => el.scrollWidth <= el.clientWidth")
    await rows.last.locator("[data-action=erase]").click()
    await operator.press("confirm")
    await expect(rows).to_have_count(2)
    assert (await almanac.get(f"/api/races/{race['code']}"))["options"]["title"] is None

    await search(operator, round_["code"].lower())
    await expect(rows).to_contain_text(["A foul round"])
    await expect(rows).to_have_count(1)
    await operator.press("erase", "confirm")
    await expect(rows).to_contain_text(["No name"])
    await expect(operator.action("erase")).to_have_count(0)
    assert (await almanac.get(f"/api/rounds/{round_['code']}"))["title"] is None

    await search(operator, club["url"])
    await expect(rows).to_contain_text([MARKUP])
    await operator.press("erase")
    await operator.press("confirm")
    await expect(operator.notice).to_have_text("The name is erased.")
    await expect(rows.locator("b")).to_have_text(["Club"])
    assert (await almanac.get(f"/api/club?club={club['club']}"))["name"] == "Club"
