"""The connection to Redis: commands, scripts, the clock, and one error for whatever goes wrong."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache
from hashlib import sha1
from importlib.resources import files
from itertools import islice
from typing import Any

from redis import ResponseError
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, OutOfMemoryError, ReadOnlyError, RedisClusterException, RedisError

from lucie import metrics
from lucie_protocol import RefusedError

from .pipeline import Command, Pipeline
from .topology import MEMORY, TIMEOUT, connect, without_secrets

CONNECTIONS = 16
SCAN_STEP = 1000
AT_ONCE = 200
"""Commands to a round trip, so that a long list holds up nobody."""
FEW = 16
"""So many go over the shared connection, which costs less. More would hold up the moves on it."""
FAILURES = (RedisError, RedisClusterException, OSError)


class StoreError(RefusedError):
    """The store is away or refuses. Anyone may see the message; `cause` is for the operator."""

    def __init__(self, message: str, cause: str = "") -> None:
        super().__init__("unavailable", message)
        self.cause = cause or message

    @classmethod
    def of(cls, error: Exception) -> "StoreError":
        state = "is out of memory" if isinstance(error, OutOfMemoryError) else "is away"
        if "MISCONF" in str(error):
            state = "cannot write to its disk"
        return cls(f"The server's store {state}. Try again in a moment.", str(error) or type(error).__name__)


class Clock:
    """The store's clock as last read, carried forward. It runs a little behind, never ahead."""

    def __init__(self) -> None:
        self.skew = 0
        """Milliseconds that every script adds to Redis's time. Tests use it to reach another day."""
        self._offset = time.time() * 1000 - time.monotonic() * 1000

    def now(self) -> int:
        return int(time.monotonic() * 1000 + self._offset) + self.skew

    def observe(self, now: int) -> None:
        self._offset = now - self.skew - time.monotonic() * 1000


class SetupError(StoreError):
    """The store cannot be used until the operator changes something."""


def binary(text: str) -> bytes:
    """The bytes of a value that is not text. Every answer is decoded, in a way that loses nothing."""
    return text.encode("utf-8", "surrogateescape")


@cache
def _script(name: str) -> tuple[str, str]:
    """A script's source, after the prelude that all share, and its digest."""
    paths = (f"{part.replace('/', '/lua/')}.lua" for part in ("store/prelude", name))
    source = "".join((files("lucie") / path).read_text("utf-8") for path in paths)
    return source, sha1(source.encode(), usedforsecurity=False).hexdigest()


