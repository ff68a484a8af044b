import contextlib

import pytest

from lucie.store import Store
from tests.processes import Redis


@pytest.fixture
async def own_url(tmp_path):
    async with Redis(tmp_path / "redis") as redis:
        yield redis.url


@pytest.fixture
async def database(own_url):
    async with opened(own_url) as database:
        yield database


@contextlib.asynccontextmanager
async def opened(url):
    store = Store(url)
    try:
        yield store.database
    finally:
        await store.close()
