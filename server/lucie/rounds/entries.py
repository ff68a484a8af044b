"""Keeping a round's leaderboard in step with its players' runs, and its winning run for ever."""

from functools import partial

from lucie.players import NameErased, PlayerDeleted, Players
from lucie.races import RaceFinished, Races, RunMarked, RunSummary
from lucie.store import Store, keep_in_step

from . import needs
from .events import EntryChanged
from .model import Round, first_run
from .store import RoundStore


class Entries:
    def __init__(
        self, store: Store, stored: RoundStore, races: Races, players: Players, clubs: needs.Clubs
    ) -> None:
        self._events, self._stored, self._races = store.events, stored, races
        self._players, self._clubs = players, clubs
        store.events.subscribe(RaceFinished, self._follow_attempt)
        store.events.subscribe(RunMarked, self._follow_verdict)
        store.events.subscribe(NameErased, self._follow_player)
        store.events.subscribe(EntryChanged, self._follow_entry)

    async def entry(self, round_id: str, players: list[str]) -> dict[str, RunSummary]:
        """One person's entry, if any, by its player. `players` are all that they have been, latest first."""
        runs = await self._races.records.runs_in(round_id, players)
        active = await self._players.active({players[0], *runs})
        if players[0] not in active:
            return {}
        return first_run({player: run for player, run in runs.items() if player in active})

    async def mend(self, round_: Round, player: str) -> None:
        async def read() -> tuple[list[str], dict[str, RunSummary]]:
            players = (await self._clubs.read(round_.club)).players_of(player) if round_.club else [player]
            return players, await self.entry(round_.id, players)

        await keep_in_step(read, lambda found: self._stored.place(round_.id, None, *found))
        if round_.for_ever:
            await self._keep_winners(round_.id, player)
        await self._stored.announce(round_.id)

    async def _follow_attempt(self, event: RaceFinished) -> None:
        if attempt := event.race.attempt:
            await self._events.deliver(EntryChanged(attempt.round, attempt.owner))

    async def _follow_verdict(self, event: RunMarked) -> None:
        if ":" in event.game:
            await self._events.deliver(EntryChanged(event.game, event.player))

    async def _follow_player(self, event: NameErased) -> None:
        for round_id in await self._races.records.runs_of(event.player, "*:*"):
            if isinstance(event, PlayerDeleted):
                await self._events.deliver(EntryChanged(round_id, event.player))
            await self._stored.announce(round_id)

    async def _follow_entry(self, event: EntryChanged) -> None:
        if found := await self._stored.settle(event.round):
            if found.round.for_ever:  # and so, from now on, is the name beside the entry
                await self._players.amend(event.player, for_ever=True)
            await self.mend(found.round, event.player)

    async def _leading(self, round_id: str) -> dict[str, RunSummary]:
        """The best run, and the best that is not suspect."""
        runs_of = partial(self._races.records.runs_in, round_id)
        best = await runs_of(await self._stored.leaders(round_id, 1))
        if any(run.verdict == "suspect" for run in best.values()):
            best |= await runs_of((await self._stored.page(round_id, None, 0, 1, checked=True)).places)
        return best

    async def _keep_winners(self, round_id: str, changed: str) -> None:
        """Keep the leading attempts' results for ever, and the former leaders' only for the usual time."""
        kept: set[str] = set()
        while True:
            leading = await self._leading(round_id)
            codes = {run.race for run in leading.values()}
            is_new, former = await self._stored.note_winners(round_id, codes, kept)
            if not former and (codes == kept or not (kept or is_new or changed in leading)):
                return
            for code in (*codes, *former):
                if race := await self._races.find(code):
                    await self._races.results.keep(race, for_ever=code in codes)
            for code in former:
                await self._stored.forget_winner(round_id, code)
            kept = codes
