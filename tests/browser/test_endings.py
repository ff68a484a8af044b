"""However a practice game ends, and whenever the server hears of it, the record has it once."""

import asyncio

import pytest
from playwright.async_api import expect

from lucie.engine import Game
from tests.browser.test_offline import KEPT, ask, games_of, installed
from tests.browser.test_practice import practise
from tests.browser.visitor import SHORT_GAME
from tests.racing import STUCK

LAST_MERCI = (
    "2C 9D 8S 6C QD JD QS JH 4S 7S 3S redeal 6H 6C 3D JD TH JS 7D 9H TS QH redeal JC 9C JH QD 6H 9H JD"
)
"""Easy no. 1. After these, the merci on 9S leaves no move, and cannot be taken back."""
NOTHING_WAITS = """() => !Object.entries(localStorage).some(([key, value]) =>
    key.startsWith("lucie unsent") || (key.startsWith("lucie practice") && JSON.parse(value).waits))"""


def own(moves):
    return [move for move in moves if not move.startswith("home")]


def builds(cards):
    return [card if card == "redeal" else f"build {card}" for card in cards.split()]


async def win(ada):
    await ada.play(*own(SHORT_GAME))
    await expect(ada.page.get_by_role("heading")).to_have_text("All 52 cards home!")


async def give_up(ada):
    await ada.play("build 8D")
    await ada.press("resign", "confirm")
    await expect(ada.page.locator(".ending")).to_be_visible()


async def run_out_of_moves(ada):
    await ada.play(*own(STUCK))
    await expect(ada.action("resign")).to_contain_text("Finish")


async def run_out_and_finish(ada):
    await run_out_of_moves(ada)
    await ada.press("resign")
    await expect(ada.page.locator(".ending")).to_be_visible()


async def finish_in_place_of_an_undo(ada):
    await ada.play(*builds("6H 4C 4D 3C 7S JD QS TH redeal 6D 9H 3S 6C redeal 8S"))
    await expect(ada.action("resign")).to_contain_text("Finish")
    await ada.press("resign")
    await expect(ada.page.locator(".ending")).to_be_visible()


async def spend_the_last_merci(ada):
    await ada.play(*builds(LAST_MERCI), "merci 9S")
    await expect(ada.action("resign")).to_contain_text("Finish")


async def spend_it_and_finish(ada):
    await spend_the_last_merci(ada)
    await ada.press("resign")
    await expect(ada.page.locator(".ending")).to_be_visible()


async def leave_by(ada, action):
    await ada.play("build 8D")
    await ada.press(action)
    await expect(ada.page.get_by_role("dialog")).to_contain_text("counts as given up")
    await ada.press("confirm")
    await expect(ada.page.get_by_role("dialog")).to_have_count(0)


async def restart(ada):
    await leave_by(ada, "restart")


async def deal_again(ada):
    await leave_by(ada, "deal")


# The seed (None is Easy no. 1), the rules, and what the record says.
ENDINGS = {
    win: ("4", "merci", "won"),
    give_up: ("4", "merci", "resigned"),
    run_out_and_finish: ("1", "classic", "stuck"),
    finish_in_place_of_an_undo: ("13", "classic", "stuck"),
    spend_the_last_merci: (None, "merci", "stuck"),
    spend_it_and_finish: (None, "merci", "stuck"),
    restart: ("4", "merci", "resigned"),
    deal_again: ("4", "merci", "resigned"),
}


async def copied(ada):
    await ada.page.wait_for_function(f"() => {KEPT}.code")


async def record_after_another_look(ada, server):
    """Opening practice and the profile again must add nothing."""
    await ada.page.wait_for_function(NOTHING_WAITS)
    await ada.page.goto(f"{server.url}/practice")
    await expect(ada.page.locator(".ending [data-action=review]:enabled, [data-card=AS]")).to_be_attached()
    await ada.page.goto(f"{server.url}/daily?profile")
    await ada.page.wait_for_function(NOTHING_WAITS)
    return (await ask(ada, server, "me/games"))["games"]


