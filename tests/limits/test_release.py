"""What a closed connection leaves in memory."""

import gc

from lucie.hosting import transports
from lucie.races.live.mover import Mover
from lucie.races.live.socket import RaceSocket
from lucie.web import Settings, create_app
from tests.processes import eventually
from tests.racing import whole_race
from tests.serving import AS_LUCIE_SERVE, serving


def held():
    return sum(type(thing) in (transports.WebSocket, RaceSocket, Mover) for thing in gc.get_objects())


async def test_closed_connections_are_freed_without_the_collector(redis_url):
    async with serving(create_app(Settings(redis_url)), **AS_LUCIE_SERVE) as server:
        gc.collect()
        before = held()
        gc.disable()
        try:
            await whole_race(f"http://127.0.0.1:{server.port}")
            await eventually(lambda: held() <= before)
        finally:
            gc.enable()
