"""Whether a club's page slows down with its past games: `python -m bench.club`, about a minute."""

import asyncio
import json
from datetime import UTC, datetime
from random import Random

import httpx
from redis.asyncio import Redis

from bench.rig import lucie, percentile, stocked, timed
from lucie.clubs import standings
from lucie.races.model.ranking import Score
from lucie.store import Store

MEMBERS = 8
READS = 300
DAY = 86_400_000
CLUBS = {"10 games": (10, 0), "10,000 games in one month": (10_000, 0), "10,000 in ten years": (10_000, 3650)}
"""Each club's games, and the days over which they are spread."""


async def fill(store, club, members, games, days):
    """Count the games as the server does after a race."""
    random, now = Random(games), store.clock.now()
    for number in range(games):
        code, ended_at = f"{number:010}", now - number * days * DAY // games
        scores = {
            member.id: Score(random.randint(5, 52), random.randint(1, 900_000), 80) for member in members
        }
        runs = [standings.Run(player, code, "stuck", score, 0) for player, score in scores.items()]
        added = standings.contributions(runs, chosen=False)
        month = standings.month_of(datetime.fromtimestamp(ended_at / 1000, UTC).date())
        game = standings.Game(f"race:{code}", month, ended_at, len(runs), standings.results(runs, added))
        await store.club_games.count(club, game, added)


async def commands(redis, work):
    """How many commands Redis runs for it, with those in scripts. The least of five leaves out timers."""
    counts = []
    async with Redis.from_url(redis.url) as inspector:
        for _ in range(5):
            await inspector.config_resetstat()
            await work()
            counts.append((await inspector.info("stats"))["total_commands_processed"] - 1)
    return min(counts)


async def main():
    async with lucie() as (server, redis), httpx.AsyncClient(base_url=server.url) as http:
        store, keys = Store(redis.url), {}
        members = [await store.players.create("Member") for _ in range(MEMBERS)]
        for name, (games, days) in CLUBS.items():
            for member in members:
                http.headers["authorization"] = f"Bearer {member.token}"
                if name not in keys:
                    keys[name] = (await http.post("/api/clubs", json={"name": "Club"})).json()["club"]
                (await http.post("/api/me/clubs", json={"club": keys[name]})).raise_for_status()
            await fill(store, keys[name], members, games, days)
        await store.close()
        await stocked(redis)

        async def read(name):
            response = await http.get("/api/club", params={"club": keys[name]})
            page = response.json()
            assert (page["pages"], len(page["standings"])) == (CLUBS[name][0] // 10, MEMBERS)
            return response

        times = {name: [] for name in CLUBS}
        for name in [*CLUBS] * READS:
            times[name].append(await timed(read(name)))
        report = {
            name: {
                "median_ms": round(percentile(ms, 0.5), 2),
                "redis_commands": await commands(redis, lambda name=name: read(name)),
                "bytes": len((await read(name)).content),
            }
            for name, ms in times.items()
        }
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    asyncio.run(main())
