"""Whether a leaderboard slows down as it grows: `python -m bench.leaderboard`, about a minute."""

import asyncio
import json
from datetime import UTC, date
from random import Random

import httpx

from bench.rig import lucie, percentile, stocked, timed
from lucie.deals import Deal
from lucie.races import RunSummary
from lucie.rounds import Schedule
from lucie.store import Store
from lucie.web.features import Features

SIZES = {100: date(2026, 1, 1), 100_000: date(2026, 1, 2)}
READS = 300


def attempt(random):
    score = random.randint(5, 52), random.randint(60_000, 900_000), 80
    return RunSummary(
        "2222222222", "counts", "attempt", "merci", "easy", "stuck", *score, 1, 1, 1, None, 1, "9,9,9"
    )


async def fill(features, day, entries, viewer):
    random, round_ = Random(entries), Schedule(UTC).round_of(day, Deal("12", fair=True, grade="easy"))
    await features.round_store.create(round_)

    async def enter(player):
        player, run = player or (await features.players.create("Player")).id, attempt(random)
        await features.races.records.add(player, round_.id, round_.closes_at, run)
        await features.round_store.place(round_.id, None, [player], {player: run})

    await enter(viewer)
    for start in range(1, entries, 16):
        await asyncio.gather(*(enter(None) for _ in range(min(16, entries - start))))


async def main():
    async with lucie() as (server, redis), httpx.AsyncClient(base_url=server.url) as http:
        features = Features(Store(redis.url))
        viewer = await features.players.create("Viewer")
        http.headers["authorization"] = f"Bearer {viewer.token}"
        for entries, day in SIZES.items():
            await fill(features, day, entries, viewer.id)
        await features.close()
        await stocked(redis)

        async def read(entries, page):
            assert (await http.get(f"/api/daily/{SIZES[entries]}?page={page}")).json()["players"] == entries

        cases = [(entries, page) for entries in SIZES for page in (1, entries // 50)]
        times = {case: [] for case in cases}
        for case in cases * READS:
            times[case].append(await timed(read(*case)))
    medians = {
        f"{entries} entries, page {page}": round(percentile(ms, 0.5), 2)
        for (entries, page), ms in times.items()
    }
    print(json.dumps({"median_ms": medians}, indent=2))


if __name__ == "__main__":
    asyncio.run(main())
