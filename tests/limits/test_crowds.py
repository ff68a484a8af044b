"""Many players, races, guesses and spectators: a school gets in, and a script does not get far."""

import asyncio
import contextlib
import json
import time

import pytest
from redis.asyncio import Redis

from lucie.deals.model import spell
from lucie_protocol import create_player, create_race
from tests.limits.peers import UPGRADE, address, allowed, ask, bare, frame, honest_race
from tests.processes import PATIENCE
from tests.wire import wire


@pytest.mark.parametrize(
    ("method", "path", "body", "burst", "rate"),
    [
        ("POST", "/api/players", '{"name": "Eve"}', 600, 10),
        ("POST", "/api/races", '{"difficulty": "random"}', 600, 10),
        ("GET", "/api/races/{}/replay", "", 600, 10),
        ("POST", "/api/qr", "", 400, 5),
        ("GET", "/api/races/{}", "", 3000, 200),
    ],
)
async def test_an_address_gets_its_burst_and_its_rate_and_others_lose_nothing(
    guarded, method, path, body, burst, rate
):
    def requests(sender, count):
        # A code that cannot exist is refused without the store, so even a slow machine outruns the rate.
        return ((method, path.format(n), address(sender), body) for n in range(count))

    async with honest_race(guarded):
        began = time.monotonic()
        count, message = await allowed(guarded, requests("192.0.2.1", burst * 10))
        assert burst <= count <= burst + rate * (time.monotonic() - began)
        assert f"{rate} a second" in message
        assert await allowed(guarded, requests("192.0.2.2", 20)) == (20, None)


async def test_guessing_codes_over_sockets_is_limited_and_leaves_nothing_behind(guarded, store):
    async def guess(number):
        async with bare(guarded) as peer:
            request = UPGRADE.format(spell(number, 10)).replace("Host", "X-Forwarded-For: 192.0.2.3\r\nHost")
            await peer.send(request.encode())
            heard = await peer.read(b"\r\n\r\n")
            await peer.send(frame({"type": "hello", "watch": True}))
            return heard if b"\x88" in heard else heard + await peer.read(b"\x88")

    began, answers = time.monotonic(), []
    while len(answers) < 6000 and not any(b"rate_limited" in answer for answer in answers[-50:]):
        answers += await asyncio.gather(*map(guess, range(len(answers), len(answers) + 50)))
    wrong = sum(b"no_such_race" in answer for answer in answers)
    refused = [answer for answer in answers if b"rate_limited" in answer]
    assert 1500 <= wrong <= 1500 + 30 * (time.monotonic() - began)
    assert refused
    assert all(answer.endswith((1013).to_bytes(2)) for answer in refused)
    async with Redis.from_url(store.url) as redis, asyncio.timeout(PATIENCE):
        assert not await redis.keys("*222222}*")
        while await redis.pubsub_channels("*222222}*") or await redis.pubsub_shardchannels("*222222}*"):
            await asyncio.sleep(0.02)


async def test_300_pupils_behind_one_router_all_get_in_at_once(guarded):
    school = address("192.0.2.4")
    codes = [(await create_race(guarded.url, seed=1)).code for _ in range(10)]

    async def arrive(number):
        code, name = codes[number % 10], json.dumps({"name": f"Pupil {number}"})
        requests = [("GET", f"/api/races/{code}", school, ""), ("POST", "/api/players", school, name)]
        (found, _), (made, player) = [answer async for answer in ask(guarded, requests)]
        assert (found, made) == (200, 201)
        hello = {"token": player["token"]}
        async with wire(guarded.url, code, hello, additional_headers=school, open_timeout=PATIENCE) as line:
            assert player["id"] in [seat["id"] for seat in line.first["race"]["players"]]
            await line.socket.close()

    await asyncio.gather(*map(arrive, range(300)))


async def test_a_race_takes_1000_spectators_over_two_nodes_and_its_player_plays_on(guarded, capped):
    other = await capped()
    async with contextlib.AsyncExitStack() as crowd, honest_race(guarded) as code:
        peers = [await crowd.enter_async_context(bare(other if n else guarded, code)) for n in range(1000)]
        for node in (guarded, other):
            async with wire(node.url, code, {"watch": True}) as line:
                assert (line.first["code"], await line.close_code()) == ("race_full", 4003)
                assert "1,000" in line.first["message"]
        hello = {"token": (await create_player(guarded.url, "Ben")).token}
        async with wire(guarded.url, code, hello) as line:
            assert line.first["board"], "a seat is not a spectator's place"
        assert b"Ben" in await peers[-1].read(b"Ben")
