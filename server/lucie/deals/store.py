"""The stock of graded seeds. Taking one removes it, so each is handed out once among all nodes."""

import secrets
from collections.abc import Sequence

from lucie.store import keys
from lucie.store.database import Database

SHELF = 150
"""How many seeds are kept for each game, rule set and grade."""


def shelf(rules: str, grade: str, game: str = "lucie") -> str:
    """A set: fair seeds that nobody has been dealt."""
    return f"{keys.SHARED}stock:{rules}:{grade}" + (f":{game}" if game != "lucie" else "")


class Stock:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def take(self, game: str, rules: str, grade: str) -> str | None:
        seed: str | None = await self._database.call("SPOP", shelf(rules, grade, game))
        return seed

    async def add(
        self, game: str, rules: str, grades: Sequence[str], seeds: Sequence[tuple[str, str]]
    ) -> list[int]:
        """Shelve graded seeds where there is room, and return the count on each shelf."""
        shelves = [shelf(rules, grade, game) for grade in grades]
        pairs = [part for seed, grade in seeds for part in (grades.index(grade) + 1, seed)]
        marker = shelf("batch", secrets.token_hex(8))  # for half a minute, so that a repeat adds nothing
        counts: list[int] = await self._database.run("deals/shelve", [*shelves, marker], SHELF, *pairs)
        return counts
