"""Every race that starts gets a result from some node, and then each thing that follows from it.

A race stays in the set of deadlines until all of that is done, so a crash only puts it off.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from lucie.race import ranking, transitions
from lucie.race.model import KEEP_OPEN, Race
from lucie.race.results import history_rows
from lucie.store import Store, StoreError
from lucie.store.players import ANONYMOUS
from lucie.store.races import NoSuchRaceError
from lucie_protocol.shapes import MAX_TIME_LIMIT

from .deadlines import RETRY_AFTER, Watcher
from .node import logger

Step = Callable[[Race], Awaitable[None]]
"""Something that follows from a result. It must be safe to repeat, and needs no connected player."""


class Finisher:
    def __init__(self, store: Store, *steps: Step) -> None:
        self._store = store
        self.steps = (self._enter_histories, *steps)
        self.watcher = Watcher(store.deadlines, store.clock, self._look_at)

    async def finish(self, race: Race) -> None:
        """For a race that has just been seen to finish. What fails here is left to the watcher."""
        with contextlib.suppress(StoreError):
            if await self._conclude(race.code):
                await self._store.deadlines.forget(race.code)

    async def _look_at(self, code: str) -> int | None:
        """Returns when to look again."""
        try:
            race = (await self._store.races.change(code, transitions.advance)).race
            if race.phase != "finished":
                return transitions.due_at(race)
            if await self._conclude(code):
                return None
        except NoSuchRaceError:
            logger.error("Race %s is gone before it had a result. Does Redis evict keys?", code)
            return None
        return self._store.clock.now() + RETRY_AFTER

    async def _conclude(self, code: str) -> bool:
        """Make the result, and take every step even if one fails. Returns whether all are done."""
        race = await self._store.results.make(code)
        outcomes = await asyncio.gather(*(step(race) for step in self.steps), return_exceptions=True)
        failures = [outcome for outcome in outcomes if outcome is not None]
        for failure in failures:
            if not isinstance(failure, StoreError):
                logger.error("A step after the result of race %s failed.", code, exc_info=failure)
        if away := next((failure for failure in failures if isinstance(failure, StoreError)), None):
            raise away
        return not failures

    async def _enter_histories(self, race: Race) -> None:
        store = self._store
        for player, row in history_rows(race):
            if _is_left_practice(race) or _is_untouched_practice(race):
                await store.histories.add_ghost(player, race.code, store.results.expires_at(race))
                await store.histories.forget_open(player, race.code)
                exists = await store.players.profile(player) is not None
            else:
                exists = await store.histories.add(player, row)
            if not exists:  # deleted during the race
                await store.results.erase_name(race.code, player, ANONYMOUS)
            elif race.number < (race.options.races or 0):  # the start screen leads back to the series
                await store.histories.add_open(player, race.code, race.now + KEEP_OPEN)
        for source in {seat.source for seat in race.seats.values() if seat.source}:
            await store.histories.add_ghost(source, race.code, store.results.expires_at(race))


def _is_left_practice(race: Race) -> bool:
    """Practice has the longest time limit in place of none, so running out of it is no loss.

    If the player ever ends that game, their browser sends it again.
    """
    has_no_clock = race.kind == "practice" and race.options.time_limit == MAX_TIME_LIMIT
    return has_no_clock and race.ending == "time_out"


def _is_untouched_practice(race: Race) -> bool:
    return race.kind == "practice" and not any(score.took_part for score in ranking.scores(race).values())
