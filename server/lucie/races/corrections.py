"""Changing what is stored of races afterwards: names, titles, and the verdict on a run."""

from functools import partial

from msgspec.structs import replace

from lucie.players import NameReplaced, PlayerBarred, PlayerDeleted, Players
from lucie.store import Store, keep_in_step
from lucie_protocol import RefusedError

from . import series
from .events import RunMarked, RunRemoved, TitleErased
from .finisher import Finisher
from .model import ranking, seating
from .model.race import Race
from .model.series import carry_scores
from .model.summaries import RunSummary, Verdict
from .races import Races


class Corrections:
    def __init__(self, store: Store, races: Races, finisher: Finisher, players: Players) -> None:
        self._events, self._races, self._finisher, self._players = store.events, races, finisher, players
        self._records, self._clock = races.records, store.clock
        store.events.subscribe(NameReplaced, self._copy_name)
        store.events.subscribe(PlayerBarred, self._remove_player)
        store.events.subscribe(PlayerDeleted, lambda event: self._records.drop_notes(event.player), last=True)
        store.events.subscribe(RunMarked, self._follow_verdict)

    async def mark(self, player: str, game: str, verdict: Verdict) -> bool:
        """False if the player has no such run. One that is removed stays so."""
        run = await self._records.run(player, game)
        if run is None or run.verdict == "removed":
            return False
        async with self._events.around(
            RunRemoved(player, game, self._clock.now()) if verdict == "removed" else RunMarked(player, game)
        ):
            await self._judge(player, game, verdict)
        return True

    async def mark_in_race(self, typed: str, player: str, verdict: Verdict) -> None:
        race = await self._races.read(typed)
        if race.phase != "finished":
            message = "A run can be marked once its race is finished."
            raise RefusedError("not_allowed", message, "race_not_finished")
        await self._finisher.catch_up(race)
        if player not in race.seats or not await self.mark(player, race.game_id, verdict):
            raise RefusedError("not_found", "No person in this race has that id.", "no_such_player")

    async def erase_title(self, typed: str) -> None:
        """In the whole series, since each rematch copies it."""
        for race in await series.races_of(self._races, await self._races.read(typed)):
            async with self._events.around(TitleErased(race.code, race.club)):
                await self._races.rewrite(race.code, drop_title)

    async def _judge(self, player: str, game: str, verdict: Verdict) -> None:
        await self._records.revise(
            player, game, lambda run: run if run.verdict == "removed" else replace(run, verdict=verdict)
        )

    async def _copy_name(self, event: NameReplaced) -> None:
        player = event.player
        name = (await self._players.names([player]))[player]
        for code in await self._races.results.existing(list(await self._records.races(player))):
            await self._races.rewrite(code, partial(seating.rename, player=player, name=name))

    async def _remove_player(self, event: PlayerBarred) -> None:
        player, bar = event.player, partial(seating.bar, player=event.player)
        codes = await self._races.results.existing(list(await self._records.races(player)))
        found, done = [await self._races.find(code) for code in codes], set[str]()
        for first in sorted(filter(None, found), key=lambda race: race.number):
            race = None if first.code in done else await self._races.rewrite(first.code, bar)
            while race:  # each later race of the series has a copy of the points so far
                done.add(race.code)
                await self._mend_places(race)
                if not (after := await self._races.find(race.next)) or after.number <= race.number:
                    break
                await self._races.rewrite(after.code, partial(carry_scores, before=race))
                race = await self._races.rewrite(after.code, bar)
        for game in (games := await self._records.runs_of(player)):
            await self._judge(player, game, "removed")
        for game in games:
            await self._events.deliver(RunRemoved(player, game, event.at))

    async def _follow_verdict(self, event: RunMarked) -> None:
        async def show(run: RunSummary | None) -> None:
            if run:
                await self._races.rewrite(run.race, partial(_mark, player=event.player, verdict=run.verdict))
                await self._records.mend_best_time(event.player, run)

        await keep_in_step(partial(self._records.run, event.player, event.game), show)

    async def _mend_places(self, race: Race) -> None:
        places = ranking.places(race)
        for player, place in places.items():
            await self._records.revise(
                player, race.game_id, partial(replace, place=place, players=len(places))
            )


def drop_title(race: Race) -> None:
    race.options = replace(race.options, title=None)


def _mark(race: Race, player: str, verdict: Verdict) -> None:
    if verdict == "removed":
        seating.void(race, player)
    else:
        race.marks = race.marks | {player: verdict == "suspect"}
