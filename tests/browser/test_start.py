"""The start screen: one thing for a newcomer to do, and for a returning player what waits."""

import re

import pytest
from playwright.async_api import expect

from lucie_protocol import Client
from lucie_protocol.messages import Resign, Start
from tests.browser.elsewhere import open_site
from tests.browser.test_learn import follow_hints
from tests.browser.test_review import FRENCH
from tests.browser.test_rivals import AXE
from tests.browser.visitor import SIZES
from tests.processes import Redis
from tests.racing import QUICK_WIN, reach
from tests.web.almanac import Almanac

SIDEWAYS = "(screen) => screen.scrollWidth > screen.clientWidth"


@pytest.fixture
async def almanac(tmp_path):
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url) as server:
        yield server


async def post(almanac, path, player, **body):
    return (await almanac.ask("POST", f"/api/{path}", player, json=body)).raise_for_status().json()


async def club_of(almanac, name, owner, *members):
    key = (await post(almanac, "clubs", owner, name=name))["club"]
    for member in members:
        (await almanac.join(member, key)).raise_for_status()
    return key


async def enter(almanac, code, player):
    return await almanac.enter_async_context(Client(almanac.url, code, player.token))


async def club_race(almanac, club, player):
    """The player waits in the club's lobby."""
    race = await post(almanac, f"club/race?club={club}", player, countdown=0)
    return await enter(almanac, race["code"], player)


async def come_back(visitor, almanac, player):
    """Become this player through "Played before?"."""
    await visitor.page.goto(almanac.url)
    await visitor.press("elsewhere")
    await visitor.page.locator("[name=link]").fill(f"{almanac.url}/daily#player={player.token}")
    await visitor.press("use")
    await expect(visitor.action("profile")).to_have_text(player.name)


async def look_again(visitor):
    await visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def urgent(visitor):
    return visitor.page.locator(".urgent")


def rows(visitor):
    return visitor.page.locator(".yours li")


async def race_on(visitor, almanac):
    code = re.search(r"/r/(\w+)", visitor.page.url)[1]
    return await almanac.get(f"/api/races/{code}")


async def expect_first_race(visitor, almanac):
    await expect(visitor.lane("bot")).to_be_visible()
    await expect(visitor.action("undo")).to_be_visible()
    race = await race_on(visitor, almanac)
    assert (race["options"]["difficulty"], race["options"]["undo"]) == ("easy", True)
    assert {player["bot"] for player in race["players"]} == {None, "easy"}


async def expect_sound(visitor):
    """One main button, high on a phone, and nothing that is too wide or that axe finds."""
    main = visitor.page.locator(".start .primary")
    await expect(main).to_have_count(1)
    for size in SIZES:
        await visitor.resize(*size)
        await expect(main).to_be_in_viewport(ratio=1)
        box = await main.bounding_box()
        assert size[0] > 360 or box["y"] + box["height"] <= 400, size
        assert not await visitor.page.locator(".screen").evaluate(SIDEWAYS), size
    await visitor.page.evaluate(AXE.read_text())
    found = await visitor.page.evaluate("axe.run('lucie-race', {preload: false})")
    assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]] == []


async def test_play_leads_through_the_first_lesson_to_an_easy_bot_and_asks_no_name(almanac, visit):
    ada = await visit()
    await ada.page.goto(almanac.url)
    await expect(ada.page.locator(".primary")).to_have_text("Play")
    await expect(ada.page.locator("input")).to_have_count(0)
    await expect_sound(ada)
    await ada.press("play", "learn")
    await follow_hints(ada)
    await ada.press("next")
    await expect_first_race(ada, almanac)

    race = ada.page.url
    await ada.page.goto(almanac.url)
    await ada.press("return")
    await expect_first_race(ada, almanac)
    assert ada.page.url == race


