"""Practice and the lessons without the server, and the service worker that keeps them."""

import asyncio
import re
from types import SimpleNamespace

import httpx
import pytest
from playwright.async_api import Error, expect

from lucie import solver
from lucie.engine import Game
from tests.browser.elsewhere import framed, open_site
from tests.browser.test_builds import checkout, edit  # noqa: F401
from tests.browser.test_practice import REMEMBERED, practise
from tests.browser.test_rivals import AXE
from tests.browser.visitor import LONG_GAME, SHORT_GAME
from tests.faults.relay import Relay
from tests.nginx import nginx
from tests.processes import Server, free_port

OWN_MOVES = [move for move in LONG_GAME if not move.startswith("home")]
FIRST_REDEAL = OWN_MOVES.index("redeal")
KEPT = f"JSON.parse(localStorage[{REMEMBERED}] ?? '{{}}')"
WORKERS = "async () => [(await navigator.serviceWorker.getRegistrations()).length, await caches.keys()]"


async def installed(visitor):
    await visitor.page.evaluate("""() => navigator.serviceWorker.controller ||
        new Promise((taken) => navigator.serviceWorker.addEventListener("controllerchange", taken))""")


async def forget_http_cache(visitor):
    """So that only the worker can have kept a file."""
    await (await visitor.page.context.new_cdp_session(visitor.page)).send("Network.clearBrowserCache")


async def ask(visitor, server, path):
    """A route's answer to the one player of this browser."""
    token = await visitor.page.evaluate(
        "JSON.parse(Object.entries(localStorage).find(([key]) => key.startsWith('lucie player'))[1]).token"
    )
    async with httpx.AsyncClient(headers={"authorization": f"Bearer {token}"}) as http:
        return (await http.get(f"{server.url}/api/{path}")).json()


async def games_of(visitor, server, count):
    async with asyncio.timeout(20):
        while len(games := (await ask(visitor, server, "me/games"))["games"]) < count:
            await asyncio.sleep(0.1)
    return games


async def test_a_game_is_won_through_both_redeals_with_the_server_stopped(launch, visit):
    server, ada = await launch(), await visit()
    await ada.page.goto(server.url)
    await installed(ada)
    await server.stop()
    await forget_http_cache(ada)

    await ada.page.reload()
    await expect(ada.page.get_by_role("heading")).to_have_text("No connection to Lucie")
    await ada.page.get_by_role("link", name="Lessons").click()
    await expect(ada.page.locator(".lessons")).to_be_visible()
    await practise(ada, server, "12")
    await ada.press("hint")
    await expect(ada.notice).to_contain_text("Hints need a connection")
    await ada.play(*OWN_MOVES[: FIRST_REDEAL + 2])
    fans = await ada.fans()
    await ada.page.reload()
    assert await ada.fans() == fans
    await ada.play(*OWN_MOVES[FIRST_REDEAL + 2 :])
    await expect(ada.page.get_by_role("heading")).to_have_text("All 52 cards home!")
    await expect(ada.page.locator(".ending")).to_contain_text("The review and your record need a connection")
    await expect(ada.action("review")).to_be_disabled()

    # The server gets the game afterwards, and takes no time from it.
    await server.start()
    await expect(ada.page.locator(".pars li").last).to_contain_text("Layout 3")
    await expect(ada.tool("challenge")).to_be_disabled()
    (game,) = await games_of(ada, server, 1)
    assert (game["status"], game["home"], game["time_ms"]) == ("won", 52, 0)
    assert set((await ask(ada, server, "me/stats"))["best_time_ms"].values()) == {None}
    refused = await ask(ada, server, f"challenges/{game['race']}/{(await ada.page.evaluate(KEPT))['player']}")
    assert refused["error"]["reason"] == "untimed"
    await ada.press("review")
    await expect(ada.page.locator(".review")).to_be_visible()


