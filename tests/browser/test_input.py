"""Dragging, double taps, the keyboard, screen readers and the settings."""

import time

import pytest
from playwright.async_api import expect

from lucie_protocol import MSGPACK
from lucie_protocol.messages import Error
from tests.browser.test_practice import practise
from tests.browser.visitor import LONG_GAME, SHORT_GAME
from tests.processes import ROOT

FACE = "(card) => getComputedStyle(card.firstChild).color"
AS_THE_FINGER_LIFTS = """(card) => {
    const before = card.style.transform;
    window.lifted = new Promise((seen) => addEventListener("touchend", () => seen({
        moved: card.style.transform !== before,
        counted: card.getRootNode().querySelector("[data-gauge=moves]").textContent,
        kept: Object.values(localStorage).some((value) => value.includes(`build ${card.dataset.card}`)),
    })));
}"""


async def centre(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def drag(visitor, pointer, start, end):
    cdp = await visitor.page.context.new_cdp_session(visitor.page)
    path = [[a + (b - a) * step / 4 for a, b in zip(start, end, strict=True)] for step in range(5)]
    if pointer == "touch":
        for kind, (x, y) in zip(["touchStart", *["touchMove"] * 4], path, strict=True):
            await cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        await cdp.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return
    kinds = ["mousePressed", *["mouseMoved"] * 4, "mouseReleased"]
    for kind, (x, y) in zip(kinds, [*path, end], strict=True):
        event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "pointerType": pointer}
        await cdp.send("Input.dispatchMouseEvent", event)


async def touch(visitor, point, *presses):
    """Each press is when the finger lands and lifts. The events carry those times, so nothing waits."""
    cdp = await visitor.page.context.new_cdp_session(visitor.page)
    began, finger = time.time(), {"x": point[0], "y": point[1]}
    for down, up in presses:
        for kind, points, after in [("touchStart", [finger], down), ("touchEnd", [], up)]:
            event = {"type": kind, "touchPoints": points, "timestamp": began + after}
            await cdp.send("Input.dispatchTouchEvent", event)


async def test_a_card_dragged_by_any_pointer_is_played_only_if_dropped_on_its_target(visit, racing):
    ada = await visit()
    await racing(ada, auto_home=False)
    await ada.page.evaluate(
        "addEventListener('pointercancel', () => { throw Error('the page took a drag') })"
    )
    before = await ada.fans()
    await drag(ada, "mouse", await centre(ada.card("QC")), await centre(ada.card("JH")))
    await ada.page.mouse.move(*await centre(ada.card("QC")))
    await expect(ada.card("KC")).to_have_attribute("data-near", "above")
    await expect(ada.card("JC")).to_have_attribute("data-near", "below")
    assert await ada.fans() == before
    for pointer, card, target in [("mouse", "QC", "KC"), ("pen", "6S", "7S"), ("touch", "9C", "TC")]:
        await drag(ada, pointer, await centre(ada.card(card)), await centre(ada.card(target)))
        await expect(ada.card(card)).to_have_attribute(
            "data-fan", await ada.card(target).get_attribute("data-fan")
        )
    await drag(ada, "touch", await centre(ada.card("AC")), await centre(ada.page.locator(".slot").last))
    await expect(ada.card("AC")).to_be_disabled()
    await expect(ada.gauge("moves")).to_have_text("4")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
async def test_a_double_click_plays_one_card_and_a_click_elsewhere_the_next(visit, racing, motion):
    ada = await visit(motion=motion)
    await racing(ada, seed="19", auto_home=False)
    x, y = await centre(ada.card("9C"))
    await ada.page.mouse.click(x + 5, y - 10)
    await ada.page.mouse.click(x + 6, y - 9)
    await expect(ada.gauge("moves")).to_have_text("1")
    await expect(ada.notice).to_be_empty()
    await ada.card("6S").click()
    await expect(ada.gauge("moves")).to_have_text("2")


@pytest.mark.parametrize(
    "presses", [[(0, 0.05)], [(0, 0.35)], [(0, 0.05), (0.15, 0.2)]], ids=["quick", "slow", "double"]
)
async def test_a_finger_plays_one_card_however_it_taps(visit, racing, presses):
    ada = await visit(touch=True)
    await racing(ada, seed="19", auto_home=False)
    x, y = await centre(ada.card("9C"))
    await touch(ada, (x + 5, y - 10), *presses)
    await expect(ada.gauge("moves")).to_have_text("1")
    await expect(ada.notice).to_be_empty()
    await touch(ada, await centre(ada.card("6S")), (0, 0.05))
    await expect(ada.card("6S")).to_have_attribute("data-fan", await ada.card("7S").get_attribute("data-fan"))
    await expect(ada.gauge("moves")).to_have_text("2")


@pytest.mark.parametrize("screen", ["race", "practice"])
async def test_a_tapped_card_is_kept_and_sets_off_before_the_rest_is_drawn(server, visit, racing, screen):
    ada = await visit(touch=True, motion="no-preference")
    await (racing(ada, seed="4") if screen == "race" else practise(ada, server, "4"))
    await expect(ada.gauge("moves")).to_have_text("4")
    first, *others = [move[-2:] for move in SHORT_GAME if move.startswith("build")]
    await ada.card(first).evaluate(AS_THE_FINGER_LIFTS)
    await ada.card(first).tap()
    assert await ada.page.evaluate("lifted") == {"moved": True, "counted": "4", "kept": True}
    await expect(ada.gauge("moves")).to_have_text("5")
    for card in others:
        await ada.settle()
        await ada.card(card).tap()
    await expect(ada.action("review")).to_be_visible()


