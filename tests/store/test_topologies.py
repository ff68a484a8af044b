"""Whole races on each kind of Redis that an operator may bring."""

import asyncio
import contextlib
import signal

import httpx
import pytest
import trustme
from redis.asyncio import Redis as Commands
from redis.exceptions import RedisError

from lucie.store import Store, StoreError, check
from lucie.web.features import Features
from lucie_protocol.messages import React, Reaction, Start
from tests.processes import Process, Redis, free_port, program
from tests.racing import MERCI_WIN, Table, entry, reach, whole_race
from tests.web.almanac import Almanac

pytestmark = pytest.mark.release


async def ask(port, *command):
    async with Commands(port=port, decode_responses=True, protocol=2, retry=None) as redis:
        redis.response_callbacks.clear()
        return await redis.execute_command(*command)


async def until_it_says(text, port, *command):
    while True:
        with contextlib.suppress(RedisError):
            if text in str(await ask(port, *command)):
                return
        await asyncio.sleep(0.05)


async def start_on_two_nodes(table, other):
    ada, ben = await table.join("Ada"), await table.join("Ben", url=other.url)
    await ada.send(Start())
    await reach("running", ada, ben)
    return ada, ben


async def finish(players, since):
    await asyncio.gather(*(player.play(*MERCI_WIN[since:]) for player in players))
    await reach("finished", *players)
    for player in players:
        assert [(row.status, row.moves) for row in player.race.players] == [("won", len(MERCI_WIN))] * 2


async def moves_in_result(url, code, player):
    store = Store(url)
    results = Features(store).races.results
    try:
        race = await results.make(code)
        return [entry.move for entry in await results.log(race, player)]
    finally:
        await store.close()


@pytest.fixture
async def cluster(tmp_path):
    async with contextlib.AsyncExitStack() as stack:
        masters = []
        for number in range(3):
            bus = free_port()
            master = Redis(tmp_path / str(number), "--cluster-enabled", "yes", "--cluster-port", bus)
            masters.append(await stack.enter_async_context(master))
            await ask(master.port, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
            await ask(
                master.port, "CLUSTER", "ADDSLOTSRANGE", number * 5462, min(16383, number * 5462 + 5461)
            )
            await ask(masters[0].port, "CLUSTER", "MEET", "127.0.0.1", master.port, bus)
        for master in masters:
            await until_it_says("cluster_state:ok", master.port, "CLUSTER", "INFO")
        yield masters


async def test_every_master_is_checked_for_eviction_and_channels(cluster):
    url = f"redis+cluster://127.0.0.1:{cluster[0].port}"
    await ask(cluster[2].port, "CONFIG", "SET", "maxmemory-policy", "allkeys-lfu")
    assert "allkeys-lfu" in await check(url, allow_data_loss=True)
    for master in cluster:
        await ask(master.port, "ACL", "SETUSER", "default", "resetchannels")
    with pytest.raises(StoreError, match="&lucie:"):
        await check(url)


async def test_races_and_the_daily_run_on_three_masters_one_of_which_restarts(cluster, launch):
    with pytest.raises(StoreError, match=r"redis\+cluster://"):
        await check(cluster[0].url)
    url = "redis+cluster://" + ",".join(f"127.0.0.1:{master.port}" for master in cluster[:2])
    one, other = await launch(redis=url), await launch(redis=url)
    async with Almanac(url) as almanac:
        await almanac.play(ada := await almanac.player("Ada"))
        await almanac.ask("POST", "/api/me/clubs", ada, json={"club": "office"})
        assert (await almanac.get("/api/daily?club=office"))["leaderboard"][0]["name"] == "Ada"
        assert (await almanac.ask("POST", "/api/quick")).status_code == 200

    async with contextlib.AsyncExitStack() as stack:
        pairs = []
        while not all([await ask(master.port, "PUBSUB", "SHARDCHANNELS") for master in cluster]):
            pairs.append(await start_on_two_nodes(await stack.enter_async_context(Table(one.url)), other))
        await asyncio.gather(*(player.play(*MERCI_WIN[:20]) for pair in pairs for player in pair))
        ada, ben = pairs[-1]
        await ada.send(React("🔥"))
        await ben.receive(Reaction)
        await ben.until(lambda: entry(ben, ada).moves == 20)
        await cluster[1].restart()
        await asyncio.gather(*(finish(pair, 20) for pair in pairs))
    assert "Traceback" not in one.output + other.output


async def test_moves_that_a_failover_loses_are_sent_again(tmp_path, launch):
    port = free_port()
    async with (
        Redis(tmp_path / "master", "--repl-diskless-sync-delay", "0") as master,
        Redis(tmp_path / "replica", "--replicaof", "127.0.0.1", master.port) as replica,
    ):
        await until_it_says("state=online", master.port, "INFO", "replication")
        settings = tmp_path / "sentinel.conf"
        settings.write_text(
            f"port {port}\nbind 127.0.0.1\ndir {tmp_path}\nsentinel monitor lucie 127.0.0.1 {master.port} 1\n"
            "sentinel down-after-milliseconds lucie 3000\nsentinel failover-timeout lucie 5000\n"
        )
        async with Process([program("redis-server"), settings, "--sentinel"], ready="+slave"):
            url = f"redis+sentinel://127.0.0.1:{free_port()},127.0.0.1:{port}/lucie"
            one, other = await launch(redis=url), await launch(redis=url)
            async with Table(one.url) as table:
                players = ada, ben = await start_on_two_nodes(table, other)
                await asyncio.gather(*(player.play(*MERCI_WIN[:20]) for player in players))
                log = f"lucie:{{{table.code}}}:log:{ada.me.id}"
                await until_it_says("20", replica.port, "LLEN", log)

                # The replica is cut off, so the next moves are acknowledged by the master alone.
                await ask(replica.port, "CONFIG", "SET", "masterauth", "wrong", "masteruser", "nobody")
                await ask(master.port, "CLIENT", "KILL", "TYPE", "replica")
                await asyncio.gather(*(player.play(*MERCI_WIN[20:40]) for player in players))
                await master.end(signal.SIGKILL)
                assert await ask(replica.port, "LLEN", log) == 20

                await until_it_says("40", replica.port, "LLEN", log)
                await finish([ada, ben], 40)
                assert await moves_in_result(replica.url, table.code, ada.me.id) == MERCI_WIN


async def test_valkey_with_a_password_and_tls(tmp_path, launch):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        pem := tmp_path / "server.pem"
    )
    tls = ["--tls-port", port, "--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no"]
    flags = [
        "--bind",
        "127.0.0.1",
        "--port",
        0,
        "--dir",
        tmp_path,
        *("--save", "", "--appendonly", "yes"),
        "--requirepass",
        "p@ss/word",
        *tls,
    ]
    async with Process([program("valkey-server"), *flags], ready="Ready to accept connections"):
        url, trust = f"rediss://:p%40ss%2Fword@127.0.0.1:{port}", f"?ssl_ca_certs={tmp_path / 'ca.pem'}"
        with pytest.raises(StoreError, match=r"(?i)certificate"):
            await check(url)
        with pytest.raises(StoreError, match="password"):
            await check(url.replace("word", "wrong") + trust)
        server = await launch(redis=url + trust)
        await whole_race(server.url)
        assert (httpx.get(f"{server.url}/readyz").status_code, "ss%2F" in server.output) == (200, False)
