"""Whether a leaderboard slows down as it grows: `python -m bench.leaderboard`, about a minute."""

import asyncio
import json
from datetime import date
from random import Random

import httpx

from bench.rig import lucie, percentile, stocked, timed
from lucie.rounds.model import Entry
from lucie.rounds.schedule import round_id
from lucie.store import Store

SIZES = {100: date(2026, 1, 1), 100_000: date(2026, 1, 2)}
READS = 300


async def fill(store, day, entries, viewer):
    random = Random(entries)

    async def enter(player):
        entry = Entry(
            "2222222222", "stuck", random.randint(5, 52), random.randint(60_000, 900_000), 80, 0, [9, 9, 9]
        )
        await store.rounds.enter(
            round_id(day), player or (await store.players.create("Player")).id, entry, []
        )

    await enter(viewer)
    for start in range(1, entries, 16):
        await asyncio.gather(*(enter(None) for _ in range(min(16, entries - start))))


async def main():
    async with lucie() as (server, redis), httpx.AsyncClient(base_url=server.url) as http:
        store = Store(redis.url)
        viewer = await store.players.create("Viewer")
        http.headers["authorization"] = f"Bearer {viewer.token}"
        for entries, day in SIZES.items():
            await fill(store, day, entries, viewer.id)
        await store.close()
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
