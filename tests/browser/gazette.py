"""A site with pages of its own, and a server that knows it."""

import contextlib

from playwright.async_api import expect

from tests.browser.elsewhere import open_site
from tests.processes import Redis
from tests.sites.support import SECRET
from tests.web.almanac import Almanac

OWN = "tr[data-you]"
HEARD = """
window.heard = [];
for (const type of ["lucie-error", "lucie-navigate"])
  addEventListener(type, ({ detail }) => heard.push({ type, ...detail }));
"""


@contextlib.asynccontextmanager
async def open_gazette(tmp_path):
    """`gazette` has a daily for all, and `members` a weekly for signed readers. `.other` may only embed."""
    async with contextlib.AsyncExitStack() as stack:
        site, other = [await stack.enter_async_context(open_site()) for _ in range(2)]
        redis = await stack.enter_async_context(Redis(tmp_path / "redis"))
        common = {"origins": [site.origin], "secret": SECRET, "login_url": f"{site.origin}/login"}
        sites = {
            "gazette": common
            | {"title": "The Gazette", "daily": {"first": "2027-03-01", "difficulty": "easy"}},
            "members": common
            | {
                "signed_only": True,
                "page_url": f"{site.origin}/patience",
                "daily": {"first": "2027-02-22", "every": "week", "difficulty": "easy"},
            },
        }
        server = Almanac(redis.url, sites=sites, allow_origins=(other.origin,))
        server.set("2027-03-03T12:00Z")  # a Wednesday
        site.server = other.server = await stack.enter_async_context(server)
        site.other = other
        yield site


async def embed(visitor, site, query="", /, **attributes):
    written = " ".join(f'{name}="{value}"' for name, value in attributes.items())
    await visitor.page.add_init_script(HEARD)
    await visitor.page.goto(site.embed(f"<lucie-race {written}></lucie-race>") + query)


async def change(visitor, name, value):
    await visitor.page.locator("lucie-race").evaluate(
        "(el, [name, value]) => value === null ? el.removeAttribute(name) : el.setAttribute(name, value)",
        [name, value],
    )


async def heard(visitor, kind):
    return [event for event in await visitor.page.evaluate("heard") if event["type"] == f"lucie-{kind}"]


async def play_and_resign(visitor):
    await visitor.press("start")
    await visitor.press("resign", "confirm")
    await expect(visitor.page.locator(OWN)).to_be_visible()


async def shared(visitor, action="share"):
    await visitor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await visitor.press(action)
    await expect(visitor.notice).to_contain_text("copied")
    return await visitor.page.evaluate("navigator.clipboard.readText()")


async def controls(visitor):
    """Every button and link that can be used on this screen."""
    usable = visitor.page.locator("lucie-race :is(a, button):visible:not(:disabled)")
    return set(await usable.evaluate_all("(all) => all.map((el) => el.dataset.action ?? el.className)"))
