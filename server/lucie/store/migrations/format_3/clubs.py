"""A club alone says who is in it, and each of its games gets a sheet with its members' runs."""

from typing import Any

from msgspec import json

from lucie.dates import DAY
from lucie.store import keys
from lucie.store.database import Database
from lucie.store.keys import tag_of
from lucie.store.migrations.migration import Migration, club_key, write_if
from lucie.store.patches import Document

from . import rounds, runs

ROUND_DEADLINES = keys.SHARED + "round_deadlines"
KEEP_IDLE = 400 * DAY


def _key(club: str, part: str) -> str:
    return f"{keys.PREFIX}{part}:{{{keys.PREFIX}club:{club}}}"


async def _state(database: Database, club: str) -> Document:
    return json.decode(await database.call("GET", _key(club, "club_state")) or "{}", type=Document)


def _holder(state: Document, player: str) -> str:
    while moved := state.get("transfers", {}).get(player):
        player = moved["new"]
    return player


async def _point(database: Database, player: str, field: str) -> None:
    await write_if(database, ("EXISTS", keys.player(player)), 1, ("HSET", keys.player(player), field, 1))


async def upgrade_member(database: Database, player: str) -> None:
    """In format 2 a player's own `m:KEY` makes them a member. After a crash the club's list may lack them."""
    for field, joined_at in (await database.matching("HSCAN", keys.player(player), "m:*")).items():
        club, name = club_key(field[2:]).rpartition(":")[2], club_key(field[2:], "club_state")
        await database.call("SET", name, "{}", "NX")
        while "key" not in (state := json.decode(text := await database.call("GET", name))):
            await write_if(
                database, ("GET", name), text, ("SET", name, json.encode(state | {"key": field[2:]}))
            )
        if not state.get("version"):  # else a node is serving already
            await database.call("ZADD", _key(club, "members"), "NX", joined_at, player)
            await _point(database, player, f"club:{club}")
        await database.call("HDEL", keys.player(player), field)


async def migrate(migration: Migration) -> None:
    database = migration.database
    async for names in migration.batches(_key("*", "members"), "clubs"):
        for club in (tag_of(name).rpartition(":")[2] for name in names):
            await _upgrade_members(database, club)
    async for names in migration.batches(_key("*", "club_games"), "clubs' games"):
        for club in (tag_of(name).rpartition(":")[2] for name in names):
            for text in (await database.matching("HSCAN", _key(club, "club_games"), "*")).values():
                await _counted_sheet(database, club, text)
    for job, due in (await database.matching("ZSCAN", ROUND_DEADLINES, "* *")).items():
        day, _, key = job.partition(" ")
        club = club_key(key).rpartition(":")[2]
        players = await database.call("ZRANGE", rounds.key(day, f"club:{club}"), 0, -1)
        await _open_sheet(database, club, day, players)
        await rounds.add_event(database, due, "CountDue", club=club, round=day)
    await database.call("DEL", ROUND_DEADLINES)


async def _upgrade_members(database: Database, club: str) -> None:
    state, members = await _state(database, club), _key(club, "members")
    if state.get("version"):
        return
    for player in (*state.get("removed", ()), *state.get("transfers", ())):
        await database.call("ZREM", members, player)
    for player in await database.call("ZRANGE", members, 0, -1):
        await _point(database, player, f"club:{club}")
    for player in {*state.get("removed", ()), *state.get("transfers", ())}:
        await rounds.add_event(database, 0, "MemberChanged", club=club, player=player)
    for code in state.get("rounds", ()):
        players = await database.call("ZRANGE", rounds.key(f"round:{code}", "board"), 0, -1)
        await _open_sheet(database, club, f"round:{code}", players)
    await rounds.add_event(database, 0, "MembersDue", club=club)


async def _open_sheet(database: Database, club: str, game: str, players: list[str]) -> None:
    """Each member's first run in a game that is not counted yet."""
    state, first = await _state(database, club), dict[str, tuple[int, list[Any]]]()
    for player in {*players, *state.get("transfers", ())}:
        run = (await database.call("HGET", runs.key(player, "runs"), game) or "").split()
        if (
            run
            and run[1] != "removed"
            and await database.call("ZSCORE", _key(club, "members"), _holder(state, player))
        ):
            line = int(run[13]), [player, run[0], *run[5:9], int(run[1] == "counts")]
            first[_holder(state, player)] = min(line, first.get(_holder(state, player), line))
    if not await database.call("ZLEXCOUNT", _key(club, "club_sheets"), f"[{game} ", f"({game}!"):
        await _write_sheet(database, club, game, [line for _, line in first.values()])


async def _counted_sheet(database: Database, club: str, text: str) -> None:
    """Format 2 kept a game's first ten results, and everyone's points. The others' runs are looked up."""
    game = json.decode(text, type=Document)
    game_id, span = game["id"], (f"[{game['id']} ", f"({game['id']}!")
    if await database.call("ZLEXCOUNT", _key(club, "club_sheets"), *span):
        return
    points = {
        row.split()[1]: int(row.split()[3])
        for row in await database.call("ZRANGEBYLEX", _key(club, "club_scores"), *span)
    }
    # Only those who made a move other than `home` get points, so one more move than cards stands for that.
    lines = [
        [player, race, status, home, time_ms, home + (got > 0), 1]
        for player, race, status, home, time_ms, _, got in game["results"]
    ]
    for player in sorted(points.keys() - {line[0] for line in lines}, key=lambda player: -points[player]):
        run = (
            await database.call("HGET", runs.key(player, "runs"), game_id.removeprefix("race:")) or ""
        ).split()
        before, race, status, home, time_ms, *_ = lines[-1]
        if run:
            race, status, home, time_ms = run[0], run[5], int(run[6]), int(run[7])
        elif points[player] < points.get(before, 0):  # a deleted player, just below the one before
            is_solved = points[player] > 1 + sum(other < points[player] for other in points.values())
            race, status, home, time_ms = (
                "-",
                "won" if is_solved else "stuck",
                52 if is_solved else min(home, 51),
                time_ms + 1,
            )
        lines.append([player, race, status, home, time_ms, home + 1, 1])
    await _write_sheet(database, club, game_id, lines)


async def _write_sheet(database: Database, club: str, game: str, lines: list[list[Any]]) -> None:
    for line in lines:
        await _point(database, str(line[0]), f"played_in:{club}")
    if rows := list[Any]([word for line in lines for word in (0, " ".join(map(str, [game, *line])))]):
        await database.call("ZADD", _key(club, "club_sheets"), *rows)
        await database.call("PEXPIRE", _key(club, "club_sheets"), KEEP_IDLE)
