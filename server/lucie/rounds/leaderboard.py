"""A page of a round's leaderboard, as one viewer may see it."""

import math
from typing import Any, NamedTuple

from lucie.engine import GAMES
from lucie.players import Players
from lucie.races import Races, RunSummary
from lucie_protocol.daily import Row

from . import needs
from .store import RoundStore, Settled


class Query(NamedTuple):
    viewer: str | None
    page: int
    """From 1."""
    size: int
    checked: bool = False
    club: str | None = None
    """Only this club's members."""
    as_operator: bool = False
    """The operator may look at attempts before the seed is revealed."""


class Leaderboards:
    def __init__(self, stored: RoundStore, races: Races, players: Players, clubs: needs.Clubs) -> None:
        self._stored, self._races, self._players, self._clubs = stored, races, players, clubs

    async def read(self, found: Settled, query: Query) -> tuple[dict[str, Any], Row | None]:
        """The fields that the answers about a round and about a day share, and the viewer's own row."""
        round_, viewer, size = found.round, query.viewer, query.size
        club = await self._clubs.read(key) if (key := query.club or round_.club) else None
        own = (club.players_of(viewer) if club else [viewer]) if viewer else []
        board = club.id if club and query.club else None
        page = await self._stored.page(
            round_.id, board, (query.page - 1) * size, size, own, checked=query.checked
        )
        places = page.places | page.own
        runs = await self._races.records.runs_in(round_.id, places)
        shown_as = {player: club.holder(player) if club else player for player in runs}
        names = await self._players.names(shown_as.values())
        offered = await self._races.results.existing(
            [
                run.race
                for player, run in runs.items()
                if found.revealed or query.as_operator or player == viewer
            ]
        )
        rows = {
            player: _row(shown_as[player], names[shown_as[player]], places[player], run, run.race in offered)
            for player, run in runs.items()
        }
        if club:
            as_played = sorted(rows.values(), key=lambda row: row.starts_at or 0)
            labels = await self._clubs.labels(club.id, {row.id: row.name for row in as_played})
            for row in (row for row in as_played if labels[row.id] != row.name):
                row.label = labels[row.id]
        fields = {
            "now": found.now,
            "seed": round_.deal.seed if found.revealed else None,
            "leaderboard": [rows[player] for player in page.places if player in rows],
            "players": page.players,
            "page": query.page,
            "pages": max(1, math.ceil(page.players / size)),
            "field": page.field,
        }
        return fields, next(filter(None, map(rows.get, page.own)), None)


def _row(player: str, name: str, place: int | None, run: RunSummary, with_race: bool) -> Row:
    layouts = list(map(int, (run.layouts or "0").split(",")))
    return Row(
        id=player,
        name=name,
        ready=True,
        online=False,
        status=run.status,
        home=run.home,
        layout=GAMES[run.game].layout + len(layouts) - 1,
        moves=run.moves,
        starts_at=run.starts_at,
        time_ms=run.time_ms,
        place=place,
        wins=0,
        layouts=layouts,
        suspect=run.verdict == "suspect",
        race=run.race if with_race else None,
    )
