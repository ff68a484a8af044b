"""Each of a club's games gets a sheet with its members' runs, from which it can be counted again."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from msgspec import json

from lucie.store.database import Database
from lucie.store.migrations.migration import Migration, club_id, club_key, unless_damaged, write_if
from lucie.store.patches import Document
from lucie.store.pipeline import Command

from .members import holder, point, read_state
from .stored import KEEP_IDLE, ROUND_DEADLINES, Run, add_event, key_beside, read_race, read_round, round_key


class _Line(NamedTuple):
    player: str
    race: str
    status: str
    home: int
    time_ms: int
    moves: int
    counts: int = 1
    removed: int = 0
    starts_at: int = 0

    @classmethod
    def of(cls, player: str, run: Run) -> "_Line":
        verdict = int(run.verdict == "counts"), int(run.verdict == "removed")
        starts_at = 0 if run.starts_at == "-" else int(run.starts_at)
        return cls(player, run.race, run.status, run.home, run.time_ms, run.moves, *verdict, starts_at)


async def migrate(migration: Migration) -> None:
    """Games that are owed a count come first, since they may have entries that an earlier count lacks."""
    database = migration.database
    for job, due in (await database.matching("ZSCAN", ROUND_DEADLINES, "* *")).items():
        day, _, key = job.partition(" ")
        with unless_damaged(club_key(club := club_id(key), "club_state")):
            await _write_open_sheet(database, club, day)
            await add_event(database, due, "CountDue", club=club, round=day)
    await migration.each(club_key("*", "club_state"), "clubs' rounds", partial(_write_open_rounds, database))
    await migration.each(club_key("*", "club_games"), "clubs' games", partial(_write_counted_games, database))


async def _write_open_rounds(database: Database, name_key: str) -> None:
    club = name_key.removeprefix(club_key(""))
    for code in (await read_state(database, club)).get("rounds", ()):
        await _write_open_sheet(database, club, f"round:{code}")


async def _write_open_sheet(database: Database, club: str, game: str) -> None:
    state = await read_state(database, club)
    runs = await _runs(database, game, await _entrants(database, club, state, game))
    await _write(database, club, game, await _of_members(database, club, state, runs))


async def _write_counted_games(database: Database, name_key: str) -> None:
    club = name_key.removeprefix(club_key(""))
    for game, text in (await database.matching("HSCAN", club_key(club, "club_games"), "*")).items():
        with unless_damaged(f"The game {game} of club {club}"):
            if not await database.call("ZLEXCOUNT", club_key(club, "club_sheets"), *_span(game)):
                await _write_counted_sheet(database, club, text)


async def _write_counted_sheet(database: Database, club: str, text: str) -> None:
    """Format 2 kept a game's first ten results, and everyone's points. The other runs are looked up."""
    game, games = json.decode(text, type=Document), club_key(club, "club_games")
    game_id, (kind, _, code) = game["id"], game["id"].partition(":")
    scores = await database.call("ZRANGEBYLEX", club_key(club, "club_scores"), *_span(game_id))
    points = {player: int(got) for _, player, _, got, _ in map(str.split, scores)}
    results, state = game.get("results", []), await read_state(database, club)

    if kind == "race":
        source = await read_race(database, code)
        runs = await _runs(database, code, points) | _runs_in_race(source)
    else:
        source = await read_round(database, game_id)
        entrants = await _entrants(database, club, state, game_id)
        runs = await _runs(database, game_id, {*entrants, *points, *(result[0] for result in results)})
    lines = _counted_lines(results, points, runs)

    # The rest had no points. Some were among the game's players, and a suspect may be cleared one day.
    known = {holder(state, line.player) for line in lines}
    rest = {player: run for player, run in sorted(runs.items()) if holder(state, player) not in known}
    of_members = await _of_members(database, club, state, rest)
    members = {line.player for line in of_members}
    of_others = [_Line.of(player, run) for player, run in rest.items() if player not in members]
    idle = [one for one in (*of_members, *of_others) if one.counts and (not points or one.moves <= one.home)]
    lines += idle[: max(0, game.get("players", 0) - len(lines))]
    lines += [line for line in of_members if not line.counts]

    is_chosen = source["deal"].get("chosen") if source else game.get("chosen")
    new = {name: value for name, value in (game | {"chosen": is_chosen}).items() if value}
    writes: list[Command] = [("HSET", games, game_id, json.encode(new))]
    if not results:  # a game in which no run counts is no longer listed
        writes.append(("ZREM", club_key(club, "club_order"), game_id))
    if lines:
        await _write(database, club, game_id, lines, *writes)
    else:
        await write_if(database, ("HGET", games, game_id), text, *writes)


def _counted_lines(
    results: list[list[Any]], points: Mapping[str, int], runs: Mapping[str, Run]
) -> list[_Line]:
    """The listed results, and then everyone else with points, best first."""
    lines = [
        _Line(player, race, status, home, time_ms, 0) for player, race, status, home, time_ms, *_ in results
    ]
    others = points.keys() - {line.player for line in lines}
    for player in sorted(others, key=lambda player: (-points[player], player not in runs, player)):
        run = runs.get(player)
        lines.append(_Line.of(player, run) if run else _line_below(lines[-1], player, points))
    return [_as_counted(line, runs.get(line.player), line.player in points) for line in lines]


def _as_counted(line: _Line, run: Run | None, has_points: bool) -> _Line:
    """Points are for those who made a move other than `home`. So much is known even if the run is gone."""
    known = _Line.of(line.player, run) if run else line._replace(moves=0)
    moves = max(known.moves, line.home + has_points)
    return line._replace(moves=moves, counts=1, removed=0, starts_at=known.starts_at)


def _line_below(above: _Line, player: str, points: Mapping[str, int]) -> _Line:
    """For a run of which only the points are left: the best score that gives those points."""
    line = above._replace(player=player, race="-")
    if points[player] == points.get(above.player):
        return line
    is_solved = points[player] > 1 + sum(other < points[player] for other in points.values())
    if above.home == 52 and not is_solved:
        return line._replace(status="stuck", home=51, time_ms=0)
    return line._replace(time_ms=above.time_ms + 1)


async def _of_members(database: Database, club: str, state: Document, runs: Mapping[str, Run]) -> list[_Line]:
    """The lines for those of these runs that today's members have made."""
    members = club_key(club, "members")
    joined = await database.call_many(("ZSCORE", members, holder(state, player)) for player in runs)
    return [_Line.of(*pair) for pair, at in zip(runs.items(), joined, strict=True) if at is not None]


