"""Races get plain names for their connections, each attempt its round, and each ghost its player.

A node of format 2 that was frozen or cut off during the upgrade does not stop its rooms at once. So a race's
JSON and the deadlines both get new names, where that node cannot find them.
"""

import zlib
from collections import defaultdict
from collections.abc import Mapping

import msgpack  # type: ignore[import-untyped]
from msgspec import json

from lucie.dates import DAY
from lucie.store import keys
from lucie.store.database import Database
from lucie.store.migrations.format_2 import DEADLINES
from lucie.store.migrations.migration import Migration, unless_damaged, write_if
from lucie.store.patches import Document
from lucie.store.pipeline import Command

from .stored import Run, key_beside, read_race, read_summary, round_key

RESULT_TO_COME = 100 * DAY
"""How much longer than now a race may last once it has been played."""

Trace = tuple[str, int, int]
"""What a ghost has in common with its run: the seed, the number of moves, and the time of the last."""

Runners = Mapping[Trace, Mapping[str, str]]
"""The people who made each run, with their names in that race."""


async def migrate(migration: Migration) -> set[str]:
    """Returns the codes of the clubs' and the sites' races."""
    database, of_groups = migration.database, set[str]()
    for code, due in (await database.matching("ZSCAN", DEADLINES, "*")).items():
        await database.call("ZADD", keys.DEADLINES, "NX", due, code)
    await database.call("DEL", DEADLINES)

    haunted: dict[str, str] = {}  # the seed of each race whose ghosts must be traced first

    async def upgrade_or_put_off(code: str) -> None:
        race = await read_race(database, code) or {}
        if race.get("club") or race.get("site"):
            of_groups.add(code)
        if attempt := race.get("attempt"):
            await _keep_removal(database, race, attempt["owner"], _round_of(attempt))
        if _unknown_ghosts(race):
            haunted[code] = race["deal"]["seed"]
        else:
            await _upgrade(database, code, {})

    await migration.each(keys.race("*"), "races", upgrade_or_put_off)
    runners = await _find_runners(migration, set(haunted.values())) if haunted else {}
    for code in haunted:
        with unless_damaged(keys.race(code)):
            await _upgrade(database, code, runners)
    return of_groups


async def _upgrade(database: Database, code: str, runners: Runners) -> None:
    key = keys.race(code)
    fields = await database.call("HGETALL", key)
    if "json" not in fields or "document" in fields:
        return
    document, summary = json.decode(fields["json"], type=Document), await read_summary(database, code)
    race = summary or document  # beside a result, the document has only what differs from it
    _rename_fields(document)
    _rename_fields(race)
    if attempt := race.get("attempt"):
        attempt["round"] = _round_of(attempt)
    _note_absences(race, database.clock.now())
    for player in _trace_ghosts(race, runners):
        await _note_ghost(database, player, code)
    writes: list[Command] = [
        ("HSET", key, "document", json.encode(document)),
        # An old node may still have connections. Without their gates they cannot move.
        ("HDEL", key, "json", *(name for name in fields if name.startswith("g:"))),
        ("HINCRBY", key, "version", 1),
    ]
    if summary:
        writes.append(("LSET", keys.result(code), 0, zlib.compress(msgpack.packb(summary))))
    if not await write_if(database, ("HGET", key, "json"), fields["json"], *writes):
        await _upgrade(database, code, runners)


def _round_of(attempt: Document) -> str:
    """In format 1 every round was the server's daily."""
    return attempt.get("round") or f"day:{attempt['date']}"


async def _keep_removal(database: Database, race: Document, player: str, round_id: str) -> None:
    """A removed entry was an empty one, and often only the race says which run that was."""
    if await database.call("HGET", round_key(round_id, "entries"), player) == "" and player in race["seats"]:
        run = Run.in_race(race, player)._replace(verdict="removed")
        write = "HSETNX", key_beside(player, "runs"), round_id, str(run)
        await write_if(database, ("EXISTS", keys.player(player)), 1, write)


def _rename_fields(race: Document) -> None:
    if "host_links" in race:
        race["host_connections"] = race.pop("host_links")
    for seat in race.get("seats", {}).values():
        if seat and "link" in seat:
            seat["connection_id"] = seat.pop("link")


def _note_absences(race: Document, now: int) -> None:
    """Format 1 did not store when a player left, so the others could never stop waiting for them."""
    if not race.get("ends_at") or now < race["ends_at"]:
        for seat in race.get("seats", {}).values():
            if "recording" not in seat and not seat.get("connection_id"):
                seat.setdefault("left_at", now)


# Format 1 did not store whose run a ghost repeats, so that player's name could not be erased there.


def _unknown_ghosts(race: Document) -> dict[str, Trace]:
    traces = {}
    for ghost, seat in race.get("seats", {}).items():
        if seat.get("ghost") and not (seat.get("source") or seat.get("bot")):
            if isinstance(recording := seat["recording"], bytes):  # in a result: the moves, and their gaps
                moves, gaps = msgpack.unpackb(recording)
                traces[ghost] = race["deal"]["seed"], len(moves), sum(gaps)
            else:
                times = [int(entry.split()[0]) for entry in recording.split(",") if entry]
                traces[ghost] = race["deal"]["seed"], len(times), times[-1] if times else 0
    return traces


async def _find_runners(migration: Migration, seeds: set[str]) -> Runners:
    runners = defaultdict[Trace, dict[str, str]](dict)

    async def look_at(code: str) -> None:
        if (race := await read_race(migration.database, code)) and race["deal"]["seed"] in seeds:
            for player, seat in race["seats"].items():
                if "recording" not in seat and race.get("starts_at"):
                    _, moved_ms, moves, *_ = race["standings"].get(player, (0, 0, 0))
                    runners[race["deal"]["seed"], moves, moved_ms][player] = seat["name"]

    await migration.each(keys.race("*"), "races that ghosts may come from", look_at)
    return dict(runners)


def _trace_ghosts(race: Document, runners: Runners) -> set[str]:
    """Returns the players found. A run without moves, or one that two people made, is told by the name."""
    sources = set()
    for ghost, trace in _unknown_ghosts(race).items():
        seat, names = race["seats"][ghost], runners.get(trace, {})
        is_unique = len(names) == 1 and trace[1] > 0
        if player := next((one for one in sorted(names) if is_unique or names[one] == seat["name"]), None):
            sources.add(player)
            seat["source"] = player
            if names[player] == "Anonymous":  # the name has been erased since
                seat["name"] = "Anonymous"
    return sources


async def _note_ghost(database: Database, player: str, code: str) -> None:
    ghosts = key_beside(player, "ghosts")
    life = await database.call("PTTL", keys.race(code)) + RESULT_TO_COME
    longest = max(life, await database.call("PTTL", ghosts))
    writes = ("ZADD", ghosts, database.clock.now() + life, code), ("PEXPIRE", ghosts, longest)
    await write_if(database, ("EXISTS", keys.player(player)), 1, *writes)
