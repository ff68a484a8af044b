"""A server inside the test's process, on a real Redis, with a clock that the test sets."""

import asyncio
import contextlib
import time
from datetime import datetime

import httpx

from lucie import solver
from lucie.clubs import club_id
from lucie.clubs import store as clubs
from lucie.store import Clock, keys
from lucie.store.jobs import CLAIM
from lucie.web import Settings, create_app
from lucie_protocol import Client, create_player
from lucie_protocol.messages import Resign, Start
from tests.processes import free_port
from tests.racing import reach
from tests.serving import serving
from tests.stock import stock

THINKING = 30
"""Seconds before the first move, without which a long run is too fast for a person."""


class Almanac(contextlib.AsyncExitStack):
    def __init__(self, redis_url, clock=None, *, stocked=True, **settings):
        super().__init__()
        self._to_stock = redis_url if stocked and str(redis_url).startswith("redis://") else None
        self.clock = clock or Clock()
        self.app = create_app(Settings(redis=redis_url, limits=False, **settings), clock=self.clock)
        self.features = self.app.state.features
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    async def __aenter__(self):
        await self.enter_async_context(serving(self.app, self.port))
        if self._to_stock:
            await stock(self._to_stock)
        self.http = await self.enter_async_context(httpx.AsyncClient(base_url=self.url, verify=False))
        return self

    def set(self, when):
        self.clock.skew = int((datetime.fromisoformat(when).timestamp() - time.time()) * 1000)

    def wait(self, seconds):
        self.clock.skew += seconds * 1000

    async def settled(self):
        """Wait until every race that has started has its result, and all that follows from it."""
        while await self.features.store.database.call("ZCARD", keys.DEADLINES):
            await asyncio.sleep(0.02)

    async def caught_up(self):
        """Wait until every event that is due has been handled."""
        store = self.features.store
        while await store.database.call("ZCOUNT", keys.EVENTS, 0, store.clock.now() + CLAIM):
            await store.events.watcher.catch_up()
            await asyncio.sleep(0.01)

    async def player(self, name):
        return await create_player(self.url, name)

    async def ask(self, method, path, player=None, **options):
        headers = {"authorization": f"Bearer {player.token}"} if player else {}
        return await self.http.request(method, path, headers=headers, **options)

    async def get(self, path, player=None):
        return (await self.ask("GET", path, player)).raise_for_status().json()

    async def attempt(self, player):
        code = (await self.ask("POST", "/api/daily/attempts", player)).json()["code"]
        return await self.enter_async_context(Client(self.url, code, player.token))

    async def begin(self, player):
        """Start today's attempt. Returns the client, and the moves that win."""
        client = await self.attempt(player)
        await client.send(Start())
        await reach("countdown", client)
        self.wait(3)
        self.features.rooms[client.race.code].check()
        await reach("running", client)
        seed = (await self.features.race_store.load(client.race.code)).race.deal.seed
        return client, solver.best_play(seed).moves

    async def play(self, player, moves=None, thinking=THINKING):
        """Play today's attempt to its end: a win, or that many moves and a resignation."""
        client, line = await self.begin(player)
        if moves != 0:
            self.wait(thinking)
            await client.play(*line[:moves])
        if moves is not None:
            await client.send(Resign())
        await reach("finished", client)
        return client

    async def join(self, player, club):
        return await self.ask("POST", "/api/me/clubs", player, json={"club": club})

    async def leave(self, player, club):
        return await self.ask("DELETE", "/api/me/clubs", player, params={"club": club})

    async def members(self, club):
        return await self.features.store.database.call("ZRANGE", clubs.key(club_id(club), "members"), 0, -1)

    async def life_of(self, key):
        """In seconds: -1 for ever, and -2 if the key is gone."""
        return await self.features.store.database.call("TTL", key)
