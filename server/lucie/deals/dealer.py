"""Where chance comes in: deals and codes."""

import asyncio
import contextlib
import hashlib
import secrets
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import product
from typing import TypeAlias, get_args

from lucie import solver
from lucie.engine import GameName, Rules
from lucie.http.fair_queue import FairQueue
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Options

from .model import CODE_LENGTH, Deal, spell, spell_seed
from .searcher import Searcher, solver_queue
from .store import SHELF, Stock

Shelf: TypeAlias = tuple[GameName, Rules, solver.Grade]

BATCH = 12
"""Seeds in one search: few, so that a race that found its shelf empty soon gets one."""
AHEAD = 5
"""Each seed that is taken raises the demand on its shelf by this many."""
PAUSE = 10.0
"""Seconds between searches that no demand asks for."""
KEPT_JUDGEMENTS = 256


def new_code() -> str:
    return spell(secrets.randbits(128), CODE_LENGTH)


def code_of_key(key: str) -> str:
    return spell(int.from_bytes(hashlib.sha256(key.encode()).digest()[:16], "big"), CODE_LENGTH)


def new_seed() -> str:
    return spell_seed(secrets.randbits(128))


class Dealer:
    """Deals from the stock, which a process of its own refills, so that no question waits behind that.

    A shelf is filled at full speed only as far as demand asks. The rest is filled slowly, so a server
    that has just started stays almost idle, and one that has run for a while is ready for a rush.
    """

    def __init__(self, stock: Stock, searcher: Searcher) -> None:
        self._stock, self._searcher = stock, searcher
        self._stocker = Searcher()
        self._demand = Counter[Shelf]()
        """How many seeds each shelf should have as soon as possible."""
        self._taken = asyncio.Event()
        self._turns = defaultdict[Shelf, FairQueue](solver_queue)
        self._judged: dict[tuple[str, Rules, GameName], solver.Judgement] = {}

    async def deal(self, options: Options, seed: str | None = None) -> Deal:
        if seed:
            judgement = await self._judge(seed, options.rules, options.game)
            return Deal(seed, chosen=True, fair=judgement.fair, grade=judgement.grade)
        if options.difficulty == "random":
            return Deal(new_seed())
        grade = secrets.choice(solver.GRADES) if options.difficulty == "any" else options.difficulty
        shelf = options.game, options.rules, grade
        self._demand[shelf] = min(SHELF, self._demand[shelf] + AHEAD)
        seed = await self._stock.take(*shelf) or await self._wait_for_seed(shelf)
        self._taken.set()
        return Deal(seed, fair=True, grade=grade)

    async def keep_stocked(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._taken.wait(), PAUSE)
            idle = not self._taken.is_set()
            self._taken.clear()
            with contextlib.suppress(RefusedError):
                while await self._restock(self._demand):
                    pass
                if idle:
                    await self._restock(self._full())

    async def fill(self) -> None:
        """Fill every shelf at full speed."""
        while await self._restock(self._full()):
            pass

    async def close(self) -> None:
        await self._stocker.close()

    def _full(self) -> dict[Shelf, int]:
        """Another game is stocked only once somebody has asked for it."""
        games: set[GameName] = {"lucie", *(game for game, _, _ in self._demand)}
        return dict.fromkeys(product(games, get_args(Rules), solver.GRADES), SHELF)

    async def _judge(self, seed: str, rules: Rules, game: GameName) -> solver.Judgement:
        """A class, or a site's readers, ask about one seed. Only the first has to wait for the solver."""
        judgement = self._judged.pop((seed, rules, game), None) or await self._searcher.run(
            solver.judge, seed, rules, game
        )
        self._judged[seed, rules, game] = judgement
        if len(self._judged) > KEPT_JUDGEMENTS:
            del self._judged[next(iter(self._judged))]
        return judgement

    async def _wait_for_seed(self, shelf: Shelf) -> str:
        """One search often finds several seeds, so races take turns, and each looks before it searches."""
        async with self._turns[shelf].take():
            while (seed := await self._stock.take(*shelf)) is None:
                await self._search(*shelf)
            return seed

    async def _restock(self, goals: Mapping[Shelf, int]) -> bool:
        """Search once for the emptiest shelf that is short of its goal, if there is one."""
        counts: dict[Shelf, int] = {}
        goals = dict(goals)  # the demand may grow meanwhile
        for game, rules in {shelf[:2] for shelf in goals}:
            shelved = await self._stock.add(game, rules, solver.GRADES, [])
            counts |= {(game, rules, grade): n for grade, n in zip(solver.GRADES, shelved, strict=True)}
        short = [shelf for shelf, goal in goals.items() if counts[shelf] < goal]
        if short:
            await self._search(*min(short, key=counts.__getitem__))
        return bool(short)

    async def _search(self, game: GameName, rules: Rules, grade: solver.Grade) -> None:
        found = await self._stocker.run(solver.sift, [new_seed() for _ in range(BATCH)], rules, grade, game)
        await self._stock.add(game, rules, solver.GRADES, found)
