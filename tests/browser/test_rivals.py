"""Someone to race: bots, quick races, ghosts and reactions."""

import re

import pytest
from playwright.async_api import expect

from lucie_protocol import create_race
from tests.browser.visitor import SHORT_GAME, SIZES
from tests.processes import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"


async def challenge_link(visitor):
    await visitor.press("challenge")
    return await visitor.page.get_by_label("Challenge link").input_value()


async def react(visitor, emoji):
    await visitor.press("react")
    await visitor.page.get_by_role("button", name=emoji).click()


async def test_a_newcomer_races_a_chosen_bot_without_a_name_and_gives_one_to_race_friends(server, visit):
    guest = await visit()
    await guest.page.goto(server.url)
    await guest.press("bot", "bot-hard")
    await expect(guest.page.locator(".lane[data-you] .name")).to_have_text(re.compile(r"^\w+ \w+$"))
    await expect(guest.lane("bot")).to_be_visible()

    await guest.invite(server.url, "Ada")
    await expect(guest.page.locator(".players .name")).to_have_text(["Ada"])


async def test_a_bot_plays_is_labelled_from_its_board_to_its_review_and_can_be_skipped(server, visit):
    ada = await visit()
    await ada.invite(server.url, "Ada")
    # This deal has an ace on top. On others a bot can take most of a minute to bring a card home.
    await ada.choose_seed("4")
    await ada.press("add-bot", "bot-hard", "start")
    await expect(ada.card("AS")).to_be_attached()
    await expect(ada.lane("bot").locator(".home")).not_to_have_text("0")
    bot = await ada.lane("bot").locator(".name").text_content()
    await expect(ada.action("skip")).to_have_count(0)
    await ada.press("resign", "confirm")
    await ada.lane(bot).get_by_role("button").click()
    await expect(ada.page.get_by_text(f"{bot} (bot)’s board")).to_be_visible()
    await expect(ada.action("end")).to_have_count(0)
    await ada.press("skip")
    await expect(ada.page.get_by_role("heading")).to_have_text(f"{bot} (bot) wins")
    await expect(ada.page.locator("tbody th").first).to_contain_text(f"{bot}botHard")
    await expect(ada.page.locator(".key .badge")).to_have_text("bot")
    await ada.page.locator("tbody .name").first.click()
    await expect(ada.page.locator(".review h2")).to_contain_text(f"{bot} (bot)")


async def test_the_host_adds_and_removes_bots_and_nobody_skips_while_a_person_plays(server, visit):
    race = await create_race(server.url, seed="12", countdown=0)
    ada, bob = await visit(), await visit()
    await ada.join(race.url, "Ada")
    await bob.join(race.url, "Bob")
    await ada.press("add-bot", "bot-easy", "add-bot", "bot-medium")
    bots = bob.page.locator(".players li:has(.badge) small")
    await expect(bots).to_have_text(["Easy", "Medium"])
    await expect(bob.tool("add-bot")).to_have_count(0)
    await ada.unfold("remove")
    await ada.action("remove").last.click()
    await expect(bots).to_have_text(["Easy"])

    await ada.press("start")
    await expect(ada.card("AS")).to_be_attached()
    await ada.press("resign", "confirm")
    await expect(ada.action("end")).to_be_visible()
    await expect(ada.action("skip")).to_have_count(0)
    await bob.press("resign", "confirm")
    await expect(ada.action("skip")).to_be_visible()
    await bob.press("skip")
    await expect(ada.page.locator("tbody tr")).to_have_count(3)


async def test_a_quick_race_joins_who_waits_and_fills_up_with_bots(server, visit):
    ada, bob = await visit(), await visit()
    for visitor, name in (ada, "Ada"), (bob, "Bob"):
        await visitor.page.goto(server.url)
        await visitor.press("quick")
        await visitor.page.get_by_label("Your name").fill(name)
    await ada.press("join")
    await expect(ada.page.locator(".vacant")).to_have_count(3)
    await bob.press("join")
    await expect(ada.page.locator(".players .name")).to_have_text(["Ada", "Bob"])
    await expect(ada.page.locator("[data-action]")).to_have_text(["Leave"])
    assert await ada.fans() == await bob.fans()
    await expect(ada.page.locator(".lane")).to_have_count(4)
    await expect(ada.page.locator(".lane .badge")).to_have_text(["bot", "bot"])


async def test_bots_come_along_to_a_quick_races_rematch_which_needs_no_host(server, visit):
    ada = await visit()
    await ada.page.goto(server.url)
    await ada.press("quick", "join")
    deal = await ada.fans()
    await ada.press("resign", "confirm", "skip", "rematch")
    assert await ada.fans() != deal
    await expect(ada.page.locator(".lane .badge")).to_have_text(["bot"] * 3)


