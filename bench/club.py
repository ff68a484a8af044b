"""Whether a club's page slows down with its games, or slows others down: `python -m bench.club`.

It takes about two minutes, and needs Linux.
"""

import asyncio
import json
from datetime import UTC
from random import Random

import httpx
from redis.asyncio import Redis
from websockets.asyncio.client import connect

from bench.in_process import cpu_seconds
from bench.leaderboard import attempt
from bench.rig import lucie, percentile, stocked, timed
from lucie.clubs import club_id, standings
from lucie.dates import DAY, month_at
from lucie.rounds import EntryChanged
from lucie.store import Store
from lucie.web.features import Features

MEMBERS = 8
READS = 300
CLUBS = {"10 games": (10, 0), "10,000 games in one month": (10_000, 0), "10,000 in ten years": (10_000, 3650)}
"""Each club's games, and the days over which they are spread."""
CROWD, PAGES, FINISHES = 1000, 100, 30
"""A full club's members, how many have its page open, and how many finish the daily, one each second."""


async def fill(features, club, members, games, days):
    """Count the games as the server does after a race."""
    random, now = Random(games), features.store.clock.now()
    for number in range(games):
        code, ended_at = f"{number:010}", now - number * days * DAY // games
        lines = [
            standings.Line(one.id, code, "stuck", random.randint(5, 52), random.randint(1, 900_000), 80, 1)
            for one in members
        ]
        game = standings.Game(f"race:{code}", month_at(ended_at, UTC), ended_at)
        await features.games.count(club_id(club), *standings.counted(game, lines))


async def club_of(features, members):
    key = (await features.members.create("Club", members[0].id)).club
    for member in members[1:]:
        await features.members.join(key, member.id)
    return key


async def commands(redis, work):
    """How many commands Redis runs for it, with those in scripts. The least of five leaves out timers."""
    counts = []
    async with Redis.from_url(redis.url) as inspector:
        for _ in range(5):
            await inspector.config_resetstat()
            await work()
            counts.append((await inspector.info("stats"))["total_commands_processed"] - 1)
    return min(counts)


async def with_many_games(features, http, redis):
    members, keys = [await features.players.create("Member") for _ in range(MEMBERS)], {}
    for name, (games, days) in CLUBS.items():
        keys[name] = await club_of(features, members)
        await fill(features, keys[name], members, games, days)

    async def read(name):
        response = await http.get("/api/club", params={"club": keys[name]}, headers=signed(members[0]))
        page = response.json()
        assert (page["pages"], len(page["standings"])) == (CLUBS[name][0] // 10, MEMBERS)
        return response

    times = {name: [] for name in CLUBS}
    for name in [*CLUBS] * READS:
        times[name].append(await timed(read(name)))
    return {
        name: {
            "median_ms": round(percentile(ms, 0.5), 2),
            "redis_commands": await commands(redis, lambda name=name: read(name)),
            "bytes": len((await read(name)).content),
        }
        for name, ms in times.items()
    }


def signed(player):
    return {"authorization": f"Bearer {player.token}"}


async def with_a_crowd(features, http, redis, server):
    members = [await features.players.create("Member") for _ in range(CROWD)]
    key, other = await club_of(features, members), await club_of(features, members[:MEMBERS][::-1])
    today, waiting, random = (
        (await features.dailies[None].day()).round.id,
        members[MEMBERS:] + members[:MEMBERS],
        Random(1),
    )
    report, reads, other_ms = {}, [], []

    async def finish():
        """What a node does when an attempt has its result. Here that is this process."""
        player = waiting.pop(0).id
        await features.races.records.add(player, today, features.store.clock.now(), attempt(random))
        await features.store.events.deliver(EntryChanged(today, player))

    async def read(path, reader=members[-1], own=http):
        (await own.get(path, headers=signed(reader))).raise_for_status()

    async def keep_open(number, reader):
        """Each page has an address of its own, since the server takes addresses in turn."""
        line = httpx.AsyncHTTPTransport(verify=False, local_address=f"127.0.1.{number + 1}")
        async with (
            connect(f"ws://{http.base_url.netloc.decode()}/ws/updates", proxy=None) as socket,
            httpx.AsyncClient(base_url=http.base_url, transport=line, timeout=60) as own,
        ):
            await socket.send(json.dumps({"type": "follow", "club": key}))
            async for _ in socket:
                reads.append(await timed(read(f"/api/club?club={key}", reader, own)))

    async def time_the_other_club():
        while True:
            other_ms.append(await timed(read(f"/api/club?club={other}")))
            await asyncio.sleep(0.1)

    async def count_commands():
        async def read_after_a_change():
            await features.club_store.announce(club_id(key))
            await read(f"/api/club?club={key}")

        report[f"redis_commands at {CROWD - len(waiting):,} entries"] = {
            "a read": await commands(redis, lambda: read(f"/api/club?club={key}")),
            "the start screen": await commands(redis, lambda: read("/api/me/clubs")),
            "a change and the first read after it": await commands(redis, read_after_a_change),
        }

    while len(waiting) > CROWD - 100:
        await finish()
    await count_commands()
    while len(waiting) > FINISHES:
        await finish()
    began = cpu_seconds(server.pid)
    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(work)
            for work in (time_the_other_club(), *map(keep_open, range(PAGES), members[-PAGES:]))
        ]
        while waiting:
            await asyncio.gather(finish(), asyncio.sleep(1))
        for task in tasks:
            task.cancel()
    report["server_cpu_ms_per_read"] = round((cpu_seconds(server.pid) - began) * 1000 / len(reads), 1)
    await count_commands()
    for name, ms in (("its own page", reads), ("another club's page", other_ms)):
        shares = {"median_ms": 0.5, "p99_ms": 0.99}
        report[name] = {"reads": len(ms)} | {
            label: round(percentile(ms, share)) for label, share in shares.items()
        }
    return report


async def main():
    async with (
        lucie() as (server, redis),
        httpx.AsyncClient(base_url=server.url, timeout=60) as http,
    ):
        await stocked(redis)
        features = Features(Store(redis.url))
        report = await with_many_games(features, http, redis)
        report["a full club"] = await with_a_crowd(features, http, redis, server)
        await features.close()
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    asyncio.run(main())
