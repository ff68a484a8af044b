"""Every race that starts gets a result from some node, and then each thing that follows from it.

A race stays in the set of deadlines until all of that is done, so a crash only puts it off.
"""

import logging
from functools import partial

from lucie.players import ANONYMOUS, Players
from lucie.store import Node, StoreError
from lucie.store.jobs import Deadlines, Watcher
from lucie_protocol.shapes import MAX_TIME_LIMIT

from .events import RaceFinished
from .model import ranking, seating, transitions
from .model.race import KEEP_OPEN, Race
from .model.summaries import summary_of
from .races import Races
from .store.races import NoSuchRaceError

logger = logging.getLogger("lucie")


class Finisher:
    def __init__(self, node: Node, deadlines: Deadlines, races: Races, players: Players) -> None:
        self._events, self._deadlines = node.store.events, deadlines
        self._races, self._players = races, players
        self.watcher = Watcher(deadlines, self._look_at)
        node.duties.append(self.watcher.watch)

    async def finish(self, race: Race) -> None:
        """For a race that has just been seen to finish. What fails here is left to the watcher."""
        try:
            await self._conclude(race.code)
            await self._deadlines.forget(race.code)
        except StoreError:
            pass
        except Exception:
            logger.exception("A step after the result of race %s failed.", race.code)

    async def catch_up(self, race: Race | None) -> None:
        """For a reader's own race, which may have ended this very second."""
        if race and race.phase == "finished" and await self._deadlines.due_at(race.code):
            await self.finish(race)

    async def _look_at(self, code: str) -> int | None:
        """Returns when to look again."""
        try:
            race = (await self._races.change(code, transitions.advance)).race
            if race.phase != "finished":
                return transitions.due_at(race)
            await self._conclude(code)
        except NoSuchRaceError:
            logger.error("Race %s is gone before it had a result. Does Redis evict keys?", code)
        return None

    async def _conclude(self, code: str) -> None:
        results, records = self._races.results, self._races.records
        race = await results.make(code)
        people = [seat.id for seat in race.people]
        # Somebody may have been deleted or barred during the race.
        if gone := set(people) - await self._players.active(people):
            barred = {one.id for one in await self._players.describe(gone) if one.barred}
            race = await self._races.rewrite(code, partial(_without, gone=gone, barred=barred)) or race
        places, named = ranking.places(race), {seat.source for seat in race.seats.values() if seat.source}
        for player in people:
            if _is_left_practice(race) or _is_untouched_practice(race):
                named.add(player)
                await records.forget_open(player, code)
                continue
            moves = [entry.move for entry in await results.log(race, player)] if race.attempt else []
            summary = summary_of(race, player, places.get(player), moves)
            await records.add(player, race.game_id, race.ends_at or 0, summary)
            if race.number < (race.options.races or 0):  # the start screen leads back to the series
                await records.add_open(player, code, race.now + KEEP_OPEN)
        for player in named:
            await records.add_ghost(player, code, results.expires_at(race))
        await self._events.deliver(RaceFinished(race))


def _without(race: Race, gone: set[str], barred: set[str]) -> None:
    for player in gone:
        seating.rename(race, player, ANONYMOUS)
    for player in barred:
        seating.bar(race, player)


def _is_left_practice(race: Race) -> bool:
    """Practice has the longest time limit in place of none, so running out of it is no loss.

    If the player ever ends that game, their browser sends it again.
    """
    has_no_clock = race.kind == "practice" and race.options.time_limit == MAX_TIME_LIMIT
    return has_no_clock and race.ending == "time_out"


def _is_untouched_practice(race: Race) -> bool:
    return race.kind == "practice" and not any(score.took_part for score in ranking.scores(race).values())
