"""The faults. Each is inflicted, lasts a while, and is put right again."""

import asyncio
import collections
import os
import signal

from redis.asyncio import Redis

from lucie.hosting import log_repair
from lucie.store.leases import LEASE


async def tell(redis, *command):
    async with Redis.from_url(redis.url, protocol=2) as connection:
        return await connection.execute_command(*command)


class Storm:
    """Faults overlap, except that a process suffers one at a time. Without a Redis, most are kills."""

    def __init__(self, chance, redis, nodes, relay):
        self.chance, self.redis, self.nodes, self.relay = chance, redis, nodes, relay
        self.inflicted = collections.Counter()
        self.findings = []
        self.repairs = self.stops = 0
        self._turns = {process: asyncio.Lock() for process in (redis, *nodes)}
        self.faults = {
            "kill -9 of a node": (self.kill_node, nodes, 2),
            "SIGTERM to a node": (self.stop_node, nodes, 2),
            "frozen node": (self.freeze_node, nodes, 2),
            "node frozen past its lease": (self.outlast_lease, nodes, 1),
            "kill -9 of Redis": (self.kill_redis, [redis], 2),
            "flushed scripts": (self.flush_scripts, [redis], 4),
            "cut pub/sub": (self.cut_feed, [redis], 4),
            "dropped sockets": (self.drop_sockets, [relay], 5),
            "half-open sockets": (self.half_open_sockets, [relay], 5),
            "stalled sockets": (self.stall_sockets, [relay], 5),
        }
        """By name: the fault, its possible victims, and its weight."""
        if not redis:
            self.faults = {name: fault for name, fault in self.faults.items() if fault[1] != [redis]} | {
                "kill -9 of a node": (self.kill_node, nodes, 20)
            }

    def plan(self, count):
        """Every kind once, then kinds by weight."""
        names = self.chance.sample(list(self.faults), len(self.faults))
        weights = [self.faults[name][2] for name in names]
        names += self.chance.choices(names, weights, k=max(0, count - len(names)))
        return [(name, self.chance.choice(self.faults[name][1])) for name in names[:count]]

    async def inflict(self, name, victim):
        async with self._turns.get(victim) or asyncio.Lock():
            await self.faults[name][0](victim)
        self.inflicted[name] += 1
        self.stops += victim in self.nodes or self.faults[name][0] == self.kill_redis

    def inspect(self, node):
        """A node's output starts afresh with each of its lives, so it is read at the end of each."""
        if "Traceback" in node.output:
            self.findings.append(f"A node logged an exception:\n{node.output[-3000:]}")

    async def _revive(self, node):
        """A node refuses to start while Redis is away, so it is started again, as a supervisor would."""
        self.inspect(node)
        while not node.running:
            try:
                await node.start()
            except AssertionError:
                if "cannot be used" not in node.output:
                    raise

    async def kill_node(self, node):
        await node.kill()
        await self._revive(node)

    async def stop_node(self, node):
        if status := await node.stop():
            self.findings.append(f"A node answered SIGTERM with status {status}.")
        await self._revive(node)

    async def freeze_node(self, node, seconds=None):
        os.kill(node.pid, signal.SIGSTOP)
        try:
            await asyncio.sleep(seconds or self.chance.uniform(0.2, 2))
        finally:
            os.kill(node.pid, signal.SIGCONT)

    async def outlast_lease(self, node):
        await self.freeze_node(node, LEASE / 1000 + 1.5)

    async def kill_redis(self, redis):
        """A write that is cut short is dropped, as the private Redis does it."""
        await redis.kill()
        self.repairs += log_repair.repair(redis.folder)
        await redis.start()

    async def flush_scripts(self, redis):
        await tell(redis, "SCRIPT", "FLUSH")

    async def cut_feed(self, redis):
        await tell(redis, "CLIENT", "KILL", "TYPE", "pubsub")

    async def drop_sockets(self, _):
        for line in await self._some_lines():
            line.drop()

    async def half_open_sockets(self, _):
        lines = await self._some_lines()
        for line in lines:
            line.half_open()
        await asyncio.sleep(self.chance.uniform(1, 5))
        for line in lines:
            line.drop()

    async def stall_sockets(self, _):
        lines = await self._some_lines()
        for line in lines:
            line.stall()
        await asyncio.sleep(self.chance.uniform(0.5, 8))
        for line in lines:
            line.flow()

    async def _some_lines(self):
        while not (lines := self.relay.lines):
            await asyncio.sleep(0.02)
        return self.chance.sample(lines, 1 + len(lines) // 5)
