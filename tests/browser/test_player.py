"""A browser's player: when its storage is cleared, and when another device changes the player."""

import httpx
import pytest
from playwright.async_api import expect

from lucie_protocol import create_player
from tests.browser.elsewhere import open_site
from tests.nginx import nginx
from tests.processes import free_port


def name_field(visitor):
    return visitor.page.get_by_label("Your name")


def cookie_is(visitor, method):
    return visitor.page.expect_response(
        lambda response: response.url.endswith("/api/cookie") and response.request.method == method
    )


async def sign_up(visitor, url, name):
    await visitor.page.goto(f"{url}/daily?profile")
    await name_field(visitor).fill(name)
    async with cookie_is(visitor, "PUT"):
        await visitor.press("rename")


async def after_a_week(visitor, url):
    """Safari keeps nothing that a script could have written."""
    await visitor.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    assert await visitor.page.evaluate("document.cookie") == ""
    await visitor.page.goto(f"{url}/daily?profile")


async def elsewhere(server, player, method, **body):
    async with httpx.AsyncClient(headers={"authorization": f"Bearer {player.token}"}) as http:
        return await http.request(method, f"{server.url}/api/me", json=body or None)


async def test_a_player_outlasts_cleared_storage_until_replaced_or_deleted(server, visit):
    ada, ben = await visit(), await create_player(server.url, "Ben")
    await sign_up(ada, server.url, "Ada")
    await after_a_week(ada, server.url)
    await expect(name_field(ada)).to_have_value("Ada")

    await ada.page.goto(f"{server.url}/daily#player={ben.token}.")
    async with cookie_is(ada, "PUT"):
        await ada.press("confirm")
    await after_a_week(ada, server.url)
    await expect(name_field(ada)).to_have_value("Ben")

    async with cookie_is(ada, "DELETE"):
        await ada.press("delete", "confirm")
    assert await ada.page.context.cookies() == []
    await after_a_week(ada, server.url)
    await expect(name_field(ada)).to_have_value("")


async def test_a_player_without_a_cookie_gets_one_at_the_next_visit(server, visit):
    ada = await visit()
    await sign_up(ada, server.url, "Ada")
    await ada.page.context.clear_cookies()
    async with cookie_is(ada, "PUT"):
        await ada.page.goto(server.url)
    await after_a_week(ada, server.url)
    await expect(name_field(ada)).to_have_value("Ada")


@pytest.mark.release
async def test_the_cookie_works_under_a_prefix_and_not_for_an_embedding_site(launch, visit, tmp_path):
    ada, port = await visit(), free_port()
    public = f"http://127.0.0.1:{port}/games/lucie"
    async with open_site() as site:
        server = await launch("--public-url", public, "--allow-origin", site.origin)
        async with nginx(server.url + "/", "", tmp_path, path="/games/lucie/", port=port):
            await sign_up(ada, public, "Ada")
            await after_a_week(ada, public)
            await expect(name_field(ada)).to_have_value("Ada")

            # The same host on another port, so the browser does send the cookie if it is asked to.
            page = f'<script type="module" src="{public}/lucie.js"></script><lucie-race profile></lucie-race>'
            await ada.page.goto(site.serve("/", page))
            await expect(name_field(ada)).to_have_value("")
            read = (
                "(url) => fetch(url, {method: 'POST', credentials: 'include'}).then(() => true, () => false)"
            )
            assert not await ada.page.evaluate(read, f"{public}/api/cookie")


async def test_the_profile_tells_what_another_device_has_done(server, visit):
    ada, player = await visit(), await create_player(server.url, "Ada")
    await ada.page.goto(f"{server.url}/daily#player={player.token}")
    await expect(ada.action("profile")).to_be_visible()
    await elsewhere(server, player, "PATCH", name="Countess")
    await ada.press("profile")
    await expect(name_field(ada)).to_have_value("Countess")

    await elsewhere(server, player, "PATCH", name="Lovelace")
    await ada.press("rename")
    await expect(ada.notice).to_have_text("You are now Countess.")
    assert (await elsewhere(server, player, "GET")).json()["name"] == "Countess"

    await elsewhere(server, player, "DELETE")
    await ada.press("rename")
    await expect(ada.page.locator(".profile")).to_contain_text("The player Countess no longer exists")
    await expect(ada.notice).to_have_text("")
    await expect(ada.action("delete")).to_have_count(0)


async def test_a_player_who_was_deleted_elsewhere_is_not_shown_or_carried(server, visit):
    ada = await visit()
    for way in ("reload", "carry"):
        player = await create_player(server.url, "Ada")
        await ada.page.goto(f"{server.url}/daily#player={player.token}")
        await ada.press("profile")
        await expect(name_field(ada)).to_have_value("Ada")
        await elsewhere(server, player, "DELETE")
        await (ada.page.reload() if way == "reload" else ada.press("carry"))
        await expect(ada.page.locator(".profile")).to_contain_text("The player Ada no longer exists")
        await expect(name_field(ada)).to_have_value("")


async def test_a_newcomers_first_page_does_not_ask_for_a_player(server, visit):
    ada, asked = await visit(), []
    ada.page.on("request", lambda request: asked.append(request.url))
    await ada.page.goto(f"{server.url}/daily")
    await expect(ada.action("start")).to_be_visible()
    assert f"{server.url}/api/cookie" not in asked


async def test_reconnecting_to_an_attempt_does_not_make_a_deleted_player_again(server, visit):
    ada, player, lines = await visit(), await create_player(server.url, "Ada"), []
    await ada.page.route_web_socket("**/ws/*", lambda line: lines.append((line, line.connect_to_server())))
    await ada.page.goto(f"{server.url}/daily#player={player.token}")
    await ada.press("start")
    await expect(ada.card("AS")).to_be_attached()
    await elsewhere(server, player, "DELETE")
    # The daily's page has had a line of its own, before the attempt's.
    await lines[-1][0].close()
    await expect(ada.notice).to_contain_text("Your player no longer exists")
    await expect(name_field(ada)).to_be_visible()