@pytest.mark.parametrize("way", [["skip"], ["learn", "leave"]], ids=["before", "during"])
async def test_the_lesson_can_be_skipped_and_a_double_tap_makes_one_race(almanac, visit, way):
    ada, made = await visit(), []
    ada.page.on("request", lambda request: request.url.endswith("/api/races") and made.append(request))
    await ada.page.goto(almanac.url)
    await ada.press("play", *way[:-1])
    await ada.action(way[-1]).evaluate("(button) => { button.click(); button.click(); }")
    await expect_first_race(ada, almanac)
    assert len(made) == 1


async def test_a_name_is_asked_once_others_will_see_it_and_the_earlier_games_are_kept(almanac, visit):
    ada = await visit()
    await ada.page.goto(almanac.url)
    await ada.press("play", "skip")
    await expect_first_race(ada, almanac)
    (before,) = [player["id"] for player in (await race_on(ada, almanac))["players"] if not player["bot"]]
    await ada.invite(almanac.url, "Ada")
    await expect(ada.page.locator(".players .name")).to_have_text(["Ada"])
    assert (await race_on(ada, almanac))["host"] == before

    await ada.page.goto(almanac.url)
    await expect(ada.action("profile")).to_have_text("Ada")
    await ada.press("create")
    await expect(ada.action("now")).to_be_visible()
    await expect(ada.page.get_by_label("Your name")).to_have_count(0)


async def test_host_sets_up_a_class_in_one_tap_and_can_come_back_to_it(almanac, visit):
    teacher = await visit()
    await teacher.page.goto(almanac.url)
    await teacher.press("host")
    await expect(teacher.action("start")).to_be_visible()
    wall = teacher.page.url
    assert wall.endswith("?projector")
    race = await race_on(teacher, almanac)
    wanted = {"races": 3, "difficulty": "easy", "time_limit": 360, "undo": True, "reactions": False}
    assert ({key: race["options"][key] for key in wanted}, race["players"]) == (wanted, [])

    pupil = await enter(almanac, race["code"], await almanac.player("Pupil"))
    await teacher.page.goto(almanac.url)
    await expect(urgent(teacher)).to_contain_text("1 waiting in the lobby")
    await teacher.press("return", "start")
    await reach("countdown", pupil)
    assert [player.name for player in pupil.race.players] == ["Pupil"]


async def test_what_waits_comes_in_order_and_goes_once_it_is_done(almanac, visit):
    ann, ben, phone = await almanac.player("Ann"), await almanac.player("Ben"), await visit()
    await almanac.play(ann, 1)
    await almanac.settled()
    almanac.wait(86400)
    club = await club_of(almanac, "Fridays", ben, ann)
    round_ = (await post(almanac, "rounds", ben, club=club))["code"]
    host = await club_race(almanac, club, ben)

    await come_back(phone, almanac, ann)
    await expect(urgent(phone)).to_have_text("FridaysBen is waitingJoin race")
    await expect(rows(phone)).to_contain_text(
        ["Fridays · RacePlay by", "deal is ready · streak 1", "Fridays"]
    )
    await phone.press("join-race")
    await expect(phone.page.locator(".players .name")).to_have_text(["Ben", "Ann"])
    await host.send(Start())
    await expect(phone.card("AS")).to_be_attached()
    await phone.page.goto(almanac.url)
    await expect(urgent(phone)).to_have_text("FridaysThe clock is runningReturn to your race")

    await phone.press("return", "resign", "confirm", "leave")
    await expect(urgent(phone)).to_contain_text("Play by")
    await expect(rows(phone).last).to_contain_text("The others are still playing")
    await host.send(Resign())
    await reach("finished", host)
    await phone.press("round")
    await expect(phone.page).to_have_url(f"{almanac.url}/round/{round_}")
    await post(almanac, f"rounds/{round_}/close", ben)
    await phone.page.go_back()
    await expect(urgent(phone)).to_contain_text("Play the daily")

    await almanac.play(ann)
    await almanac.settled()
    await look_again(phone)
    await expect(urgent(phone)).to_contain_text("You are up to date")
    await expect(rows(phone)).to_contain_text(["Solved · streak 2", "Fridays"])
    await phone.press("club")
    await expect(phone.page).to_have_url(f"{almanac.url}/club/{club}")


