import asyncio
import contextlib
from types import SimpleNamespace

from lucie.races.live.outbox import Outbox
from lucie.store import Store, keys
from lucie.store.node import Node
from lucie_protocol import JSON


async def test_stopping_ends_a_task_that_swallows_a_cancellation():
    async def stubborn():
        started.set()
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.Future()
        await asyncio.Future()

    node, started = Node(Store("memory://")), asyncio.Event()
    node.spawn(stubborn())
    await started.wait()
    tasks = len(asyncio.all_tasks())
    await node.stop()
    await node.store.close()
    assert len(asyncio.all_tasks()) < tasks


async def test_a_lasting_task_that_fails_is_logged_and_starts_again(caplog, monkeypatch):
    async def fragile():
        if faults:
            raise faults.pop()
        recovered.set()

    monkeypatch.setattr("lucie.store.node.FIRST_PAUSE", 0)
    node, recovered, faults = (
        Node(Store("memory://")),
        asyncio.Event(),
        [OSError("no files"), KeyError("a bug")],
    )
    node.keep_running(fragile)
    await recovered.wait()
    await node.stop()
    await node.store.close()
    assert [record.exc_info[0] for record in caplog.records] == [KeyError, OSError]
    assert "fragile failed" in caplog.text


async def test_a_fault_in_sending_is_logged_and_closes_the_socket(caplog):
    async def send(_):
        raise KeyError("a bug")

    closed = asyncio.Event()
    Outbox(send, None, JSON, "", closed.set).send(b"{}")
    await closed.wait()
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]


async def test_a_fault_in_the_feed_is_logged_and_its_followers_are_told(redis_url, caplog, monkeypatch):
    def faulty(*_):
        raise KeyError("a bug")

    store, lost = Store(redis_url), asyncio.Event()
    await store.feed.follow(keys.race("2222222222"), SimpleNamespace(lose_feed=lost.set))
    monkeypatch.setattr("lucie.store.feed._tell", faulty)
    await store.database.announce(keys.race("2222222222"), "! ada 👏")
    await lost.wait()
    await store.close()
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]
