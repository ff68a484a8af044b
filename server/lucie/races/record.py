"""A player's own record: what waits for them, and the games that they have played."""

import contextlib
import math

from lucie.solver import GRADES
from lucie_protocol.record import Game, Games, OpenGame, Stats

from . import needs, series
from .finisher import Finisher
from .model.race import Race, round_code
from .races import Races
from .store.races import NoSuchRaceError
from .store.records import best_time_name

LATEST_OPEN = 3


class Record:
    def __init__(self, races: Races, finisher: Finisher, rounds: needs.Rounds) -> None:
        self._races, self._records, self._finisher, self._rounds = races, races.records, finisher, rounds

    async def games(self, player: str, page: int, size: int, base_url: str) -> Games:
        """Open races that have started come first, then lobbies, then series between races, then rounds."""
        await self._catch_up(player)
        played, count = await self.played(player, (page - 1) * size, size)
        noted = await self._records.open_games(player)
        found: dict[str, OpenGame] = {}
        for game in noted:
            with contextlib.suppress(NoSuchRaceError):
                if race := await self._open_race(game, noted, player, base_url):
                    found.setdefault(race.code, race)
        races = sorted(found.values(), key=lambda race: (race.phase == "finished", race.phase == "lobby"))
        rounds = await self._rounds.waiting_for(player, noted, base_url)
        return Games(races + rounds, played, page, max(1, math.ceil(count / size)))

    async def played(self, player: str, first: int, count: int) -> tuple[list[Game], int]:
        rows, total = await self._records.page(player, first, count)
        kept = await self._races.results.existing([run.race for _, _, run in rows])
        return [
            Game(
                race=run.race if run.race in kept else None,
                kind=run.kind,
                ended_at=ended_at,
                rules=run.rules,
                grade=run.grade,
                status=run.status,
                home=run.home,
                time_ms=run.time_ms,
                place=run.place,
                players=run.players,
                suspect=run.verdict == "suspect",
                daily=game != run.race and not round_code(game),
                removed=run.verdict == "removed",
                game=run.game,
            )
            for ended_at, game, run in rows
        ], total

    async def stats(self, player: str) -> Stats:
        await self._catch_up(player)
        played, solved, best = await self._records.totals(player)

        def bests(game: str) -> tuple[dict[str, int | None], dict[str, str | None]]:
            found = {str(grade): best.get(best_time_name(game, grade), (None, None)) for grade in GRADES}
            return {grade: one[0] for grade, one in found.items()}, {
                grade: one[1] for grade, one in found.items()
            }

        return Stats(played, solved, *bests("lucie"), *bests("sprint"))

    async def _catch_up(self, player: str) -> None:
        for game in (await self._records.open_games(player))[:LATEST_OPEN]:
            with contextlib.suppress(NoSuchRaceError):
                await self._finisher.catch_up(await self._races.read(game))

    async def _open_race(self, code: str, noted: list[str], player: str, base_url: str) -> OpenGame | None:
        """A series leads to its newest race, from the last one that the player was in."""
        race = await self._races.read(code)
        seated = player in race.seats
        if race.options.races:
            newest = None if race.next in noted else await series.under_way(self._races, race)
            if not newest or player in newest.removed:
                return None
            # A player who has given up their seat in a lobby can take it again.
            return _describe(
                newest, player, base_url, seated or player != (newest.absent_host or newest.host)
            )
        is_over = race.phase == "finished" or (race.attempt and race.phase == "lobby")
        return (
            _describe(race, player, base_url, seated)
            if not is_over and (seated or player == race.host)
            else None
        )


def _describe(race: Race, player: str, base_url: str, seated: bool) -> OpenGame:
    return OpenGame(
        code=race.code,
        kind=race.kind,
        url=f"{base_url}/r/{race.code}",
        title=race.options.title,
        phase=race.phase,
        ends_at=race.ends_at,
        others=sum(bool(seat.connection_id) for seat in race.seats.values() if seat.id != player),
        seated=seated,
        round=race.attempt.round_code if race.attempt else None,
        done=player in race.seats and race.status(race.seats[player]) != "playing",
        number=race.number if race.options.races else None,
        races=race.options.races,
    )
