"""The fast path changes no answer: each test runs with it, and on a plain ASGI server without."""

import json
import os
import random
import signal
import socket
from contextlib import AsyncExitStack

import httpx
import pytest
from websockets.frames import Opcode

from lucie.web import Settings, create_app
from lucie_protocol import create_player
from tests.limits.peers import UPGRADE, bare, frame
from tests.racing import MERCI_WIN, STUCK, Table
from tests.serving import AS_LUCIE_SERVE, serving
from tests.web.almanac import Almanac
from tests.wire import wire

FIRST = frame({"type": "move", "seq": 0, "move": "home AC"})


@pytest.fixture(params=["express", "plain"])
async def node(request, server, redis_url):
    if request.param == "express":
        yield server
    else:
        async with Almanac(redis_url) as plain:
            yield plain


@pytest.fixture
async def seat(node):
    """A bare connection with a seat, whose `drip` has the server read each piece by itself."""
    async with Table(node.url) as table, bare(node) as peer, httpx.AsyncClient(base_url=node.url) as http:
        await table.start("Ben")
        await peer.send(UPGRADE.format(table.code).encode())
        await peer.read(b"\r\n\r\n")
        await peer.send(frame({"type": "hello", "token": (await create_player(node.url, "Ada")).token}))
        await peer.read(b'"state"')

        async def drip(*pieces):
            for piece in pieces:
                await peer.send(piece)
                await http.get("/healthz")

        async def moves():
            return (await http.get(f"/api/races/{table.code}")).json()["players"][1]["moves"]

        peer.drip, peer.moves = drip, moves
        yield peer


@pytest.mark.parametrize("seed", range(3))
async def test_a_game_is_answered_in_order_however_it_is_framed_and_cut(seat, seed):
    chance, stream, expected = random.Random(seed), [], []
    for seq, move in enumerate(MERCI_WIN):
        text = json.dumps({"type": "move", "seq": seq, "move": move}).encode()
        if chance.random() < 0.1:
            stream.append(frame({"type": "move", "seq": seq, "move": "build KS"}))
            expected.append(b'"seq":%d}' % seq)
        halves = frame(text[:9], fin=False) + frame(b"", Opcode.PING) + frame(text[9:], Opcode.CONT)
        stream.append(chance.choice([frame(text), frame(text), frame(text + b" " * 200), halves]))
        expected.append(b'"ack","seq":%d' % seq)
    pieces = [b""]
    for data in stream:
        cut = chance.choice([0, len(data), chance.randrange(len(data))])
        pieces[-1:] = [pieces[-1] + data[:cut], data[cut:]]
    await seat.drip(*pieces)
    heard = await seat.read(expected[-1])
    for answer in expected:
        assert answer in heard
        heard = heard.partition(answer)[2]
    assert await seat.moves() == len(MERCI_WIN)


async def test_bytes_inside_a_frame_are_not_taken_for_a_frame(seat):
    await seat.drip(bytes([0x82, 0x80 | len(FIRST), 0, 0, 0, 0]), FIRST)
    assert b"bad_message" in await seat.read(b"bad_message")
    assert await seat.moves() == 0


async def test_a_move_in_the_middle_of_another_message_closes_the_socket(seat):
    await seat.drip(frame(b"{", fin=False), FIRST)
    assert (1002).to_bytes(2) in await seat.read()
    assert await seat.moves() == 0


async def test_a_move_after_getting_stuck_is_not_running(node):
    async with Table(node.url, seed="1", rules="classic") as table:
        await table.start("Ben")
        async with wire(
            node.url, table.code, {"token": (await create_player(node.url, "Ada")).token}
        ) as line:
            for seq, move in enumerate([*STUCK, "redeal"]):
                await line.send("move", seq=seq, move=move)
            error = await line.next("error")
    assert (error["code"], error["seq"]) == ("not_running", len(STUCK))


