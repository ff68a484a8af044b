"""Long and right-to-left names stay readable on small screens, in both languages."""

import pytest
from playwright.async_api import expect

from lucie_protocol.messages import Resign
from tests.browser.clubhouse import open_as
from tests.browser.visitor import Visitor
from tests.processes import Redis
from tests.racing import MERCI_WIN, Table, reach
from tests.web.almanac import Almanac
from tests.web.games import club_of, people, play_daily

pytestmark = pytest.mark.release

WIDE = "W" * 24
HEBREW = "אביגיל בת־שבע רוזנברג!"
OWN = "Ottoline Featherstonehau"

FAULTS = """() => {
  const root = document.querySelector("lucie-race").shadowRoot;
  const shown = (selector) => [...root.querySelectorAll(selector)].filter((el) => el.offsetWidth);
  const box = (el) => el.getBoundingClientRect();
  const cut = (el) => el.scrollWidth > el.clientWidth + 1;
  const outside = (el) => box(el).left < 0 || box(el).right > innerWidth;
  const whole = ".button, .gauge, .gauge small, .wait, h2, .players .name, tbody .name, .cause, footer p";
  return [
    ...shown(whole).filter((el) => cut(el) || outside(el)),
    ...shown(".aside .button, .wait, .dialog .button").filter((el) => box(el).bottom > innerHeight),
    ...shown(".lane .name").filter((el) => el.scrollHeight > el.clientHeight + 1 && el.clientWidth < 70),
    ...shown("tbody .name").filter((el) => el.offsetHeight > 60),
    ...shown(".key").filter((el) => box(el).bottom > box(root.querySelector(".onward")).top),
    ...shown("[data-twin] span").filter((el) => box(el).right > box(el.parentNode).right + 1),
  ].map((el) => el.outerHTML);
}"""


@pytest.mark.parametrize("locale", ["en", "fr"])
async def test_nothing_is_cut_off_from_the_lobby_to_the_results(server, browser, locale):
    async with (
        await browser.new_context(locale=locale, reduced_motion="reduce") as context,
        Table(server.url) as table,
    ):
        host = Visitor(await context.new_page())
        page = host.page

        async def check(screen):
            await expect(page.locator(screen).first).to_be_visible()
            for size in (640, 360), (360, 640):
                await host.resize(*size)
                assert await page.evaluate(FAULTS) == [], (screen, size)

        await page.goto(f"{server.url}/r/{table.code}")
        await page.get_by_role("textbox").fill(OWN)
        await host.press("join")
        await expect(host.action("start")).to_be_visible()
        rivals = [await table.join(name) for name in (HEBREW, WIDE, f"{WIDE}\u200d")]
        await host.press("add-bot", "bot-easy")
        await expect(page.locator(".players .name").nth(3)).to_contain_text("(2)")
        await check(".players .badge")
        await host.unfold("remove")
        await host.action("remove").nth(1).click()
        await check(".dialog")
        await host.press("cancel", "start")
        await check("[data-card]")
        await host.press("resign", "confirm")
        await check(".wait")
        await page.locator(".lane", has_text="(2)").get_by_role("button").click()
        await check(".wait")
        await reach("running", rivals[0])
        await rivals[0].play(*MERCI_WIN)
        await host.lane(HEBREW).get_by_role("button").click()
        await expect(page.locator(".wait [role=status]")).to_contain_text(f"\u2068{HEBREW}\u2069")
        await expect(host.gauge("home")).to_have_text("52/52")
        for rival in rivals[1:]:
            await rival.send(Resign())
        await check("[data-action=skip]")
        await host.press("skip")
        await check(".results")


BROKEN_WORDS = """(names) => names.flatMap((el) => {
  const [text, box] = [el.firstChild, el.getBoundingClientRect()];
  const words = [...text.data.matchAll(/\\S+/g)].slice(0, el.closest(".lane") ? 1 : 9);
  return words.filter(({0: word, index}) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const parts = [...range.getClientRects()];
    return parts.some((part) => part.top > parts[0].top || part.right > box.right + 1);
  }).map(String);
})"""


@pytest.mark.parametrize("locale", ["en", "fr"])
async def test_names_keep_their_words_whole_on_a_narrow_phone(server, visit, locale):
    host = await visit(locale=locale)

    async def check(names, count):
        await expect(host.page.locator(names)).to_have_count(count)
        for width in 320, 360:
            await host.resize(width, 640)
            assert await host.page.locator(names).evaluate_all(BROKEN_WORDS) == [], (names, width)

    async with Table(server.url) as table:
        await host.page.goto(f"{server.url}/r/{table.code}")
        await host.page.get_by_role("textbox").fill("Charlotte")
        await host.press("join")
        await expect(host.action("start")).to_be_visible()
        rivals = [await table.join(name) for name in ("Maximilian", "Benjamin Wolfensberger", "Amina")]
        await host.page.locator(".players").scroll_into_view_if_needed()
        await check(".players .name", 4)
        await host.press("start")
        await expect(host.card("AS")).to_be_attached()
        await check(".lane .name", 4)
        rivals += [await table.join(name) for name in ("MAXIMILIAN", "Mohammed")]
        await check(".lane .name", 6)
        for rival in rivals:
            await rival.send(Resign())
        await host.press("resign", "confirm")
        await check("tbody .name", 6)


@pytest.mark.parametrize("locale", ["en", "fr"])
async def test_a_clubs_and_a_dailys_tables_keep_words_whole_on_a_narrow_phone(tmp_path, visit, locale):
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url) as almanac:
        almanac.set("2027-03-10T12:00Z")
        members = await people(almanac, "Maximilian", "Benjamin Wolfensberger")
        key, member = await club_of(almanac, *members), await visit(locale=locale)
        for player, home in zip(members, (52, 30), strict=True):
            await play_daily(almanac, player, home)
        await open_as(member, almanac, members[0], key)
        for path, table in (f"club/{key}", ".month"), ("daily", ".leaders"):
            await member.page.goto(f"{almanac.url}/{path}")
            names = member.page.locator(f"{table} tbody .name")
            await expect(names).to_have_count(2)
            await member.resize(320, 640)
            assert await names.evaluate_all(BROKEN_WORDS) == [], path
