import pytest

from lucie.store import MEMORY, Store
from lucie.web.features import Features
from tests.processes import Redis


@pytest.fixture(params=["redis", "in-process"])
async def store(request, redis_url):
    store = Store(redis_url if request.param == "redis" else MEMORY)
    yield store
    await store.close()


@pytest.fixture(params=["redis", "in-process"])
async def own_store(request, tmp_path):
    """For keys that every server on a store shares."""
    async with Redis(tmp_path) as redis:
        store = Store(redis.url if request.param == "redis" else MEMORY)
        yield store
        await store.close()


@pytest.fixture
async def features(store):
    """They are never started, so nothing runs in the background."""
    yield (features := Features(store))
    await features.rooms.moves.close()
