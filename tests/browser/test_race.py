"""From the start screen to a rematch."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from lucie_protocol import create_race
from tests.browser.visitor import LONG_GAME, SHORT_GAME


async def test_three_friends_race_through_both_redeals_and_a_merci_to_results_and_a_rematch(server, visit):
    ada, bob, cleo = everyone = [await visit() for _ in range(3)]
    await ada.invite(server.url, "Ada")
    await ada.choose_seed("12")
    link = await ada.page.get_by_label("Invitation link").input_value()
    assert ada.page.url == link
    await expect(ada.page.locator(".qr path")).to_be_visible()
    await expect(ada.page.locator(".warning")).to_contain_text("only on this computer")
    await expect(ada.page.locator(".warning")).to_contain_text("start the server with --host 0.0.0.0")

    await bob.join(link, "Bob")
    await cleo.page.goto(server.url)
    await cleo.press("code")
    code = await ada.page.locator(".code").text_content()
    await cleo.page.get_by_label("code or a link").fill(code.lower())
    await cleo.press("join")
    await cleo.page.get_by_label("Your name").fill("Cleo")
    await cleo.press("join")
    for visitor in everyone:
        await visitor.press("ready")
    await expect(ada.page.locator("[data-state=ready]")).to_have_count(3)
    await ada.press("start")
    await expect(bob.page.get_by_text("Get ready")).to_be_visible()
    assert await ada.fans() == await bob.fans() == await cleo.fans()

    merci = LONG_GAME.index("merci AS")
    await asyncio.gather(*(visitor.play(*LONG_GAME[:merci]) for visitor in everyone))
    await expect(cleo.action("merci")).to_have_attribute("data-lit", "")
    await bob.play(*LONG_GAME[merci:])
    await expect(ada.lane("Bob").locator(".home")).to_have_text("52")
    await ada.play(*LONG_GAME[merci:])
    await cleo.press("resign", "confirm")

    for visitor in everyone:
        await expect(visitor.page.locator("tbody .name")).to_have_text(["Bob", "Ada", "Cleo"])
        await expect(visitor.page.locator(".seed code")).to_have_text("12")
    await expect(bob.page.get_by_role("heading")).to_have_text("You win!")
    winner = ada.page.locator("tbody tr").first.locator("td")
    await expect(winner).to_have_text(["1", "52", re.compile(r"\d:\d\d\.\d"), "1"])

    await cleo.press("rematch")
    await expect(cleo.action("ready")).to_have_attribute("aria-pressed", "true")
    for visitor in (ada, bob):
        await expect(visitor.action("rematch")).to_have_text("Join the rematch")
        await visitor.press("rematch")
    assert await ada.fans() == await bob.fans() == await cleo.fans()
    assert ada.page.url == cleo.page.url != link
    await ada.page.go_back()
    await expect(ada.page.get_by_role("heading")).to_have_text("Bob wins")


async def test_names_stay_text_and_equal_ones_are_told_apart(server, visit):
    race = await create_race(server.url, countdown=0)
    name = "<img src=x><b>&amp;"
    first, second = await visit(), await visit()
    for visitor in (first, second):
        await visitor.join(race.url, name)
    both = [name, f"{name} (2)"]
    await expect(first.page.locator(".players .name")).to_have_text(both)
    await first.press("start")
    for shown in both:
        await expect(first.lane(shown)).to_be_visible()
    for visitor in (first, second):
        await visitor.press("resign", "confirm")
    await expect(first.page.locator("tbody .name")).to_have_count(2)
    assert sorted(await first.page.locator("tbody .name").all_text_contents()) == both
    await expect(first.page.locator("img")).to_have_count(0)


async def test_who_finishes_early_watches_a_rival_live_and_the_host_can_end_the_race(visit, racing):
    ada, bob = await visit(), await visit()
    await racing(ada, bob, seed="4")
    await expect(ada.lane("Bob").get_by_role("button")).to_be_disabled()
    await ada.play(*SHORT_GAME)
    await ada.lane("Bob").get_by_role("button").click()
    await expect(ada.page.get_by_text("Bob’s board")).to_be_visible()
    await expect(ada.page.locator("[data-card]")).to_have_count(0)
    await bob.play("build 9D")
    target = await bob.card("TD").get_attribute("data-fan")
    await expect(ada.page.get_by_label("9 of diamonds")).to_have_attribute("data-fan", target)
    await ada.press("end", "confirm")
    await expect(bob.page.get_by_text("Time left")).to_be_visible()


async def test_a_full_race_offers_watching_and_open_boards_are_shown(visit, racing):
    ada, guest = await visit(), await visit()
    race = await racing(ada, max_players=1, open_boards=True)
    await guest.page.goto(race.url)
    await guest.page.get_by_label("Your name").fill("Guest")
    await guest.press("join")
    await expect(guest.page.get_by_text("Every seat in this race is taken.")).to_be_visible()
    await guest.press("watch")
    await expect(guest.page.get_by_text("Ada’s board")).to_be_visible()
    assert guest.page.url == f"{race.url}?watch"


async def test_a_spectator_sees_lanes_but_no_cards(visit, racing):
    ada, guest = await visit(), await visit()
    race = await racing(ada)
    await guest.page.goto(f"{race.url}?watch")
    await expect(guest.lane("Ada").locator(".home")).to_have_text("3")
    await expect(guest.page.locator(".card")).to_have_count(0)


async def test_the_host_changes_options_and_removes_a_player(server, visit):
    race = await create_race(server.url, seed="12")
    ada, bob = await visit(), await visit()
    await ada.join(race.url, "Ada")
    await bob.join(race.url, "Bob")
    await ada.page.get_by_text("Options").click()
    await ada.page.get_by_label("Rules").select_option("classic")
    await ada.page.get_by_label("Allow undo").check()
    await ada.press("shuffle")
    await expect(bob.page.locator(".tags span")).to_have_text(["Easy", "Classic", "15 min", "Undo"])
    await ada.press("remove", "confirm")
    await expect(bob.page.get_by_text("The host removed you")).to_be_visible()


async def test_a_freed_seat_stays_free_after_a_reload_until_it_is_taken_again(server, visit):
    ada = await visit()
    await ada.join((await create_race(server.url)).url, "Ada")
    await ada.press("more", "resign")
    await expect(ada.action("sit")).to_be_visible()
    await ada.page.reload()
    await expect(ada.page.locator(".count")).to_have_text("0")
    await ada.press("sit")
    await expect(ada.page.locator(".players .name")).to_have_text(["Ada"])


async def test_bad_input_is_explained(server, visit):
    ada = await visit()
    await ada.page.goto(server.url)
    await ada.press("code")
    await ada.page.get_by_label("code or a link").fill("hello")
    await ada.press("join")
    await expect(ada.page.get_by_text("A code has ten letters")).to_be_visible()
    await ada.page.get_by_label("code or a link").fill("ABCDE-23456")
    await ada.press("join")
    await expect(ada.page.locator("form .problem").last).to_contain_text("No race has this code.")
    await expect(ada.page.get_by_label("code or a link")).to_have_value("ABCDE-23456")


async def test_the_clock_stops_at_the_result_time_when_a_run_ends(visit, racing):
    ada, bob = await visit(), await visit()
    await racing(ada, bob, auto_home=False)
    await expect(ada.gauge("time")).not_to_have_text("0:00")
    await ada.press("resign", "confirm")
    # With no card home, the result time is zero.
    await expect(ada.gauge("time")).to_have_text("0:00")
    await expect(bob.gauge("time")).not_to_have_text("0:00")


@pytest.mark.parametrize("wins", [True, False])
async def test_alone_only_a_won_game_is_crowned(server, visit, wins):
    ada = await visit()
    await ada.join((await create_race(server.url, seed="4", countdown=0, auto_home=False)).url, "Ada")
    await ada.press("start")
    await ada.card("AS").wait_for()
    await (ada.play(*SHORT_GAME) if wins else ada.press("resign", "confirm"))
    heading = ada.page.locator(".results h2")
    await expect(heading).to_have_text(f"{52 if wins else 0} of 52 cards home")
    await expect(heading.locator("svg")).to_have_count(int(wins))
