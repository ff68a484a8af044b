"""What people do on a club's page, and what they read there."""

from playwright.async_api import expect

from tests.processes import ROOT


async def join(visitor, link, name):
    await visitor.page.goto(link)
    await visitor.page.get_by_label("Your name").fill(name)
    await visitor.press("join")
    await expect(visitor.action("race")).to_be_visible()


async def open_as(visitor, almanac, player, key):
    await visitor.page.goto(f"{almanac.url}/daily#player={player.token}")
    await expect(visitor.action("profile")).to_be_visible()
    await visitor.page.goto(f"{almanac.url}/club/{key}")
    await expect(visitor.action("members")).to_be_visible()


async def choose(visitor, action, text):
    await visitor.action(action).filter(has_text=text).click()


def headline(visitor):
    return visitor.page.locator(".clubhouse .lead:visible")


def dialog(visitor):
    return visitor.page.get_by_role("dialog")


async def expect_standings(visitor, *rows):
    """A row reads "place name games firsts points", with a star if its points are provisional."""
    cells = [cell for row in rows for cell in row.split()]
    await expect(visitor.page.locator(".month tbody tr > *")).to_have_text(cells)


async def faults(visitor):
    """What axe objects to, and whatever is wider than its place."""
    await visitor.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    found = await visitor.page.evaluate("axe.run('lucie-race', {preload: false})")
    wide = await visitor.page.locator(".clubsheet, .panel, .button").evaluate_all(
        "(all) => all.filter((el) => el.scrollWidth > el.clientWidth + 1).map((el) => el.className)"
    )
    return [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]] + wide
