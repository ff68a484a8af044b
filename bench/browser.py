"""How the client feels on a slow phone: `python -m bench.browser`, about three minutes.

With `--last-release` it takes turns with that. `visits`, `taps`, `redeals` or `puzzles` measures only those.

The CPU is slowed four times, and a proxy holds every byte for half of a 200 ms round trip each way.
Opening a connection costs a round trip too.
"""

import asyncio
import contextlib
import sys
from collections import defaultdict
from statistics import median

from playwright.async_api import async_playwright

from bench.rig import lucie, stocked
from lucie_protocol import create_race
from tests.browser import puzzler
from tests.browser.visitor import LONG_GAME, SHORT_GAME, Visitor, open_chromium
from tests.racing import Table
from tests.upgrade.release import FORMAT_2

ROUND_TRIP = 0.2
FINGER_DOWN = 0.08
TURNS = 3
TAPS = 15
PUZZLES = 20

# The page's own clock at the end of the first frame that shows something.
# Playwright's waits would add up to half a second, since they look ever less often.
WHEN_SHOWN = """(selector) => new Promise((done) => {
    const find = () => document.querySelector("lucie-race")?.shadowRoot?.querySelector(selector);
    const look = () => find()?.checkVisibility()
        ? setTimeout(() => done(performance.now())) : requestAnimationFrame(look);
    requestAnimationFrame(look);
})"""

# From the event's own time stamp to the frame in which the tapped card has started to move.
WATCH_TAPS = """() => {
    window.delays = [];
    const root = document.querySelector("lucie-race").shadowRoot;
    let card, before;
    root.addEventListener("pointerdown", (event) => {
        card = event.target.closest("[data-card]");
        before = getComputedStyle(card).transform;
    }, true);
    root.addEventListener("pointerup", (event) => {
        const look = () => getComputedStyle(card).transform === before
            ? requestAnimationFrame(look) : delays.push(performance.now() - event.timeStamp);
        requestAnimationFrame(look);
    }, true);
}"""

# How many frames of 1/60 s are missed in the second after the next click.
WATCH_FRAMES = """() => void (window.dropped = new Promise((done) => addEventListener("click", (event) => {
    let frames = 0;
    const count = (now) => now < event.timeStamp + 1000
        ? (frames++, requestAnimationFrame(count)) : done(Math.max(0, 60 - frames));
    requestAnimationFrame(count);
}, { capture: true, once: true })))"""


async def relay(reader, writer, opened):
    loop = asyncio.get_running_loop()
    with contextlib.suppress(OSError):
        while data := await reader.read(65536):
            loop.call_at(
                max(loop.time(), opened) + ROUND_TRIP / 2,
                lambda d=data: writer.is_closing() or writer.write(d),
            )
    loop.call_later(ROUND_TRIP * 2, writer.close)


async def far_away(port):
    async def connect(reader, writer):
        opened = asyncio.get_running_loop().time() + ROUND_TRIP
        with contextlib.suppress(asyncio.CancelledError):
            inner_reader, inner_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(relay(reader, inner_writer, opened), relay(inner_reader, writer, opened))

    return await asyncio.start_server(connect, "127.0.0.1", 0)


async def slow_phone(chromium):
    return await slow_tab(await chromium.new_context(viewport={"width": 360, "height": 640}, has_touch=True))


async def slow_tab(context):
    page = await context.new_page()
    await (await context.new_cdp_session(page)).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return Visitor(page)


async def tap(phone, card):
    """As a finger does it, which stays down for a moment. Playwright's own tap lifts at once."""
    devtools, box = (
        await phone.page.context.new_cdp_session(phone.page),
        await phone.card(card).bounding_box(),
    )
    middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    await devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [middle]})
    await asyncio.sleep(FINGER_DOWN)
    await devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def shown_after(visitor, url, selector):
    """Milliseconds from the start of a visit until something is on screen."""
    await visitor.page.add_init_script(f"window.shown = ({WHEN_SHOWN})({selector!r})")
    await visitor.page.goto(url, wait_until="commit")
    return await visitor.page.evaluate("shown")


