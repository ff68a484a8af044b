"""Fair seeds that were found in advance, so that a test's first race need not wait for the solver."""

import json
from pathlib import Path

from redis.asyncio import Redis

from lucie.deals.store import shelf

SEEDS = json.loads(Path(__file__).with_suffix(".json").read_text())
"""By rules, then by grade."""


async def stock(redis_url):
    async with Redis.from_url(redis_url) as redis:
        for rules, grades in SEEDS.items():
            for grade, seeds in grades.items():
                await redis.sadd(shelf(rules, grade), *seeds.split())