async def test_a_tapped_card_comes_back_if_it_is_refused_before_the_rest_is_drawn(visit, racing):
    def refuse_moves(page):
        server, refusal = page.connect_to_server(), MSGPACK.encode(Error("illegal_move", "No.", seq=0))
        page.on_message(lambda frame: page.send(refusal) if b"build" in frame else server.send(frame))

    ada = await visit(touch=True)
    await ada.page.route_web_socket("**/ws/*", refuse_moves)
    await racing(ada, auto_home=False)
    await ada.settle()
    lay = await centre(ada.card("QC"))
    await ada.page.evaluate("requestAnimationFrame = () => 0")
    await touch(ada, lay, (0, 0.05))
    await expect(ada.notice).not_to_be_empty()
    assert await centre(ada.card("QC")) == lay


async def test_the_tap_that_asks_for_a_merci_does_not_also_answer(visit, racing):
    ada = await visit(touch=True)
    await racing(ada)
    merci = next(move for move in LONG_GAME if move.startswith("merci"))
    await ada.play(*LONG_GAME[: LONG_GAME.index(merci)])
    before = await ada.fans()
    await ada.press("merci")
    await touch(ada, await centre(ada.card(merci[-2:])), (0, 0.05))
    await ada.settle()
    assert await ada.fans() == before
    await ada.action("confirm").tap()
    await expect(ada.action("confirm")).to_have_count(0)
    assert await ada.fans() != before


async def test_the_first_keys_play_while_the_line_is_cut(visit, racing):
    ada = await visit()
    await racing(ada, auto_home=False)
    await ada.page.context.set_offline(True)
    for key in ["Q", "c", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"]:
        await ada.page.keyboard.press(key)
    await expect(ada.card("QC")).to_have_attribute("data-fan", "2")
    await expect(ada.card("JS")).to_have_attribute("data-fan", "6")
    await expect(ada.card("9D")).to_be_focused()


async def test_a_whole_game_is_typed_and_told(visit, racing):
    ada = await visit()
    await racing(ada, auto_home=False)
    keys, told = ada.page.keyboard, ada.page.locator("[aria-live]")
    await expect(told).to_have_text("Layout 1 is dealt.")
    await expect(ada.card("QC")).to_have_attribute("aria-description", "on jack of spades, 9 of diamonds")
    await keys.type("ac1D")
    await expect(told).to_have_text("ace of clubs home. ace of diamonds home. 2 of 52 home.")
    await keys.type("n")
    await expect(ada.card("2C")).to_be_focused()
    await keys.press("Enter")
    layout = 1
    for move in LONG_GAME[3:]:
        kind, _, card = move.partition(" ")
        if kind == "redeal":
            layout += 1
            await keys.type("r")
            await expect(told).to_contain_text(f"Layout {layout} is dealt.")
        elif kind == "merci":
            await keys.type(f"m{card}")
            await expect(ada.action("cancel")).to_be_focused()
            await keys.press("Tab")
            await keys.press("Enter")
        else:
            await keys.type(card.replace("T", "10"))
    await expect(ada.page.locator(".results")).to_contain_text("52")


async def test_settings_are_kept_and_their_dialogs_pass_axe(visit, racing):
    ada = await visit(motion="no-preference")
    asked = []
    ada.page.on("request", lambda request: asked.append(request.url))
    await racing(ada)
    await ada.play("build QC")
    assert not [url for url in asked if "/keys/" in url or "sound" in url or "dialog" in url]
    await ada.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    await ada.press("settings")
    for name in ["Four-colour pack", "Reduce motion", "Sound"]:
        await ada.page.get_by_label(name).check()
    for dialog, scheme, onward in [("Settings", "light", "keys"), ("Keys", "dark", "cancel")]:
        await ada.page.emulate_media(color_scheme=scheme)
        await expect(ada.page.get_by_role("dialog", name=dialog)).to_be_visible()
        found = await ada.page.evaluate("axe.run('lucie-race', {preload: false})")
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]] == []
        await ada.press(onward)
    await ada.page.reload()
    await expect(ada.card("6S")).to_have_css("transition-duration", "0s")
    assert len({await ada.card(f"K{suit}").evaluate(FACE) for suit in "CDHS"}) == 4
    await ada.page.evaluate(
        "() => { OscillatorNode.prototype.start = OscillatorNode.prototype.stop = console.info }"
    )
    async with ada.page.expect_console_message(lambda line: line.type == "info"):
        await ada.play("build 6S")


async def test_the_title_calls_a_player_in_another_tab_until_they_look(visit, racing):
    ada = await visit()
    # Headless Chromium shows every tab.
    await ada.page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    await racing(ada)
    await ada.page.wait_for_function("() => document.title.includes('The race is on!')")
    await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert (await ada.page.title()).endswith("Lucie")