async def shown_after_press(visitor, action, selector):
    """Milliseconds from a press of a button until something is on screen."""
    await visitor.page.evaluate(f"""() => {{
        addEventListener("click", (event) => (window.pressed = event.timeStamp), true);
        window.shown = ({WHEN_SHOWN})({selector!r});
    }}""")
    await visitor.press(action)
    return await visitor.page.evaluate("async () => (await shown) - pressed")


async def visits(chromium, server, url):
    """A newcomer opens the start screen. Another accepts an invitation, and later a second one."""
    phone = await slow_phone(chromium)
    yield "start_screen_ms", await shown_after(phone, url, ".welcome button")
    await phone.page.context.close()
    phone = await slow_phone(chromium)
    async with Table(server.url, seed="4") as first, Table(server.url, seed="4") as second:
        for table in (first, second):
            await table.start("Host")
        invitation = await shown_after(phone, f"{url}/r/{first.code}", "[data-action=join]")
        cards = await shown_after_press(phone, "join", "[data-card=AS]")
        yield "invitation_ms", invitation
        yield "invitation_to_cards_ms", invitation + cards
        await phone.page.wait_for_load_state("networkidle")
        last, phone = phone, await slow_tab(phone.page.context)
        await last.page.close()
        yield "second_visit_to_cards_ms", await shown_after(phone, f"{url}/r/{second.code}", "[data-card=AS]")
    await phone.page.context.close()


async def playing(chromium, server, url, **options):
    race, phone = await create_race(server.url, countdown=0, **options), await slow_phone(chromium)
    await phone.join(f"{url}/r/{race.code}", "Ada")
    await phone.press("start")
    await phone.card("AS").wait_for()
    return phone


async def taps(chromium, server, url):
    phone = await playing(chromium, server, url, seed="4", auto_home=False)
    await phone.page.evaluate(WATCH_TAPS)
    for move in SHORT_GAME[:TAPS]:
        await phone.settle()
        await tap(phone, move[-2:])
    await phone.settle()
    for delay in await phone.page.evaluate("delays"):
        yield "tap_to_motion_ms", delay
    await phone.page.context.close()


async def redeals(chromium, server, url):
    phone, left = await playing(chromium, server, url, seed="12"), 2
    for move in LONG_GAME:
        if move == "redeal":
            await phone.settle()
            await phone.page.evaluate(WATCH_FRAMES)
            await phone.press("redeal")
            yield "redeal_dropped_frames", await phone.page.evaluate("dropped")
            left -= 1
        elif left:
            await phone.play(move)
    await phone.page.context.close()


async def puzzles(chromium, _, url):
    """From each press of "Next puzzle" until its cards are drawn. A winning streak climbs every level."""
    phone = await slow_phone(chromium)
    await phone.page.goto(f"{url}/puzzles")
    for _ in range(PUZZLES):
        await puzzler.solve(phone)
        await phone.settle()
        another = f".puzzles:not([data-puzzle='{await puzzler.puzzle_id(phone)}'])"
        yield "next_puzzle_ms", await shown_after_press(phone, "next", another)
        await phone.settle()
    await phone.page.context.close()


async def main():
    releases = {"this": {}}
    if "--last-release" in sys.argv:
        await FORMAT_2.install()
        releases["last release"] = {"lucie": FORMAT_2.lucie}
    every = [visits, taps, redeals, puzzles]
    chosen = [measure for measure in every if measure.__name__ in sys.argv] or every
    figures, servers = defaultdict(list), {}
    async with contextlib.AsyncExitStack() as stack:
        chromium = await open_chromium(await stack.enter_async_context(async_playwright()))
        stack.push_async_callback(chromium.close)
        for name, how in releases.items():
            server, redis = await stack.enter_async_context(lucie(**how))
            await stocked(redis)
            stack.callback((proxy := await far_away(server.port)).close)
            servers[name] = server, f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
        for measure in chosen:
            for name in ["this"] if measure is puzzles else list(servers) * TURNS:
                async for figure, value in measure(chromium, *servers[name]):
                    figures[figure, name].append(value)
    for (figure, name), values in sorted(figures.items()):
        print(f"{figure:26}{name:14}median {median(values):5.0f}   worst {max(values):5.0f}")


if __name__ == "__main__":
    asyncio.run(main())
