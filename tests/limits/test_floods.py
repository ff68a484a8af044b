"""Peers that send too much, too little, or never read."""

import asyncio
import time

from starlette.responses import Response
from websockets.frames import Opcode

from tests.limits.conftest import CAPPED
from tests.limits.peers import UPGRADE, bare, frame, honest_race, resident_mib
from tests.processes import eventually
from tests.serving import AS_LUCIE_SERVE, serving
from tests.wire import wire


async def test_a_connection_gets_its_burst_and_then_50_messages_a_second(guarded):
    async with honest_race(guarded) as code:
        began = time.monotonic()
        async with wire(guarded.url, code, {"watch": True}) as line:
            for _ in range(1000):
                await line.send("ping")
            answers = [await line.next("pong", "error") for _ in range(1000)]
    pongs = sum(answer["type"] == "pong" for answer in answers)
    assert 299 <= pongs <= 300 + 50 * (time.monotonic() - began)
    assert {answer.get("code") for answer in answers} == {None, "rate_limited"}


async def test_floods_wait_in_the_network_and_not_in_the_servers_memory(guarded):
    """Parsed a whole read at a time, each of these floods would take several MiB."""
    flood = frame(b"") * 50_000

    async def send_flood(code):
        async with bare(guarded, code) as peer:
            await peer.send(flood)
            assert b"rate_limited" in await peer.read(b"rate_limited")
            await all_refused.wait()
            await all_refused.wait()

    async def growth(before):
        await all_refused.wait()
        after = await resident_mib(guarded)
        await all_refused.wait()
        return after - before

    all_refused = asyncio.Barrier(21)
    async with honest_race(guarded) as code:
        floods = [send_flood(code) for _ in range(20)]
        grown, *_ = await asyncio.gather(growth(await resident_mib(guarded)), *floods)
    assert grown < 30


async def test_a_flood_of_protocol_pings_is_cut_off(guarded):
    async with honest_race(guarded) as code, bare(guarded, code) as peer:
        await peer.send(frame(b"hello", Opcode.PING))
        assert b"\x8a\x05hello" in await peer.read(b"\x8a\x05hello")
        await peer.send(frame(b"x" * 125, Opcode.PING) * 20_000)
        await peer.is_reset()


async def test_requests_piled_on_one_connection_are_cut_off(guarded):
    request = b"GET /healthz HTTP/1.1\r\n\r\n"
    async with bare(guarded) as peer:
        await peer.send(request * 20 + b"GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n")
        assert (await peer.read()).count(b" 200 ") == 21
    async with bare(guarded) as peer:
        await peer.send(request * 20_000)
        await peer.is_reset()


async def test_peers_that_stall_are_let_go(capped):
    """One test, so that its waits overlap. Without rates, a peer's buffers fill in a moment."""
    server = await capped("--no-limits")

    async def never_says_hello(code, *instead):
        async with wire(server.url, code) as line:
            for message in instead:
                await line.send(message)
            assert await line.close_code() == 1008

    async def never_ends_its_request(beginning):
        async with bare(server) as peer:
            await peer.send(beginning)
            assert await peer.read() == b""

    async def never_reads(code):
        async with bare(server, code) as peer:
            # Each is answered by an error of 250 bytes: 15 MB, more than the kernel will hold.
            await peer.send(frame({"type": "x" * 180}) * 60_000)
            await peer.is_reset()

    async with honest_race(server) as code:
        await asyncio.gather(
            *(never_says_hello(code) for _ in range(50)),
            never_says_hello(code, "ping", "start"),
            never_ends_its_request(b""),
            never_ends_its_request(b"GET / HTTP/1.1\r\nHost: lu"),
            never_ends_its_request(b"POST /api/players HTTP/1.1\r\nContent-Length: 20\r\n\r\n{"),
            never_reads(code),
        )


async def test_a_peer_that_asks_for_pages_and_reads_none_is_let_go(launch, store):
    impatient = f"import lucie.hosting.transports.http as t; t.READ_WITHIN = 0.2; {CAPPED[-1]}"
    server = await launch(redis=store.url, lucie=(*CAPPED[:-1], impatient))
    async with bare(server) as peer:
        # Slowly enough that it is the unread answers that end this, and not the waiting requests.
        for _ in range(1000):
            await peer.send(b"GET /rules HTTP/1.1\r\nHost: lucie\r\n\r\n" * 5)
            if peer.refused:
                break
            await asyncio.sleep(0.03)
        await peer.is_reset()
    await server.stop()
    assert "Traceback" not in server.output


async def test_a_peer_that_upgrades_with_an_answer_unread_is_let_go():
    """Writing is paused already, so nothing would bound what the WebSocket then sends."""
    asked = []

    async def app(scope, receive, send):
        asked.append(scope["type"])
        if scope["type"] == "http":
            await Response(bytes(30_000_000))(scope, receive, send)
            asked.append("answered")

    async with serving(app, lifespan="off", **AS_LUCIE_SERVE) as server, bare(server) as peer:
        await peer.send(b"GET / HTTP/1.1\r\nHost: lucie\r\n\r\n")
        await eventually(lambda: "answered" in asked)
        await peer.send(UPGRADE.format("CODE").encode())
        await peer.is_reset()
    assert "websocket" not in asked
