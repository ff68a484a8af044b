"""The stock of graded seeds. Taking one removes it, so each is handed out once among all nodes."""

import secrets
from collections.abc import Sequence

from lucie.store import keys
from lucie.store.database import Database

SHELF = 150
"""How many seeds are kept for each rule set and grade."""


class Stock:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def take(self, rules: str, grade: str) -> str | None:
        seed: str | None = await self._database.call("SPOP", keys.stock(rules, grade))
        return seed

    async def add(self, rules: str, grades: Sequence[str], seeds: Sequence[tuple[str, str]]) -> list[int]:
        """Shelve graded seeds where there is room, and return the count on each shelf."""
        shelves = [keys.stock(rules, grade) for grade in grades]
        pairs = [part for seed, grade in seeds for part in (grades.index(grade) + 1, seed)]
        marker = keys.stock_batch(secrets.token_hex(8))
        counts: list[int] = await self._database.run("shelve", [*shelves, marker], SHELF, *pairs)
        return counts
