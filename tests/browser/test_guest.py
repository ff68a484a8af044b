"""The element is a good guest: it bears what pages do to it, and leaves their keys and history alone."""

import pytest
from playwright.async_api import async_playwright, expect

from lucie_protocol import create_race
from tests.browser.elsewhere import framed, open_site
from tests.browser.test_input import centre, drag
from tests.browser.visitor import Visitor, open_chromium
from tests.processes import Server

LISTEN = """
    window.heard = [];
    for (const type of ["keydown", "keypress", "keyup"]) addEventListener(type, ({key}) => heard.push(key));
    window.starts = 0;
    addEventListener("lucie-start", () => starts++);
"""


@pytest.fixture(scope="module")
async def site(redis_url, tmp_path_factory):
    """Not only another origin but another site: `localhost`, where the server is 127.0.0.1."""
    async with open_site() as site:
        site.origin = site.origin.replace("127.0.0.1", "localhost")
        flags = ["--no-limits", "--allow-origin", site.origin]
        async with Server(*flags, redis=redis_url, data=tmp_path_factory.mktemp("data")) as site.server:
            yield site


async def arrive(site, visit, around="{}", css=""):
    """At the door of a race on seed 12, on a page that notes keys and starts."""
    race = await create_race(site.server.url, seed="12", countdown=0, auto_home=False)
    ada = await visit()
    await ada.page.add_init_script(LISTEN)
    await ada.page.goto(site.embed(around.format(f'<lucie-race race="{race.code}"></lucie-race>'), css))
    return ada


async def test_true_and_false_switch_an_attribute_on_and_off(site, visit):
    page = (await visit()).page
    tags = '<lucie-race id="on" daily="true" profile="false"></lucie-race>'
    await page.goto(site.embed(f'{tags}<lucie-race id="off" daily="False" learn="0"></lucie-race>'))
    await expect(page.locator("#on .daily")).to_be_visible()
    await expect(page.locator("#off [data-action=create]")).to_be_visible()


async def test_keys_stay_inside_and_go_by_their_place_on_a_russian_keyboard(site, visit):
    ada = await arrive(site, visit, "<main>{}</main>", "main { height: 2000px }")
    await ada.page.get_by_label("Your name").press_sequentially("fn b")
    await ada.press("join", "start")
    await ada.page.locator(".table").focus()
    devtools = await ada.page.context.new_cdp_session(ada.page)
    for key, code in [("ф", "KeyA"), ("с", "KeyC")]:
        for kind in ("keyDown", "keyUp"):
            await devtools.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})
    await expect(ada.card("AC")).to_have_attribute("data-fan", "home")
    for key in ("ArrowRight", "?", "Escape", "F2"):
        await ada.page.keyboard.press(key)
    assert await ada.page.evaluate("heard") == ["F2", "F2"]


async def test_a_card_follows_the_pointer_in_a_scaled_page(site, visit):
    ada = await arrive(site, visit, "<main>{}</main>", "main { transform: scale(0.6) }")
    await ada.press("join", "start")
    await expect(ada.card("QC")).to_be_visible()
    await ada.settle()
    await drag(ada, "mouse", await centre(ada.card("QC")), await centre(ada.card("KC")))
    await expect(ada.card("QC")).to_have_attribute("data-fan", await ada.card("KC").get_attribute("data-fan"))


async def test_being_moved_changes_nothing(site, visit):
    ada = await arrive(site, visit, "{}<aside></aside>")
    move = """async (element) => {
        document.querySelector("aside").append(element);
        for (let turn = 0; turn < 3; turn++) await new Promise((later) => setTimeout(later));
    }"""
    await ada.page.get_by_label("Your name").fill("Ad")
    await ada.page.locator("lucie-race").evaluate(move)
    await ada.page.keyboard.type("a")
    await expect(ada.page.get_by_label("Your name")).to_have_value("Ada")
    await ada.press("join", "start")
    await ada.play("home AC")
    await ada.page.locator("lucie-race").evaluate(move)
    await ada.play("home AD")
    await expect(ada.lane("Ada").locator(".home")).to_have_text("2")
    assert await ada.page.evaluate("starts") == 1


async def test_a_reload_after_an_anchor_or_a_tidied_address_comes_back_to_the_race(site, visit):
    ada = await visit()
    await ada.page.goto(site.embed('<a href="#notes">Notes</a><lucie-race></lucie-race>') + "?utm=x")
    await ada.press("create", "now", "start")
    await expect(ada.card("AS")).to_be_attached()
    await ada.page.get_by_text("Notes").click()
    await ada.page.evaluate("history.replaceState(null, '', '/post#notes')")
    await ada.page.reload()
    await expect(ada.card("AS")).to_be_attached()


async def test_a_frame_on_another_site_has_its_own_storage_and_outlasts_a_reload(site):
    frame = f'<iframe src="{site.server.url}/frame" width="360" height="640"'
    url = site.serve(
        "/framed", f'<!doctype html>{frame} referrerpolicy="no-referrer-when-downgrade"></iframe>'
    )
    # Playwright turns the partitioning of storage off, unless its list of features is replaced.
    partitioned = "--disable-features=Translate"
    async with async_playwright() as playwright, await open_chromium(playwright, partitioned) as browser:
        visitor = Visitor(await browser.new_page())
        await visitor.join((await create_race(site.server.url)).url, "At home")
        await visitor.page.goto(url)
        ada = framed(visitor)
        await ada.press("create")
        await expect(ada.page.get_by_label("Your name")).to_have_value("")
        await ada.page.get_by_label("Your name").fill("Ada")
        await ada.press("now", "start")
        await expect(ada.card("AS")).to_be_attached()
        await visitor.page.reload()
        await expect(ada.lane("Ada")).to_have_attribute("data-you", "")
        await ada.press("resign", "confirm")
        await expect(ada.page.locator(".results")).to_be_visible()
