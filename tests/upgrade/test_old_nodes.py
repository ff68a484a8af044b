"""No node of an earlier format writes beside one of this format."""

import asyncio
import contextlib
import os
import signal

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from lucie.store import keys
from lucie_protocol import Client
from tests.processes import LUCIE, Redis, Server, run
from tests.racing import MERCI_WIN, Table
from tests.upgrade.filled import ask_redis, contents
from tests.upgrade.release import FORMAT_1, FORMAT_2
from tests.wire import wire

pytestmark = pytest.mark.release

WAITING = "Waiting for 1 node of an older Lucie to stop"


@contextlib.contextmanager
def frozen(server):
    os.kill(server.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(server.pid, signal.SIGCONT)


async def test_a_new_node_waits_until_the_old_one_stops_and_says_why(filled, old_redis, launch, tmp_path):
    url = old_redis.url
    old = await launch(*filled.flags, redis=url, lucie=FORMAT_1.lucie)
    new = Server(*filled.flags, redis=url, data=tmp_path)
    new.ready = WAITING
    async with new:
        refused = await run(
            *LUCIE, "remove", "entry", filled.date, filled.players["Ada"]["id"], "--redis", url
        )
        assert refused.returncode == 1
        assert "An older Lucie is using this store" in refused.stderr
        assert await filled.ask_everything(old.url) == filled.answers
        assert await ask_redis(url, "GET", keys.FORMAT) == "1"

        await old.stop()
        await new.says("Press Ctrl+C to stop")
        assert new.output.count(WAITING) == 1
        late, _ = await asyncio.gather(
            run(*FORMAT_1.lucie, "serve", "--port", "0", "--redis", url, "--data", tmp_path),
            filled.check_everything(new, url),
        )
        assert late.returncode == 1
        assert "The store has format 3, newer than 1" in late.stderr


async def test_an_old_node_that_slept_through_the_upgrade_cannot_write(filled, old_redis, launch):
    url, ada = old_redis.url, {"token": filled.players["Ada"]["token"]}
    old = await launch(*filled.flags, redis=url, lucie=FORMAT_1.lucie)
    async with (
        wire(old.url, filled.races["running"], ada) as running,
        wire(old.url, filled.races["lobby"], ada) as lobby,
        wire(old.url, filled.races["finished"], ada) as finished,
    ):
        with frozen(old):
            await ask_redis(url, "DEL", keys.NODES)  # as if its lease had lapsed
            await (await launch(*filled.flags, redis=url)).stop()
            # Each race is due, as it is after a crash. The old node must not take these for its own.
            due = (word for code in filled.races.values() for word in (0, code))
            await ask_redis(url, "ZADD", keys.DEADLINES, *due)
            before = await contents(url)
            await running.send("move", seq=20, move=MERCI_WIN[20])
            await running.send("resign")
            await lobby.send("start")
            await finished.send("react", emoji="👏")
        await old.says("The store has format 3, newer than 1")
        for line in (running, lobby, finished):
            with contextlib.suppress(ConnectionClosed):
                await line.send("ping")
                await line.next("pong")
        assert "ack" not in [message["type"] for message in running.heard]
    async with httpx.AsyncClient(
        base_url=old.url, headers={"authorization": f"Bearer {ada['token']}"}
    ) as http:
        for path, body in (("players", {"name": "Eve"}), ("races", {}), ("me/clubs", {"club": "new"})):
            assert (await http.post(f"/api/{path}", json=body)).status_code == 503
    await old.stop()
    assert await contents(url) == before
    await filled.check_everything(await launch(*filled.flags, redis=url), url)


async def test_a_node_of_format_2_that_slept_through_the_upgrade_cannot_write(launch, tmp_path):
    await FORMAT_2.install()
    async with Redis(tmp_path) as redis:
        old = await launch(redis=redis.url, lucie=FORMAT_2.lucie)
        async with Table(old.url) as table:
            (ada,) = await table.start("Ada")
            await ada.play(*MERCI_WIN[:20])
        async with wire(old.url, table.code, {"token": table.tokens["Ada"]}) as line:
            with frozen(old):
                await ask_redis(redis.url, "DEL", keys.NODES)  # as if its lease had lapsed
                await (await launch(redis=redis.url)).stop()
                before = await contents(redis.url)
                await line.send("move", seq=20, move=MERCI_WIN[20])
                await line.send("resign")
            await old.says("The store has format 3, newer than 2")
            with contextlib.suppress(ConnectionClosed):
                await line.send("ping")
                await line.next("pong")
            assert "ack" not in [message["type"] for message in line.heard]
        await old.stop()
        assert await contents(redis.url) == before
        new = await launch(redis=redis.url)
        async with Client(new.url, table.code, table.tokens["Ada"]) as ada:
            await ada.play(*MERCI_WIN[20:])
            await ada.until(lambda: ada.me.status == "won")
