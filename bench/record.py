"""Whether the profile slows down with a player's games: `python -m bench.record`, about a minute."""

import asyncio
import json

import httpx

from bench.club import commands
from bench.rig import lucie, percentile, stocked, timed
from lucie.races import RunSummary
from lucie.solver import GRADES
from lucie.store import Store
from lucie.web.features import Features

READS = 300
HOUR = 3_600_000
PAGE_SIZE = 10
CASES = {
    "5 games": (5, 1),
    "10 games": (10, 1),
    "1,000 games": (1000, 1),
    "1,000 games, last page": (1000, 100),
}
"""A player's games, and the page that is read. Ten games fill a page, and five do not."""


async def player_with(features, games):
    """Add the games as the server does after a race."""
    player, now = await features.players.create("Player"), features.store.clock.now()
    for n in reversed(range(games)):
        code, grade = f"{n:010}", GRADES[n % len(GRADES)]
        run = RunSummary(code, "counts", "friends", "merci", grade, "won", 52, 90_000 + n, 80, 1, 4, 1)
        await features.races.records.add(player.id, code, now - n * HOUR, run)
    return player


async def main():
    async with lucie() as (server, redis), httpx.AsyncClient(base_url=server.url) as http:
        features = Features(Store(redis.url))
        players = {name: await player_with(features, games) for name, (games, _) in CASES.items()}
        await features.close()
        await stocked(redis)

        async def read(name):
            """The profile's three requests, one after another. Returns the bytes of their bodies."""
            games, page = CASES[name]
            paths = ("/api/me", "/api/me/stats", f"/api/me/games?page={page}&size={PAGE_SIZE}")
            headers = {"authorization": f"Bearer {players[name].token}"}
            _, stats, rows = answers = [await http.get(path, headers=headers) for path in paths]
            assert (stats.json()["played"], len(rows.json()["games"])) == (games, min(games, PAGE_SIZE))
            return sum(len(answer.content) for answer in answers)

        times = {name: [] for name in CASES}
        for name in [*CASES] * READS:
            times[name].append(await timed(read(name)))
        report = {
            name: {
                "median_ms": round(percentile(ms, 0.5), 2),
                "redis_commands": await commands(redis, lambda name=name: read(name)),
                "bytes": await read(name),
            }
            for name, ms in times.items()
        }
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    asyncio.run(main())
