"""A player's own record: what waits for them, and the games that they have played."""

import contextlib
import math
from typing import TYPE_CHECKING

from lucie.rounds.rounds import url_of
from lucie.solver import GRADES
from lucie.store.store import Store
from lucie_protocol.record import Game, Games, OpenGame, Stats

from . import series
from .model.race import Race, round_code
from .model.results import HistoryRow
from .store.races import NoSuchRaceError

if TYPE_CHECKING:
    from lucie.web.service import Service

LATEST_OPEN = 3


async def games(service: "Service", player: str, page: int, size: int, site: str) -> Games:
    await _catch_up(service, player)
    rows, count = await service.store.histories.page(player, (page - 1) * size, size)
    played = await shown(service.store, rows)
    return Games(await _open_games(service, player, site), played, page, max(1, math.ceil(count / size)))


async def shown(store: Store, rows: list[HistoryRow]) -> list[Game]:
    kept = await store.results.existing([row.race for row in rows])
    return [
        Game(
            race=row.race if row.race in kept else None,
            kind=row.kind,
            ended_at=row.ended_at,
            rules=row.rules,
            grade=row.grade,
            status=row.status,
            home=row.home,
            time_ms=row.time_ms,
            place=row.place,
            players=row.players,
            suspect=bool(row.suspect),
            daily=bool(row.daily),
        )
        for row in rows
    ]


async def _catch_up(service: "Service", player: str) -> None:
    """A game that has ended this very second is entered first, so that its player finds it."""
    for game in (await service.store.histories.open_games(player))[:LATEST_OPEN]:
        with contextlib.suppress(NoSuchRaceError):
            race = None if round_code(game) else await service.read_race(game)
            if race and race.phase == "finished" and await service.store.deadlines.due_at(game):
                await service.finisher.finish(race)


async def stats(service: "Service", player: str) -> Stats:
    await _catch_up(service, player)
    played, solved, best = await service.store.histories.totals(player)
    times: dict[str, int | None] = {grade: best[grade][0] if grade in best else None for grade in GRADES}
    races: dict[str, str | None] = {grade: best[grade][1] if grade in best else None for grade in GRADES}
    return Stats(played, solved, times, races)


async def _open_games(service: "Service", player: str, site: str) -> list[OpenGame]:
    """Races that have started come first, then lobbies, then series between races, then rounds."""
    store, rounds = service.store, []
    noted = await store.histories.open_games(player)
    found: dict[str, OpenGame] = {}
    for game in noted:
        if code := round_code(game):
            rounds.append(code)
        elif race := await _open_race(service, game, noted, player, site):
            found.setdefault(race.code, race)
    for club in await store.players.clubs(player) or ():
        rounds += (await store.clubs.state(club)).rounds
    unplayed = [await _open_round(service, code, player, site) for code in dict.fromkeys(rounds)]
    races = sorted(found.values(), key=lambda race: (race.phase == "finished", race.phase == "lobby"))
    return races + sorted(filter(None, unplayed), key=lambda round_: round_.ends_at or 0)


async def _open_race(
    service: "Service", code: str, noted: list[str], player: str, site: str
) -> OpenGame | None:
    """A series leads to its newest race, from the last one that the player was in."""
    try:
        race = await service.read_race(code)
    except NoSuchRaceError:
        return None
    seated = player in race.seats
    if race.options.races:
        newest = None if race.next in noted else await series.under_way(service, race)
        if not newest or player in newest.removed:
            return None
        # A player who has given up their seat in a lobby can take it again.
        return _describe(newest, player, site, seated or player != (newest.absent_host or newest.host))
    is_over = race.phase == "finished" or (race.attempt and race.phase == "lobby")
    return _describe(race, player, site, seated) if not is_over and (seated or player == race.host) else None


def _describe(race: Race, player: str, site: str, seated: bool) -> OpenGame:
    return OpenGame(
        code=race.code,
        kind=race.kind,
        url=f"{site}/r/{race.code}",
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


async def _open_round(service: "Service", code: str, player: str, site: str) -> OpenGame | None:
    store, found = service.store, await service.rounds.find(code)
    if not found or found.closed or await store.rounds.was_entered(found.round.id, player):
        return None
    round_, others = found.round, await store.rounds.count(found.round.id)
    earlier = (await store.clubs.state(round_.club)).earlier(player) if round_.club else []
    if await store.rounds.entries_of(round_.id, earlier):
        return None
    return OpenGame(code, "round", url_of(site, code), round_.options.title, None, round_.closes_at, others)