async def test_no_screen_about_a_lost_connection_is_a_dead_end(launch, visit):
    server, ada = await launch(), await visit()
    await ada.page.goto(server.url)
    await installed(ada)
    await server.stop()
    await forget_http_cache(ada)
    await ada.page.goto(f"{server.url}/practice")
    await ada.press("leave")
    await expect(ada.action("retry")).to_be_visible()
    await expect(ada.action("new")).to_have_count(0)
    await ada.page.reload()
    await expect(ada.page.get_by_role("heading")).to_have_text("No connection to Lucie")
    await server.start()
    await expect(ada.action("create")).to_be_visible()


async def test_a_game_whose_line_drops_plays_on_and_catches_up(launch, visit):
    server, ada = await launch(), await visit()
    # As at a plain http address on a home network.
    await ada.page.add_init_script("delete Crypto.prototype.subtle; delete Navigator.prototype.serviceWorker")
    await practise(ada, server, "12")
    await ada.play(*OWN_MOVES[:2])
    code = (await ada.page.evaluate(KEPT))["code"]
    await server.stop()
    await expect(ada.action("hint")).to_contain_text("offline")
    await ada.play(*OWN_MOVES[2 : FIRST_REDEAL + 2])

    await server.start()
    await expect(ada.page.locator(".par")).to_contain_text("Layout 1")
    await ada.press("hint")
    await expect(ada.action("hint")).to_contain_text("1 used")
    await ada.play(*OWN_MOVES[FIRST_REDEAL + 2 :])
    await expect(ada.tool("challenge")).to_be_enabled()
    (game,) = await games_of(ada, server, 1)
    assert (game["race"], game["status"], game["time_ms"] > 0) == (code, "won", True)
    assert (await ask(ada, server, f"races/{code}"))["chosen"]


async def test_the_ladder_remembers_and_games_finished_offline_reach_the_record(launch, visit):
    server, ada = await launch(), await visit()
    await ada.page.goto(f"{server.url}/practice")
    await expect(ada.page.locator(".deal-name")).to_have_text("Easy no. 1")
    await installed(ada)
    await server.stop()
    line = solver.best_play((await ada.page.evaluate(KEPT))["seed"])
    await ada.play(*[move for move in line.moves if not move.startswith("home")])
    await ada.press("next")
    await expect(ada.page.locator(".deal-name")).to_have_text("Easy no. 2")
    line = solver.best_play((await ada.page.evaluate(KEPT))["seed"])
    await ada.play(next(move for move in line.moves if not move.startswith("home")))
    await ada.press("resign", "confirm")
    await expect(ada.page.locator(".ending")).to_be_visible()

    await ada.page.reload()
    await ada.press("deal")
    await expect(ada.page.locator(".ladder")).to_contain_text("Solved: 1 of 100")
    await expect(ada.page.locator("[data-solved]")).to_have_accessible_name("no. 1, solved")
    await expect(ada.action("confirm")).to_have_text("Deal no. 3")
    await ada.page.get_by_label("Difficulty").select_option("expert")
    await ada.page.get_by_role("button", name="no. 40", exact=True).click()
    await expect(ada.page.locator(".deal-name")).to_have_text("Expert no. 40")

    await server.start()
    games = await games_of(ada, server, 2)
    assert [(game["status"], game["grade"]) for game in games] == [("resigned", "easy"), ("won", "easy")]


async def test_the_offline_notice_is_in_the_picked_language(launch, visit):
    server, ada = await launch(), await visit()
    await ada.page.goto(server.url)
    await installed(ada)
    await ada.press("more")
    async with ada.page.expect_event("load"):
        await ada.page.get_by_role("button", name="Deutsch").click()
    await ada.page.evaluate("""async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const next = registration.installing ?? registration.waiting ?? registration.active;
        while (next.state !== "activated") await new Promise((changed) => (next.onstatechange = changed));
    }""")
    await server.stop()
    await ada.page.goto(f"{server.url}/daily")
    await expect(ada.page.locator("html")).to_have_attribute("lang", "de")
    await expect(ada.page.locator(".offline")).to_be_visible()


