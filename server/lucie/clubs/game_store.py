"""A club's counted games and its table for each month. No read grows with the number of games."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import json

from lucie.players.store import KEEP_IDLE
from lucie.store import keys
from lucie.store.database import Database

from .standings import BEST_GAMES, Game, Total

AT_ONCE = 100
"""Players to a script, so that a daily with thousands of members holds up nobody."""
PAST_MONTHS = 120
EQUALS = 20


class ClubGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def count(self, club: str, game: Game, added: Mapping[str, Total]) -> None:
        """Put a game in the club's table, in place of what it added before. So this is safe to repeat."""
        names = keys.club_games(club)
        before = await self._database.call("ZRANGEBYLEX", names[3], f"[{game.id} ", f"({game.id}!")
        changes: dict[str, list[int]] = {row.split()[1]: [] for row in before}
        changes |= {player: [total.points, total.wins] for player, total in added.items()}
        pairs, about = list(changes.items()), (game.id, game.month, game.ended_at, json.encode(game))
        for first in range(0, len(pairs) or 1, AT_ONCE):
            some = json.encode(dict(pairs[first : first + AT_ONCE]))
            await self._database.run("club_count", names, *about, some, BEST_GAMES, KEEP_IDLE)

    async def game(self, club: str, game_id: str) -> Game | None:
        stored = await self._database.call("HGET", keys.club_games(club)[0], game_id)
        return json.decode(stored, type=Game) if stored else None

    async def month(
        self, club: str, month: str, best: int, players: Iterable[str], game_ids: Iterable[str]
    ) -> tuple[dict[str, Total], list[str]]:
        """The totals of the month's best and of some other players, and which of some games they include."""
        lists = json.encode(list(players)), json.encode(list(game_ids))
        totals, counted = await self._database.run(
            "club_month", keys.club_games(club), month, best, *lists, KEEP_IDLE
        )
        return _totals(totals), counted

    async def leaders(self, club: str, before: str, players: Iterable[str]) -> dict[str, dict[str, Total]]:
        """For each earlier month, newest first: the totals of its leaders and of some other players."""
        months = await self._database.run(
            "club_leaders", keys.club_games(club), before, PAST_MONTHS, EQUALS, json.encode(list(players))
        )
        return {month: _totals(totals) for month, totals in months}

    async def page(self, club: str, first: int, count: int) -> tuple[list[Game], int]:
        """Some games, newest first, and how many there are."""
        games, order = keys.club_games(club)[:2]
        ids, total = await self._database.call_many(
            [("ZREVRANGE", order, first, first + count - 1), ("ZCARD", order)]
        )
        stored = await self._database.call("HMGET", games, *ids) if ids else []
        return [json.decode(game, type=Game) for game in stored if game], total


def _totals(pairs: Sequence[str]) -> dict[str, Total]:
    totals = {}
    for player, text in zip(pairs[::2], pairs[1::2], strict=True):
        played, wins, *best = map(int, text.split())
        totals[player] = Total(played, wins, tuple(best))
    return totals
