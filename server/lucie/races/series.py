"""A series across its races: the newest one, the standings, and who is removed."""

import contextlib
from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec import UNSET

from lucie.players import Players
from lucie_protocol.shapes import MAX_RACES, Removed, RemovedPlayer, Series, SeriesStanding

from .model import labels, ranking, seating, series
from .model.race import Race
from .races import Races
from .store.races import NoSuchRaceError

MAX_HOPS = 50
MAX_CSV_RACES = 100


async def lead_to(races: Races, race: Race, code: str) -> None:
    """Tell the races before this one where its rematch is, so that their open pages can follow."""
    await _change_earlier(races, race, partial(series.set_latest, code=code))


async def readmit_earlier(races: Races, race: Race, player: str) -> None:
    """The player's link may be that of an earlier race, which must let them through to this one."""
    await _change_earlier(races, race, partial(seating.forget_removal, player=player))


async def _change_earlier(races: Races, race: Race, transition: Callable[[Race], None]) -> None:
    with contextlib.suppress(NoSuchRaceError):
        for _ in range(MAX_RACES):
            if not race.previous:
                return
            race = (await races.change(race.previous, transition)).race


async def newest(races: Races, race: Race) -> Race:
    """Each race knows one up to 20 rematches later, so a long chain takes a few steps."""
    for _ in range(MAX_HOPS):
        # A rematch that nobody started has expired.
        if not (later := await races.find(race.latest) or await races.find(race.next)):
            break
        race = later
    return race


async def under_way(races: Races, race: Race) -> Race | None:
    """The newest race of this one's series, unless the series has ended or its next race has expired."""
    try:
        while race.next and race.number < (race.options.races or 0):
            race = await races.read(race.next)
    except NoSuchRaceError:
        return None
    is_over = race.phase == "finished" and race.number >= (race.options.races or 0)
    return None if is_over else race


async def standing_names(players: Players, race: Race) -> dict[str, str]:
    """Of every person who has a seat, and then of those who have only points."""
    seated = {one: name for one, name in labels.seated_names(race).items() if one not in race.voided}
    absent = (one for one in race.points if one not in seated and one not in race.removed)
    return seated | await players.names(absent)


async def standings(players: Players, race: Race) -> Series:
    points, wins = Counter(ranking.series_points(race)), Counter(ranking.series_score(race))
    names = await standing_names(players, race)
    called = {one: text for one, text in labels.texts(race, names).items() if text != names[one]}
    places = ranking.shared_places({one: (-points[one], -wins[one]) for one in names})
    rows = [
        SeriesStanding(one, names[one], points[one], wins[one], places[one], called.get(one, UNSET))
        for one in sorted(places, key=lambda one: (places[one], one in race.seats))
    ]
    return Series(race.number, race.options.races, rows)


async def removed_players(players: Players, race: Race, viewer: str) -> Removed:
    """Whom the host can readmit, the latest first. A player who has been deleted cannot come back."""
    seating.require_own_host(race, viewer, "readmit a player")
    found = await players.describe(seating.can_come_back(race)[::-1])
    names = {one.id: one.name for one in found if not one.barred}
    return Removed([RemovedPlayer(*pair) for pair in labels.texts(race, names).items()])


async def races_of(races: Races, race: Race) -> list[Race]:
    """The races of this one's series, first to last."""
    found = [race]
    with contextlib.suppress(NoSuchRaceError):
        while len(found) < MAX_CSV_RACES and found[0].number > 1 and found[0].previous:
            found.insert(0, await races.read(found[0].previous))
    with contextlib.suppress(NoSuchRaceError):
        while len(found) < MAX_CSV_RACES and found[-1].next:
            if (following := await races.read(found[-1].next)).number <= found[-1].number:
                break
            found.append(following)
    return found