class Database:
    """Whoever asked decides whether to ask again. Only Cluster and Sentinel retry, once, by themselves."""

    def __init__(self, url: str, clock: Clock, client: Redis | None = None) -> None:
        """`client` is that of a store in the process with a file."""
        self.clock = clock
        self.address = without_secrets(url)
        try:
            self._redis: Any = client or connect(url)
        except ValueError as error:
            raise StoreError(f"{self.address} is not a Redis URL: {error}") from None
        self.cluster = isinstance(self._redis, RedisCluster)
        self.retries = self.cluster or "+sentinel:" in url
        self._publish = "SPUBLISH" if self.cluster else "PUBLISH"
        # Past their limit redis-py's pools raise. This makes a burst wait instead.
        self._turns = asyncio.Semaphore(CONNECTIONS)
        # Only redis-py's own clients can follow a slot or a master that has moved.
        self._pipeline = None if self.retries or url == MEMORY else Pipeline(self.own_connection(""))
        self._ask = self._pipeline.ask if self._pipeline else self._ask_pool
        self._parsers = dict(self._redis.response_callbacks) if self._pipeline else {}
        """What redis-py would have made of an answer."""

    async def call(self, *command: str | int | bytes) -> Any:
        try:
            answer = await self._ask(command)
        except FAILURES as error:
            raise _counted(error) from error
        parse = self._parsers.get(command[0])
        return parse(answer) if parse else answer

    async def tell(self, *command: str | int | bytes) -> None:
        """A write whose failure does not matter. On the shared connection nobody waits for its answer."""
        if self._pipeline:
            self._pipeline.ask(command).add_done_callback(_count_failure)
        else:
            with suppress(StoreError):
                await self.call(*command)

    async def call_many(self, commands: Iterable[Command]) -> list[Any]:
        """Several commands in few round trips, but not as a transaction."""
        answers: list[Any] = []
        left = iter(commands)
        while batch := list(islice(left, AT_ONCE)):
            if self._pipeline and len(batch) <= FEW:
                answers += await asyncio.gather(*(self.call(*command) for command in batch))
                continue
            pipeline = self._redis.pipeline(transaction=False)
            for command in batch:
                pipeline.execute_command(*command)
            async with self._turn():
                answers += await pipeline.execute()
        return answers

    async def matching(self, scan: str, key: str, pattern: str) -> dict[str, Any]:
        """The members of a key that match, by HSCAN or ZSCAN."""
        found: dict[str, Any] = {}
        cursor = 0
        while True:
            cursor, words = await self.run("store/scan", [key], scan, cursor, SCAN_STEP, pattern)
            found.update(zip(words[::2], words[1::2], strict=True))
            if not int(cursor):
                return found

    async def call_masters(self, *command: str) -> list[Any]:
        """A command on each master, of which a cluster has several. No answers if the host forbids it."""
        try:
            if not self.cluster:
                return [await self.call(*command)]
            async with self._turn():
                await self._redis.initialize()
                masters = self._redis.get_primaries()
                return [await self._redis.execute_command(*command, target_nodes=one) for one in masters]
        except StoreError as error:
            if isinstance(error.__cause__, ResponseError):
                return []
            raise

    async def scan(self, pattern: str) -> list[str]:
        return sorted({key async for step in self.scan_in_steps(pattern) for key in step})

    async def scan_in_steps(self, pattern: str) -> AsyncGenerator[list[str]]:
        """A key may come twice."""
        step = []
        async with self._turn():
            async for key in self._redis.scan_iter(pattern, count=SCAN_STEP):
                step.append(key)
                if len(step) == SCAN_STEP:
                    yield step
                    step = []
        yield step

    async def announce(self, channel: str, news: str) -> None:
        await self.call(self._publish, channel, news)

    async def run(self, script: str, keys: Sequence[str | bytes], *args: str | int | bytes) -> Any:
        """Run a script: `races/save` is the file `races/lua/save.lua`."""
        rest = (len(keys), *keys, *args, self.clock.skew, self._publish)
        try:
            source, digest = _script(script)  # its first use opens a file, which can fail like a connection
            try:
                return await self._ask(("EVALSHA", digest, *rest))
            except NoScriptError:
                return await self._ask(("EVAL", source, *rest))
        except FAILURES as error:
            raise _counted(error) from error

    async def tell_script(self, script: str, keys: Sequence[str], *args: str | int) -> None:
        """`tell`, for a script. It is sent whole, since nobody would hear that Redis lacks it."""
        with suppress(OSError):  # its first use opens a file
            source, _ = _script(script)
            await self.tell("EVAL", source, len(keys), *keys, *args, self.clock.skew, self._publish)

    async def shard_of(self, channel: str, *, afresh: bool = False) -> str:
        """The server that a channel's news comes from. Only a cluster has more than one."""
        if not self.cluster:
            return ""
        async with self._turn():
            await self._redis.initialize()
            if afresh:
                await self._redis.nodes_manager.initialize()
            return str(self._redis.get_node_from_key(channel).name)

    def own_connection(self, shard: str) -> AbstractConnection:
        """A connection outside the pool, for subscribing."""
        pool = self._redis.get_node(node_name=shard) if shard else self._redis.connection_pool
        connection: AbstractConnection = pool.connection_class(**pool.connection_kwargs)
        return connection

    async def close(self) -> None:
        if self._pipeline:
            await self._pipeline.close()
        await self._redis.aclose()
        if sentinels := getattr(getattr(self._redis, "connection_pool", None), "sentinel_manager", None):
            for sentinel in sentinels.sentinels:
                await sentinel.aclose()

    async def _ask_pool(self, command: Command) -> Any:
        await self._wait_for_turn()
        try:
            return await self._redis.execute_command(*command)
        finally:
            self._turns.release()

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        try:
            await self._wait_for_turn()
            try:
                yield
            finally:
                self._turns.release()
        except FAILURES as error:
            if isinstance(error, ReadOnlyError) and self._pipeline:
                await self._redis.connection_pool.disconnect(inuse_connections=False)
            raise _counted(error) from error

    async def _wait_for_turn(self) -> None:
        async with asyncio.timeout(TIMEOUT):
            await self._turns.acquire()


def _count_failure(answer: asyncio.Future[Any]) -> None:
    if answer.exception():
        metrics.STORE_ERRORS.inc()


def _counted(error: Exception) -> StoreError:
    metrics.STORE_ERRORS.inc()
    return StoreError.of(error)
