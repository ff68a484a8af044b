"""Bringing a store up to this version's format.

The marker rises first, in the same script that finds no lease live, and shuts older nodes out. Newer nodes
get no lease until the last migration is done. There is no lock: any number of nodes may migrate at once.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from lucie.store import keys
from lucie.store.database import Database, StoreError
from lucie.store.leases import LEASE, Leases

from . import format_2, format_3
from .migration import Migration

log = logging.getLogger(__name__)

MIGRATIONS = {2: format_2.migrate, 3: format_3.migrate}
"""By the format that each leads to. Each must be safe to cut off anywhere and to run again, even while a
node that finished it sooner is serving."""

LOOK_EVERY = 0.2

BackUp = Callable[[int], Awaitable[None]]
"""Is given the store's format, once its old nodes have stopped and before anything changes."""


async def migrate(database: Database, back_up: BackUp | None = None) -> None:
    """Wait for older nodes to stop, and upgrade the store. A current store is left as it is."""
    leases = Leases(database)
    while (reached := (await leases.status()).reached) < keys.FORMAT_VERSION:
        number = reached + 1
        await _raise_marker(database, back_up)
        log.info("Upgrading the store from format %d to %d.", reached, number)
        try:
            await MIGRATIONS[number](Migration(database, number))
            await database.run("store/upgrade_step", [keys.FORMAT, keys.FORMAT_REACHED], number)
        except StoreError as error:
            cause = f"The upgrade to format {number} is cut off, and can be run again: {error.cause}"
            raise StoreError(error.message, cause) from error
        log.info("The store has format %d.", number)


async def refuse_beside_older_nodes(database: Database) -> None:
    """For a command that writes, and should not wait."""
    status = await Leases(database).status()
    if status.marker < keys.FORMAT_VERSION and status.nodes:
        raise StoreError(
            f"An older Lucie is using this store, in format {status.marker}. "
            f"Use that version's command, or stop it first. After a crash, wait {LEASE // 1000} seconds."
        )


async def _raise_marker(database: Database, back_up: BackUp | None) -> None:
    leases, told = Leases(database), 0
    while (status := await leases.status()).marker < keys.FORMAT_VERSION:
        if not (live := len(status.nodes)):
            await _begin(database, status.marker, back_up)
            continue
        if live != told:
            log.warning(
                "Waiting for %s of an older Lucie to stop: the store has format %d, and this version "
                "writes format %d. One that has crashed counts for %d seconds.",
                "1 node" if live == 1 else f"{live} nodes",
                status.reached,
                keys.FORMAT_VERSION,
                LEASE // 1000,
            )
        told = live
        await asyncio.sleep(LOOK_EVERY)


async def _begin(database: Database, marker: int, back_up: BackUp | None) -> None:
    """Changes nothing if an older node has started meanwhile."""
    try:
        if back_up:
            await back_up(marker)
    except StoreError:
        # A node that began first has taken its own backup, and has spoiled this one.
        if (await Leases(database).status()).marker == marker:
            raise
    await database.run(
        "store/upgrade_begin", [keys.FORMAT, keys.FORMAT_REACHED, keys.NODES], keys.FORMAT_VERSION
    )
