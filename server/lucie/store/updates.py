"""Telling open pages that what they show has changed, so that they need not keep asking."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence

from .database import StoreError
from .feed import Feed

CHANGED = "changed"
"""The only news on these channels."""
SHORTEST_PAUSE, LONGEST_PAUSE = 0.5, 60.0
READS_A_SECOND = 25
"""Each page that is told reads again. The more pages show one thing, the less often they are told."""


class Listener:
    def __init__(self) -> None:
        self.changed = asyncio.Event()
        self.lost = False
        """Whether news may have been missed, and no more will come."""
        self.topics: list[_Topic] = []

    @property
    def pause(self) -> float:
        """Seconds to wait after telling the page."""
        crowd = max(len(topic.listeners) for topic in self.topics)
        return min(LONGEST_PAUSE, max(SHORTEST_PAUSE, crowd / READS_A_SECOND))


class _Topic:
    def __init__(self) -> None:
        self.listeners: set[Listener] = set()

    def hear(self, news: str) -> None:
        for listener in self.listeners:
            listener.changed.set()

    def lose_feed(self) -> None:
        for listener in self.listeners:
            listener.lost = True
            listener.changed.set()


class Updates:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._topics: dict[str, _Topic] = {}

    @contextlib.asynccontextmanager
    async def listen(self, channels: Sequence[str]) -> AsyncIterator[Listener]:
        """It begins as changed, since the page may have been read before this."""
        listener = Listener()
        listener.topics = [self._topics.setdefault(channel, _Topic()) for channel in channels]
        for topic in listener.topics:
            topic.listeners.add(listener)
        try:
            for channel, topic in zip(channels, listener.topics, strict=True):
                await self._feed.follow(channel, topic)
            listener.changed.set()
            yield listener
        finally:
            for topic in listener.topics:
                topic.listeners.discard(listener)
            empty = {one: self._topics.pop(one) for one in channels if not self._topics[one].listeners}
            for channel, topic in empty.items():
                with contextlib.suppress(StoreError):
                    await self._feed.unfollow(channel, topic)