async def test_a_silent_line_keeps_nobody_waiting(server, visit):
    async with Relay(lambda: server) as relay:
        ada = await visit()
        await ada.page.goto(relay.url)
        await installed(ada)
        held = []
        silent = await asyncio.start_server(lambda _, writer: held.append(writer), "127.0.0.1", 0)
        relay.choose = lambda: SimpleNamespace(port=silent.sockets[0].getsockname()[1])
        for line in relay.lines:
            line.drop()
        await ada.page.goto(f"{relay.url}/practice")
        await ada.press("begin")
        await expect(ada.card("AS")).to_be_attached()
        silent.close()
        for writer in held:
            writer.close()


async def test_a_second_tab_takes_the_game_over_without_a_server(launch, visit):
    server, ada = await launch(), await visit()
    await practise(ada, server, "4")
    await installed(ada)
    await server.stop()
    second = await visit(beside=ada)
    await second.page.goto(f"{server.url}/practice")
    await expect(ada.page.get_by_role("alert")).to_contain_text("another tab")
    await second.play("build 8D")
    await ada.press("retry")
    await expect(ada.gauge("moves")).to_have_text("5")
    await expect(second.page.get_by_role("alert")).to_contain_text("another tab")


@pytest.mark.release
async def test_under_a_sub_path_it_keeps_to_its_own_pages(visit, launch, tmp_path):
    port = free_port()
    public = f"http://127.0.0.1:{port}/games/lucie"
    server, ada = await launch("--public-url", public), await visit()
    await ada.page.add_init_script(path=AXE)
    async with nginx(server.url + "/", "", tmp_path, path="/games/lucie/", port=port):
        await ada.page.goto(f"{public}/learn")
        await installed(ada)
        assert await ada.page.evaluate("navigator.serviceWorker.ready.then((it) => it.scope)") == f"{public}/"
        await server.stop()
        await forget_http_cache(ada)
        # The proxy answers for the stopped server.
        await ada.page.goto(f"{public}/r/ABCDE23456")
        await expect(ada.page.get_by_role("heading")).to_have_text("No connection to Lucie")
        assert (await ada.page.evaluate("axe.run({preload: false})"))["violations"] == []
        await ada.page.get_by_role("link", name="Practice").click()
        await expect(ada.card("AS")).to_be_attached()
        # One who has never had a player cannot have the start screen, but is not stranded.
        await ada.press("leave", "practice")
        await expect(ada.card("AS")).to_be_attached()
        for path in ("api/daily", "frame", "lucie.js", "another/page"):
            response = await ada.page.goto(f"{public}/{path}")
            assert (response.status, response.from_service_worker) == (502, False), path

        await ada.page.goto(f"{public}/rules")
        await server.start()
        await ada.page.get_by_role("link", name="Try again").click()
        await expect(ada.page).to_have_title(re.compile("rules and tactics"))
    with pytest.raises(Error, match="ERR_CONNECTION"):
        await ada.page.goto(f"http://127.0.0.1:{port}/practice")


async def test_an_upgrade_reaches_an_installed_app(visit, launch, checkout):  # noqa: F811
    server, ada = await launch(env={"PYTHONPATH": checkout / "server"}), await visit()
    await practise(ada, server, "4")
    await installed(ada)
    await ada.play("build 8D")
    words = checkout / "client/src/languages/en.pot"
    for old, new in [("New deal", "Fresh cards"), ("Fresh cards", "Other cards")]:
        edit(words, f'"{old}"', f'"{new}"')
        # The app comes back to the front, and later does so again. Nobody reloads it.
        await ada.page.evaluate("""() => new Promise((told) => {
            navigator.serviceWorker.addEventListener("message", () => told());
            document.dispatchEvent(new Event("visibilitychange"));
        })""")
        await expect(ada.action("deal")).to_have_text(old)
        async with ada.page.expect_response("**/upgrades.js"):
            await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await expect(ada.action("deal")).to_have_text(new)
    await server.stop()
    await forget_http_cache(ada)
    await ada.page.reload()
    await expect(ada.action("deal")).to_have_text("Other cards")
    await expect(ada.gauge("moves")).to_have_text("5")
    assert len((await ada.page.evaluate(WORKERS))[1]) == 2


