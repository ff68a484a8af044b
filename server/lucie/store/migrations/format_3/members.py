"""A club alone says who is in it.

In format 2 a player's own `m:KEY` made them a member, and the club's list was a copy. After a crash the two
may differ. A club whose state has a `version` has been changed by a node that is serving, and is left alone.
"""

from functools import partial

from msgspec import json

from lucie.store import keys
from lucie.store.database import Database
from lucie.store.migrations.migration import Migration, club_id, club_key, unless_damaged, write_if
from lucie.store.patches import Document
from lucie.store.pipeline import Command

from .stored import KEEP_IDLE, add_event


async def read_state(database: Database, club: str) -> Document:
    return json.decode(await database.call("GET", club_key(club, "club_state")) or "{}", type=Document)


def holder(state: Document, player: str) -> str:
    """Who has the membership that this player had."""
    while moved := state.get("transfers", {}).get(player):
        player = moved["new"]
    return player


async def point(database: Database, player: str, field: str) -> None:
    await write_if(database, ("EXISTS", keys.player(player)), 1, ("HSET", keys.player(player), field, 1))


async def move_memberships(database: Database, player: str) -> None:
    own = keys.player(player)
    for field, joined_at in (await database.matching("HSCAN", own, "m:*")).items():
        club = club_id(key := field[2:])
        with unless_damaged(club_key(club, "club_state")):
            is_member = await _admit(database, key, player, joined_at)
            pointer: list[Command] = [("HSET", own, f"club:{club}", 1)] if is_member else []
            await write_if(database, ("HEXISTS", own, field), 1, *pointer, ("HDEL", own, field))


async def _admit(database: Database, key: str, player: str, joined_at: str) -> bool:
    """Finish a join that was cut off, and give the club its key. False if the player was on the way out."""
    club = club_id(key)
    name, members = club_key(club, "club_state"), club_key(club, "members")
    await database.call("SET", name, "{}", "NX")
    state = json.decode(text := await database.call("GET", name), type=Document)
    is_listed = await database.call("ZSCORE", members, player) is not None
    if "version" in state:
        return is_listed
    is_shut_out = player in state.get("removed", ()) or player in state.get("transfers", ())
    was_leaving = not is_listed and any(one == player for _, one in state.get("departures", ()))
    if is_shut_out or not is_listed:  # the club's boards have yet to follow
        await add_event(database, 0, "MemberChanged", club=club, player=player)
    if is_shut_out or was_leaving:
        return False
    writes = (
        ("SET", name, json.encode(state | {"key": key})),
        ("ZADD", members, "NX", joined_at, player),
        ("PERSIST", club_key(club)),
    )
    is_saved = await write_if(database, ("GET", name), text, *writes)
    return is_saved or await _admit(database, key, player, joined_at)


async def migrate(migration: Migration) -> None:
    database = migration.database

    async def add_state(name_key: str) -> None:
        await database.call("SET", club_key(name_key.removeprefix(club_key("")), "club_state"), "{}", "NX")

    await migration.each(club_key("*", "members"), "clubs' lists", add_state)
    await migration.each(club_key("*", "club_state"), "clubs", partial(_mend_club, database))


async def _mend_club(database: Database, name_key: str) -> None:
    """After all the players. Whoever exists and does not point to the club has left it."""
    club = name_key.removeprefix(club_key(""))
    name, members = club_key(club, "club_state"), club_key(club, "members")
    state = json.decode(text := await database.call("GET", name), type=Document)
    if "version" in state:
        return
    listed = await database.call("ZRANGE", members, 0, -1)
    found = await database.call_many(("HMGET", keys.player(one), "name", f"club:{club}") for one in listed)
    gone = [one for one, (exists, points) in zip(listed, found, strict=True) if exists and not points]
    for player in (*gone, *state.get("transfers", ())):
        await add_event(database, 0, "MemberChanged", club=club, player=player)
    if listed:  # some of their players may have expired
        await add_event(database, 0, "MembersDue", club=club)

    staying = [player for player in listed if player not in gone]
    if staying and state.get("owner") and state["owner"] not in staying:
        state["owner"] = staying[0]
    for player in gone:
        state.get("assists", {}).pop(player, None)
    if "departures" in state:
        state["departures"] = _departures(state)
    writes: list[Command] = [("SET", name, json.encode(state), "KEEPTTL")]
    writes += [("ZREM", members, player) for player in gone]
    if gone and not staying:
        writes += [("PEXPIRE", key, KEEP_IDLE) for key in (name, club_key(club))]
    await write_if(database, ("GET", name), text, *writes)


def _departures(state: Document) -> list[tuple[str, str]]:
    """Format 2 noted a member's last player only. Now each player that they have been is noted."""
    earlier = state.get("transfers", {})
    return [
        (month, player)
        for month, member in state["departures"]
        if member not in earlier
        for player in (member, *(old for old in earlier if holder(state, old) == member))
    ]
