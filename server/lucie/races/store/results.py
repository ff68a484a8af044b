"""Making a finished race's result, and reading the moves of a race before or after that."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable, Sequence

from msgspec import json

from lucie.dates import DAY
from lucie.races.model import fair_play, recordings, repeats, results
from lucie.races.model.race import UNMOVED, Race
from lucie.races.model.recordings import TimedMove
from lucie.store import Store, keys, until_saved
from lucie.store.database import StoreError, binary

from .races import RaceStore, read_standing

logger = logging.getLogger("lucie")

LOGS_AT_ONCE = 8
"""Few enough that packing the longest of them holds up no move."""


class Results:
    def __init__(self, store: Store, races: RaceStore) -> None:
        self._database, self._tallies, self._settings = store.database, store.tallies, store.settings
        self._races = races

    def expires_at(self, race: Race) -> int:
        return race.opens_at + self._settings.keep(race.site)

    async def make(self, code: str) -> Race:
        """Replace a finished race's live keys by its result. Safe to repeat, and on several nodes at once."""
        logs, too_fast = b"", list[str]()

        async def attempt() -> Race | None:
            nonlocal logs, too_fast
            stored = await self._races.read(code)
            race = stored.race
            if stored.is_result:
                return race
            if race.phase != "finished":
                raise StoreError("The store has lost the finish of a race.")
            if not logs:
                logs, too_fast = await self._pack_logs(race)
            document, beside = stored.split()
            if too_fast:
                document["too_fast"] = race.too_fast = too_fast
            result = results.Result(results.pack_summary(document), logs)
            players = {*race.seats, *race.removed, *race.set_aside}
            names = keys.race_and_result(code) + [keys.log(code, one) for one in players]
            # A server that was long away makes results late. What follows from them still needs to read them.
            expires = max(self.expires_at(race), race.now + DAY)
            if not await self._database.run("races/finish", names, stored.version, *result, beside, expires):
                return None
            await self._tallies.add(race.ends_at or 0, "games", *["attempts"] * bool(race.attempt))
            return race

        return await until_saved(attempt)

    async def keep(self, race: Race, *, for_ever: bool) -> None:
        """Keep a result for ever, or again for only the usual time."""
        expires_at = 0 if for_ever else self.expires_at(race)
        await self._database.run("races/keep", keys.race_and_result(race.code), expires_at)

    async def existing(self, codes: Sequence[str]) -> set[str]:
        """Those of these races that have not expired."""
        found = await self._database.call_many([("EXISTS", keys.race(code)) for code in codes])
        return {code for code, exists in zip(codes, found, strict=True) if exists}

    async def log(self, race: Race, player: str) -> list[TimedMove]:
        """The moves that a seat has made so far. Fewer than its standing counts, if Redis has lost some."""
        (log,) = [log async for _, log in self.logs(race, [player])]
        return log

    async def logs(self, race: Race, players: Iterable[str]) -> AsyncIterator[tuple[str, list[TimedMove]]]:
        """One log at a time, since all the logs of a large race take much memory."""
        packed = None
        for player in players:
            seat = race.seats[player]
            moves = race.standing(seat).moves
            if seat.recording is not None:
                yield player, recordings.log_of(seat.recording)[:moves]
            elif not moves:
                yield player, []
            elif packed is None and (live := await self._live_log(race, player)):
                yield player, list(map(TimedMove.read, live))
            else:
                packed = await self._packed_logs(race.code) if packed is None else packed
                yield player, results.unpack_log(packed[player]) if packed and player in packed else []

    async def _live_log(self, race: Race, player: str) -> list[str]:
        """Without the moves that Redis has stored twice, which are also taken out of the store."""
        log = keys.log(race.code, player)
        text, entries = await self._database.run("races/log", [keys.race(race.code), log], player)
        standing = read_standing(text) if text else UNMOVED
        if len(entries) <= standing.moves:
            return list(entries)
        true = await asyncio.to_thread(repeats.without_repeats, race, entries, standing)
        logger.error(
            "Race %s is damaged: Redis has stored moves twice, after a write that was cut short. %s",
            race.code,
            "They are left out." if len(true) == standing.moves else "The true ones cannot be found.",
        )
        if true and race.phase != "finished":
            await self._database.run("races/mend_log", [log], len(entries), entries[-1], json.encode(true))
        return true

    async def _packed_logs(self, code: str) -> dict[str, bytes] | None:
        stored = await self._database.call("LINDEX", keys.result(code), 1)
        return stored and results.unpack_logs(binary(stored))

    async def _pack_logs(self, race: Race) -> tuple[bytes, list[str]]:
        """With the players whose runs were too fast."""
        packed, too_fast = {}, []
        people = race.people
        for first in range(0, len(people), LOGS_AT_ONCE):
            seats = people[first : first + LOGS_AT_ONCE]
            reads = [("LRANGE", keys.log(race.code, seat.id), 0, -1) for seat in seats]
            for seat, live in zip(seats, await self._database.call_many(reads), strict=True):
                moves = race.standing(seat).moves
                entries = await self._live_log(race, seat.id) if len(live) > moves else live
                packed[seat.id] = results.pack_log(entries)
                if fair_play.ran_too_fast(race, seat, [entry.partition(" ")[2] for entry in entries]):
                    too_fast.append(seat.id)
                # Another node may have made the result, and dropped the logs, since the race was read.
                if len(entries) < moves and not await self._database.call("EXISTS", keys.result(race.code)):
                    logger.error("Race %s is damaged: its result lacks moves that Redis lost.", race.code)
        return results.pack_logs(packed), too_fast