async def test_a_race_installs_only_once_it_has_finished(visit, racing):
    ada = await visit()
    await racing(ada, seed="4")
    assert await ada.page.evaluate(WORKERS) == [0, []]
    await ada.play(*SHORT_GAME)
    await installed(ada)


async def test_an_embed_and_a_frame_install_nothing(redis_url, tmp_path, visit):
    async with (
        open_site() as site,
        Server("--allow-origin", site.origin, redis=redis_url, data=tmp_path) as site.server,
    ):
        ada, url = await visit(), site.server.url
        await ada.page.goto(site.embed("<lucie-race practice></lucie-race>"))
        await ada.press("resign", "confirm", "review")
        assert await ada.page.evaluate(WORKERS) == [0, []]
        for path in ("frame?practice", "practice"):
            await ada.page.goto(site.serve("/", f'<iframe src="{url}/{path}" width=340 height=600></iframe>'))
            await framed(ada).press("resign", "confirm", "review", "results", "restart")
            await expect(framed(ada).action("hint")).to_be_enabled()
            assert [await frame.evaluate(WORKERS) for frame in ada.page.frames] == [[0, []]] * 2


async def test_a_long_game_is_sent_within_the_rate_limit_to_a_server_that_lost_its_player(launch, visit):
    server, ada = await launch(), await visit()
    await practise(ada, server, "4")
    await ada.page.goto(f"{server.url}/rules")
    build = Game("4", moves=SHORT_GAME[:4]).legal_moves()[0]
    await ada.page.evaluate(
        """(build) => {
        for (const key of Object.keys(localStorage).filter((key) => /^lucie (player|practice)/.test(key))) {
            const kept = JSON.parse(localStorage[key]);
            if (kept.token) kept.token = "unknown";
            else for (let i = 0; i < 400; i++) kept.moves.push(build, "undo");
            localStorage[key] = JSON.stringify(kept);
        }
    }""",
        build,
    )
    await ada.page.goto(f"{server.url}/practice")
    await expect(ada.gauge("moves")).to_have_text("804")
    await ada.press("resign", "confirm")
    await expect(ada.action("review")).to_be_enabled()
    (game,) = await games_of(ada, server, 1)
    assert (await ask(ada, server, f"races/{game['race']}"))["players"][0]["moves"] == 804


async def test_a_game_of_the_first_release_is_finished_on_the_server(server, visit):
    ada = await visit()
    await practise(ada, server, "4")
    await ada.play("build 8D")
    await ada.press("hint")
    await expect(ada.action("hint")).to_contain_text("1 used")
    code = (await ada.page.evaluate(KEPT))["code"]
    await ada.page.goto(f"{server.url}/rules")
    old = {"code": code, "taste": {"rules": "merci", "difficulty": "hard"}}
    await ada.page.evaluate(f"(old) => localStorage[{REMEMBERED}] = JSON.stringify(old)", old)
    await ada.page.goto(f"{server.url}/practice")
    await expect(ada.gauge("moves")).to_have_text("5")
    assert await ada.page.evaluate(KEPT) == {"taste": old["taste"]}
    await ada.page.reload()
    await expect(ada.gauge("moves")).to_have_text("5")
    await ada.press("resign", "confirm")
    await expect(ada.action("rematch")).to_be_visible()
    await ada.page.goto(f"{server.url}/practice")
    await expect(ada.page.locator(".deal-name")).to_have_text("Hard no. 1")