async def test_a_move_that_the_lane_declines_counts_once_against_the_rate(launch):
    server = await launch()
    async with Table(server.url) as table:
        await table.start("Ben")
        token = (await create_player(server.url, "Ada")).token
        async with wire(server.url, table.code, {"token": token}) as line:
            for _ in range(200):
                assert (await line.ask("move", seq=0, move="home KS"))["code"] == "illegal_move"
            for _ in range(90):
                await line.send("ping")
            assert {(await line.next("pong", "error"))["type"] for _ in range(90)} == {"pong"}


@pytest.mark.parametrize(
    ("old", "new", "status", "subprotocol"),
    [
        ("", "", b"101", None),
        ("Connection: Upgrade", "connection: keep-alive, Upgrade", b"101", None),
        ("Connection: Upgrade", "Connection: Upgrade, keep-alive", b"101", None),
        ("Host:", "Sec-WebSocket-Protocol: x, lucie.v1.json\r\nHost:", b"101", b"lucie.v1.json"),
        ("Host:", "Cookie: a=1\r\nCookie: b=2\r\nHost:", b"101", None),
        ("Host:", "Origin: https://stranger.example\r\nHost:", b"403", None),
        ("/ws/", "/elsewhere/", b"403", None),
        pytest.param(
            "Host:", "".join(f"x{n}:\r\n" for n in range(200)) + "Host:", b"431", None, id="crowded"
        ),
        ("Version: 13", "Version: 8", b"400", None),
        ("AAAA==", "==", b"400", None),
    ],
)
async def test_a_handshake_gets_the_right_answer(node, old, new, status, subprotocol):
    async with Table(node.url) as table, bare(node) as peer:
        await peer.send(UPGRADE.format(table.code).replace(old, new).encode())
        first, *lines = (await peer.read(b"\r\n\r\n")).partition(b"\r\n\r\n")[0].split(b"\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(b": ") for line in lines)}
        assert (first.split()[1], headers.get(b"sec-websocket-protocol")) == (status, subprotocol)
        if status == b"101":
            assert headers[b"sec-websocket-accept"] == b"ICX+Yqv66kxgM0FcWaLWlFLwTAI="
            await peer.send(frame({"type": "hello", "watch": True}) + frame(b"there?", Opcode.PING))
            assert b'"state"' in await peer.read(b'"state"')


async def test_a_crowd_of_moves_is_stored_in_order_even_if_their_sockets_close_at_once(launch):
    server = await launch()
    async with Table(server.url, max_players=31) as table, AsyncExitStack() as stack:
        (ben,) = await table.start("Ben")
        peers = [await stack.enter_async_context(bare(server)) for _ in range(30)]
        for peer in peers:
            await peer.send(UPGRADE.format(table.code).encode())
            await peer.read(b"\r\n\r\n")
            await peer.send(frame({"type": "hello", "token": (await create_player(server.url, "Ada")).token}))
            await peer.send(frame({"type": "ping"}))
            await peer.read(b'"pong"')
        os.kill(server.pid, signal.SIGSTOP)  # so that it finds all the moves together
        try:
            for peer in peers:
                await peer.send(FIRST)
            for peer in peers[::3]:
                peer.raw.shutdown(socket.SHUT_WR)
        finally:
            os.kill(server.pid, signal.SIGCONT)
        for peer in peers[1::3]:
            await peer.send(frame({"type": "move", "seq": 1, "move": MERCI_WIN[1]}))
        await ben.until(lambda: [player.moves for player in ben.race.players] == [0, *[1, 2, 1] * 10])


async def test_a_player_who_falls_silent_is_pinged_and_then_sent_away(redis_url):
    app = create_app(Settings(redis=redis_url))
    async with (
        serving(app, ws_ping_interval=1, ws_ping_timeout=1, **AS_LUCIE_SERVE) as config,
        Table(f"http://127.0.0.1:{config.port}") as table,
        bare(config) as peer,
    ):
        await peer.send(UPGRADE.format(table.code).encode())
        await peer.read(b"\r\n\r\n")
        await peer.send(frame({"type": "hello", "watch": True}))
        await peer.read(b'"state"')
        await peer.send(frame({"type": "ping"}))
        heard = await peer.read()
        assert b'"pong"' in heard
        assert heard.endswith(b"keepalive ping timeout")
