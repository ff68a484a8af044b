"""Webhooks, against receivers that behave and receivers that do not."""

import asyncio
import json
import sys
from datetime import UTC, datetime

import httpx
import pytest

from lucie.delivery import retries, sender
from lucie.delivery.outbox import owed_key
from lucie.races import RaceFinished
from lucie.rounds.store import key as round_key
from lucie.store import keys
from lucie_protocol import Client
from lucie_protocol.messages import Resign, Start
from tests.processes import Redis, run
from tests.racing import reach
from tests.sites.support import GAZETTE, SECRET, WEBHOOK_SECRET, Receiver, sign_in
from tests.web.games import DAY, play_daily, play_round, post, race, rematch, seed_of


async def new_race(server, site="gazette", **options):
    return (await post(server, f"/api/races?site={site}", **options))["code"]


async def owed(server, code, site="gazette"):
    return await server.features.owed.queue(site).due_at(code)


async def settled(server, code, site="gazette"):
    while await owed(server, code, site):
        await asyncio.sleep(0.01)


async def failed(caplog, times):
    while caplog.text.count("Next try") < times:
        await asyncio.sleep(0.01)


async def test_races_dailies_and_rounds_reach_their_site_with_its_users_and_no_cards(serve):
    async with Receiver() as receiver:
        server = await serve(gazette=GAZETTE | receiver.settings, herald=GAZETTE)
        ada, ben = await sign_in(server.http), await sign_in(server.http, "reader-2", "Ben", "herald")
        await race(server, (await post(server, "/api/races"))["code"], (ada, 1))
        code = await new_race(server, seed="12")
        clients = await race(server, code, (ada, 3), (ben, 5))
        _, event = await receiver.next()
        data = event["data"]
        assert (event["type"], data["race"], data["chosen"]) == ("race.finished", code, True)
        rows = [(one["name"], one["place"], one["home"], one.get("user")) for one in data["players"]]
        assert rows == [("Ben", 1, 5, None), ("Ada", 2, 3, "reader-1")]
        await race(server, sequel := await rematch(clients[0]), (ada, 1))
        assert (await receiver.next())[1]["data"]["race"] == sequel

        round_ = (await post(server, "/api/rounds?site=gazette", ada))["code"]
        for kind, about, client in [
            ("daily.entered", {"date": "2027-03-01"}, lambda: play_daily(server, ada, 4, "?site=gazette")),
            ("round.entered", {"round": round_}, lambda: play_round(server, round_, ada, 4)),
        ]:
            attempt = (await client()).race.code
            _, event = await receiver.next()
            assert (event["type"], event["data"] | about | {"chosen": False}) == (kind, event["data"])
            assert (event["data"]["player"]["user"], event["data"]["player"]["home"]) == ("reader-1", 4)
            assert not [
                word for word in (await seed_of(server, attempt), "fans") if word in json.dumps(event)
            ]


async def test_a_receiver_that_fails_redirects_hangs_or_floods_gets_the_same_id_until_it_takes_it(
    serve, monkeypatch, caplog
):
    monkeypatch.setattr(sender, "TIMEOUT", 2)
    async with Receiver(500, 307, "hang", "huge") as receiver:
        server = await serve(gazette=GAZETTE | receiver.settings)
        await race(server, code := await new_race(server), (await sign_in(server.http), 1))
        first = await receiver.next()
        for failures in range(1, 4):
            await failed(caplog, failures)
            server.wait(3600)
            assert await receiver.next() == first
        await settled(server, code)
        await server.features.store.events.deliver(RaceFinished(await server.features.races.read(code)))
        assert not await owed(server, code)
        assert set(receiver.paths) == {"/hook/not-for-logs"}
    for cause in ("answered 500. Next try in 5 s", "answered 307", "no answer"):
        assert cause in caplog.text
    assert "not-for-logs" not in caplog.text
    assert 'lucie_webhooks_total{outcome="failed",site="gazette"}' in (await server.http.get("/metrics")).text


async def test_a_webhook_is_given_up_after_three_days_and_holds_up_no_other_site(serve, monkeypatch, caplog):
    monkeypatch.setattr(sender, "TIMEOUT", 600)
    async with Receiver("hang") as slow, Receiver(500, 500, 500) as failing:
        server = await serve(gazette=GAZETTE | slow.settings, herald=GAZETTE | failing.settings)
        ada = await sign_in(server.http)
        await race(server, await new_race(server), (ada, 1))
        await slow.next()
        await race(server, code := await new_race(server, "herald"), (ada, 1))
        await failing.next()
        await failed(caplog, 1)
        server.wait(3 * DAY - 1800)
        await failed(caplog, 2)
        assert await server.life_of(owed_key(code)) > 4 * DAY, "its age must outlast the last wait"
        server.wait(3600)
        await settled(server, code, "herald")
    assert "of herald is given up" in caplog.text


