"""Brings the daily backup forward again and again, and checks that the last one restores what it must."""

import asyncio
import contextlib
import random
import time

from redis.exceptions import RedisError

from lucie.backups.automatic import DUE
from lucie.store import Store
from lucie.store.backup import archive
from lucie.web.features import Features
from tests.faults.audit import audit
from tests.faults.storm import tell
from tests.processes import LUCIE, Redis, Server, run

PAUSE, REMIND_AFTER, TAKEN_WITHIN = 60, 15, 300
AUDITED = 100


class Keeper:
    def __init__(self, folder, redis, records):
        self.folder, self._home, self._redis, self._records = folder / "backups", folder, redis, records
        self.taken = 0
        self._finished = []
        """The races whose finish had been told before the last backup began."""

    async def keep_asking(self):
        while True:
            await self._next_backup()
            await asyncio.sleep(PAUSE)

    async def _next_backup(self):
        """A node takes one if it is due and today has none. A failure puts it off for an hour."""
        for file in self.folder.glob("*.backup"):
            file.unlink()
        until = time.monotonic() + TAKEN_WITHIN
        while not (files := list(self.folder.glob("*.backup"))):
            assert time.monotonic() < until, "No node took a backup."
            with contextlib.suppress(RedisError):
                ((seconds, _), due) = (
                    await tell(self._redis, "TIME"),
                    await tell(self._redis, "ZSCORE", DUE, "daily"),
                )
                if due and float(due) > (seconds + REMIND_AFTER) * 1000:
                    await tell(self._redis, "ZADD", DUE, 1, "daily")
            await asyncio.sleep(0.5)
        with archive.read(files[0]) as backup:
            self._finished = [one for one in self._records if one.finished_at < backup.made_at]
        files[0].replace(self._home / "last.backup")
        self.taken += 1

    async def audit(self, clubs):
        """What is wrong, in sentences: with races in the storm's last backup, and clubs in one after it."""
        if not self._finished:
            await self._next_backup()
        latest = sorted(self._finished, key=lambda record: record.finished_at)[-AUDITED:]
        others = random.Random(1).sample(self._finished, len(latest))
        async with self._restored() as (features, _):
            findings = [one for record in latest + others for one in await audit(features, record)]
        await self._next_backup()
        async with self._restored() as (features, url):
            for club in clubs:
                club.features = features
                findings += await club.audit(url)
        return [f"In the restored backup: {finding}" for finding in findings]

    @contextlib.asynccontextmanager
    async def _restored(self):
        home = self._home / f"restored-{self.taken}"
        async with Redis(home / "redis") as redis:
            await run(*LUCIE, "restore", self._home / "last.backup", "--redis", redis.url, check=True)
            async with Server("--no-limits", redis=redis.url, data=home) as server:
                features = Features(Store(redis.url))
                yield features, server.url
                await features.close()
