"""A React application that Vite has built with the package, in Chromium, on an origin of its own."""

import re
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from playwright.async_api import expect
from starlette.staticfiles import StaticFiles

from lucie_protocol import create_race
from tests.browser.conftest import browser, playwright, visit  # noqa: F401
from tests.browser.visitor import SHORT_GAME
from tests.package.support import EXAMPLE_SERVER
from tests.processes import ROOT, Server, free_port, run
from tests.serving import serving
from tests.sites.support import SECRET, identity

pytestmark = pytest.mark.release


@pytest.fixture(scope="module")
async def site(application, redis_url, tmp_path_factory):
    port, files = free_port(), tmp_path_factory.mktemp("site")
    origin = f"http://127.0.0.1:{port}"
    await run(
        "node_modules/.bin/vite",
        "build",
        "--base=/games/",
        "--outDir",
        files / "games",
        cwd=application,
        check=True,
    )
    sites = tmp_path_factory.mktemp("sites") / "sites.toml"
    sites.write_text(f'[gazette]\norigins = ["{origin}"]\nsecret = "{SECRET}"\ntitle = "The Gazette"')
    flags = ["--no-limits", "--sites", sites]
    async with (
        Server(*flags, redis=redis_url, data=tmp_path_factory.mktemp("data")) as server,
        serving(StaticFiles(directory=files, html=True), port, lifespan="off", ws="none"),
    ):
        for script in files.rglob("*.js"):
            script.write_text(script.read_text("utf-8").replace(EXAMPLE_SERVER, server.url), "utf-8")
        yield SimpleNamespace(server=server.url, url=f"{origin}/games/", assets=files / "games/assets")


@pytest.fixture
async def open_page(site, visit):  # noqa: F811
    """`await open_page(**attributes)` is a visitor, with the scripts that they have fetched in `scripts`."""

    async def arrive(**query):
        visitor = await visit()
        visitor.scripts = []
        visitor.page.on(
            "request", lambda one: one.resource_type == "script" and visitor.scripts.append(one.url)
        )
        await visitor.page.goto(f"{site.url}?{urlencode({'server': site.server} | query)}")
        return visitor

    return arrive


def parts(visitor):
    return {re.search(r"/assets/([a-z]+)[-.]", url)[1] for url in visitor.scripts}


async def test_the_manuals_component_plays_a_race_and_opens_its_review(site, open_page):
    race = await create_race(site.server, seed="4", rules="classic", countdown=0)
    ada = await open_page(code=race.code)
    await ada.press("start")
    await expect(ada.page.locator("#court-KS")).to_be_attached()
    await ada.play(*SHORT_GAME)
    await expect(ada.page.locator("#root > output")).to_have_text("Ada wins")
    assert not parts(ada) & {"review", "fr", "daily", "club"}
    await ada.press("review")
    await expect(ada.action("forward")).to_be_visible()
    assert "review" in parts(ada)
    assert all(url.startswith(site.url) for url in ada.scripts)


async def test_screens_and_french_load_later_from_the_applications_own_files(site, open_page):
    ada = await open_page(lang="fr")
    await expect(ada.action("create")).to_have_text("Our own words")
    await expect(ada.action("daily")).to_contain_text("Défi du jour")
    assert parts(ada) & {"fr", "start", "daily", "learn"} == {"fr", "start"}
    await ada.page.locator("lucie-race").evaluate("(element) => element.setAttribute('learn', '')")
    await expect(ada.page.locator("[data-card]").first).to_be_visible()
    assert "learn" in parts(ada)
    assert all(url.startswith(site.url) for url in ada.scripts)
    assert await ada.page.evaluate("errors") == []


async def test_every_screen_is_in_the_build_and_runs(site, open_page):
    screens = {folder.name for folder in (ROOT / "client/src/screens").iterdir()} - {"race"}
    files = {name: next(site.assets.glob(f"{name}-*.js")).name for name in screens}
    ada = await open_page()
    script = "async (file) => Object.keys(await import(`/games/assets/${file}`)).length"
    for name, file in files.items():
        assert await ada.page.evaluate(script, file), name


async def test_a_sites_signed_reader_plays_and_a_bad_identity_is_reported(site, open_page):
    race = await create_race(site.server)
    cleo = await open_page(race=race.code, site="gazette", identity=identity(name="Cleo"), locked="true")
    await expect(cleo.page.locator(".players .name")).to_contain_text(["Cleo"])
    late = await open_page(daily="true", site="gazette", identity=identity(exp=1))
    await late.page.wait_for_function("errors.includes('bad_token')")


async def test_a_screen_that_cannot_be_fetched_is_reported_to_react(open_page):
    ada = await open_page()
    await ada.page.route("**/daily-*.js", lambda route: route.abort())
    await ada.press("daily")
    await ada.page.wait_for_function("errors.includes('not_loaded')")
    await ada.page.unroute_all()
    await ada.page.reload()
    await expect(ada.action("start")).to_be_visible()


async def test_the_headless_client_plays_in_a_browser(site, open_page):
    script = """async ([server, moves]) => {
        const { createPlayer, createRace, joinRace } = headless;
        const { code } = await createRace(server, { seed: "4", countdown: 0, auto_home: false });
        const client = await joinRace(server, code, await createPlayer(server, "Bob"));
        await client.start();
        await client.until(() => client.playing);
        await Promise.all(moves.map((move) => client.play(move)));
        await client.until(() => client.race.phase === "finished");
        client.close();
        return client.me.status;
    }"""
    assert await (await open_page()).page.evaluate(script, [site.server, SHORT_GAME]) == "won"
