"""How far the stock of seeds is filled, and when."""

import asyncio
import itertools

import pytest

from lucie.deals import dealer as dealer_module
from lucie.deals.dealer import AHEAD, Dealer
from lucie.deals.searcher import QUEUE
from lucie.deals.store import SHELF, Stock
from lucie.solver import GRADES
from lucie.store import Store
from lucie_protocol.shapes import Options
from tests.processes import Redis, eventually

FOUND = 5
HARD = Options(difficulty="hard")


class Sifter:
    """A searcher whose every search finds the same number of seeds, of the grade that is hoped for."""

    def __init__(self):
        self.searches = []
        self.numbers = itertools.count()
        self.free = asyncio.Event()
        self.free.set()

    async def run(self, _sift, _seeds, rules, grade, game):
        await self.free.wait()
        self.searches.append((game, rules, grade))
        return [(str(next(self.numbers)), grade) for _ in range(FOUND)]


@pytest.fixture
async def stock(tmp_path):
    async with Redis(tmp_path) as redis:
        store = Store(redis.url)
        yield Stock(store.database)
        await store.close()


@pytest.fixture
def sifter(monkeypatch):
    monkeypatch.setattr(dealer_module, "Searcher", lambda: sifter)
    sifter = Sifter()
    return sifter


async def stop(task):
    while not task.done():
        task.cancel()
        await asyncio.wait([task], timeout=0.05)


async def test_demand_fills_only_its_own_shelf_and_only_in_proportion(stock, sifter, monkeypatch):
    monkeypatch.setattr(dealer_module, "PAUSE", 3600)
    dealer = Dealer(stock, sifter)
    for _ in range(FOUND):
        await dealer.deal(HARD)
    stocking = asyncio.create_task(dealer.keep_stocked())
    await eventually(lambda: len(sifter.searches) > AHEAD)
    for _ in range(50):  # time for many more searches, if any were wanted
        counts = await stock.add("lucie", "merci", GRADES, [])
    await stop(stocking)
    assert counts == [0, 0, FOUND * AHEAD, 0]
    assert set(sifter.searches) == {("lucie", "merci", "hard")}


async def test_a_fresh_store_that_nobody_asks_gets_one_search_after_each_pause(stock, sifter, monkeypatch):
    async def search_and_lengthen_the_pause(*question):
        monkeypatch.setattr(dealer_module, "PAUSE", 3600)
        return await Sifter.run(sifter, *question)

    monkeypatch.setattr(dealer_module, "PAUSE", 0.001)
    sifter.run = search_and_lengthen_the_pause
    stocking = asyncio.create_task(Dealer(stock, sifter).keep_stocked())
    await eventually(lambda: sifter.searches)
    for _ in range(50):  # time for many more searches, if any were wanted
        await stock.add("lucie", "merci", GRADES, [])
    await stop(stocking)
    assert len(sifter.searches) == 1


async def test_an_idle_node_fills_every_shelf_in_the_end(stock, sifter, monkeypatch):
    monkeypatch.setattr(dealer_module, "PAUSE", 0.001)
    stocking = asyncio.create_task(Dealer(stock, sifter).keep_stocked())
    for rules in ("merci", "classic"):
        while await stock.add("lucie", rules, GRADES, []) != [SHELF] * len(GRADES):
            await asyncio.sleep(0.02)
    await stop(stocking)
    assert len(sifter.searches) == 2 * len(GRADES) * SHELF / FOUND


async def test_a_rush_on_an_empty_shelf_shares_its_searches_and_has_a_limit(stock, sifter):
    dealer = Dealer(stock, sifter)
    sifter.free.clear()
    asking = []
    for _ in range(QUEUE + 1):
        asking.append(asyncio.create_task(dealer.deal(HARD)))
        await stock.add("lucie", "merci", GRADES, [])
    (refused,), served = await asyncio.wait(asking, return_when=asyncio.FIRST_COMPLETED)
    sifter.free.set()
    assert refused.exception().code == "rate_limited"
    assert len({deal.seed for deal in await asyncio.gather(*served)}) == QUEUE
    assert len(sifter.searches) == QUEUE / FOUND
