"""The whole application on a real Redis, without sockets or background tasks. The test sets its clock."""

import asyncio
import contextlib
import itertools
import json
import time
from functools import cache, partial

from lucie import solver
from lucie.deals import Deal
from lucie.races.live.connection import Connection
from lucie.store import Clock, StoreError
from lucie.web import Settings, create_app
from lucie_protocol import JSON
from lucie_protocol.messages import Hello, Move, Resign, Start
from tests.processes import PATIENCE

SEED = "model22"
"""Every game has this easy deal, so the solver runs once. Its winning line begins with a card home."""
ADMIN = "the key of the model's operator"
THINKING = 15
"""Seconds before a run's moves, without which a long one is too fast for a person."""


@cache
def winning_line():
    return solver.best_play(SEED).moves


async def _the_seed(*_):
    return SEED


class Unread:
    """The far end of a connection. The test reads the pages instead."""

    codec, site = JSON, "http://model.test"

    def send(self, frame):
        pass

    def close(self, code):
        pass


class World:
    def __init__(self, redis_url, clock=None, **more):
        self.clock = clock or Clock()
        settings = Settings(redis=redis_url, limits=False, timezone="Europe/Paris", admin_key=ADMIN, **more)
        self.app = create_app(settings, clock=self.clock)
        self.features = self.app.state.features
        self.features.node.duties.clear()
        self.features.dealer._stock.take = _the_seed
        self.database, self._cut = self.features.store.database, None
        for name in ("call", "call_many", "run"):
            setattr(self.database, name, partial(self._command, getattr(self.database, name)))

    async def empty(self):
        await self.database.call("FLUSHALL")
        await self.features.node.start()

    async def set(self, when):
        self.clock.skew = int((when.timestamp() - time.time()) * 1000)
        await self.features.node.renew()

    async def wait(self, seconds):
        """Then do what the watchers would."""
        self.clock.skew += seconds * 1000
        await self.features.finisher.watcher.catch_up()
        await self.features.store.events.watcher.catch_up()

    @contextlib.contextmanager
    def cut_off(self, cut):
        """`cut` is None, or after how many commands the store is gone, and whether the next still arrives."""
        self._cut = cut and (itertools.count(-cut[0]), cut[1])
        try:
            yield
        finally:
            self._cut = None

    async def _command(self, send, *words):
        if self._cut and (late := next(self._cut[0])) >= 0:
            if late == 0 and self._cut[1]:
                await send(*words)
            raise StoreError("The test has cut the store off.")
        return await send(*words)

    async def ask(self, method, url, token=None, /, **body):
        """Returns the status and the answer."""
        path, _, query = url.partition("?")
        headers = {"host": "model.test", "content-type": "application/json"}
        headers |= {"authorization": f"Bearer {token}"} if token else {}
        scope = {
            "type": "http",
            "method": method,
            "path": path,
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
            "client": ("127.0.0.1", 1),
        }
        sent = []

        async def receive():
            return {"type": "http.request", "body": json.dumps(body).encode()}

        async def send(message):
            sent.append(message)

        await self.app(scope, receive, send)
        return sent[0]["status"], json.loads(b"".join(part["body"] for part in sent[1:]) or "null")

    async def answer(self, method, url, token=None, /, **body):
        status, answer = await self.ask(method, url, token, **body)
        assert status < 300, (method, url, answer)
        return answer

    async def deal_daily(self, day):
        schedule = self.features.dailies[None].schedule
        await self.features.rounds.open(schedule.round_of(day, Deal(SEED, fair=True, grade="easy")))

    async def play(self, code, runs, *, abandon=False, cut=None):
        """Each run is a token and how many moves of the winning line it makes. Returns each one's time.

        If the end of the race is cut off, the players connect again and end it once more.
        """
        async with self._seated(code, runs) as (room, seats):
            await seats[0].receive(Start())
            self.clock.skew += room.race.options.countdown * 1000
            await room.change()
            self.clock.skew += 0 if abandon else THINKING * 1000
            for seat, (_, moves) in zip(seats, runs, strict=True):
                self.clock.skew += 2000
                for seq, move in enumerate(winning_line()[:moves]):
                    if not seat.try_move(Move(seq, move)):
                        await seat.receive(Move(seq, move))
                await seat.settle()
            times = [room.race.standing(seat).time_ms for seat in room.race.people]
            if abandon:
                return times
            with self.cut_off(cut):
                for seat in seats:
                    await seat.receive(Resign())
        if cut:
            async with self._seated(code, runs) as (_, seats):
                for seat in seats:
                    await seat.receive(Resign())
        return times

    @contextlib.asynccontextmanager
    async def _seated(self, code, runs):
        seats = [Connection(self.features.live, code, Unread()) for _ in runs]
        try:
            for seat, (token, _) in zip(seats, runs, strict=True):
                await seat.open(Hello(token))
            yield self.features.rooms[code], seats
        finally:
            for seat in seats:
                await seat.close()
            async with asyncio.timeout(PATIENCE):
                while room := self.features.rooms.get(code):
                    room.check()  # as the heartbeat would
                    await asyncio.sleep(0.001)
