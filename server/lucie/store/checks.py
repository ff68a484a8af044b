"""What a Redis must allow before Lucie uses it, and what it can lose. This is asked once, at the start."""

import logging
from typing import Any

from redis.exceptions import NoPermissionError

from . import keys
from .database import FAILURES, Clock, Database, SetupError, StoreError
from .feed import CHANNEL_RIGHTS
from .leases import Leases, UnfinishedRestoreError
from .topology import MEMORY

logger = logging.getLogger("lucie")

LOSES_NOTHING = "Every move is on disk before it is acknowledged, so a crash loses none."
UNKNOWN = "This Redis forbids INFO, so Lucie could not check that it keeps its data."

_PROBE = keys.race("check")
"""The channel of a race that cannot exist."""


async def check(url: str, *, serving: bool = True, allow_data_loss: bool = False) -> str:
    """Raise a `StoreError` of one line for the operator unless this Redis can be used.

    Returns what its crash can lose, as a sentence. Without `serving`, leave out what only a server needs, so
    that a user with fewer rights can make a backup.
    """
    if url == MEMORY:
        return "Nothing outlasts the process."
    database = Database(url, Clock())
    try:
        servers = [] if database.cluster else await database.call_masters("INFO")
        if any(one.get("cluster_enabled") for one in servers):
            raise StoreError("It is part of a cluster, so begin its URL with redis+cluster://.")
        await Leases(database).renew(None)
        if not serving:
            return ""
        await _require_channels(database)
        return await require_safety(database, allow_data_loss)
    except UnfinishedRestoreError:
        return ""  # the next restore can use it, and everything else says why it cannot
    except SetupError:
        raise
    except StoreError as error:
        raise unusable(database, error) from error
    finally:
        await database.close()


def unusable(database: Database, error: StoreError) -> StoreError:
    return StoreError(f"Redis at {database.address} cannot be used: {error.cause}")


async def require_safety(database: Database, allow_data_loss: bool) -> str:
    """Refuse a Redis that drops keys, or that has no second copy of a write. Returns what it can lose."""
    if not (servers := await database.call_masters("INFO")):
        logger.warning("%s", UNKNOWN)
        return UNKNOWN
    risks = {}
    for policy in {one.get("maxmemory_policy", "noeviction") for one in servers} - {"noeviction"}:
        risks[f"it drops races and players when it is full ({policy})"] = "maxmemory-policy noeviction"
    if not all(one.get("aof_enabled") or one.get("connected_slaves") for one in servers):
        risks["a crash loses all since its last snapshot"] = "appendonly yes, appendfsync always"
    if risks and not allow_data_loss:
        raise SetupError(
            "The server's store could lose data, so it is not used.",
            f"Redis at {database.address} could lose data: {', and '.join(risks)}. "
            f"Set these with CONFIG SET and in its file: {', '.join(risks.values())}. "
            "Or accept the loss with --allow-data-loss.",
        )
    if risks:
        return f"Data can be lost: {', and '.join(risks)}."
    return await _what_a_crash_loses(database, servers)


async def _what_a_crash_loses(database: Database, servers: list[dict[str, Any]]) -> str:
    if any(one.get("connected_slaves") for one in servers):
        return "A failover to a replica can lose the last moves that were acknowledged."
    answers = await database.call_masters("CONFIG", "GET", "appendfsync")
    policies = {one["appendfsync"] if isinstance(one, dict) else one[1] for one in answers if one}
    if policies == {"always"}:
        return LOSES_NOTHING
    if not policies:
        return "A power cut can lose the last moves, unless this Redis has appendfsync always."
    span = "half minute" if "no" in policies else "second or two"
    return f"A power cut can lose the last {span} of moves. To lose none, set appendfsync always."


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
