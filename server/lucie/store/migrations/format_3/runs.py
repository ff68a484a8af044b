"""A round's entries and a player's history become one summary for each run, and a record of their order."""

from collections.abc import Container, Mapping
from datetime import UTC
from typing import NamedTuple

from msgspec import convert, json

from lucie.dates import DAY, date_at
from lucie.store import keys
from lucie.store.database import Database
from lucie.store.migrations.migration import unless_damaged, write_if
from lucie.store.pipeline import Command

from .stored import Run, add_event, key_beside, read_race, read_round, round_key


class _Entry(NamedTuple):
    race: str
    status: str
    home: int
    time_ms: int
    moves: int
    starts_at: int
    layouts: list[int]
    for_points: bool = False
    suspect: bool = False


class _Row(NamedTuple):
    """A game in a history."""

    ended_at: int
    race: str
    kind: str
    rules: str
    grade: str
    status: str
    home: int
    time_ms: int
    place: int
    players: int
    unaided: int
    daily: int = 0
    suspect: int = 0


async def move_entries(database: Database, round_id: str) -> bool:
    """Copy each entry to its player. False if one is damaged: the round's entries are then kept."""
    round_ = await read_round(database, round_id) or {"options": {}, "deal": {}}
    about = "attempt", round_["options"].get("rules", "merci"), round_["deal"].get("grade") or "-"
    entries = await database.matching("HSCAN", round_key(round_id, "entries"), "*")
    left = {player for player, text in entries.items() if text}  # one that is withdrawn is empty
    for player in sorted(left):
        with unless_damaged(f"The entry of player {player} in {round_id}"):
            entry = json.decode(entries[player], type=_Entry)
            verdict = "suspect" if entry.suspect else "counts"
            run = Run(entry.race, verdict, *about, entry.status, entry.home, entry.time_ms, entry.moves)
            run = run._replace(
                unaided=int(not round_["deal"].get("chosen")),
                site=round_.get("site") or "-",
                starts_at=str(entry.starts_at),
                layouts=",".join(map(str, entry.layouts)),
            )
            write = "HSETNX", key_beside(player, "runs"), round_id, str(run)
            await write_if(database, ("EXISTS", keys.player(player)), 1, write)
            left.remove(player)
    return not left


async def move_history(database: Database, player: str, of_groups: Container[str]) -> None:
    """After the entries. A player's `d:ROUND` was a copy of one, and `r:ROUND` the race of a removed one."""
    own, history = keys.player(player), key_beside(player, "history")
    fields, rows = await database.call("HGETALL", own), await database.call("LRANGE", history, 0, -1)
    if fields.get("barred"):  # format 2 let their races count, and left them in their clubs
        await add_event(database, 0, "PlayerBarred", player=player, at=database.clock.now())
    old_fields = [name for name in fields if name.startswith(("d:", "r:"))]
    if not (old_fields or rows):
        return
    runs, record = await _runs_and_record(database, player, fields, rows, of_groups)
    runs_key = key_beside(player, "runs")
    writes: list[Command] = [("HSET", runs_key, game, str(run)) for game, run in runs.items()]
    writes += [("RPUSH", key_beside(player, "record"), row) for row in record]
    if (life := await database.call("PTTL", own)) > 0:
        writes += [("PEXPIRE", key_beside(player, name), life) for name in ("runs", "record")]
    writes += [("HDEL", own, name) for name in old_fields]
    is_still_old: Command = ("EXISTS", history) if rows else ("HEXISTS", own, old_fields[0])
    await write_if(database, is_still_old, 1, *writes, ("DEL", history))


async def _runs_and_record(
    database: Database, player: str, fields: Mapping[str, str], rows: list[str], of_groups: Container[str]
) -> tuple[dict[str, Run], list[str]]:
    """The run of each game in the history, and the rows of the record."""
    stored = await database.call("HGETALL", key_beside(player, "runs"))
    entered, runs, record = {game: Run.read(text) for game, text in stored.items()}, dict[str, Run](), []
    games = {code: _round_of(name) for name, code in fields.items() if name.startswith("r:")}
    games |= {run.race: game for game, run in entered.items()}
    for text in rows:
        with unless_damaged(f"The game '{text}' of player {player}"):
            row = convert(text.split(), _Row, strict=False)
            game = games.get(row.race)
            if not game and row.kind == "attempt" and (race := await read_race(database, row.race)):
                # Its entry was still owed, or is damaged. The node that looks at the race sums it up.
                await database.call("ZADD", keys.DEADLINES, "NX", 0, row.race)
                record.append(f"{row.ended_at} {race['attempt']['round']}")
                continue
            if not game and row.daily:
                game = await _day_of_removal(database, player, row, {*games.values(), *runs})
            if game in entered:
                run = entered[game]
            else:
                run = await _run_of(database, player, row, row.race in of_groups)
                run = run._replace(verdict="removed") if game else run
            ranked = run._replace(place=row.place, players=row.players, unaided=row.unaided)
            runs[game or row.race] = ranked._replace(rules=row.rules, grade=row.grade)
            record.append(f"{row.ended_at} {game or row.race}")
    return runs, record


async def _day_of_removal(database: Database, player: str, row: _Row, taken: Container[str]) -> str | None:
    """Format 1 did not note the race of a removed entry. The server's zone is up to a day off UTC."""
    for instant in (row.ended_at, row.ended_at - DAY, row.ended_at + DAY):
        day = f"day:{date_at(instant, UTC)}"
        if day not in taken and await database.call("HGET", round_key(day, "entries"), player) == "":
            return day
    return None


async def _run_of(database: Database, player: str, row: _Row, is_of_group: bool) -> Run:
    """A row lacks the number of moves, which a club's points need, and the site. Only its race has them."""
    verdict = "suspect" if row.suspect else "counts"
    run = Run(row.race, verdict, row.kind, row.rules, row.grade, row.status, row.home, row.time_ms, row.home)
    if is_of_group and (race := await read_race(database, row.race)):
        whole = Run.in_race(race, player)
        return run._replace(moves=whole.moves, site=whole.site)
    return run


def _round_of(field: str) -> str:
    """The server's daily went by its date alone."""
    name = field[2:]
    return name if ":" in name else f"day:{name}"
