"""Real Chromium. A test fails if any of its pages throws or breaks its Content-Security-Policy."""

import pytest
from playwright.async_api import async_playwright, expect

from lucie_protocol import create_race
from tests.browser.gazette import open_gazette
from tests.browser.visitor import Visitor, open_chromium
from tests.processes import program


@pytest.fixture(scope="package")
async def playwright():
    async with async_playwright() as driver:
        yield driver


@pytest.fixture(scope="package")
async def browser(playwright):
    """Chromium's headless shell, if it is there. It draws pages alike, in two thirds of the time."""
    found = program("chromium-headless-shell", "chromium", "chromium-browser")
    async with await playwright.chromium.launch(executable_path=found) as chromium:
        yield chromium


@pytest.fixture
async def whole_browser(playwright):
    """For what the shell lacks, such as installing a site."""
    async with await open_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture
async def visit(browser):
    """`await visit()` is a new person; `await visit(beside=someone)` is their second tab."""
    contexts, faults = [], []

    async def arrive(beside=None, motion="reduce", touch=False, locale=None):
        if not beside:
            size = {"width": 360, "height": 640}
            device = {"reduced_motion": motion, "has_touch": touch, "locale": locale}
            contexts.append(await browser.new_context(viewport=size, **device))
        page = await (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return Visitor(page)

    yield arrive
    for context in contexts:
        await context.close()
    assert not faults


@pytest.fixture
async def gazette(tmp_path):
    async with open_gazette(tmp_path) as site:
        yield site


@pytest.fixture
def racing(server):
    """`await racing(ada, bob, **options)` seats them and starts a race on seed 12."""

    async def start(*visitors, at=server, **options):
        race = await create_race(at.url, **{"seed": "12", "countdown": 0} | options)
        for visitor, name in zip(visitors, ["Ada", "Bob", "Cleo"], strict=False):
            await visitor.join(race.url, name)
        await visitors[0].press("start")
        for visitor in visitors:
            await expect(visitor.card("AS")).to_be_attached()
        return race

    return start
