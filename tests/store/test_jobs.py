"""A job that takes longer than its claim is done once, however many nodes watch."""

import asyncio

from lucie.store import Store
from lucie.store.jobs import Deadlines, Watcher


async def test_a_slow_job_keeps_its_claim_and_is_then_gone(redis_url):
    store, started = Store(redis_url), []
    deadlines = Deadlines(store.database, "lucie:{site}:slow jobs of a test", claim=1000)

    async def slow(job):
        started.append(job)
        seen = set()
        while len(seen) < 4:  # the first claim has lapsed by then
            seen.add(await deadlines.due_at(job))
            await Watcher(deadlines, slow).catch_up()
            await asyncio.sleep(0.02)

    await store.leases.status()
    await deadlines.watch("slow", 0)
    await Watcher(deadlines, slow).catch_up()
    assert (started, await deadlines.count()) == (["slow"], 0)
    await store.close()
