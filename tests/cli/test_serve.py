import asyncio
import io
import os
import re
import signal
import textwrap

import httpx
import pytest
import segno
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from lucie.hosting import running
from lucie.store import memory
from lucie.web import create_app
from lucie_protocol import Client, create_player, create_race
from tests.processes import LUCIE, Process, Redis, free_port
from tests.racing import whole_race

NO_REDIS_INSTALLED = {"PATH": ""}


async def assert_player_is_known(server, player):
    race = await create_race(server.url)
    async with Client(server.url, race.code, player.token) as client:
        assert client.me.name == player.name


async def test_a_named_redis_runs_a_race_and_its_password_is_never_shown(launch, tmp_path):
    async with Redis(tmp_path, "--requirepass", "hunter2") as redis:
        server = await launch(redis=f"redis://:hunter2@127.0.0.1:{redis.port}")
        await whole_race(server.url)
        assert await server.stop() == 0
    assert f"Redis at {redis.url}\n" in server.output
    assert "hunter2" not in server.output


async def test_a_private_redis_runs_a_race(launch):
    server = await launch(redis=None)
    assert f"a private Redis, with its files in {server.data}" in server.output
    await whole_race(server.url)


async def test_without_any_redis_a_race_runs_and_the_banner_says_that_nothing_is_lost(launch):
    server = await launch(redis=None, env=NO_REDIS_INSTALLED)
    assert "so a crash loses none" in server.output
    assert "install Redis" in server.output
    await whole_race(server.url)


async def test_workers_run_a_race_on_one_private_redis(launch):
    server = await launch("--workers", "2", redis=None)
    await whole_race(server.url)


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda s: s.name)
@pytest.mark.release
async def test_a_signal_ends_the_server_and_its_redis_quietly_with_a_player_connected(
    launch, ending, workers
):
    hangup = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # as under a terminal, even if pytest is not
    try:
        server = await launch("--workers", workers, redis=None)
    finally:
        signal.signal(signal.SIGHUP, hangup)
    banner, redis_pid = server.output, server.redis_pid
    race = await create_race(server.url)
    async with Client(server.url, race.code):
        assert await server.end(ending) == 0
    assert server.output.strip() == banner.strip()
    with pytest.raises(ProcessLookupError):
        os.kill(redis_pid, 0)


@pytest.mark.parametrize("workers", ["1", "2"])
async def test_after_kill_9_the_next_start_has_the_port_and_the_data(launch, workers):
    server = await launch("--workers", workers, redis=None)
    ada = await create_player(server.url, "Ada")
    await server.restart()
    await assert_player_is_known(server, ada)


async def test_the_server_outlives_its_private_redis(launch):
    server = await launch(redis=None)
    ada = await create_player(server.url, "Ada")
    os.kill(server.redis_pid, signal.SIGKILL)
    await server.says("The private Redis is back")
    await assert_player_is_known(server, ada)


@pytest.mark.release
async def test_workers_that_die_while_redis_is_away_are_replaced_and_wait_for_it(launch, tmp_path):
    async with Redis(tmp_path) as redis:
        server = await launch("--workers", "2", redis=redis.url)
        await redis.stop()
        await server.says("The store is away", times=2)
        for worker in set(re.findall(r'"pid": (\d+), "message": "The store is away', server.output)):
            os.kill(int(worker), signal.SIGKILL)
        await server.says("The store is away", times=4)
        await redis.start()
        await server.says("The store is back", times=2)
        await whole_race(server.url)
    assert "Traceback" not in server.output


async def test_a_request_that_never_ends_does_not_hold_up_the_shutdown(launch):
    server = await launch()
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"POST /api/races HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n")
    assert b"100 Continue" in await reader.readline()
    assert await server.stop() == 0
    writer.close()


async def test_sockets_refuse_compression_and_oversized_messages(server):
    race = await create_race(server.url)
    async with connect(f"ws://127.0.0.1:{server.port}/ws/{race.code}", compression="deflate") as socket:
        assert "Sec-WebSocket-Extensions" not in socket.response.headers
        await socket.send("x" * 4097)
        with pytest.raises(ConnectionClosed) as closed:
            await socket.recv()
    assert closed.value.rcvd.code == 1009


async def test_on_loopback_the_banner_says_how_to_let_friends_in(server):
    assert re.search(rf"Play +{server.url}\n", server.output)
    assert "--host 0.0.0.0" in server.output
    assert "█" not in server.output


async def test_on_all_interfaces_the_banner_its_qr_code_and_links_carry_the_lan_address(launch):
    server = await launch("--host", "0.0.0.0", "--lan-address", "192.168.1.20")
    lan = f"http://192.168.1.20:{server.port}"
    code = io.StringIO()
    segno.make_qr(lan).terminal(code, compact=True, border=2)
    assert re.search(rf"Network +{lan}\n", server.output)
    assert textwrap.indent(code.getvalue(), " " * 13, lambda _: True) in server.output
    assert (await create_race(server.url)).url.startswith(f"{lan}/r/")


async def test_a_terminal_without_unicode_gets_the_banner_without_the_qr_code(launch, tmp_path):
    flags = ("--public-url", "https://cards.example")
    server = await launch(*flags, redis=None, data=tmp_path / "♥", env={"PYTHONIOENCODING": "latin-1"})
    assert "https://cards.example" in server.output
    assert "??" not in server.output


async def test_every_option_is_also_a_variable(tmp_path, redis_url):
    port = free_port()
    variables = {
        "LUCIE_HOST": "0.0.0.0",
        "LUCIE_PORT": port,
        "LUCIE_REDIS": redis_url,
        "LUCIE_DATA": tmp_path,
        "LUCIE_WORKERS": 2,
        "LUCIE_ALLOW_ORIGIN": "https://a.example, https://b.example",
        "LUCIE_PUBLIC_URL": "https://cards.example",
        "LUCIE_LAN_ADDRESS": "192.168.1.20",
        "LUCIE_NO_LIMITS": "1",
    }
    async with Process([*LUCIE, "serve"], ready="Ctrl+C", env=variables) as server:
        for said in (redis_url, f"192.168.1.20:{port}", "Workers    2", "Rate limits are off"):
            assert said in server.output
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}") as http:
            answer = await http.post("/api/races", headers={"Origin": "https://b.example"})
    assert answer.headers["access-control-allow-origin"] == "https://b.example"
    assert answer.json()["url"].startswith("https://cards.example/r/")


async def test_an_idle_connection_outlasts_the_two_minutes_that_caddy_keeps_it(monkeypatch):
    configs = []
    monkeypatch.setattr(running._Server, "run", lambda server, _: configs.append(server.config))
    monkeypatch.setattr(running, "LOGGING", None)
    running.run(create_app, None, 1, [], print)
    assert configs[0].timeout_keep_alive > 120


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/", {"memory.max": 512_000_000}),
        ("0::/system.slice/lucie", {"system.slice/memory.max": 512_000_000, "memory.max": "max"}),
        ("3:cpu:/docker/1\n4:memory:/docker/1", {"memory/memory.limit_in_bytes": 512_000_000}),
    ],
    ids=["container", "service", "older container"],
)
def test_the_default_memory_limit_respects_that_of_a_container(tmp_path, monkeypatch, groups, files):
    for name, text in (files | {"own": groups}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(memory, "_GROUPS", tmp_path)
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
    assert memory.half_of_memory() == 256
