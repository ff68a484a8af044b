"""Which nodes are alive. A player is online only while their node keeps renewing its lease.

All the nodes with a lease write the same format, which is the store's.
"""

from typing import NamedTuple

from . import keys
from .database import Database, StoreError

LEASE = 8000


class OlderFormatError(StoreError):
    def __init__(self) -> None:
        super().__init__(
            "The server is being upgraded. Try again in a moment.",
            f"It is not upgraded to format {keys.FORMAT_VERSION} yet.",
        )


class UnfinishedRestoreError(StoreError):
    def __init__(self) -> None:
        super().__init__(
            "The server's data is being restored. Try again in a moment.",
            "A restore into this store is not finished. If it was cut off, run `lucie restore` again.",
        )


class Status(NamedTuple):
    marker: int
    """The format that a node must know to use the store."""
    reached: int
    """The format that all the data has reached. During an upgrade it is below the marker."""
    nodes: set[str]


class Leases:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def renew(self, node: str | None) -> set[str]:
        """Renew a node's lease, set the clock, and return the live nodes.

        Without a node this also works on a store in an older format, and leaves it unchanged.
        """
        status = await self._ask(node or "")
        if node and status.reached < keys.FORMAT_VERSION:
            raise OlderFormatError
        return status.nodes

    async def status(self) -> Status:
        return await self._ask("")

    async def release(self, node: str) -> None:
        await self._database.call("ZREM", keys.NODES, node)

    async def _ask(self, node: str) -> Status:
        known, names = keys.FORMAT_VERSION, [keys.FORMAT, keys.FORMAT_REACHED, keys.NODES]
        now, marker, reached, nodes = await self._database.run("store/renew", names, known, node, LEASE)
        if marker == keys.RESTORING:
            raise UnfinishedRestoreError
        if marker > known:
            raise StoreError(f"The store has format {marker}, newer than {known}. Upgrade Lucie.")
        self._database.clock.observe(now)
        return Status(marker, reached, set(nodes))
