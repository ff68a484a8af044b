import contextlib

import pytest

from tests.processes import Redis
from tests.web.almanac import Almanac


@pytest.fixture
async def serve(tmp_path):
    """`await serve(gazette=…)` starts a server with these sites. Each has the same store and clock."""
    async with Redis(tmp_path / "redis") as redis, contextlib.AsyncExitStack() as stack:
        servers = []

        async def start(keep_days=90, **sites):
            almanac = Almanac(
                redis.url, servers[0].clock if servers else None, sites=sites, keep_days=keep_days
            )
            if not servers:
                almanac.set("2027-03-01T12:00Z")  # a Monday
            servers.append(await stack.enter_async_context(almanac))
            return almanac

        yield start
