"""Whether 10,000 clubs with one deadline hold up play: `python -m bench.schedules [CLUBS]`, five minutes.

One club is made for real and copied. It has four members, of whom two have played, a chat and one device.
As in use, it has taken its next deal before the deadline. One worker runs on a Redis that syncs every write.
"""

import asyncio
import json
import secrets
import sys
import tempfile
import time
from collections import defaultdict
from itertools import chain, cycle
from pathlib import Path
from random import Random
from types import SimpleNamespace

import httpx
from msgspec import convert
from redis.asyncio import Redis as Inspector

from bench.leaderboard import attempt
from bench.rig import percentile, timed
from lucie.clubs import club_id
from lucie.clubs.model import Chat
from lucie.deals import new_code, new_seed
from lucie.delivery.outbox import queue_key
from lucie.rounds import EntryChanged
from lucie.store import Store, keys
from lucie.web import Settings
from lucie.web.features import Features
from lucie_protocol.bodies import PushDevice
from tests.notifications.services import Phone
from tests.processes import Process, Redis, Server, free_port
from tests.racing import Table

SET_UP_WITHIN, GIVE_UP_AFTER = 60, 600
"""Seconds."""
RACERS = 10
RECEIVER = """
import sys, uvicorn
async def app(scope, receive, send):
    await send({"type": "http.response.start", "status": 201, "headers": [(b"content-length", b"0")]})
    await send({"type": "http.response.body"})
uvicorn.run(app, port=int(sys.argv[1]), lifespan="off", access_log=False)
"""


async def first_club(redis, origin, closes_at):
    """Returns its key, its round's code and its members."""
    features = Features(Store(redis.url), Settings(notify_origins=(origin,)))
    players = [(await features.players.create(name)).id for name in ("Ada", "Ben", "Cy", "Dan")]
    club = club_id(key := (await features.members.create("Fridays", players[0])).club)
    for player in players[1:]:
        await features.members.join(key, player)
    await features.clubs.scheduler.start(club, players[0], {"closes_at": closes_at})
    code, random = (await features.members.read(key)).schedule.round, Random(1)
    for player in players[:2]:
        await features.races.records.add(player, f"round:{code}", closes_at, attempt(random))
        await features.store.events.deliver(EntryChanged(f"round:{code}", player))
    await features.members.change(club, lambda it: setattr(it, "chat", Chat(origin, "other", "en", origin)))
    phone = Phone(SimpleNamespace(origin=origin, posts=defaultdict(list), answers=defaultdict(list)), "")
    # It is noon where the device is, so that nothing waits for the morning.
    noon = {"timezone": f"Etc/GMT{time.gmtime().tm_hour - 12:+}"}
    await features.push.subscribe(players[0], convert(phone.subscription | noon, PushDevice), origin)
    await features.close()
    return key, code, players


async def copy_club(inspector, key, code, players, copies):
    commands = []
    async for name in inspector.scan_iter():
        if name.startswith(keys.SHARED) and name != keys.EVENTS:
            continue
        match await inspector.type(name):
            case "string":
                commands.append(["SET", name, await inspector.get(name)])
            case "hash":
                commands.append(["HSET", name, *chain(*(await inspector.hgetall(name)).items())])
            case "list":
                commands.append(["RPUSH", name, *await inspector.lrange(name, 0, -1)])
            case "zset":
                rows = await inspector.zrange(name, 0, -1, withscores=True)
                commands.append(["ZADD", name, *chain(*(row[::-1] for row in rows))])
    template, pipeline = json.dumps(commands), inspector.pipeline(transaction=False)
    for number in range(copies):
        text, new_key = template.replace(code, new_code()), new_seed()
        text = text.replace(key, new_key).replace(club_id(key), club_id(new_key))
        for player in players:
            text = text.replace(player, secrets.token_hex(8))
        for command in json.loads(text):
            pipeline.execute_command(*command)
        if number % 100 == 0:
            await pipeline.execute()
    await pipeline.execute()


async def move(client, acks):
    for one in cycle(["home AC", "undo"]):
        acks.append(await timed(client.play(one)))
        await asyncio.sleep(0.5)


async def measure(server, inspector, closes_at):
    async def until_none_due(name):
        while await inspector.zcount(name, 0, closes_at + GIVE_UP_AFTER * 2000):
            await asyncio.sleep(1)
        return round(time.time() - closes_at / 1000)

    async with Table(server.url, undo=True, time_limit=3600, max_players=RACERS) as table:
        clients, acks = await table.start(*map(str, range(RACERS))), []
        assert time.time() < closes_at / 1000, "the set-up took too long"
        await asyncio.sleep(closes_at / 1000 - time.time())
        movers = [asyncio.create_task(move(client, acks)) for client in clients]
        async with asyncio.timeout(GIVE_UP_AFTER):
            report = {"settled_and_opened_s": await until_none_due(keys.EVENTS)}
            report["all_told_s"] = max(
                [await until_none_due(queue_key(f"clubs/{one}")) for one in ("push", "chat")]
            )
        for mover in movers:
            mover.cancel()
    return report | {
        "moves": len(acks),
        "ack_median_ms": round(percentile(acks, 0.5)),
        "ack_p99_ms": round(percentile(acks, 0.99)),
    }


async def main(clubs):
    origin, closes_at = (
        f"http://127.0.0.1:{(port := free_port())}",
        int(time.time() + 10 + SET_UP_WITHIN * clubs / 10_000) * 1000,
    )
    with tempfile.TemporaryDirectory() as folder:
        async with (
            Process([sys.executable, "-c", RECEIVER, port], ready="running on"),
            Redis(Path(folder, "redis")) as redis,
            Inspector.from_url(redis.url, decode_responses=True) as inspector,
        ):
            await copy_club(inspector, *await first_club(redis, origin, closes_at), clubs - 1)
            await inspector.config_set("appendfsync", "always")
            async with Server(
                "--no-limits", "--notify-origin", origin, data=folder, redis=redis.url
            ) as server:
                report = await measure(server, inspector, closes_at)
                metrics = (await asyncio.to_thread(httpx.get, f"{server.url}/metrics")).text
            sent = sum(
                float(line.split()[1])
                for line in metrics.splitlines()
                if line.startswith("lucie_notifications_total")
            )

            async def count(pattern):
                return len({name async for name in inspector.scan_iter(pattern, count=5000)})

            assert (await count("*{round:*}:deal"), await count("*club_games:*"), sent) == (
                2 * clubs,
                clubs,
                4 * clubs,
            )
    print(f"{clubs:,} clubs", json.dumps(report))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10_000))
