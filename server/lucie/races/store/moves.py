"""Storing moves. Those that arrive while one batch is on its way share the next round trip."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec import Struct, json

from lucie import metrics
from lucie.races.model.race import KEEP_FINISHED, Standing
from lucie.store import keys
from lucie.store.database import Database, StoreError

logger = logging.getLogger("lucie")

BATCH = 500
CROWD, INTERVAL = 4, 0.007
"""A round trip costs as much as several moves. When that many come together, batches are spaced out."""

Verdict: TypeAlias = Literal["stored", "shut_out", "out_of_time", "out_of_step", "unknown"]
"""`shut_out`: the connection has lost the seat. `out_of_step`: the log is not what the node thinks.
`unknown`: the store did not answer, and may have stored the move or not."""


class Receipt(Struct, array_like=True, gc=False):
    verdict: Verdict
    time_ms: int = 0
    moved_ms: int = 0
    rev: int = 0
    """The race's new revision, or 0 if the feed will bring it."""


class Author:
    """Whose moves these are, by which connection, and whom to tell what became of each."""

    __slots__ = ("code", "connection_id", "done", "keys", "player")

    def __init__(
        self, code: str, player: str, connection_id: str, done: Callable[[Standing, Receipt], None]
    ) -> None:
        self.code, self.player, self.connection_id, self.done = code, player, connection_id, done
        self.keys = keys.race(code).encode(), keys.log(code, player).encode()


class _Write(Struct, gc=False):
    author: Author
    standing: Standing
    row: tuple[object, ...]


_encode = json.Encoder().encode
_receipts = json.Decoder(list[Receipt])
_BLANK_TIMES = len("[0,0,")


class MoveWriter:
    """Keeps moves in order. The queue is bounded by how many each connection may have in flight."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: list[_Write] = []
        self._task: asyncio.Task[None] | None = None
        self._due = 0.0

    def submit(self, author: Author, move: str, start: int, last_home: int, standing: Standing) -> None:
        """Store a checked move, and the standing that it leads to. `lua/move.lua` explains the rest."""
        seq, ends_run = standing.moves - 1, standing.status != "playing"
        untimed = _encode(standing)[_BLANK_TIMES:].decode()
        row = author.player, author.connection_id, seq, move, start, last_home, ends_run, untimed
        self._queue.append(_Write(author, standing, row))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())

    async def close(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        try:
            while self._queue:
                if (wait := self._due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                began = time.monotonic()
                batch, self._queue = self._queue[:BATCH], self._queue[BATCH:]
                is_confirmed = await (self._scatter if self._database.cluster else self._deliver)(batch)
                metrics.STORING.observe(time.monotonic() - began)
                if not is_confirmed:
                    # The store is away, and those who queued meanwhile need not wait to find that out.
                    batch, self._queue = self._queue, []
                    _answer(batch, [Receipt("unknown")] * len(batch))
                if CROWD <= len(batch) + len(self._queue) < BATCH:
                    self._due = began + INTERVAL
        finally:
            self._task = None

    async def _scatter(self, batch: list[_Write]) -> bool:
        """On a cluster, one script can touch only one race."""
        races: dict[str, list[_Write]] = {}
        for write in batch:
            races.setdefault(write.author.code, []).append(write)
        return any(await asyncio.gather(*map(self._deliver, races.values())))

    async def _deliver(self, batch: list[_Write]) -> bool:
        try:
            receipts = await self._store(batch)
        except Exception as error:  # whatever it is, nobody may be left waiting
            if not isinstance(error, StoreError):
                logger.exception("Storing moves failed.")
            _answer(batch, [Receipt("unknown")] * len(batch))
            return False
        metrics.MOVES.inc([receipt.verdict for receipt in receipts].count("stored"))
        _answer(batch, receipts)
        return True

    async def _store(self, batch: list[_Write]) -> list[Receipt]:
        names = [name for write in batch for name in write.author.keys]
        rows = _encode([write.row for write in batch])
        return _receipts.decode(await self._database.run("races/move", names, rows, KEEP_FINISHED))


def _answer(batch: list[_Write], receipts: list[Receipt]) -> None:
    for write, receipt in zip(batch, receipts, strict=True):
        try:
            write.author.done(write.standing, receipt)
        except Exception:  # a fault in one race must not leave the others waiting
            logger.exception("Answering a move failed.")
