"""Races get plain names for their connections, each attempt its round, and each ghost its player.

A node of format 2 that was frozen or cut off during the upgrade does not stop its rooms at once. So a race's
JSON and the deadlines both get new names, where that node cannot find them.
"""

import logging
import zlib
from itertools import accumulate

import msgpack  # type: ignore[import-untyped]
from msgspec import json

from lucie.dates import DAY
from lucie.store import keys
from lucie.store.database import Database, binary
from lucie.store.keys import tag_of
from lucie.store.migrations.format_2 import DEADLINES
from lucie.store.migrations.migration import Migration, together, write_if
from lucie.store.patches import Document
from lucie.store.pipeline import Command

log = logging.getLogger(__name__)

_DAMAGE = (KeyError, AttributeError, TypeError, ValueError, zlib.error)

Trace = tuple[str, int, int]
"""What tells one run from any other: its seed, how many moves it has, and the time of the last."""


async def migrate(migration: Migration) -> None:
    database, seeds = migration.database, set[str]()
    for code, due in (await database.matching("ZSCAN", DEADLINES, "*")).items():
        await database.call("ZADD", keys.DEADLINES, "NX", due, code)
    await database.call("DEL", DEADLINES)
    # Format 1 did not store whose run a ghost repeats, so its name could not be erased.
    async for names in migration.batches(keys.race("*"), "races with ghosts"):
        for race in filter(None, await together(read(database, tag_of(name)) for name in names)):
            seeds |= {trace[0] for trace in _unknown_ghosts(race).values()}
    owners = await _owners(migration, seeds) if seeds else {}
    async for names in migration.batches(keys.race("*"), "races"):
        await together(_upgrade(database, tag_of(name), owners) for name in names)


async def _owners(migration: Migration, seeds: set[str]) -> dict[Trace, tuple[str, str]]:
    """The player of each run on these seeds, and their name there."""
    owners = {}
    async for names in migration.batches(keys.race("*"), "runs of ghosts"):
        for race in filter(None, await together(read(migration.database, tag_of(name)) for name in names)):
            for player, (_, moved_ms, moves, *_) in race["standings"].items():
                if race["deal"]["seed"] in seeds and moves and (seat := race["seats"].get(player)):
                    owners[race["deal"]["seed"], moves, moved_ms] = player, seat["name"]
    return owners


async def read(database: Database, code: str) -> Document | None:
    """A race or its result in either format, with its people's standings. None if it is gone or damaged."""
    fields, summary = await _stored(database, code)
    try:
        race: Document = summary or json.decode(fields.get("document") or fields["json"])
        live = {name[2:]: json.decode(text) for name, text in fields.items() if name.startswith("s:")}
        return {"standings": live, "seats": {}} | race if race["deal"]["seed"] else None
    except _DAMAGE:
        return None


async def _stored(database: Database, code: str) -> tuple[dict[str, str], Document | None]:
    fields, packed = (
        await database.call("HGETALL", keys.race(code)),
        await database.call("LINDEX", keys.result(code), 0),
    )
    try:
        return fields, packed and msgpack.unpackb(zlib.decompress(binary(packed)))
    except _DAMAGE:
        return {}, None


async def _upgrade(database: Database, code: str, owners: dict[Trace, tuple[str, str]]) -> None:
    fields, summary = await _stored(database, code)
    if "json" not in fields:
        return
    key, writes, sources = keys.race(code), list[Command](), set[str]()
    try:
        document = json.decode(fields["json"], type=Document)
        for part in filter(None, (document, summary)):
            _rename_fields(part)
        race = summary or document
        if attempt := race.get("attempt"):
            attempt["round"] = attempt.get("round") or f"day:{attempt['date']}"
        for ghost, trace in _unknown_ghosts(race).items():
            if trace in owners:
                seat, (player, name) = race["seats"][ghost], owners[trace]
                seat |= {"source": player} | ({"name": name} if name == "Anonymous" else {})
                sources.add(player)
    except _DAMAGE:
        log.warning("%s is damaged, and is left as it is.", key)
        return
    for player in sources:
        life = await database.call("PTTL", key) + 100 * DAY  # a lobby's result is still to come
        await database.call(
            "ZADD",
            ghosts := f"{keys.PREFIX}ghosts:{{{keys.player(player)}}}",
            database.clock.now() + life,
            code,
        )
        await database.call("PEXPIRE", ghosts, max(life, await database.call("PTTL", ghosts)))
    if summary:
        writes.append(("LSET", keys.result(code), 0, zlib.compress(msgpack.packb(summary))))
    # An old node that has lost its lease may still have connections. Without their gates they cannot move.
    writes += [
        ("HSET", key, "document", json.encode(document)),
        ("HDEL", key, "json", *(name for name in fields if name.startswith("g:"))),
    ]
    if not await write_if(
        database, ("HGET", key, "json"), fields["json"], *writes, ("HINCRBY", key, "version", 1)
    ):
        await _upgrade(database, code, owners)


def _rename_fields(race: Document) -> None:
    if "host_links" in race:
        race["host_connections"] = race.pop("host_links")
    for seat in (*race.get("seats", {}).values(), *race.get("set_aside", {}).values()):
        if seat and "link" in seat:
            seat["connection_id"] = seat.pop("link")


def _unknown_ghosts(race: Document) -> dict[str, Trace]:
    traces = {}
    for ghost, seat in race.get("seats", {}).items():
        if seat.get("ghost") and seat.get("recording") and not (seat.get("source") or seat.get("bot")):
            if isinstance(recording := seat["recording"], bytes):
                times = list(accumulate(msgpack.unpackb(recording)[1]))
            else:
                times = [int(entry.split()[0]) for entry in recording.split(",")]
            traces[ghost] = race["deal"]["seed"], len(times), times[-1] if times else 0
    return traces
