"""Readers whom a site signs in."""

import time

import jwt
import pytest

from lucie_protocol import RefusedError
from tests.sites.support import GAZETTE, SECRET, identity, sign_in
from tests.web.games import connect, play_daily, post, race, refusal


async def test_a_reader_is_one_player_on_every_device_and_follows_a_change_of_name(serve):
    server = await serve(gazette=GAZETTE, herald=GAZETTE)
    phone, desk = await sign_in(server.http), await sign_in(server.http, name="  Ada   Lovelace ")
    assert await server.get("/api/me", phone) == {"id": desk.id, "name": "Ada Lovelace"}
    assert await refusal(server, "PATCH", "/api/me", desk, name="Bob") == (403, "name_signed")
    others = [await sign_in(server.http, "reader-2"), await sign_in(server.http, site="herald")]
    assert len({player.id for player in (desk, *others)}) == 3
    assert (await sign_in(server.http, name="é" * 100)).name == "é" * 24

    rotated = await serve(gazette=GAZETTE | {"secret": SECRET[::-1]})
    answer = await post(rotated, "/api/sites/gazette/players", identity=identity(key=SECRET[::-1]))
    assert answer["id"] == desk.id


async def test_an_identity_is_taken_as_sites_write_it(serve):
    server = await serve(Gazette=GAZETTE)

    async def player(token):
        return await post(server, "/api/sites/gazette/players", identity=token)

    ada = await player(identity("42"))
    for changes in ({"nbf": time.time() + 50}, {"aud": "Gazette"}, {"aud": ["x", "gazette"]}, {"jti": 1}):
        assert await player(identity("42", **changes)) == ada
    assert await player(identity(42)) == ada

    null = jwt.encode({"sub": 42, "name": None, "aud": "gazette", "exp": time.time() + 600}, SECRET)
    (name,) = {(await player(token))["name"] for token in (identity(42, ""), identity(42, " \u200b"), null)}
    assert name not in ("", "Ada")
    assert len({(await player(identity(sub, "")))["name"] for sub in range(5)}) > 1
    assert await player(identity(42)) == ada

    for claim in ("exp", "nbf"):
        token = identity(**{claim: time.time() * 1000})
        answer = await server.http.post("/api/sites/gazette/players", json={"identity": token})
        assert answer.status_code == 401
        assert f"{claim} seems to be in milliseconds" in answer.json()["error"]["message"]


async def test_any_other_token_is_refused(serve):
    server = await serve(gazette=GAZETTE, plain={"origins": "https://plain.example"})
    refused = [
        identity(exp=time.time() - 1),
        identity(key=None, algorithm="none"),
        identity(key=SECRET[::-1]),
        identity(key=SECRET * 2, algorithm="HS512"),
        identity(aud="herald"),
        identity(aud=["herald", "gazettes"]),
        identity(nbf=time.time() + 600),
        *(identity(**{claim: None}) for claim in ("sub", "name", "exp", "aud")),
        *(identity(sub) for sub in ("", True, 7.5, "x" * 256, "\ud800")),
        *(identity(name=name) for name in (7, "\0")),
        *(identity(exp=exp) for exp in ("soon", [1], float("inf"))),
        *("", "a.b.c", "é", None, 7),
    ]
    for token in refused:
        answer = await server.http.post("/api/sites/gazette/players", json={"identity": token})
        assert (answer.status_code, answer.json()["error"]["code"]) == (401, "bad_token"), token
    assert (await refusal(server, "POST", "/api/sites/plain/players", identity=identity(aud="plain")))[
        0
    ] == 401
    assert await refusal(server, "POST", "/api/sites/none/players", identity=identity()) == (
        404,
        "no_such_site",
    )


async def test_a_signed_only_site_seats_only_its_own_readers_and_nobody_else_hosts(serve):
    server = await serve(gazette=GAZETTE | {"signed_only": True}, herald=GAZETTE)
    ada = await sign_in(server.http)
    code = (await post(server, "/api/races?site=gazette"))["code"]
    round_ = (await post(server, "/api/rounds?site=gazette", ada))["code"]
    for stranger in (await server.player("Eve"), await sign_in(server.http, site="herald")):
        for path in ("/daily/attempts?site=gazette", "/rounds?site=gazette", f"/rounds/{round_}/attempts"):
            assert await refusal(server, "POST", f"/api{path}", stranger) == (403, "signed_only")
        with pytest.raises(RefusedError, match="signed in"):
            await connect(server, code, stranger)
        assert (await connect(server, code, stranger, watch=True)).race.host is None
    (client,) = await race(server, code, (ada, 3))
    assert "reader-1" not in repr(client.state)


async def test_deleting_a_reader_gives_no_second_attempt(serve):
    server = await serve(gazette=GAZETTE)
    ada = await sign_in(server.http)
    first = await play_daily(server, ada, 3, "?site=gazette")
    await server.ask("DELETE", "/api/me", ada)
    again = await sign_in(server.http)
    assert (await server.ask("GET", "/api/me", ada)).status_code == 401
    answer = await server.ask("POST", "/api/daily/attempts?site=gazette", again)
    assert (answer.status_code, answer.json()["code"]) == (200, first.race.code)
    assert (await server.get("/api/daily?site=gazette"))["leaderboard"] == []


async def test_a_sites_pages_may_embed_and_learn_only_what_is_public(serve):
    server = await serve(gazette=GAZETTE | {"login_url": "https://gazette.example/login"})
    answer = await server.http.get("/api/sites/Gazette", headers={"origin": "https://gazette.example"})
    assert answer.headers["access-control-allow-origin"] == "https://gazette.example"
    assert answer.json() == {
        "site": "gazette",
        "title": None,
        "origins": ["https://gazette.example"],
        "page_url": None,
        "login_url": "https://gazette.example/login",
        "signed_only": False,
        "every": "day",
    }
