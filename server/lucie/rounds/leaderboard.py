"""A page of a round's leaderboard, as one viewer may see it."""

import math
from typing import NamedTuple

from lucie.players.store import ANONYMOUS
from lucie.store.store import Store
from lucie_protocol.daily import Row

from . import store as rounds
from .model import Round


class Query(NamedTuple):
    viewer: str | None
    club: str | None
    page: int
    """From 1."""
    size: int
    checked: bool = False
    as_operator: bool = False
    """The operator may look at attempts before the seed opens."""


class Leaderboard(NamedTuple):
    now: int
    seed: str | None
    rows: list[Row]
    own: Row | None
    players: int
    pages: int
    field: list[int]


async def read(store: Store, round_: Round, query: Query) -> Leaderboard:
    viewer, club, number, size, checked, as_operator = query
    page = await store.rounds.page(round_.id, club, (number - 1) * size, size, viewer, checked=checked)
    listed = [row for row in (*page.rows, page.own) if row]
    names = await store.players.names([row.player for row in listed])
    now = store.clock.now()
    is_open = round_.is_open(now)
    offered = await store.results.existing(
        [row.entry.race for row in listed if is_open or as_operator or row.player == viewer]
    )

    def shown(row: rounds.Row) -> Row:
        return _row(row, names[row.player] or ANONYMOUS, row.entry.race in offered)

    return Leaderboard(
        now=now,
        seed=round_.deal.seed if is_open else None,
        rows=list(map(shown, page.rows)),
        own=shown(page.own) if page.own else None,
        players=page.players,
        pages=max(1, math.ceil(page.players / size)),
        field=page.field,
    )


def _row(row: rounds.Row, name: str, with_race: bool) -> Row:
    entry = row.entry
    return Row(
        id=row.player,
        name=name,
        ready=True,
        online=False,
        status=entry.status,
        home=entry.home,
        layout=len(entry.layouts),
        moves=entry.moves,
        starts_at=entry.starts_at,
        time_ms=entry.time_ms,
        place=row.place,
        wins=0,
        layouts=entry.layouts,
        suspect=entry.suspect,
        race=entry.race if with_race else None,
    )
