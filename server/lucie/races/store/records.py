"""Each player's record: the summaries of their runs, their open games, and the races that hold their name.

A game is a race's code, or for an attempt its round's id. These keys are beside the player's:

    runs    a hash: each `RunSummary`, by its game
    record  a list: `ENDED_AT GAME` for each finished game, newest first
    open    a sorted set: the games that may still wait for the player, by when they cannot
    ghosts  a sorted set: other races that hold the player's name, such as their ghost's, by when they expire

The player's own hash has `played`, `solved`, `b:GRADE` and `b:sprint:GRADE` with a best time and its race,
and `practice` with the code of the latest practice game.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lucie.dates import DAY
from lucie.engine import GAMES
from lucie.players import Players
from lucie.players.store import key_beside, lasting_keys
from lucie.races.model.summaries import RunSummary
from lucie.solver import GRADES
from lucie.store import Store, keep_in_step, keys

KEPT_ROWS = 1000
"""So many of a player's games outlast their results."""
OPEN_GAMES = 20
"""So many of a player's unfinished races and rounds are listed. All are kept, to erase names in."""


class Totals(NamedTuple):
    """They outlast the rows that they were added up from."""

    played: int
    solved: int
    best: dict[str, tuple[int, str]]
    """By `best_time_name`: the time, and the code of its race."""


def best_time_name(game: str, grade: str | None) -> str:
    return f"{grade}" if game == "lucie" else f"{game}:{grade}"


class Records:
    def __init__(self, store: Store, players: Players) -> None:
        self._database, self._players = store.database, players
        self._keep_all = store.settings.keep() + 37 * DAY  # an attempt's result counts from its round's end

    async def add(self, player: str, game: str, ended_at: int, run: RunSummary) -> None:
        """Safe to repeat. A player who has been deleted is left out."""
        names = [*lasting_keys(player), key_beside(player, "open")]
        totals = (
            int(run.solved),
            best_time_name(run.game, run.grade) if run.may_be_best_time else "",
            run.time_ms,
        )
        await self._database.run(
            "races/record", names, ended_at, game, str(run), KEPT_ROWS, self._keep_all, *totals
        )

    async def run(self, player: str, game: str) -> RunSummary | None:
        return (await self.runs_in(game, [player])).get(player)

    async def runs_in(self, game: str, players: Iterable[str]) -> dict[str, RunSummary]:
        """Those that these players have in one game."""
        players = list(players)
        found = await self._database.call_many(("HGET", key_beside(one, "runs"), game) for one in players)
        return {player: RunSummary.read(text) for player, text in zip(players, found, strict=True) if text}

    async def runs_of(self, player: str, games: str = "*") -> dict[str, RunSummary]:
        """By game, for the games that match a pattern."""
        found = await self._database.matching("HSCAN", key_beside(player, "runs"), games)
        return {game: RunSummary.read(text) for game, text in found.items()}

    async def revise(self, player: str, game: str, change: Callable[[RunSummary], RunSummary]) -> None:
        while (old := await self.run(player, game)) and (new := change(old)) != old:
            await self._database.run("races/revise", [key_beside(player, "runs")], game, str(old), str(new))

    async def mend_best_time(self, player: str, marked: RunSummary) -> None:
        """After the verdict on a run has changed."""
        name = best_time_name(marked.game, marked.grade)
        known = (await self.totals(player)).best.get(name)

        async def best() -> dict[str, str]:
            runs = (await self.runs_of(player)).values()
            alike = (run for run in runs if best_time_name(run.game, run.grade) == name)
            times = [(run.time_ms, run.race) for run in alike if run.may_be_best_time]
            times += [known] if known and known[1] != marked.race else []  # its summary may be gone
            return {f"b:{name}": "{} {}".format(*min(times)) if times else ""}

        if marked.may_be_best_time or (known and known[1] == marked.race):
            await keep_in_step(best, lambda field: self._players.amend(player, for_ever=False, **field))

    async def totals(self, player: str) -> Totals:
        names = [best_time_name(game, grade) for game in GAMES for grade in GRADES]
        fields = ["played", "solved", *(f"b:{name}" for name in names)]
        played, solved, *best = await self._database.call("HMGET", keys.player(player), *fields)
        pairs = {name: text.split() for name, text in zip(names, best, strict=True) if text}
        times = {name: (int(time_ms), code) for name, (time_ms, code) in pairs.items()}
        return Totals(int(played or 0), int(solved or 0), times)

    async def add_ghost(self, player: str, code: str, expires_at: int) -> None:
        await self._database.run("races/note", [key_beside(player, "ghosts")], code, expires_at)

    async def add_open(self, player: str, game: str, until: int) -> None:
        await self._database.run("races/note", [key_beside(player, "open")], game, until)

    async def try_add_open(self, player: str, game: str, until: int) -> None:
        """As `add_open`, for a game that goes on even if this fails."""
        await self._database.tell_script("races/note", [key_beside(player, "open")], game, until)

    async def try_replace_practice(self, player: str, code: str) -> None:
        """Stop listing the player's practice game before this one."""
        names = [keys.player(player), key_beside(player, "open"), key_beside(player, "ghosts")]
        await self._database.tell_script("races/practice", names, code)

    async def open_games(self, player: str) -> list[str]:
        """The latest ones. They may have ended since."""
        key, now = key_beside(player, "open"), self._database.clock.now()
        return list(await self._database.call("ZREVRANGEBYSCORE", key, "+inf", now, "LIMIT", 0, OPEN_GAMES))

    async def forget_open(self, player: str, game: str) -> None:
        await self._database.call("ZREM", key_beside(player, "open"), game)

    async def page(
        self, player: str, first: int, count: int
    ) -> tuple[list[tuple[int, str, RunSummary]], int]:
        """When some games ended, newest first, with their ids and runs; and how many games there are."""
        _, record, runs = lasting_keys(player)
        rows, total = await self._database.call_many(
            [("LRANGE", record, first, first + count - 1), ("LLEN", record)]
        )
        games = [row.split() for row in rows]
        texts = await self._database.call("HMGET", runs, *(game for _, game in games)) if games else []
        return [
            (int(at), game, RunSummary.read(text))
            for (at, game), text in zip(games, texts, strict=True)
            if text
        ], total

    async def races(self, player: str) -> set[str]:
        """The codes of the races that may hold a player's name."""
        noted = await self._database.call_many(
            ("ZRANGE", key_beside(player, name), 0, -1) for name in ("ghosts", "open")
        )
        finished = (run.race for run in (await self.runs_of(player)).values())
        return {*finished, *(game for games in noted for game in games if ":" not in game)}

    async def drop_notes(self, player: str) -> None:
        await self._database.call("DEL", key_beside(player, "ghosts"), key_beside(player, "open"))