async def test_a_sites_results_and_rounds_outlast_their_webhooks_however_short_the_keeping(serve, caplog):
    async with Receiver(b"503 Away\r\nRetry-After: 86400") as receiver:
        server = await serve(keep_days=1, gazette=GAZETTE | receiver.settings)
        ada = await sign_in(server.http)
        plain = (await post(server, "/api/races"))["code"]
        await race(server, plain, (ada, 1))
        round_ = (await post(server, "/api/rounds?site=gazette", ada))["code"]
        attempt = (await play_round(server, round_, ada, 4)).race.code
        first = await receiver.next()
        await failed(caplog, 1)
        await post(server, f"/api/rounds/{round_}/close", ada)
        assert await server.life_of(keys.race(plain)) <= DAY
        for key in (keys.race(attempt), round_key(f"round:{round_}", "board")):
            assert await server.life_of(key) > 4 * DAY
        server.wait(3 * DAY - 1800)
        assert await receiver.next() == first
        assert (await server.ask("GET", f"/api/rounds/{round_}")).status_code == 200


async def test_a_receiver_can_ask_for_a_pause_and_end_one_delivery(serve, caplog):
    async with Receiver(b"429 Slow down\r\nRetry-After: 7200", 410) as receiver:
        server = await serve(gazette=GAZETTE | receiver.settings)
        ada = await sign_in(server.http)
        await race(server, code := await new_race(server), (ada, 1))
        first = await receiver.next()
        await failed(caplog, 1)
        assert "answered 429. Next try in 720" in caplog.text
        server.wait(7300)
        assert await receiver.next() == first
        await settled(server, code)
        assert "given up: the receiver answered 410" in caplog.text
        await race(server, code := await new_race(server), (ada, 1))
        assert (await receiver.next())[1]["data"]["race"] == code


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("Mon, 01 Mar 2027 12:02:00 GMT", 120),
        ("Monday, 01-Mar-27 12:02:00 GMT", 120),
        ("Mon Mar  1 12:02:00 2027", 120),
        ("9" * 5000, DAY),
        ("Fri, 31 Dec 9999 23:59:59 GMT", DAY),
        *((useless, 0) for useless in ("", "-5", "soon", "nan", "Sun, 28 Feb 2027 12:00:00 GMT")),
    ],
    ids=lambda value: str(value)[:32],
)
def test_retry_after_is_read_in_seconds_or_as_a_date_up_to_a_day(header, seconds):
    assert retries.asked_wait(header, datetime(2027, 3, 1, 12, tzinfo=UTC)) == seconds * 1000


@pytest.mark.parametrize(
    ("owed_for", "asked", "least", "most"),
    [(0, 0, 5, 6), (100, 1, 100, 120), (DAY, 0, 3000, 3600), (0, 7200, 7200, 7201)],
)
def test_waits_are_spread_and_never_shorter_than_was_asked(owed_for, asked, least, most):
    waits = [retries.next_wait(owed_for * 1000, asked * 1000) / 1000 for _ in range(100)]
    assert least <= min(waits) < max(waits) < most


async def test_a_webhook_outlives_a_kill_and_no_secret_reaches_a_log_or_a_backup(launch, tmp_path):
    async with Redis(tmp_path / "redis") as redis, Receiver("hang") as receiver:
        table = "\n".join(
            f"{key} = {json.dumps(value)}" for key, value in (GAZETTE | receiver.settings).items()
        )
        (tmp_path / "sites.toml").write_text(f"[gazette]\n{table}")
        server = await launch("--sites", tmp_path / "sites.toml", redis=redis.url)
        async with httpx.AsyncClient(base_url=server.url) as http:
            ada = await sign_in(http)
            code = (await http.post("/api/races?site=gazette", json={"countdown": 0})).json()["code"]
        async with Client(server.url, code, ada.token) as client:
            await client.send(Start())
            await reach("running", client)
            await client.send(Resign())
            first = await receiver.next()
        await server.kill()
        written = server.output
        await server.start()
        assert await receiver.next() == first
        await server.stop()
        await run(
            sys.executable, "-m", "lucie", "backup", tmp_path / "backup", "--redis", redis.url, check=True
        )
    written += server.output + (tmp_path / "backup").read_text()
    assert "reader-1" in written
    assert not [
        secret for secret in (SECRET, WEBHOOK_SECRET[6:], "not-for-logs", ada.token) if secret in written
    ]
