"""A series across its races: the newest one, the standings, and the results as a spreadsheet."""

import contextlib
import csv
import io
import re
from functools import partial
from typing import TYPE_CHECKING

from lucie.race import ranking, series
from lucie.race.model import Race
from lucie.store import Store
from lucie.store.players import ANONYMOUS
from lucie.store.races import NoSuchRaceError
from lucie_protocol.shapes import MAX_RACES, Series, SeriesStanding

if TYPE_CHECKING:
    from .service import Service

MAX_HOPS = 50
MAX_CSV_RACES = 100
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[ "]*[-=+@＝＋－＠])')
"""Where a spreadsheet would begin a formula. In French it begins a cell at a semicolon."""


async def lead_to(store: Store, race: Race, code: str) -> None:
    """Tell the races before this one where its rematch is, so that their open pages can follow."""
    with contextlib.suppress(NoSuchRaceError):
        for _ in range(MAX_RACES):
            if not race.previous:
                return
            race = (await store.races.change(race.previous, partial(series.set_latest, code=code))).race


async def newest(store: Store, race: Race) -> Race:
    """Each race knows one up to 20 rematches later, so a long chain takes a few steps."""
    for _ in range(MAX_HOPS):
        for code in filter(None, (race.latest, race.next)):
            with contextlib.suppress(NoSuchRaceError):  # a rematch that nobody started has expired
                race = (await store.races.load(code)).race
                break
        else:
            break
    return race


async def standings(store: Store, race: Race) -> Series:
    points, wins = ranking.series_points(race), ranking.series_score(race)
    seated = {seat.id: seat.name for seat in race.seats.values() if not seat.recorded}
    absent = await store.players.names(
        [one for one in points if one not in seated and one not in race.removed]
    )
    names = absent | seated
    places = ranking.shared_places({one: (-points.get(one, 0), -wins.get(one, 0)) for one in names})
    rows = [
        SeriesStanding(one, names[one] or ANONYMOUS, points.get(one, 0), wins.get(one, 0), places[one])
        for one in sorted(places, key=places.__getitem__)
    ]
    return Series(race.number, race.options.races, rows)


async def results_csv(service: "Service", race: Race) -> bytes:
    """Any race of a series gives the whole series."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["number", "place", "name", "home", "seconds", "status", "points"])
    for one in await _races_of(service, race):
        places, points = ranking.places(one), ranking.race_points(one)
        for player in sorted(places, key=places.__getitem__):
            seat = one.seats[player]
            name, standing = _FORMULA.sub("'", seat.name), one.standing(seat)
            score = standing.home, f"{standing.time_ms / 1000:.3f}", one.status(seat), points.get(player, 0)
            writer.writerow([one.number, places[player], name, *score])
    return text.getvalue().encode("utf-8-sig")


async def _races_of(service: "Service", race: Race) -> list[Race]:
    races = [race]
    with contextlib.suppress(NoSuchRaceError):
        while len(races) < MAX_CSV_RACES and races[0].number > 1 and races[0].previous:
            races.insert(0, await service.read_race(races[0].previous))
    with contextlib.suppress(NoSuchRaceError):
        while len(races) < MAX_CSV_RACES and races[-1].next:
            if (following := await service.read_race(races[-1].next)).number <= races[-1].number:
                break
            races.append(following)
    return races
