"""A daily becomes a round like any other, and the work that rounds are owed becomes events."""

from functools import partial

from msgspec import json

from lucie.store.database import Database
from lucie.store.migrations.migration import Migration, write_if
from lucie.store.patches import Document

from .stored import ROUND_DEADLINES, add_event, round_key

TIME_LIMIT = 1800
"""A daily's, in seconds."""


async def migrate(migration: Migration) -> None:
    database = migration.database
    for daily in ("day:*", "site:*"):
        await migration.each(round_key(daily, "deal"), "dailies", partial(_upgrade_daily, database))
    await migration.each(round_key("round:*", "state"), "rounds", partial(_upgrade_round, database))
    await migration.each(round_key("round:*", "suspects"), "rounds' marks", partial(_expire_marks, database))
    for round_id, due in (await database.matching("ZSCAN", ROUND_DEADLINES, "round:*")).items():
        await add_event(database, due, "RoundDue", round=round_id)


async def _upgrade_daily(database: Database, round_id: str) -> None:
    key = round_key(round_id, "deal")
    day = json.decode(text := await database.call("GET", key), type=Document)
    if "for_ever" in day:
        return
    closes_at, revealed_at = day["ends_at"], day["ends_at"] + TIME_LIMIT * 1000
    rules, grade = day.get("rules", "merci"), day["grade"]
    round_ = {
        "id": round_id,
        "date": day["date"],
        "deal": {"seed": day["seed"], "chosen": day.get("chosen", False), "fair": True, "grade": grade},
        "options": {"rules": rules, "difficulty": grade, "time_limit": TIME_LIMIT, "max_players": 1},
        "closes_at": closes_at,
        "revealed_at": revealed_at,
        "for_ever": True,
    }
    if site := day.get("site"):
        round_["site"] = site
    if database.clock.now() < revealed_at:
        await add_event(database, closes_at, "RoundDue", round=round_id)
    instants = "HSET", round_key(round_id, "state"), "closes_at", closes_at, "revealed_at", revealed_at
    await write_if(database, ("GET", key), text, ("SET", key, json.encode(round_)), instants)


async def _upgrade_round(database: Database, round_id: str) -> None:
    state = round_key(round_id, "state")
    opened_at = await database.call("HGET", state, "opened_at") or 0
    writes = ("HSETNX", state, "revealed_at", opened_at), ("HDEL", state, "opened_at")
    await write_if(database, ("EXISTS", state), 1, *writes)


async def _expire_marks(database: Database, round_id: str) -> None:
    """A mark could make a key that never expired. If its round is gone, the key goes at once."""
    suspects = round_key(round_id, "suspects")
    life = await database.call("PTTL", round_key(round_id, "state"))
    await write_if(database, ("PTTL", suspects), -1, ("PEXPIRE", suspects, max(life, 0)))
