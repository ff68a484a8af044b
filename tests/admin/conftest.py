import pytest

from lucie_protocol.shapes import Identity
from tests.processes import Redis
from tests.sites.support import GAZETTE
from tests.web.almanac import Almanac


@pytest.fixture
async def almanac(tmp_path):
    """`almanac.operator` stands in for a player, with the admin key as its token."""
    settings = {
        "admin_key": "the key of the operator",
        "sites": {"gazette": GAZETTE},
        "blocked_words": ["rat"],
    }
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url, **settings) as server:
        server.set("2027-03-01T12:00Z")
        server.operator, server.redis_url = Identity("", "", "the key of the operator"), redis.url
        yield server