def _runs_in_race(race: Document | None) -> dict[str, Run]:
    seats = race["seats"] if race else {}
    return {one: Run.in_race(race, one) for one, seat in seats.items() if race and "recording" not in seat}


async def _runs(database: Database, game: str, players: Iterable[str]) -> dict[str, Run]:
    players = list(players)
    found = await database.call_many(("HGET", key_beside(player, "runs"), game) for player in players)
    return {player: Run.read(text) for player, text in zip(players, found, strict=True) if text}


async def _entrants(database: Database, club: str, state: Document, round_id: str) -> list[str]:
    """A player whose place has moved was taken off the club's boards of the dailies."""
    board = round_key(round_id, f"club:{club}" if round_id.startswith("day:") else "board")
    return [*await database.call("ZRANGE", board, 0, -1), *state.get("transfers", ())]


async def _write(database: Database, club: str, game: str, lines: list[_Line], *more: Command) -> None:
    """Unless the game has a sheet already."""
    sheets = club_key(club, "club_sheets")
    for line in lines:
        await point(database, line.player, f"played_in:{club}")
    rows = (("ZADD", sheets, 0, " ".join(map(str, (game, *line)))) for line in lines)
    writes = *rows, ("PEXPIRE", sheets, KEEP_IDLE), *more
    await write_if(database, ("ZLEXCOUNT", sheets, *_span(game)), 0, *writes)


def _span(game: str) -> tuple[str, str]:
    """The rows that begin with a game's id."""
    return f"[{game} ", f"({game}!"
