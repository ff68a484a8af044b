"""The daily's schedule in the store: its secret, and each day's deal."""

import secrets
from datetime import date

from msgspec import json

from lucie.store import keys
from lucie.store.database import Database

from .schedule import Day, round_id


class Days:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def secret(self) -> str:
        secret: str = await self._database.run("claim", [keys.SECRET], secrets.token_hex(32), 0)
        return secret

    async def day(self, day: date, site: str | None = None) -> Day | None:
        stored = await self._database.call("GET", keys.deal(round_id(day, site)))
        return json.decode(stored, type=Day) if stored else None

    async def fix_day(self, day: Day) -> Day:
        """Store a day unless another node has, and return the one that stands."""
        stored = await self._database.run("claim", [keys.deal(day.round.id)], json.encode(day), 0)
        return json.decode(stored, type=Day)
