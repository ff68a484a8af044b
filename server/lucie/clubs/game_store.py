"""A club's games and its table for each month. No read grows with the number of games.

    games   a hash: each counted `Game` as JSON, by its id
    order   a sorted set: the ids of the games with a run that counts, by when they ended
    totals  a hash: `MONTH PLAYER` gives `PLAYED WINS` and the points of the best games

These are sorted sets that are read by their text:

    sheets  `GAME` and a `Line`: each run of a member's players. All the rest follows from these
    scores  `GAME PLAYER MONTH POINTS WINS`: what each game has added, so that it can be replaced
    best    `MONTH PLAYER RANK GAME`: each player's games, best first. RANK is 9,999,999 less the points
    table   `MONTH RANK PLAYER`: each month's players, best first
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import convert, json
from msgspec.structs import astuple

from lucie.players.store import KEEP_IDLE
from lucie.store import Database, keys

from .standings import BEST_GAMES, Game, Line, Total
from .store import key

AT_ONCE = 100
"""Players to a script, so that a daily with thousands of members holds up nobody."""
MOST_POINTS = 9_999_999
PAST_MONTHS = 120
EQUALS = 20


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def sheet(self, club: str, game_id: str, player: str = "") -> list[Line]:
        """A game's lines, or one player's."""
        start = f"{game_id} {player}".strip()
        rows = await self._database.call("ZRANGEBYLEX", key(club, "club_sheets"), f"[{start} ", f"({start}!")
        return [convert(row.split()[1:], Line, strict=False) for row in rows]

    async def set_line(self, club: str, game_id: str, player: str, line: Line | None) -> None:
        """In place of any that the player has."""
        text = " ".join(map(str, astuple(line))) if line else ""
        await self._database.run("clubs/line", [key(club, "club_sheets")], game_id, player, text, KEEP_IDLE)

    async def games_of(self, club: str, player: str) -> set[str]:
        """This goes through all the club's lines."""
        return {
            row.split()[0]
            for row in await self._database.matching("ZSCAN", key(club, "club_sheets"), f"* {player} *")
        }

    async def points_of(self, club: str, players: Iterable[str], months: Sequence[str]) -> dict[str, int]:
        """What one member's players got in each counted game of these months."""
        starts = [f"{month} {player}" for player in players for month in months]
        ranges = (("ZRANGEBYLEX", key(club, "club_best"), f"[{start} ", f"({start}!") for start in starts)
        rows = (row.split() for found in await self._database.call_many(ranges) for row in found)
        return {game: MOST_POINTS - int(rank) for _, _, rank, game in rows}

    async def all_titled(self) -> list[tuple[str, Game]]:
        """Each game with a title, and its club. Games outlast their races. This reads the whole store."""
        return [
            (keys.tag_of(name).rpartition(":")[2], game)
            for name in await self._database.scan(key("*", "club_games"))
            for text in (await self._database.matching("HSCAN", name, "r*")).values()
            if (game := json.decode(text, type=Game)).title
        ]

    async def count(self, club: str, game: Game, added: Mapping[str, Total]) -> None:
        """Put a game in the club's table, in place of what it added before. So this is safe to repeat."""
        names = _keys(club)
        before = await self._database.call("ZRANGEBYLEX", names[3], f"[{game.id} ", f"({game.id}!")
        changes: dict[str, list[int]] = {row.split()[1]: [] for row in before}
        changes |= {player: [total.points, total.wins] for player, total in added.items()}
        pairs, about = list(changes.items()), (game.id, game.month, game.ended_at, json.encode(game))
        for first in range(0, len(pairs) or 1, AT_ONCE):
            some = json.encode(dict(pairs[first : first + AT_ONCE]))
            await self._database.run("clubs/count", names, *about, some, BEST_GAMES, KEEP_IDLE)

    async def game(self, club: str, game_id: str) -> Game | None:
        stored = await self._database.call("HGET", _keys(club)[0], game_id)
        return json.decode(stored, type=Game) if stored else None

    async def month(
        self, club: str, month: str, best: int, players: Iterable[str], game_ids: Iterable[str]
    ) -> tuple[dict[str, Total], list[str]]:
        """The totals of the month's best and of some other players, and which of some games they include."""
        lists = json.encode(list(players)), json.encode(list(game_ids))
        totals, counted = await self._database.run("clubs/month", _keys(club), month, best, *lists, KEEP_IDLE)
        return _totals(totals), counted

    async def leaders(self, club: str, before: str, players: Iterable[str]) -> dict[str, dict[str, Total]]:
        """For each earlier month, newest first: the totals of its leaders and of some other players."""
        months = await self._database.run(
            "clubs/leaders", _keys(club), before, PAST_MONTHS, EQUALS, json.encode(list(players))
        )
        return {month: _totals(totals) for month, totals in months}

    async def page(self, club: str, first: int, count: int) -> tuple[list[Game], int]:
        """Some games, newest first, and how many there are."""
        games, order = _keys(club)[:2]
        ids, total = await self._database.call_many(
            [("ZREVRANGE", order, first, first + count - 1), ("ZCARD", order)]
        )
        stored = await self._database.call("HMGET", games, *ids) if ids else []
        return [json.decode(game, type=Game) for game in stored if game], total


def _keys(club: str) -> list[str]:
    return [
        key(club, f"club_{part}")
        for part in ("games", "order", "totals", "scores", "best", "table", "sheets")
    ]


def _totals(pairs: Sequence[str]) -> dict[str, Total]:
    totals = {}
    for player, text in zip(pairs[::2], pairs[1::2], strict=True):
        played, wins, *best = map(int, text.split())
        totals[player] = Total(played, wins, tuple(best))
    return totals
