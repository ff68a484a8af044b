"""A daily becomes a round like any other, and the work that rounds are owed becomes events."""

from msgspec import json

from lucie.store import keys
from lucie.store.database import Database
from lucie.store.keys import tag_of
from lucie.store.migrations.migration import write_if
from lucie.store.patches import Document

TIME_LIMIT = 1800


def key(round_id: str, part: str) -> str:
    return f"{keys.PREFIX}{{{round_id}}}:{part}"


async def add_event(database: Database, due: int | str, name: str, **fields: str | int) -> None:
    await database.call("ZADD", keys.EVENTS, "NX", due, f"{name} {json.encode(fields).decode()}")


async def upgrade(database: Database, deal: str) -> None:
    round_id, text = tag_of(deal), await database.call("GET", deal)
    if not text:
        return
    old, state = json.decode(text, type=Document), key(round_id, "state")
    if "seed" in old:
        closes_at, revealed_at = old["ends_at"], old["ends_at"] + TIME_LIMIT * 1000
        new = {
            "id": round_id,
            "date": old["date"],
            "deal": {
                "seed": old["seed"],
                "chosen": old.get("chosen", False),
                "fair": True,
                "grade": old["grade"],
            },
            "options": {
                "rules": old.get("rules", "merci"),
                "difficulty": old["grade"],
                "time_limit": TIME_LIMIT,
                "max_players": 1,
            },
            "closes_at": closes_at,
            "revealed_at": revealed_at,
            "for_ever": True,
        } | ({"site": old["site"]} if old.get("site") else {})
        instants = "HSET", state, "closes_at", closes_at, "revealed_at", revealed_at
        await write_if(database, ("GET", deal), text, ("SET", deal, json.encode(new)), instants)
    elif not old.get("for_ever") and (life := await database.call("PTTL", state)) > 0:
        await add_event(database, 0, "RoundDue", round=round_id)
        opened_at = await database.call("HGET", state, "opened_at") or 0
        writes = (
            ("HSETNX", state, "revealed_at", opened_at),
            ("HDEL", state, "opened_at"),
            ("PEXPIRE", key(round_id, "suspects"), life),
        )
        await write_if(database, ("EXISTS", state), 1, *writes)
