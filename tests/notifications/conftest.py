import pytest

from tests.notifications.services import Services
from tests.notifications.town import Town
from tests.processes import Redis
from tests.web.almanac import Almanac


@pytest.fixture
async def services():
    async with Services() as running:
        yield running


@pytest.fixture
async def own_redis(tmp_path):
    async with Redis(tmp_path / "redis") as redis:
        yield redis


@pytest.fixture
async def town(own_redis, services):
    almanac = Almanac(own_redis.url, notify_origins=(services.origin,))
    almanac.features.node.duties.clear()
    async with almanac:
        await (town := Town(almanac, services)).found()
        yield town
