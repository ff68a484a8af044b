"""Whenever a line is cut, the player is told what it means, and loses neither the seat nor the way on."""

import asyncio
import time

import pytest
from playwright.async_api import expect

from lucie_protocol import create_race
from lucie_protocol.messages import Start
from tests.browser.elsewhere import open_site
from tests.browser.test_connection import FIRST_REDEAL, wired
from tests.browser.visitor import LONG_GAME, SHORT_GAME
from tests.racing import Table, reach


async def lose(visitor, wire, kind, *actions):
    """Press buttons, lose the message that they send along with the line, and let the line come back."""
    wire.silent = True
    await visitor.press(*actions)
    await wire.withheld(kind)
    if kind == "resign":
        await expect(visitor.notice).to_have_text("Waiting for the server…")
    await wire.break_off()
    await expect(visitor.lost).to_contain_text("No connection")
    wire.silent = wire.cut = False
    await expect(visitor.lost).to_be_empty()


async def test_a_request_that_is_lost_is_sent_again_or_the_player_is_told(server, visit):
    ada, wire = await wired(visit)
    await ada.join((await create_race(server.url, seed="12", countdown=0)).url, "Ada")
    await lose(ada, wire, "ready", "ready")
    await expect(ada.action("ready")).to_have_attribute("aria-pressed", "true")
    await lose(ada, wire, "start", "start")
    await expect(ada.notice).to_contain_text("before your request arrived")
    await ada.press("start")
    await expect(ada.card("AS")).to_be_attached()
    await expect(ada.notice).to_be_empty()
    await lose(ada, wire, "resign", "resign", "confirm")
    await expect(ada.notice).to_contain_text("before your request arrived")
    await ada.press("resign", "confirm")
    await lose(ada, wire, "rematch", "rematch")
    await expect(ada.page.locator(".lobby, .play")).to_be_visible()


async def test_a_cut_before_the_first_state_or_in_the_countdown_is_explained(server, visit):
    ada, wire = await wired(visit)
    async with Table(server.url, countdown=5) as table:
        ben = await table.join("Ben")
        wire.cut = True
        await ada.page.goto(f"{server.url}/r/{table.code}")
        await ada.page.get_by_label("Your name").fill("Ada")
        await ada.press("join")
        await expect(ada.lost).to_contain_text("No connection")
        await expect(ada.action("new")).to_be_visible()
        wire.cut = False
        await expect(ada.page.locator(".lobby")).to_be_visible()
        await ben.send(Start())
        await expect(ada.page.locator(".countdown")).to_be_visible()
        await wire.break_off()
        await expect(ada.lost).to_contain_text("Your cards come when it is back")
        await reach("running", ben)
        wire.cut = False
        await expect(ada.card("AS")).to_be_attached()


async def test_moves_that_come_too_late_are_warned_of_and_counted(server, visit):
    ada, wire = await wired(visit)
    async with Table(server.url, seed="4", time_limit=12) as table:
        screen = await table.join(None)
        await ada.join(f"{server.url}/r/{table.code}", "Ada")
        before = time.time()
        await ada.press("start")
        await expect(ada.card("AS")).to_be_attached()
        await wire.break_off()
        # The page's clock stands still, so that a slow machine has time for the moves.
        await ada.page.clock.set_fixed_time(before)
        await expect(ada.lost).to_contain_text("Moves count only if it is back before time is up")
        await ada.play(*(move for move in SHORT_GAME if move.startswith("build")))
        await expect(ada.gauge("home")).to_have_text("52/52")
        await expect(ada.lost).to_contain_text("Your win counts only if")
        played = int(await ada.gauge("moves").text_content())
        await reach("finished", screen)
        await ada.page.clock.set_system_time(time.time() + 5)
        await expect(ada.lost).to_contain_text("and time is up")
        late = played - screen.race.players[0].moves
    wire.cut = False
    await expect(ada.page.locator(".results")).to_contain_text(f"{late} moves")
    await ada.page.reload()
    await expect(ada.page.locator(".results")).to_contain_text(f"{late} moves")


async def second_device(visit, owner):
    device = await visit()
    (origin,) = (await owner.page.context.storage_state())["origins"]
    player = next(item for item in origin["localStorage"] if item["name"].startswith("lucie player"))
    await device.page.add_init_script(f"localStorage[{player['name']!r}] = {player['value']!r}")
    return device


@pytest.mark.parametrize("where", ["tab", "device"])
async def test_the_tab_in_use_keeps_the_seat_and_results_open_in_both(visit, racing, where):
    first, wire = await wired(visit)
    race = await racing(first)
    await first.play("build QC")
    await wire.break_off()
    second = await (visit(beside=first) if where == "tab" else second_device(visit, first))
    await second.page.goto(race.url)
    await expect(second.gauge("moves")).to_have_text("4")
    wire.cut = False
    await expect(first.page.get_by_text("in another tab")).to_be_visible()
    await second.play("build 6S")
    await second.press("resign", "confirm")
    await expect(second.page.locator(".results")).to_be_visible()
    await first.press("retry")
    await first.press("rematch")
    await expect(first.page.locator(".lobby, .play")).to_be_visible()
    await expect(second.action("rematch")).to_have_attribute("data-lit", "")


async def test_a_watching_host_who_opens_the_invitation_still_watches_and_can_sit(server, visit):
    ada = await visit()
    async with Table(server.url) as table:
        url = f"{server.url}/r/{table.code}"
        await ada.join(url, "Ada")
        await ada.press("more", "resign")
        await expect(ada.action("sit")).to_be_visible()
        ben = await table.join("Ben")
        await ada.press("start")
        await reach("running", ben)
        await ada.page.goto(url)
        await expect(ada.page).to_have_url(f"{url}?watch")
        await expect(ada.action("sit")).to_be_visible()
        await ben.ping()
        assert [player.name for player in ben.race.players] == ["Ben"]
        await ada.press("sit")
        await expect(ada.lane("Ada")).to_have_attribute("data-you", "")


async def test_a_reload_leaves_nothing_more_to_undo(visit, racing):
    ada = await visit()
    await racing(ada, undo=True)
    await ada.play(*LONG_GAME[: FIRST_REDEAL + 1])
    await expect(ada.gauge("home")).not_to_have_text("11/52")
    await ada.page.reload()
    await expect(ada.action("redeal")).to_contain_text("1 left")
    await ada.press("undo")
    await expect(ada.notice).to_have_text("A redeal is final: undo stops there.")


async def test_an_embed_asks_over_http_until_the_server_is_back(launch, visit):
    """Firefox punishes each failed handshake with a longer delay, so no more than one may be made."""
    async with open_site() as site:
        server = site.server = await launch("--no-limits", "--allow-origin", site.origin)
        race = await create_race(server.url, seed="12")
        ada, sockets, probes = await visit(), [], asyncio.Queue()
        await ada.page.goto(site.embed(f'<lucie-race race="{race.code}" name="Ada"></lucie-race>'))
        await expect(ada.page.locator(".lobby")).to_be_visible()
        ada.page.on("websocket", lambda socket: sockets.append(socket))
        ada.page.on("requestfailed", lambda request: probes.put_nowait(request))
        await server.kill()
        for _ in range(3):
            await asyncio.wait_for(probes.get(), 20)
        assert len(sockets) == 1
        await server.start()
        await expect(ada.lost).to_be_empty()
        assert len(sockets) == 2
