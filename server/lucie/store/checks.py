"""What a Redis must allow before Lucie uses it, asked once at the start."""

import logging
from typing import Any

from redis.exceptions import NoPermissionError, ResponseError

from . import keys
from .database import FAILURES, Clock, Database, StoreError
from .feed import CHANNEL_RIGHTS
from .leases import Leases, UnfinishedRestoreError
from .topology import MEMORY

logger = logging.getLogger("lucie")

_PROBE = keys.race("check")
"""The channel of a race that cannot exist."""


async def check(url: str, *, serving: bool = True) -> None:
    """Raise a `StoreError` of one line for the operator unless this Redis can be used.

    Without `serving`, leave out what only a server needs, so that a user with fewer rights can make a backup.
    """
    database = Database(url, Clock())
    try:
        if not database.cluster and any(await _setting(database, "cluster", "cluster_enabled")):
            raise StoreError("It is part of a cluster, so begin its URL with redis+cluster://.")
        await Leases(database).renew(None)
        if serving:
            await _require_channels(database)
            await _warn_of_eviction(database)
    except UnfinishedRestoreError:
        pass  # the next restore can use it, and everything else says why it cannot
    except StoreError as error:
        raise unusable(database, error) from error
    finally:
        await database.close()


def unusable(database: Database, error: StoreError) -> StoreError:
    return StoreError(f"Redis at {database.address} cannot be used: {error.cause}")


async def _require_channels(database: Database) -> None:
    """Since Redis 7, a new user has no right to any channel."""
    connection = database.own_connection(await database.shard_of(_PROBE))
    try:
        await database.announce(_PROBE, "")
        await connection.connect()  # type: ignore[no-untyped-call]  # only this asks a Sentinel for the master
        for command in ("SUBSCRIBE", "UNSUBSCRIBE"):
            await connection.send_command("S" * database.cluster + command, _PROBE)
            await connection.read_response()
    except (StoreError, *FAILURES) as error:
        if isinstance(error, NoPermissionError) or isinstance(error.__cause__, NoPermissionError):
            raise StoreError(CHANNEL_RIGHTS) from error
        raise error if isinstance(error, StoreError) else StoreError.of(error) from None
    finally:
        await connection.disconnect(nowait=True)


async def _warn_of_eviction(database: Database) -> None:
    for policy in set(await _setting(database, "memory", "maxmemory_policy")) - {"noeviction"}:
        logger.warning(
            "Redis at %s has maxmemory-policy %s, so it drops races and moves when it is full. "
            "Set maxmemory-policy to noeviction.",
            database.address,
            policy,
        )


async def _setting(database: Database, section: str, name: str) -> list[Any]:
    """A line of INFO from each server that gives it."""
    if database.address == MEMORY:
        return []
    try:
        return [info[name] for info in await database.call_masters("INFO", section) if name in info]
    except StoreError as error:
        if isinstance(error.__cause__, ResponseError):
            return []  # some hosts forbid INFO
        raise
