"""The subscriptions that a node's races share."""

import asyncio
import contextlib
from types import SimpleNamespace
from unittest.mock import Mock

from lucie.store import keys

RACES = 400


async def test_a_crowd_of_subscriptions_leaves_together_and_each_is_heard(own_store, monkeypatch):
    """A busy node's loop turns slowly. Sent one by one, the last would time out and break the feed."""
    feed, heard = own_store.feed, asyncio.Queue()
    follower = SimpleNamespace(hear=heard.put_nowait)
    first, *channels = (keys.race(f"{number:010}") for number in range(RACES))
    await feed.follow(first, follower)
    (line,) = feed._lines.values()
    send = Mock(wraps=line._connection.send_packed_command)
    monkeypatch.setattr(line._connection, "send_packed_command", send)

    await asyncio.gather(*(feed.follow(channel, follower) for channel in channels))
    await asyncio.gather(*(feed.unfollow(channel, follower) for channel in channels[::2]))
    assert send.call_count < RACES / 20  # two, and perhaps some pings

    for channel in (*channels, first):
        await own_store.database.announce(channel, channel)
    expected = [*channels[1::2], first]
    assert [await heard.get() for _ in expected] == expected


async def test_a_crowd_of_open_pages_is_told_seldom_enough_to_leave_time_for_others(store):
    """A full club's page takes several milliseconds of the server, as `bench.club` measures."""
    async with contextlib.AsyncExitStack() as stack:
        pauses = [
            (await stack.enter_async_context(store.updates.listen([keys.race("A")]))).pause
            for _ in range(100)
        ]
    assert (pauses[9], pauses[99]) == (0.5, 4)
