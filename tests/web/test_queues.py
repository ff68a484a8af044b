"""Queues are shared between addresses, and nothing is computed twice or for nobody."""

import asyncio
import os
import random
import signal
import threading
import time
from collections import Counter

import brotli
import httpx
import pytest

from lucie.deals import Stock
from lucie.deals import searcher as searcher_module
from lucie.deals.searcher import QUEUE, Searcher
from lucie.http.fair_queue import FairQueue, asker
from lucie.solver import GRADES
from lucie.store import Store
from lucie.web import create_app
from lucie.web.features import Features
from lucie.web.pages import assets
from lucie.web.settings import Settings
from lucie_protocol import RefusedError
from tests.limits.large import get, largest_race, player_id
from tests.processes import eventually
from tests.serving import serving


async def test_addresses_are_served_in_rotation_and_a_full_queue_refuses_the_greediest():
    async def ask(name):
        asker.set(name[0])
        async with turns.take():
            await free.wait()
            served.append(name)

    turns, free, served = FairQueue("questions", 6), asyncio.Event(), []
    names = ["a1", "a2", "a3", "a4", "a5", "a6", "a7", "b1", "b2", "c1"]
    asking = asyncio.gather(*map(ask, names), return_exceptions=True)
    await asyncio.sleep(0)
    free.set()
    assert [name for name, refusal in zip(names, await asking, strict=True) if refusal] == names[3:7]
    assert served == ["a1", "b1", "c1", "a2", "b2", "a3"]


@pytest.mark.parametrize("seed", range(5))
async def test_turns_keep_their_bounds_and_lose_none_whenever_requests_are_cancelled(seed):
    async def ask(address):
        asker.set(address)
        async with turns.take():
            holding[address] += 1
            try:
                assert (holding[address] <= 2, holding.total() <= 3, len(turns) <= 10) == (True,) * 3
                for _ in range(chance.randrange(12)):
                    await asyncio.sleep(0)
            finally:
                holding[address] -= 1

    chance, turns, holding = random.Random(seed), FairQueue("questions", 10, at_once=3, each=2), Counter()
    tasks = []
    for _ in range(500):
        tasks += [asyncio.create_task(ask(chance.choice("aaabc"))) for _ in range(chance.randrange(4))]
        if tasks:
            chance.choice(tasks[-12:]).cancel()
        await asyncio.sleep(0)
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    assert set(map(type, outcomes)) == {type(None), RefusedError, asyncio.CancelledError}
    assert len(turns) == 0


async def test_a_review_is_computed_once_and_only_if_someone_still_waits(redis_url, monkeypatch):
    def slow_exchange(searcher, call):
        if searcher is reviewer:
            searched.append(call)
            free.wait()
        return exchange(searcher, call)

    exchange, searched, free = Searcher._exchange, [], threading.Event()
    monkeypatch.setattr(Searcher, "_exchange", slow_exchange)
    app, code = create_app(Settings(redis=redis_url)), await largest_race(redis_url, players=2)
    analyst = app.state.features.reviews
    reviewer = analyst.reviewer
    path, other = (f"/api/races/{code}/review/{player_id(number)}" for number in (0, 1))
    async with serving(app) as server:
        try:
            lines = [await get(server, path, "192.0.2.1") for _ in range(205)]
            await eventually(lambda: searched)
            lines += [await get(server, other, "192.0.2.1") for _ in range(205)]
            await eventually(lambda: len(reviewer._turns) == QUEUE)
            neighbour = await get(server, other, "192.0.2.2")
            await eventually(lambda: "192.0.2.2" in reviewer._turns._waiting)
            for _, writer in [*lines, neighbour]:
                writer.close()
            await eventually(lambda: len(reviewer._turns) == len(analyst._slices) == 0)
        finally:
            free.set()
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{server.port}") as http:
            assert len((await http.get(path)).json()["moves"]) == 2000
    assert len(searched) == 1


async def test_an_address_that_fills_the_solvers_queue_holds_up_no_work_that_others_share(own_redis):
    async def flood():
        asker.set("192.0.2.1")
        questions = [asyncio.create_task(features.searcher.run(time.sleep, 0.05)) for _ in range(QUEUE * 2)]
        await asyncio.sleep(0)
        await asyncio.gather(
            features.quick.join(), features.dailies[None].day(features.dailies[None].today())
        )
        waiting = sum(not question.done() for question in questions)
        for question in questions:
            question.cancel()
        await asyncio.gather(*questions, return_exceptions=True)
        return waiting

    features = Features(Store(own_redis.url), Settings(daily_secret="a secret for tests"))
    try:
        await features.node.start()
        await Stock(features.store.database).add("lucie", "merci", GRADES, [("12", "easy")])
        assert await asyncio.create_task(flood()) > QUEUE / 2
    finally:
        await features.close()


async def test_a_solver_that_is_stopped_is_logged_and_replaced(monkeypatch, caplog):
    searcher = Searcher()
    try:
        stopped = await searcher.run(os.getpid)
        os.kill(stopped, signal.SIGSTOP)
        with monkeypatch.context() as patch:
            patch.setattr(searcher_module, "TIME_LIMIT", 0.05)
            with pytest.raises(RefusedError, match="solver stopped"):
                await searcher.run(os.getpid)
        assert await searcher.run(os.getpid) != stopped
    finally:
        await searcher.close()
    assert f"process {stopped} gave no answer" in caplog.text


async def test_code_is_compressed_once_off_the_event_loop_before_anyone_asks(redis_url, monkeypatch):
    def compress(body):
        threads.append(threading.current_thread())
        return brotli.compress(body, quality=1)

    threads = []
    monkeypatch.setitem(assets._COMPRESSORS, "br", compress)
    monkeypatch.setattr(assets, "COMPRESS_AFTER", 0)
    app = create_app(Settings(redis=redis_url))
    build = app.state.assets.current()
    code = {name: body for name, body in build.files.items() if name.endswith((".js", ".css"))}
    async with serving(app) as server, httpx.AsyncClient() as http:
        await eventually(lambda: len(threads) == len(code))
        for name, body in code.items():
            answer = await http.get(f"http://127.0.0.1:{server.port}/static/{build.digest}/{name}")
            assert (answer.headers["content-encoding"], answer.content) == ("br", body)
    assert (len(threads), threading.current_thread() in threads) == (len(code), False)
