"""One person's work never waits behind another's: players go before spectators, and moves before hints."""

import asyncio
import contextlib
import json
import os
import signal
from pathlib import Path

from redis.asyncio import Redis

from lucie.races.live.questions import MAX_QUESTIONS
from lucie.store import keys
from lucie_protocol import create_player
from tests.limits.peers import UPGRADE, bare, frame
from tests.processes import run
from tests.racing import MERCI_WIN, Table
from tests.wire import wire

PLAYERS, SPECTATORS = 20, 500


@contextlib.contextmanager
def frozen(*pids):
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in pids:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGCONT)


async def first_state(peer):
    heard = await peer.read(b'"url"')
    heard += b"" if heard.endswith(b"}") else await peer.read(b"}")
    return json.JSONDecoder().raw_decode(heard[heard.index(b'{"type"') :].decode(errors="replace"))[0]


async def test_a_returning_crowd_shares_its_saves_and_players_go_first(capped, store):
    server = await capped("--no-limits")
    async with Table(server.url) as table:
        await table.start(*(f"Player {number}" for number in range(PLAYERS)))
    watcher = (await create_player(server.url, "Watcher")).token
    hellos = [{"token": watcher, "watch": True}] * SPECTATORS
    hellos += [{"token": token} for token in table.tokens.values()]

    async with contextlib.AsyncExitStack() as crowd, Redis.from_url(store.url) as redis:
        peers = [await crowd.enter_async_context(bare(server)) for _ in hellos]
        for peer in peers:
            await peer.send(UPGRADE.format(table.code).encode())
            await peer.read(b"\r\n\r\n")
        saves = int(await redis.hget(keys.race(table.code), "version"))
        with frozen(server.pid):  # so that it finds all of them waiting
            for peer, hello in zip(peers, hellos, strict=True):
                await peer.send(frame({"type": "hello", **hello}))
        states = await asyncio.gather(*map(first_state, peers))
        saves = int(await redis.hget(keys.race(table.code), "version")) - saves

    assert all(state["board"] for state in states[SPECTATORS:])
    assert saves < len(hellos) / 4
    late = [state for state in states[:SPECTATORS] if all(one["online"] for one in state["race"]["players"])]
    assert len(late) > SPECTATORS / 2, "most spectators come in after all the players, who asked last"


async def test_moves_go_past_hints_that_wait_for_the_solver(capped):
    server = await capped()
    async with Table(server.url, hints=True) as table:
        await table.start("Ada")
    threads = Path(f"/proc/{server.pid}/task").glob("*/children")
    solvers = [int(pid) for thread in threads for pid in thread.read_text().split()]
    solvers = solvers or map(int, (await run("pgrep", "-P", server.pid, check=True)).stdout.split())
    async with wire(server.url, table.code, {"token": table.tokens["Ada"]}) as line:
        with frozen(*solvers):
            for _ in range(MAX_QUESTIONS + 1):
                await line.send("hint")
            assert (await line.next("hint", "error"))["reason"] == "solver_busy"
            await line.send("move", seq=0, move=MERCI_WIN[0])
            assert (await line.next("hint", "ack"))["type"] == "ack"
        await line.send("ping")
        answers = [await line.next("hint", "error", "pong") for _ in range(MAX_QUESTIONS + 1)]
    assert [answer["type"] == "pong" for answer in answers] == [False] * MAX_QUESTIONS + [True]
