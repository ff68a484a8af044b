"""A player's history, their entries and their copies of those become one summary for each run."""

from typing import Any, NamedTuple

from msgspec import json

from lucie.store import keys
from lucie.store.database import Database
from lucie.store.migrations.migration import write_if
from lucie.store.pipeline import Command

from . import races, rounds


class _Run(NamedTuple):
    race: str
    verdict: str = "removed"
    kind: str = "attempt"
    rules: str = "merci"
    grade: str = "-"
    status: str = "resigned"
    home: Any = 0
    time_ms: Any = 0
    moves: Any = 0
    place: Any = 1
    players: Any = 1
    unaided: Any = 1
    site: str = "-"
    starts_at: Any = "-"
    layouts: str = "-"


def key(player: str, name: str) -> str:
    return f"{keys.PREFIX}{name}:{{{keys.player(player)}}}"


async def upgrade(database: Database, player: str) -> None:
    own, history = keys.player(player), key(player, "history")
    fields, rows = await database.call("HGETALL", own), await database.call("LRANGE", history, 0, -1)
    if fields.get("barred"):  # their runs stop counting, as after any bar from now on
        await rounds.add_event(database, 0, "PlayerBarred", player=player, at=0)
    old = [name for name in fields if name.startswith(("d:", "r:"))]
    if not (old or rows):
        return
    runs, record = dict[str, _Run](), []
    for name in old:
        game = name[2:] if ":" in name[2:] else f"day:{name[2:]}"
        if run := await _entry(database, game, player) or (name.startswith("r:") and _Run(fields[name])):
            runs[game] = run
    games = {run.race: game for game, run in runs.items()}
    for row in rows:
        ended_at, code, kind, rules, grade, status, home, time_ms, place, players, unaided, *flags = (
            row.split()
        )
        game, entry = code, None
        if code in games:
            entry = runs[game := games[code]]
        elif kind == "attempt" and (race := await races.read(database, code)):
            game = race["attempt"]["round"]
            is_withdrawn = await database.call("HGET", rounds.key(game, "entries"), player) == ""
            moves = race["standings"].get(player, [0, 0, 0])[2]
            owed = _Run(
                code,
                "removed" if is_withdrawn else "counts",
                moves=moves,
                starts_at=race["starts_at"],
                layouts=home,
            )
            entry = await _entry(database, game, player) or owed
        run = entry or _Run(code, "suspect" if flags[1:] == ["1"] else "counts")
        runs[game] = _Run(
            code,
            run.verdict,
            kind,
            rules,
            grade,
            status,
            home,
            time_ms,
            run.moves,
            place,
            players,
            unaided,
            *run[-3:],
        )
        record.append(f"{ended_at} {game}")
    writes: list[Command] = [("HSET", key(player, "runs"), game, _text(run)) for game, run in runs.items()]
    writes += [("RPUSH", key(player, "record"), row) for row in record]
    if (life := await database.call("PTTL", own)) > 0:
        writes += [("PEXPIRE", key(player, name), life) for name in ("runs", "record")]
    writes += [("HDEL", own, name) for name in old]
    unchanged: Command = ("EXISTS", history) if rows else ("HEXISTS", own, old[0])
    await write_if(database, unchanged, 1, *writes, ("DEL", history))


async def _entry(database: Database, game: str, player: str) -> _Run | None:
    if not (stored := await database.call("HGET", rounds.key(game, "entries"), player)):
        return None
    race, status, home, time_ms, moves, starts_at, layouts, *flags = json.decode(stored)
    round_ = json.decode(
        await database.call("GET", rounds.key(game, "deal")) or '{"options": {}, "deal": {}}'
    )
    about = "attempt", round_["options"].get("rules", "merci"), round_["deal"].get("grade") or "-"
    run = _Run(race, "suspect" if flags[1:] == [True] else "counts", *about, status, home, time_ms, moves)
    return run._replace(
        site=round_.get("site") or "-", starts_at=starts_at, layouts=",".join(map(str, layouts))
    )


def _text(run: _Run) -> str:
    return " ".join(map(str, run)).removesuffix(" - -").removesuffix(" -")
