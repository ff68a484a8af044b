"""Format 2: a race has a kind, a started race waits for its result, and a club has a member list.

Races are handled as plain JSON, so that unknown fields stay and later changes to `Race` do not matter here.

A node of format 1 that was frozen or cut off during the upgrade does not stop its rooms, nor its watch over
the deadlines. So a race's JSON and the deadlines both get new names, where that node cannot find them.
"""

import logging
from typing import NamedTuple

from msgspec import DecodeError, json

from lucie.store import keys
from lucie.store.database import Database
from lucie.store.patches import Document

from .migration import Migration, club_id, club_key, together, write_if

log = logging.getLogger(__name__)

PRACTICE = {"max_players": 1, "time_limit": 7 * 24 * 3600, "undo": True, "hints": True}
"""The options by which the browser of format 1 makes a practice game."""

OLD_DEADLINES, DEADLINES = keys.SHARED + "deadlines", keys.SHARED + "due"


class _OldRace(NamedTuple):
    key: str
    code: str
    version: str
    document: Document


async def migrate(migration: Migration) -> None:
    database = migration.database
    async for names in migration.batches(keys.race("*"), "races"):
        while names:
            names = await _upgrade_races(database, names)
    await database.call("DEL", OLD_DEADLINES)
    async for names in migration.batches(keys.player("*"), "players"):
        players = (name.removeprefix(keys.player("")) for name in names)
        await together(_upgrade_player(database, player) for player in players)


def kind_of(race: Document) -> str:
    if race.get("attempt"):
        return "attempt"
    if race.get("fills_at"):
        return "quick"
    if any(seat.get("ghost") for seat in race.get("seats", {}).values()):
        return "challenge"
    return "practice" if PRACTICE.items() <= race["options"].items() else "friends"


async def _upgrade_races(database: Database, names: list[str]) -> list[str]:
    """Returns those that changed meanwhile, and must be read again."""
    stored = await database.call_many([("HMGET", name, "version", "race") for name in names])
    races = [old for name, fields in zip(names, stored, strict=True) if (old := _read(name, *fields))]

    # The deadline comes first, since a saved race is not read again. One that is still running is due
    # now: the node that looks at it works out when to look again.
    deadlines: list[str | int] = []
    for _, code, _, race in races:
        if due := race.get("ends_at") or (race.get("seats") and race.get("fills_at")):
            deadlines += min(due, database.clock.now()), code
    if deadlines:
        await database.call("ZADD", DEADLINES, "NX", *deadlines)

    saved = await together(
        database.run("store/upgrade_race", [key], version, json.encode(race), race.get("starts_at") or "")
        for key, _, version, race in races
    )
    return [race.key for race, is_saved in zip(races, saved, strict=True) if not is_saved]


def _read(key: str, version: str | None, text: str | None) -> _OldRace | None:
    """A race with its kind. None if it has expired, is done already, or cannot be read."""
    if version is None or text is None:
        return None
    try:
        race = json.decode(text, type=Document)
        return _OldRace(key, race["code"], version, race | {"kind": kind_of(race)})
    except (DecodeError, KeyError, AttributeError):
        log.warning("%s is damaged, and is left as it is.", key)
        return None


async def _upgrade_player(database: Database, player_id: str) -> None:
    """In format 1, each `c:KEY` field has a copy of a club's name. Members count as having joined now."""
    player, now = keys.player(player_id), database.clock.now()
    for field, name in (await database.call("HGETALL", player)).items():
        kind, _, key = field.partition(":")
        if kind == "c":
            if name != key:  # the club's own copy of its name may have expired
                await database.call("SET", club_key(club_id(key)), name, "NX")
            await database.call("ZADD", club_key(club_id(key), "members"), "NX", now, player_id)
            await database.call("PERSIST", club_key(club_id(key)))
            writes = ("HSET", player, f"m:{key}", now), ("HDEL", player, field)
            await write_if(database, ("HGET", player, field), name, *writes)
