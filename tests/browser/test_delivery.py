"""How the client reaches a browser: its size, its caching, and from under another path."""

import asyncio
import sys

import httpx
import pytest
from playwright.async_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount

from lucie.web import Settings, create_app
from tests.browser.visitor import SHORT_GAME, Visitor
from tests.nginx import nginx
from tests.processes import ROOT, Process, free_port
from tests.racing import whole_race

BUDGET = 45_000


@pytest.mark.parametrize("language", [file.stem for file in (ROOT / "client/src/languages").iterdir()])
async def test_all_that_a_race_loads_fits_the_budget(visit, racing, language):
    ada, responses = await visit(locale=language), []
    ada.page.on("response", responses.append)
    await racing(ada, seed="4")
    await ada.play(*SHORT_GAME)
    await expect(ada.action("rematch")).to_be_visible()
    files = [response for response in responses if "/api/" not in response.url]
    files = [response for response in files if not response.url.endswith("/packs/courts.js")]
    sizes = {
        response.url.rpartition("/")[2]: (await response.request.sizes())["responseBodySize"]
        for response in files
    }
    total = sum([(await response.request.sizes())["responseBodySize"] for response in files])
    print(total)
    assert 10_000 < total <= BUDGET, sizes
    assert not [
        response.url
        for response in files
        if any(part in response.url for part in ("review.js", "daily.js", "learn.js"))
    ]


async def test_a_player_who_returns_connects_before_the_client_has_come(visit, racing):
    ada, sockets, has_socket = await visit(), [], asyncio.Event()
    async with ada.page.expect_response("**/api/cookie"):
        await racing(ada)

    async def after_the_socket(route):
        await has_socket.wait()
        await route.continue_()

    ada.page.on("websocket", lambda socket: (sockets.append(socket), has_socket.set()))
    await ada.page.route("**/page.js", after_the_socket)
    await ada.page.reload()
    await expect(ada.card("AS")).to_be_attached()
    assert len(sockets) == 1


async def test_files_are_compressed_and_cached_under_a_digest_that_another_version_does_not_serve(server):
    async with httpx.AsyncClient(base_url=server.url) as http:
        entry = await http.get("/lucie.js", headers={"origin": "https://stranger.example"})
        assert (entry.headers["cache-control"], entry.headers["access-control-allow-origin"]) == (
            "no-cache",
            "*",
        )
        path = entry.text.split('"')[1]
        for accepted, used in (("gzip, br", "br"), ("br;q=0, gzip", "gzip"), ("identity", None)):
            file = await http.get(path, headers={"accept-encoding": accepted})
            assert (file.headers.get("content-encoding"), "immutable" in file.headers["cache-control"]) == (
                used,
                True,
            )
        assert (await http.get("/static/0123456789/lucie.js")).status_code == 404


async def test_the_site_can_be_installed(whole_browser, server):
    ada = Visitor(await whole_browser.new_page())
    await ada.page.goto(server.url)
    devtools = await ada.page.context.new_cdp_session(ada.page)
    problems = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
    manifest = await devtools.send("Page.getAppManifest")
    assert (manifest["errors"], '"standalone"' in manifest["data"]) == ([], True)
    for icon in httpx.get(manifest["url"]).json()["icons"]:
        assert httpx.get(server.url + icon["src"]).content.startswith(b"\x89PNG")


async def start_a_race(visitor, url):
    """From the start screen to the cards. Returns the address of the lobby."""
    await visitor.page.goto(url)
    await visitor.page.get_by_role("button", name="Race friends").click()
    await visitor.press("now")
    await expect(visitor.action("start")).to_be_visible()
    lobby = visitor.page.url
    await visitor.press("start")
    await expect(visitor.card("AS")).to_be_attached()
    return lobby


@pytest.mark.parametrize("slash", ["/", ""], ids=["stripped", "passed on"])
@pytest.mark.release
async def test_a_race_runs_under_a_sub_path_behind_nginx(visit, launch, tmp_path, slash):
    port = free_port()
    public = f"http://127.0.0.1:{port}/games/lucie"
    server = await launch("--public-url", public + "/")
    async with nginx(server.url + slash, "", tmp_path, path="/games/lucie/", port=port):
        assert (await start_a_race(await visit(), public + "/")).startswith(public + "/r/")
        await whole_race(public)


async def test_the_mounted_example_runs_a_race(visit, redis_url):
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", "app:site", "--port", port]
    async with Process(
        command, ready="running on", cwd=ROOT / "examples/mounted", env={"REDIS_URL": redis_url}
    ) as site:
        url = f"http://127.0.0.1:{port}"
        await start_a_race(await visit(), url)
        await whole_race(f"{url}/lucie")
    assert "Traceback" not in site.output


async def test_a_mounted_application_works_without_a_lifespan(redis_url):
    lucie = create_app(Settings(redis=redis_url))
    transport = httpx.ASGITransport(Starlette(routes=[Mount("/play", lucie)]))
    async with httpx.AsyncClient(transport=transport, base_url="http://club.example") as http:
        assert (await http.post("/play/api/races")).json()["url"].startswith("http://club.example/play/r/")
    await lucie.state.features.close()


async def test_a_site_that_is_not_allowed_is_told_the_flag(server):
    async with httpx.AsyncClient(base_url=server.url) as http:
        asked = await http.get("/api/origin", params={"origin": " Example.org/blog "})
        assert asked.json() == {
            "origin": "https://example.org",
            "allowed": False,
            "flag": "--allow-origin https://example.org",
        }
        assert (await http.get("/api/origin")).json()["allowed"]
        framed = await http.get("/", headers={"sec-fetch-dest": "iframe", "referer": "https://example.org/"})
        assert ("--allow-origin https://example.org" in framed.text, "<lucie-race" in framed.text) == (
            True,
            False,
        )