async def test_a_full_screen_in_french_fits_and_keeps_names_as_text(almanac, visit):
    ann, ben, phone = await almanac.player("W" * 24), await almanac.player("<b>Ben</b>"), await visit()
    for n in range(8):
        club = await club_of(almanac, f"<i>{n}</i> {'W' * 15}", ben, ann)
        await post(almanac, "rounds", ben, club=club, title="M" * 60)
    await club_race(almanac, club, ben)
    await phone.page.add_init_script(FRENCH)
    await come_back(phone, almanac, ann)
    await expect(urgent(phone)).to_contain_text("<b>Ben</b> attend")
    await expect(rows(phone)).to_have_count(8 + 1 + 8)
    await expect(phone.action("create")).to_be_in_viewport(ratio=1)
    await expect_sound(phone)


async def test_a_cut_line_is_told_and_a_deleted_player_becomes_a_newcomer(almanac, visit):
    ann, phone = await almanac.player("Ann"), await visit()
    await phone.page.route("**/api/me/games*", lambda route: route.abort())
    await come_back(phone, almanac, ann)
    await expect(urgent(phone)).to_contain_text("Your games did not load")
    await phone.page.unroute("**/api/me/games*")
    await phone.press("retry")
    await expect(urgent(phone)).to_contain_text("Play the daily")

    await almanac.ask("DELETE", "/api/me", ann)
    await look_again(phone)
    await expect(phone.action("play")).to_have_text("Play")


async def test_have_a_code_takes_a_rounds_code_and_a_clubs_link(almanac, visit):
    ben, ada = await almanac.player("Ben"), await visit()
    club, round_ = await club_of(almanac, "Fridays", ben), await post(almanac, "rounds", ben)
    page = f"{almanac.url}/club/{club}"
    for typed, url in (round_["code"].lower(), round_["url"]), (round_["url"],) * 2, (f"({page}).", page):
        await ada.page.goto(almanac.url)
        await ada.press("code")
        await ada.page.get_by_label("code or a link").fill(typed)
        await ada.press("join")
        await expect(ada.page).to_have_url(url)


async def test_every_page_has_the_same_way_to_the_start_screen(almanac, visit):
    ann, phone = await almanac.player("Ann"), await visit()
    club, round_ = await club_of(almanac, "Fridays", ann), await post(almanac, "rounds", ann)
    race = await post(almanac, "races", ann, seed="4", countdown=0)
    await come_back(phone, almanac, ann)

    async def go_back_from(path):
        await phone.page.goto(f"{almanac.url}/{path}")
        await phone.page.get_by_role("button", name="‹ Lucie").click()
        await expect(urgent(phone)).to_be_visible()

    pages = ["daily", "daily?profile", "learn", "practice", "club", f"club/{club}", "r/WRONG"]
    for path in *pages, f"round/{round_['code']}":
        await go_back_from(path)
    runner = await enter(almanac, race["code"], await almanac.player("Ben"))
    await runner.send(Start())
    await reach("running", runner)
    await runner.play(*QUICK_WIN)
    await reach("finished", runner)
    for path in f"r/{race['code']}", f"c/{race['code']}/{runner.me.id}":
        await go_back_from(path)


async def test_a_page_that_names_its_player_plays_under_that_name(launch, visit):
    ada = await visit()
    async with open_site() as site:
        site.server = await launch("--allow-origin", site.origin)
        await ada.page.goto(site.embed('<lucie-race name="Ada"></lucie-race>'))
        await expect(ada.action("play")).to_be_visible()
        await ada.press("more")
        await expect(ada.action("code")).to_be_visible()
        await expect(ada.page.get_by_text(re.compile("Embed|Played before|English"))).to_have_count(0)
        await ada.press("cancel", "play", "skip")
        await expect(ada.lane("Ada")).to_have_attribute("data-you", "")
