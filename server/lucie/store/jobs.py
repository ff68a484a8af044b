"""Work that some node owes at some time, such as the result of a race that has started."""

from .database import Database

AT_ONCE = 50
CLAIM = 5000
"""For how long other nodes leave a job to the one that took it."""


class Deadlines:
    def __init__(self, database: Database, key: str, claim: int = CLAIM) -> None:
        self._database, self._key, self._claim = database, key, claim

    async def watch(self, code: str, instant: int) -> None:
        await self._database.call("ZADD", self._key, instant, code)

    async def due_at(self, code: str) -> int | None:
        instant = await self._database.call("ZSCORE", self._key, code)
        return instant and int(instant)

    async def count(self) -> int:
        return int(await self._database.call("ZCARD", self._key))

    async def soonest(self, count: int) -> list[str]:
        """Some jobs that are not due yet."""
        now = self._database.clock.now()
        return list(await self._database.call("ZRANGEBYSCORE", self._key, now, "+inf", "LIMIT", 0, count))

    async def claim(self) -> tuple[list[str], int]:
        """Some jobs that are due, and when they are due again unless they are released."""
        codes, until = await self._database.run("due", [self._key], AT_ONCE, self._claim)
        return codes, until

    async def release(self, code: str, claimed_until: int, again_at: int | None) -> None:
        """Look at a job again later, or never. A deadline that was set since the claim stands."""
        await self._database.run("release", [self._key], code, claimed_until, again_at or 0)

    async def forget(self, code: str) -> None:
        await self._database.call("ZREM", self._key, code)
