"""A person at a browser, for tests and for scripts/screenshots."""

import json
import re
import shutil

from playwright.async_api import expect

from tests.processes import ROOT

SIZES = [(360, 640), (360, 520), (640, 360), (1280, 720)]
GAMES = {game["seed"]: game for game in json.loads((ROOT / "protocol/vectors/games.json").read_text())}
# Seed 12 is won through both redeals and a merci; seed 4 in the first layout.
LONG_GAME, SHORT_GAME = GAMES["12"]["moves"], GAMES["4"]["moves"]

UNDER_MORE = {
    *("code", "elsewhere", "host", "new-club", "practice", "quick", "bot", "add-bot", "readmit", "assist"),
    *("remove", "tell", "projector", "language", "learn", "challenge", "csv", "share-deal", "restart"),
    *("ready", "archive"),
}
"""The actions that some screen keeps there."""
YOUR_NAME = re.compile("name|nom", re.IGNORECASE)

expect.set_options(timeout=20_000)


async def open_chromium(playwright, *flags):
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    return await playwright.chromium.launch(executable_path=found, args=flags)


class Visitor:
    """One tab. It acts only through what is on screen."""

    def __init__(self, page):
        self.page = page
        self.notice = page.locator("[part=notice]")
        self.lost = page.locator(".lost")

    def action(self, name):
        return self.page.locator(f"[data-action={name}]:visible")

    def tool(self, name):
        """An action that is offered, also while it is folded under "More"."""
        return self.page.locator(f"[data-action={name}]:not([hidden])")

    def card(self, card):
        return self.page.locator(f"[data-card='{card}']")

    def gauge(self, name):
        return self.page.locator(f"[data-gauge={name}]")

    def lane(self, name):
        return self.page.locator(".lane", has=self.page.get_by_text(name, exact=True))

    async def press(self, *actions):
        for name in actions:
            if name in UNDER_MORE:
                await self.unfold(name)
            await self.action(name).click()

    async def unfold(self, name=None):
        """Open "More", unless this action is in view."""
        folded = self.page.locator(":not([inert] *, details[open] > *)[data-action=more]:visible")
        if name:
            await self.action(name).or_(folded).first.wait_for()
        if not (name and await self.action(name).count()):
            await folded.click()

    async def resize(self, width, height):
        await self.page.set_viewport_size({"width": width, "height": height})
        await self.settle()

    async def settle(self):
        """Wait until the page is drawn and its cards have landed."""
        await self.page.evaluate("""async () => {
            await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
            const moving = document.querySelector("lucie-race").shadowRoot.getAnimations();
            const flights = moving.filter((one) => one.transitionProperty);
            await Promise.allSettled(flights.map((one) => one.finished));
        }""")

    async def join(self, url, name):
        await self.page.goto(url)
        await self.page.get_by_label(YOUR_NAME).fill(name)
        await self.press("join")
        await expect(self.page.locator(".lobby, .play")).to_be_visible()

    async def invite(self, url, name):
        """A newcomer makes a race on the start screen, and is its host."""
        await self.page.goto(url)
        await self.press("create")
        await self.page.get_by_label("Your name").fill(name)
        await self.press("now")
        await expect(self.page.locator(".lobby")).to_be_visible()

    async def choose_seed(self, seed):
        """As the host, in the lobby."""
        options = self.page.locator(".lobby summary", has_text="Options")
        await options.click()
        await self.page.get_by_label("Seed").fill(seed)
        await self.page.get_by_label("Seed").blur()
        await expect(self.page.locator(".tags")).to_contain_text("Chosen deal")
        await options.click()

    async def play(self, *moves):
        """Tap out moves, except those of cards that have gone home by themselves."""
        # Before the table is drawn, every card would seem to have gone home.
        await self.page.locator("[data-card], .results").first.wait_for(state="attached")
        for move in moves:
            kind, _, card = move.partition(" ")
            if kind == "redeal":
                before = await self.action("redeal").text_content()
                await self.press("redeal")
                await expect(self.action("redeal")).not_to_have_text(before)
            elif kind == "merci":
                await self.press("merci")
                await self.card(card).click()
                await self.press("confirm")
            # After the last build the results may replace the table at any moment, so a home never waits.
            elif kind == "build" or await self.page.locator(f"[data-card='{card}']:enabled").count():
                await self.card(card).click()

    async def fans(self):
        """The player's own fans as drawn, bottom card first."""
        await expect(self.card("AS")).to_be_attached()
        cards = await self.page.locator("[data-card]:enabled").evaluate_all(
            "(all) => all.map((el) => [+el.style.zIndex, el.dataset.fan, el.dataset.card])"
        )
        fans = {}
        for _, fan, card in sorted(cards):
            fans.setdefault(int(fan), []).append(card)
        return [fans[fan] for fan in sorted(fans)]
