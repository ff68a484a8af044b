"""What the benchmarks share: a server on a Redis of its own, and percentiles."""

import contextlib
import math
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from lucie.deals.dealer import Dealer
from lucie.deals.searcher import Searcher
from lucie.deals.store import Stock
from lucie.hosting.managed_redis import find_redis, private_redis
from lucie.store import Store
from lucie.store.folder import Folder, FolderStore
from tests.processes import Redis, Server

RULES = ("merci", "classic")
DISKLESS = {"LUCIE_ALLOW_DATA_LOSS": "1"}
NO_BACKUP = {"LUCIE_BACKUPS": "none"}
"""A new store takes the day's one backup in its first seconds, which are the measured ones."""


class Private(NamedTuple):
    url: str
    pid: int | None


@contextlib.asynccontextmanager
async def bare_redis(fill=None):
    """Yields a Redis that keeps nothing on disk, and a folder. `fill` gets the store first."""
    with tempfile.TemporaryDirectory() as folder:
        async with Redis(Path(folder, "redis"), "--appendonly", "no") as redis:
            if fill:
                await _filled(redis.url, fill)
            yield redis, folder


@contextlib.asynccontextmanager
async def lucie(fill=None, env=None, **how):
    """Yields the server and its Redis."""
    async with (
        bare_redis(fill) as (redis, folder),
        Server("--no-limits", data=folder, redis=redis.url, env=DISKLESS | (env or {}), **how) as server,
    ):
        yield server, redis


@contextlib.asynccontextmanager
async def default_lucie(*flags, fill, **how):
    """As `scripts/run` starts it: with a private Redis that syncs every write. Yields the server and that."""
    with tempfile.TemporaryDirectory() as folder:
        with private_redis(find_redis(), Path(folder)) as url:
            await _filled(url, fill)
        async with Server("--no-limits", *flags, data=folder, env=NO_BACKUP, **how) as server:
            yield server, Private(url, server.redis_pid)


@contextlib.asynccontextmanager
async def lucie_without_redis(fill):
    with tempfile.TemporaryDirectory() as folder:
        await _filled(FolderStore(Folder(Path(folder))), fill)
        async with Server("--no-limits", data=folder, redis="memory://", env=NO_BACKUP) as server:
            yield server, Private("memory://", None)


async def _filled(address, fill):
    store = Store(address, allow_data_loss=True)
    await store.open()
    await fill(store)
    await store.close()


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