async def test_who_leaves_a_quick_race_frees_the_seat(server, visit):
    ada, bob = await visit(), await visit()
    for visitor in ada, bob:
        await visitor.page.goto(server.url)
        await visitor.press("quick")
    for visitor in ada, bob:
        await visitor.press("join")
    await bob.press("leave")
    await expect(bob.action("create")).to_be_visible()
    await expect(ada.page.locator(".lane .badge")).to_have_text(["bot"] * 3)


async def test_a_challenge_is_raced_in_one_tap_and_passed_on_with_both_ghosts(visit, racing):
    ada, bob = await visit(), await visit()
    await racing(ada, seed="4")
    deal = await ada.fans()
    await ada.play(*SHORT_GAME)
    await bob.page.goto(await challenge_link(ada))
    await expect(bob.page.get_by_text("Can you beat Ada?")).to_be_visible()
    await expect(bob.page.locator(".ghosts li")).to_have_text([re.compile(r"Adaearlier52 home in \d:\d\d")])
    await bob.page.get_by_label("Your name").fill("Bob")
    await bob.press("accept")
    assert await bob.fans() == deal
    await expect(bob.lane("Ada").locator(".badge")).to_have_text("earlier")
    await expect(bob.lane("Ada").locator(".home")).to_have_text("52")
    await bob.press("resign", "confirm")
    await expect(bob.page.get_by_role("heading")).to_have_text("Ada (earlier) wins")

    await ada.page.goto(await challenge_link(bob))
    await expect(ada.page.locator(".ghosts .name")).to_have_text(["Bob", "Ada"])
    await ada.press("accept")
    # Her ghost was seated first, but she keeps her name.
    await expect(ada.page.locator(".lane[data-you] .name")).to_have_text("Ada")


async def test_a_challenge_that_is_gone_says_so(server, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/c/ABCDE23456/nobody")
    await expect(ada.page.get_by_role("alert")).not_to_be_empty()
    await ada.press("new")
    await expect(ada.action("create")).to_be_visible()


async def test_a_reaction_shows_on_its_senders_lane_unless_muted_which_is_remembered(visit, racing):
    ada, bob = await visit(), await visit()
    await racing(ada, bob)
    await react(ada, "🔥")
    await expect(bob.lane("Ada").locator(".reaction")).to_have_text("🔥")
    await expect(bob.page.locator(".reaction")).to_have_count(0)

    await bob.press("react", "mute")
    await bob.page.reload()
    await bob.press("react")
    await expect(bob.action("mute")).to_have_attribute("aria-pressed", "true")
    await react(ada, "👏")
    await expect(ada.lane("Ada").locator(".reaction")).to_have_text("👏")
    # His own comes after hers, and is the only one that he sees.
    await bob.page.get_by_role("button", name="🍀").click()
    await expect(bob.lane("Bob").locator(".reaction")).to_have_text("🍀")
    assert await bob.lane("Ada").locator(".reaction").count() == 0


async def test_reactions_stay_off_the_table_and_load_only_when_used(visit, racing):
    ada, bob, paths = await visit(), await visit(), []
    ada.page.on("request", lambda request: paths.append(request.url))
    await racing(ada, bob)
    assert not [path for path in paths if "/rivals/" in path]
    await ada.press("react")
    await expect(ada.action("mute")).to_be_visible()
    for size in SIZES:
        await ada.resize(*size)
        tray, felt = [await ada.page.locator(part).bounding_box() for part in (".tray", ".felt")]
        assert tray["y"] + tray["height"] <= felt["y"] or tray["x"] >= felt["x"] + felt["width"], size


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.release
async def test_axe_finds_nothing_among_rivals(server, visit, scheme):
    ada = await visit()
    await ada.page.emulate_media(color_scheme=scheme)
    await ada.page.add_init_script(path=AXE)

    async def check(screen, *onward):
        await expect(ada.page.locator(screen).first).to_be_visible()
        found = await ada.page.evaluate("axe.run('lucie-race', {preload: false})")
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]] == [], screen
        await ada.press(*onward)

    await ada.page.goto(server.url)
    await ada.press("bot")
    await check(".levels", "cancel", "quick", "join")
    await check(".vacant")
    await check(".table", "react")
    await check(".tray", "resign", "confirm")
    await check("[data-action=skip]", "skip")
    await check(".results")
    await ada.press("challenge")
    await check("[data-action=named]", "named")
    link = await ada.page.get_by_label("Challenge link").input_value()
    await check(".challenge")
    await ada.page.goto(link)
    await check(".ghosts")
