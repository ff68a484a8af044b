"""The connection that a node's commands share."""

import asyncio
import os
import signal

import pytest

from lucie.store import Store, StoreError
from tests.processes import Redis


@pytest.fixture
async def redis(tmp_path):
    async with Redis(tmp_path) as redis:
        yield redis


@pytest.fixture
async def database(redis):
    store = Store(redis.url)
    yield store.database
    await store.close()


async def test_each_gets_its_own_answer_when_others_fail_or_give_up(database):
    commands = [("NONSENSE",) if n % 7 == 0 else ("ECHO", f"é\udcff {n}") for n in range(500)]
    asked = [asyncio.create_task(database.call(*command)) for command in commands]
    await asyncio.sleep(0)
    for task in asked[1::7]:
        task.cancel()
    await asyncio.sleep(0)  # the first batch has left by now
    for task in asked[2::7]:
        task.cancel()
    answers = await asyncio.gather(*asked, return_exceptions=True)
    assert all(isinstance(answer, StoreError) for answer in answers[::7])
    assert [answer for n, answer in enumerate(answers) if n % 7 > 2] == [
        command[1] for n, command in enumerate(commands) if n % 7 > 2
    ]


async def test_a_connection_that_was_closed_while_idle_is_opened_again(database, redis):
    await database.call("SET", "kept", "yes")
    await redis.restart()
    assert await database.call("GET", "kept") == "yes"


async def test_a_frozen_redis_fails_all_who_wait_and_its_late_answers_reach_nobody(
    database, redis, monkeypatch
):
    await database.call("PING")
    os.kill(redis.pid, signal.SIGSTOP)
    try:
        with monkeypatch.context() as patch:
            patch.setattr("lucie.store.pipeline.TIMEOUT", 0.05)
            late = await asyncio.gather(
                *(database.call("ECHO", n) for n in range(250)), return_exceptions=True
            )
    finally:
        os.kill(redis.pid, signal.SIGCONT)
    assert all(isinstance(answer, StoreError) for answer in late)
    assert await database.call("ECHO", "mine") == "mine"


async def test_a_connection_that_is_cut_during_a_batch_fails_it_and_repeats_nothing(database, redis):
    own, other = await database.call("CLIENT", "ID"), Store(redis.url)
    asked = asyncio.gather(
        database.call("INCR", "n"), database.call("BLPOP", "empty", 0), return_exceptions=True
    )
    while not await other.database.call("GET", "n"):
        pass
    await other.database.call("CLIENT", "KILL", "ID", own)
    await other.close()
    assert isinstance((await asked)[1], StoreError)
    assert await database.call("GET", "n") == "1"


async def test_an_answer_of_many_reads_arrives_whole_and_closing_waits_for_it(redis):
    store, value = Store(redis.url), "é\udcff" * 1_000_000
    asked = [asyncio.create_task(store.database.call("ECHO", text)) for text in (value, "after")]
    await asyncio.sleep(0)
    await store.close()
    assert [await task for task in asked] == [value, "after"]
