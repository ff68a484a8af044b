"""Each player's games: finished ones, open ones, and the races in which their ghost ran."""

from typing import NamedTuple

from msgspec.structs import replace

from lucie.races.model.race import DAY, round_code
from lucie.races.model.results import HistoryRow
from lucie.solver import GRADES
from lucie.store import keys
from lucie.store.database import Database

KEPT_ROWS = 1000
"""So many of a player's games outlast their results."""
OPEN_GAMES = 20
"""So many of a player's unfinished races and rounds are listed. All are kept, to erase names in."""


class Totals(NamedTuple):
    """They outlast the rows that they were added up from."""

    played: int
    solved: int
    best: dict[str, tuple[int, str]]
    """By grade: the time, and the code of its race."""


class Histories:
    def __init__(self, database: Database, keep_results: int) -> None:
        self._database = database
        self._keep_all = keep_results + 32 * DAY  # an attempt's result counts its time from its round's end

    async def add(self, player: str, row: HistoryRow) -> bool:
        """Safe to repeat. False if the player has been deleted."""
        names = [keys.player(player), keys.history(player), keys.open_games(player)]
        totals = int(row.solved), row.best_time_grade or "", row.time_ms
        return bool(await self._database.run("history", names, str(row), KEPT_ROWS, self._keep_all, *totals))

    async def mark(self, player: str, code: str, suspect: bool) -> None:
        """Mark or clear a game, and find the best time of its grade again."""
        rows = {row.race: row for row in await self.rows(player)}
        if (old := rows.get(code)) is None:
            return
        rows[code] = replace(old, suspect=int(suspect))
        await self._database.run("replace_row", [keys.history(player)], str(old), str(rows[code]))
        if not old.grade:
            return
        times = [(row.time_ms, row.race) for row in rows.values() if row.best_time_grade == old.grade]
        if (best := (await self.totals(player)).best.get(old.grade)) and best[1] != code:
            times.append(best)  # its row may be gone
        names, field = [keys.player(player), keys.history(player)], f"b:{old.grade}"
        if times:
            await self._database.run("amend", names, field, "{} {}".format(*min(times)), 0)
        else:
            await self._database.call("HDEL", names[0], field)

    async def totals(self, player: str) -> Totals:
        fields = ["played", "solved", *(f"b:{grade}" for grade in GRADES)]
        played, solved, *best = await self._database.call("HMGET", keys.player(player), *fields)
        pairs = {grade: text.split() for grade, text in zip(GRADES, best, strict=True) if text}
        times = {str(grade): (int(time_ms), code) for grade, (time_ms, code) in pairs.items()}
        return Totals(int(played or 0), int(solved or 0), times)

    async def add_ghost(self, player: str, code: str, expires_at: int) -> None:
        await self._database.run("note", [keys.ghosts(player)], code, expires_at)

    async def add_open(self, player: str, game: str, until: int) -> None:
        """`game` is a race's code or a round's id."""
        await self._database.run("note", [keys.open_games(player)], game, until)

    async def try_add_open(self, player: str, game: str, until: int) -> None:
        """As `add_open`, for a game that goes on even if this fails."""
        await self._database.tell_script("note", [keys.open_games(player)], game, until)

    async def try_replace_practice(self, player: str, code: str) -> None:
        """Stop listing the player's practice game before this one."""
        names = [keys.player(player), keys.open_games(player), keys.ghosts(player)]
        await self._database.tell_script("practice", names, code)

    async def open_games(self, player: str) -> list[str]:
        """The latest ones. They may have ended since."""
        key, now = keys.open_games(player), self._database.clock.now()
        return list(await self._database.call("ZREVRANGEBYSCORE", key, "+inf", now, "LIMIT", 0, OPEN_GAMES))

    async def forget_open(self, player: str, game: str) -> None:
        await self._database.call("ZREM", keys.open_games(player), game)

    async def page(self, player: str, first: int, count: int) -> tuple[list[HistoryRow], int]:
        """Some rows, newest first, and how many there are."""
        key = keys.history(player)
        rows, total = await self._database.call_many(
            [("LRANGE", key, first, first + count - 1), ("LLEN", key)]
        )
        return list(map(HistoryRow.read, rows)), total

    async def rows(self, player: str) -> list[HistoryRow]:
        """Newest first."""
        return list(map(HistoryRow.read, await self._database.call("LRANGE", keys.history(player), 0, -1)))

    async def races(self, player: str) -> set[str]:
        """The codes of the races that may hold a player's name."""
        ghosts = await self._database.call("ZRANGE", keys.ghosts(player), 0, -1)
        begun = await self._database.call("ZRANGE", keys.open_games(player), 0, -1)
        unfinished = [game for game in begun if not round_code(game)]
        return {*ghosts, *unfinished, *(row.race for row in await self.rows(player))}
