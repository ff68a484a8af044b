"""News of changes, by pub/sub. It is a hint: whoever may have missed some reads the store again.

redis-py's own PubSub resubscribes silently and hides the gap, so this holds a plain connection,
and tells every follower when it breaks.
"""

import asyncio
import contextlib
import logging
import math
from collections import deque
from typing import Protocol

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError

from . import keys
from .database import FAILURES, Database, StoreError
from .topology import TIMEOUT

logger = logging.getLogger("lucie")

PING_EVERY = 3.0
CHANNEL_RIGHTS = f"The Redis user may not publish and subscribe. Give it the rights &{keys.PREFIX}* +@pubsub."


class Follower(Protocol):
    def hear(self, news: str) -> None:
        """A message on the channel."""

    def lose_feed(self) -> None:
        """The subscription has ended, and news may have been missed."""


class Feed:
    """One line to each server that has a followed channel."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lines: dict[str, _Line] = {}
        self._connecting = asyncio.Lock()
        self._sharded = "S" if database.cluster else ""
        self._was_forbidden = False

    async def follow(self, channel: str, follower: Follower) -> None:
        """Once this returns, the follower misses nothing without being told. A channel has one follower."""
        async with self._connecting:
            line = await self._line_to(await self._database.shard_of(channel), channel)
        line.followers[channel] = follower
        try:
            await line.ask(f"{self._sharded}SUBSCRIBE", channel)
        finally:
            # Every player who connects meets this, so it is logged only when it begins.
            if line.forbidden and not self._was_forbidden:
                logger.error("%s", CHANNEL_RIGHTS)
            self._was_forbidden = line.forbidden

    async def unfollow(self, channel: str, follower: Follower) -> None:
        for line in list(self._lines.values()):
            if line.followers.get(channel) is follower:
                del line.followers[channel]
                await line.ask(f"{self._sharded}UNSUBSCRIBE", channel)

    async def close(self) -> None:
        for line in self._lines.values():
            await line.close()

    async def _line_to(self, shard: str, channel: str) -> "_Line":
        if shard not in self._lines or self._lines[shard].broken:
            # A line may have broken because its channels have moved to another server.
            shard = await self._database.shard_of(channel, afresh=True)
        if shard not in self._lines or self._lines[shard].broken:
            self._lines[shard] = await _Line.open(self._database.own_connection(shard))
        return self._lines[shard]


def _tell(follower: Follower, news: str) -> None:
    try:
        follower.hear(news)
    except Exception:  # a fault in one race must not break the line that all of them share
        logger.exception("News of a race could not be taken in.")
        follower.lose_feed()


class _Line:
    """One connection's subscriptions. It is never mended: a broken line is replaced."""

    def __init__(self, connection: AbstractConnection) -> None:
        self.followers: dict[str, Follower] = {}
        self.broken = self.forbidden = False
        self._connection = connection
        self._answers: deque[tuple[str, asyncio.Future[None]]] = deque()
        self._unsent: asyncio.Queue[tuple[str, ...]] = asyncio.Queue()
        self._listening = asyncio.create_task(self._listen())
        self._sending = asyncio.create_task(self._send())
        self._pinging = asyncio.create_task(self._ping())

    @classmethod
    async def open(cls, connection: AbstractConnection) -> "_Line":
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
        except FAILURES as error:
            raise StoreError.of(error) from error
        return cls(connection)

    async def ask(self, *command: str) -> None:
        """Send a command and wait for its answer. Redis answers in order."""
        answer = asyncio.get_running_loop().create_future()
        try:
            if not self.broken:
                self._answers.append((command[0].lower(), answer))
                self._unsent.put_nowait(command)
                async with asyncio.timeout(TIMEOUT):
                    await answer
            if self.broken:
                raise ConnectionError("the feed is broken")
        except FAILURES as error:
            self._listening.cancel()
            raise StoreError.of(error) from error

    async def close(self) -> None:
        self.followers.clear()
        self._break()
        self._listening.cancel()
        await asyncio.gather(self._listening, self._sending, self._pinging, return_exceptions=True)
        await self._connection.disconnect(nowait=True)

    async def _send(self) -> None:
        """All that waits leaves in one write. One by one, a busy node would not send them in time."""
        try:
            while not self.broken:
                commands = [await self._unsent.get()]
                commands += (self._unsent.get_nowait() for _ in range(self._unsent.qsize()))
                if not self._connection.is_connected:
                    return  # redis-py would connect again, and hide the gap
                await self._connection.send_packed_command(self._connection.pack_commands(commands))
        except FAILURES:
            pass
        except Exception:
            logger.exception("The feed of changes could not be written to, and is opened again.")
        finally:
            if not self.broken:
                self._listening.cancel()

    async def _listen(self) -> None:
        try:
            while True:
                reply = await self._connection.read_response(timeout=math.inf)
                if reply[0] in ("message", "smessage"):
                    if follower := self.followers.get(reply[1]):
                        _tell(follower, reply[2])
                elif not self._answers or (reply[0] == "sunsubscribe" != self._answers[0][0]):
                    return  # nobody asked for this: a cluster is saying that a channel has moved
                elif not (answer := self._answers.popleft()[1]).done():
                    answer.set_result(None)
        except FAILURES as error:
            self.forbidden = isinstance(error, NoPermissionError)
        except Exception:  # nobody waits for this task, so nobody else would see it
            logger.exception("The feed of changes failed, and is opened again.")
        finally:
            self._break()
            await self._connection.disconnect(nowait=True)

    def _break(self) -> None:
        self.broken = True
        self._sending.cancel()
        self._pinging.cancel()
        for _, answer in self._answers:
            if not answer.done():
                answer.set_result(None)
        followers, self.followers = self.followers, {}
        for follower in followers.values():
            follower.lose_feed()

    async def _ping(self) -> None:
        """A half-open line is silent, and so is a quiet one. Only asking tells them apart."""
        with contextlib.suppress(StoreError):
            while True:
                await asyncio.sleep(PING_EVERY)
                await self.ask("PING")
