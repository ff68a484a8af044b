"""What is going on in a club: its race, its open rounds, and its standings with the games still to count."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from lucie.races.model.race import Race
from lucie.rounds import schedule as daily
from lucie.rounds.rounds import url_of
from lucie.rounds.store import Settled
from lucie_protocol import clubs as answers

from . import counting, model, standings
from . import lobby as races
from .standings import Run, Total, month_of

if TYPE_CHECKING:
    from lucie.web.service import Service

MAX_LISTED = model.MAX_MEMBERS
"""Members and standings in an answer. A game with more entries than this gives no provisional points."""


class Pending(NamedTuple):
    """A round or daily that is not counted yet."""

    month: str
    runs: list[Run]
    chosen: bool


class Table(NamedTuple):
    totals: dict[str, Total]
    places: dict[str, int]
    """Best first."""
    provisional: set[str]


class Overview:
    def __init__(self, service: "Service", club: str, state: model.Club) -> None:
        self._service, self._store = service, service.store
        self.club, self.state = club, state
        self.this_month = month_of(service.daily.today())
        self.race: Race | None = None
        self.rounds: list[Settled] = []
        self.pending: dict[str, Pending] = {}

    @classmethod
    async def read(cls, service: "Service", club: str) -> "Overview":
        overview = cls(service, club, await service.store.clubs.state(club))
        overview.race = await races.unfinished(service, overview.state)
        await overview._read_rounds()
        await overview._read_days()
        return overview

    def lobby(self) -> answers.Lobby | None:
        if not (race := self.race):
            return None
        present = [answers.Member(seat.id, seat.name) for seat in race.seats.values() if seat.connection_id]
        return answers.Lobby(race.phase, race.options.title, present)

    async def open_rounds(self, viewer: str | None, site: str) -> list[answers.OpenRound]:
        listed = []
        for found in self.rounds:
            round_, code = found.round, found.round.code or ""
            listed.append(
                answers.OpenRound(
                    code=code,
                    url=url_of(site, code),
                    title=round_.options.title,
                    closes_at=round_.closes_at,
                    closed=found.closed,
                    players=len(self.pending[round_.id].runs),
                    played=await self.has_played(viewer, round_.id),
                )
            )
        return listed

    async def has_played(self, viewer: str | None, round_id: str) -> bool:
        """A member may have played as an earlier player."""
        if not viewer:
            return False
        return bool(await self._store.rounds.entries_of(round_id, [viewer, *self.state.earlier(viewer)]))

    async def table(self, month: str) -> Table:
        """This month's lists only those who are members now. An earlier month stays as it ended."""
        store, state = self._store, self.state
        added = {
            game: standings.contributions(pending.runs, chosen=pending.chosen)
            for game, pending in self.pending.items()
            if pending.month == month
        }
        wanted = {player for one in added.values() for player in one} | self.moved_players()
        stored, counted = await store.club_games.month(self.club, month, MAX_LISTED, wanted, added)
        provisional = [one for game, one in added.items() if game not in counted]
        totals = standings.by_holder(state, stored, *provisional)
        if month >= self.this_month:
            listed = await store.clubs.among(self.club, list(totals))
        else:
            listed = totals.keys() - state.departed(month)
        totals = {player: total for player, total in totals.items() if player in listed}
        places = dict(list(standings.places(totals).items())[:MAX_LISTED])
        return Table(totals, places, {state.holder(player) for one in provisional for player in one})

    def moved_players(self) -> set[str]:
        """Those whose totals must be added to another's."""
        return {*self.state.transfers, *(moved.new for moved in self.state.transfers.values())}

    async def _read_rounds(self) -> None:
        store = self._store
        for code in self.state.rounds:
            found = await self._service.rounds.find(code)
            if found is None:
                await store.clubs.change(self.club, partial(model.drop_round, code=code))
            elif not found.round.opened_at:
                round_, runs = found.round, []
                if await store.rounds.count(round_.id) <= MAX_LISTED:
                    runs = await counting.round_runs(store, round_.id)
                month = month_of(daily.date_at(min(found.now, round_.closes_at), self._service.zone))
                self.rounds.append(found)
                self.pending[round_.id] = Pending(month, await self._of_members(runs), round_.deal.chosen)

    async def _read_days(self) -> None:
        store = self._store
        for round_id in self._service.daily.recent_rounds():
            job = counting.day_job(round_id, self.club)
            due_at = await store.round_deadlines.due_at(job)
            if not due_at or await store.rounds.count(round_id, self.club) > MAX_LISTED:
                continue
            if due_at <= store.clock.now():  # so that a reader never waits for the watcher
                await counting.count_day(store, round_id, self.club)
                await store.round_deadlines.release(job, due_at, None)
            else:
                runs = await self._of_members(await counting.day_runs(store, round_id, self.club, self.state))
                self.pending[round_id] = Pending(month_of(daily.date_of(round_id)), runs, chosen=False)

    async def _of_members(self, runs: list[Run]) -> list[Run]:
        return await counting.of_members(self._store, self.club, self.state, runs)
