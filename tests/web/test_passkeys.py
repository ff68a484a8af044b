"""Passkeys, and the further tokens that they give."""

import pytest

from lucie_protocol.shapes import Identity
from tests.authenticator import Authenticator
from tests.web import games


@pytest.fixture
async def ada(almanac):
    almanac.http.headers["origin"] = almanac.url
    return await almanac.player("Ada")


@pytest.fixture
async def passkey(almanac, ada):
    options = await games.post(almanac, "/api/me/passkeys/options", ada)
    made = Authenticator(almanac.url)
    assert (await games.post(almanac, "/api/me/passkeys", ada, credential=made.create(options)))[
        "passkeys"
    ] == 1
    return made


async def answer_of(almanac, passkey, **client_data):
    return passkey.get(await games.post(almanac, "/api/passkeys/options"), **client_data)


async def sign_in(almanac, passkey):
    return Identity(
        **await games.post(almanac, "/api/passkeys/tokens", credential=await answer_of(almanac, passkey))
    )


async def refusal(almanac, credential):
    return await games.refusal(almanac, "POST", "/api/passkeys/tokens", credential=credential)


async def test_of_many_further_tokens_the_least_used_ends_and_the_first_stays(almanac, ada, passkey):
    phones = [await sign_in(almanac, passkey) for _ in range(10)]
    almanac.wait(2 * games.DAY)
    await almanac.get("/api/me", phones[0])
    phones.append(await sign_in(almanac, passkey))
    works = [(await almanac.ask("GET", "/api/me", one)).is_success for one in (ada, *phones)]
    assert (works, {one.id for one in phones}) == ([True, True, False, *[True] * 9], {ada.id})
    await games.play_daily(almanac, phones[-1], 3)
    assert (await almanac.get("/api/me/stats", ada))["played"] == 1


async def test_a_bar_and_a_deletion_cover_every_token_and_the_passkey(almanac, ada, passkey):
    phone = await sign_in(almanac, passkey)
    await almanac.features.moderation.bar(ada.id)
    assert await games.refusal(almanac, "GET", "/api/me", phone) == (401, "barred")
    assert await refusal(almanac, await answer_of(almanac, passkey)) == (401, "barred")
    await almanac.features.moderation.bar(ada.id, undo=True)
    (await almanac.ask("DELETE", "/api/me", phone)).raise_for_status()
    for one in (ada, phone):
        assert (await almanac.ask("GET", "/api/me", one)).json()["error"]["values"] == {"deleted": 1}
    assert await refusal(almanac, await answer_of(almanac, passkey)) == (404, "passkey_unknown")


async def test_an_answer_works_once_soon_and_only_on_the_servers_own_page(almanac, ada, passkey):
    used, late = [await answer_of(almanac, passkey) for _ in range(2)]
    await games.post(almanac, "/api/passkeys/tokens", credential=used)
    damaged = await answer_of(almanac, passkey)
    damaged["response"]["signature"] = used["response"]["signature"]
    for_saving = passkey.get(
        await games.post(almanac, "/api/me/passkeys/options", ada) | {"rpId": "127.0.0.1"}
    )
    elsewhere = [
        await answer_of(almanac, passkey, **one)
        for one in ({"crossOrigin": True}, {"origin": "https://a.example"})
    ]
    for credential in (used, damaged, for_saving, *elsewhere, {}, {"response": {"clientDataJSON": 1}}):
        assert await refusal(almanac, credential) == (400, "bad_passkey")
    almanac.wait(601)
    assert await refusal(almanac, late) == (400, "bad_passkey")
    del almanac.http.headers["origin"]
    assert (await almanac.ask("POST", "/api/me/passkeys/options", ada)).status_code == 403


async def test_a_signed_reader_gets_no_passkey(almanac, ada):
    reader = await almanac.features.players.sign_in("gazette", "1", "Reader", "the site's secret")
    assert await games.refusal(almanac, "POST", "/api/me/passkeys/options", reader) == (403, "signed_reader")


async def test_a_passkey_of_the_old_address_does_not_count_at_a_new_one(almanac, ada, passkey):
    assert (await almanac.get("/api/me", ada))["passkeys"] == 1
    del almanac.http.headers["origin"]
    almanac.http.headers["host"] = "new.example"
    assert not (await almanac.get("/api/me", ada)).get("passkeys")