@pytest.mark.parametrize("line", ["online", pytest.param("cut", marks=pytest.mark.release), "offline"])
@pytest.mark.parametrize("ending", ENDINGS, ids=lambda ending: ending.__name__)
async def test_each_ending_is_recorded_once(server, visit, ending, line):
    seed, rules, status = ENDINGS[ending]
    ada, is_away, sockets = await visit(), False, []

    async def pass_on(socket):
        if is_away:
            await socket.close()
        else:
            sockets.append((socket, socket.connect_to_server()))

    async def go_away():
        nonlocal is_away
        is_away = True
        await ada.page.context.set_offline(True)
        for ends in sockets:
            await asyncio.gather(*(end.close() for end in ends))

    await ada.page.route_web_socket("**/ws/*", pass_on)
    await ada.page.goto(server.url)
    await installed(ada)
    if line == "offline":
        await go_away()
    await (practise(ada, server, seed, rules) if seed else ada.page.goto(f"{server.url}/practice"))
    if line != "offline":
        await copied(ada)
    if line == "cut":
        await go_away()
    await ending(ada)

    if is_away:
        # The player comes back to another screen.
        await ada.page.goto("about:blank")
        is_away = False
        await ada.page.context.set_offline(False)
        await ada.page.goto(f"{server.url}/daily?profile")
        await expect(ada.page.locator(".history li")).to_have_count(1)
    assert [game["status"] for game in await record_after_another_look(ada, server)] == [status]
    await expect(ada.gauge("played")).to_have_text("1")
    await expect(ada.gauge("solved")).to_have_text(str(int(status == "won")))
    await expect(ada.page.locator(".history li")).not_to_contain_text("1st")


async def test_an_untouched_deal_that_is_left_never_counts(server, visit):
    ada = await visit()
    await practise(ada, server, "4")
    for action in ("restart", "restart", "deal"):
        await copied(ada)
        await ada.press(action)
        await expect(ada.page.get_by_role("dialog")).not_to_contain_text("given up")
        await ada.press("confirm")
        await expect(ada.page.get_by_role("dialog")).to_have_count(0)
    await copied(ada)
    assert await record_after_another_look(ada, server) == []


async def test_an_untouched_deal_that_is_resigned_never_counts(server, visit):
    ada = await visit()
    await practise(ada, server, "4")
    await ada.press("resign", "confirm")
    await expect(ada.action("review")).to_be_enabled()
    await ada.press("restart")
    await ada.play("build 8D")
    await ada.press("resign", "confirm")
    (game,) = await games_of(ada, server, 1)
    assert game["race"] == (await ada.page.evaluate(KEPT))["code"]
    assert await record_after_another_look(ada, server) == [game]


async def test_a_game_that_an_earlier_release_finished_offline_is_sent_from_any_screen(server, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/rules")
    game = {"seed": "4", "rules": "merci", "moves": SHORT_GAME, "seen": True, "resigned": False}
    await ada.page.evaluate(
        "([key, game]) => localStorage[key] = JSON.stringify(game)", [f"lucie practice {server.url}/ ", game]
    )
    await ada.page.goto(f"{server.url}/daily?profile")
    await expect(ada.gauge("solved")).to_have_text("1")


@pytest.mark.release
async def test_sixty_waiting_games_are_each_sent_once_by_two_tabs(server, visit):
    ada = await visit()
    await practise(ada, server, "4")
    await copied(ada)
    await ada.page.goto(f"{server.url}/rules")
    moves = [*SHORT_GAME[:4], Game("4", moves=SHORT_GAME[:4]).legal_moves()[0]]
    game = {"seed": "4", "rules": "merci", "moves": moves, "seen": True, "resigned": True}
    await ada.page.evaluate(
        "([key, games]) => localStorage[key] = JSON.stringify(games)",
        [f"lucie unsent {server.url}/ ", [game] * 60],
    )
    await ada.page.goto(server.url)
    await games_of(ada, server, 5)
    second = await visit(beside=ada)
    await second.page.goto(f"{server.url}/daily?profile")
    await second.page.wait_for_function(NOTHING_WAITS)
    assert (await ask(ada, server, "me/stats"))["played"] == 60
    await expect(second.gauge("played")).to_have_text("60")


async def test_practice_opens_behind_any_failing_proxy_at_any_form_of_its_address(launch, visit):
    server, ada = await launch(), await visit()
    await ada.page.goto(server.url)
    await installed(ada)
    await server.stop()

    async def fail(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 %d Down\r\nConnection: close\r\nContent-Length: 2\r\n\r\n{}" % status)
        writer.close()

    await ada.page.goto(f"{server.url}/practice/")
    await expect(ada.card("AS")).to_be_attached()
    async with await asyncio.start_server(fail, "127.0.0.1", server.port):
        for status, path in [(530, "practice"), (500, "Practice/"), (521, "practice).?from=chat")]:  # noqa: B007
            await ada.page.goto(f"{server.url}/{path}")
            await expect(ada.action("hint")).to_contain_text("offline")
