"""A Redis that goes away while the server starts."""

import asyncio

import click
import pytest

from lucie.hosting import stores
from tests.processes import Redis


async def test_a_redis_that_dies_after_its_check_is_named(tmp_path, monkeypatch):
    loop, check = asyncio.get_running_loop(), stores.check

    async def check_then_kill(url, **how):
        await check(url, **how)
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(redis.kill(), loop))

    monkeypatch.setattr(stores, "check", check_then_kill)
    async with Redis(tmp_path / "redis") as redis:
        with pytest.raises(click.ClickException, match=f"Redis at {redis.url} cannot be used"):
            await asyncio.to_thread(stores.choose(redis.url, tmp_path).__enter__)
