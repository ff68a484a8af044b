"""The cookie that gives a browser its player back."""

from http.cookies import SimpleCookie

import pytest

from lucie.store import keys
from tests.web.almanac import Almanac

EMBEDDER = "https://blog.example"


@pytest.fixture
async def site(redis_url):
    async with Almanac(redis_url, allow_origins=[EMBEDDER]) as server:
        yield server


async def cookie(server, method, player=None, origin=None, path="/api/cookie"):
    headers = {"origin": origin or server.url}
    if player:
        headers["authorization"] = f"Bearer {player.token}"
    return await server.http.request(method, path, headers=headers)


async def restored(server):
    return (await cookie(server, "POST")).raise_for_status().json()["player"]


async def test_the_cookie_holds_the_last_player_kept_until_they_are_forgotten_or_deleted(site):
    ada, ben = await site.player("Ada"), await site.player("Ben")
    assert await restored(site) is None
    for player in (ada, ben):
        await cookie(site, "PUT", player)
        assert await restored(site) == {"id": player.id, "name": player.name, "token": player.token}
    await cookie(site, "DELETE")
    assert not site.http.cookies

    await cookie(site, "PUT", ada)
    await site.ask("DELETE", "/api/me", ada)
    assert await restored(site) is None
    assert not site.http.cookies
    assert (await cookie(site, "PUT", ada)).status_code == 401


async def test_the_cookie_is_no_token_and_is_closed_to_a_site_that_may_embed_the_game(site):
    ada, ben = await site.player("Ada"), await site.player("Ben")
    await cookie(site, "PUT", ada)
    sent = {"cookie": "; ".join(f"{name}={value}" for name, value in site.http.cookies.items())}
    assert (await site.http.get("/api/me", headers=sent)).status_code == 401
    assert (await site.http.get("/api/daily", headers=sent)).json()["you"] is None
    assert ada.token not in (await site.http.get("/", headers=sent)).text
    assert (await site.http.post("/api/cookie")).status_code == 403
    for method in ("POST", "PUT", "DELETE"):
        answer = await cookie(site, method, ben, EMBEDDER)
        assert answer.status_code == 403
        assert not {"set-cookie", "access-control-allow-credentials"} & set(answer.headers)
    assert (await restored(site))["id"] == ada.id


async def test_the_cookies_stay_under_the_prefix_and_away_from_scripts_and_plain_http(redis_url):
    async with Almanac(redis_url, public_url="https://cards.example/games/lucie") as server:
        ada = await server.player("Ada")
        answer = await cookie(server, "PUT", ada, "https://cards.example", "/games/lucie/api/cookie")
    cookies = [one for line in answer.headers.get_list("set-cookie") for one in SimpleCookie(line).values()]
    paths = {one["path"]: one.value for one in cookies}
    assert paths == {"/games/lucie/api/cookie": ada.token, "/games/lucie": "1"}
    for one in cookies:
        assert (one["httponly"], one["secure"], one["samesite"]) == (True, True, "lax")
        assert int(one["max-age"]) == 400 * 86_400


async def test_two_servers_on_one_host_keep_a_player_each(site):
    async with Almanac("memory://") as other:
        other.http.cookies = site.http.cookies.jar
        for server, name in ((site, "Ada"), (other, "Ben")):
            await cookie(server, "PUT", await server.player(name))
        assert [(await restored(server))["name"] for server in (site, other)] == ["Ada", "Ben"]


async def test_a_refused_token_stays_behind_a_new_player_and_works_after_a_restore(site):
    ada, ben = await site.player("Ada"), await site.player("Ben")
    call, key = site.features.store.database.call, keys.player(ada.id)
    await cookie(site, "PUT", ada)
    await call("RENAME", key, f"{key}:away")
    assert await restored(site) is None
    for method, player in [("DELETE", None), ("PUT", ben)]:
        await cookie(site, method, player)
    assert (await restored(site))["id"] == ben.id

    await call("RENAME", f"{key}:away", key)
    await site.ask("DELETE", "/api/me", ben)
    assert (await restored(site))["id"] == ada.id


async def test_a_refusal_says_deleted_only_of_the_deleted_players_own_token(site):
    ada = await site.player("Ada")
    await site.ask("DELETE", "/api/me", ada)
    for token, deleted in [(ada.token, 1), (f"{ada.id}.{'x' * 32}", None)]:
        error = (await site.http.get("/api/me", headers={"authorization": f"Bearer {token}"})).json()["error"]
        assert (error["reason"], error.get("values", {}).get("deleted")) == ("unknown_player", deleted)
