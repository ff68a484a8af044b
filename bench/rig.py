"""What the benchmarks share: a server on a Redis of its own, and percentiles."""

import contextlib
import math
import tempfile
import time
from pathlib import Path

from lucie.deals.dealer import Dealer
from lucie.deals.searcher import Searcher
from lucie.deals.store import Stock
from lucie.store import Store
from tests.processes import Redis, Server

RULES = ("merci", "classic")
DISKLESS = {"LUCIE_ALLOW_DATA_LOSS": "1"}


@contextlib.asynccontextmanager
async def bare_redis(fill=None):
    """Yields a Redis that keeps nothing on disk, and a folder. `fill` gets the store first."""
    with tempfile.TemporaryDirectory() as folder:
        async with Redis(Path(folder, "redis"), "--appendonly", "no") as redis:
            if fill:
                store = Store(redis.url)
                await fill(store)
                await store.close()
            yield redis, folder


@contextlib.asynccontextmanager
async def lucie(fill=None, env=None, **how):
    """Yields the server and its Redis."""
    async with (
        bare_redis(fill) as (redis, folder),
        Server("--no-limits", data=folder, redis=redis.url, env=DISKLESS | (env or {}), **how) as server,
    ):
        yield server, redis


async def stocked(redis):
    store, searcher = Store(redis.url), Searcher()
    dealer = Dealer(Stock(store.database), searcher)
    await dealer.fill()
    for used in (dealer, searcher, store):
        await used.close()


async def timed(work):
    began = time.perf_counter()
    await work
    return (time.perf_counter() - began) * 1000


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]
