"""A series across its races: the newest one, the standings, and who is removed."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec import UNSET

from lucie.players.store import ANONYMOUS
from lucie.store.store import Store
from lucie_protocol.shapes import MAX_RACES, Removed, RemovedPlayer, Series, SeriesStanding

from .model import labels, ranking, seating, series
from .model.race import Race
from .store.races import NoSuchRaceError

if TYPE_CHECKING:
    from lucie.web.service import Service

MAX_HOPS = 50
MAX_CSV_RACES = 100


async def lead_to(store: Store, race: Race, code: str) -> None:
    """Tell the races before this one where its rematch is, so that their open pages can follow."""
    await _change_earlier(store, race, partial(series.set_latest, code=code))


async def readmit_earlier(store: Store, race: Race, player: str) -> None:
    """The player's link may be that of an earlier race, which must let them through to this one."""
    await _change_earlier(store, race, partial(seating.forget_removal, player=player))


async def _change_earlier(store: Store, race: Race, transition: Callable[[Race], None]) -> None:
    with contextlib.suppress(NoSuchRaceError):
        for _ in range(MAX_RACES):
            if not race.previous:
                return
            race = (await store.races.change(race.previous, transition)).race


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


async def under_way(service: "Service", race: Race) -> Race | None:
    """The newest race of this one's series, unless the series has ended or its next race has expired."""
    try:
        while race.next and race.number < (race.options.races or 0):
            race = await service.read_race(race.next)
    except NoSuchRaceError:
        return None
    is_over = race.phase == "finished" and race.number >= (race.options.races or 0)
    return None if is_over else race


async def standing_names(store: Store, race: Race) -> dict[str, str]:
    """Of every person who has a seat, and then of those who have only points."""
    seated = labels.seated_names(race)
    absent = await store.players.names(
        [one for one in race.points if one not in seated and one not in race.removed]
    )
    return seated | {one: name or ANONYMOUS for one, name in absent.items()}


async def standings(store: Store, race: Race) -> Series:
    points, wins = ranking.series_points(race), ranking.series_score(race)
    names = await standing_names(store, race)
    called = {one: text for one, text in labels.texts(race, names).items() if text != names[one]}
    places = ranking.shared_places({one: (-points.get(one, 0), -wins.get(one, 0)) for one in names})
    rows = [
        SeriesStanding(
            one, names[one], points.get(one, 0), wins.get(one, 0), places[one], called.get(one, UNSET)
        )
        for one in sorted(places, key=lambda one: (places[one], one in race.seats))
    ]
    return Series(race.number, race.options.races, rows)


async def removed_players(store: Store, race: Race, viewer: str) -> Removed:
    """Whom the host can readmit, the latest first. A player who has been deleted cannot come back."""
    seating.require_own_host(race, viewer, "readmit a player")
    names = {one: name for one, name in (await store.players.names(race.removed[::-1])).items() if name}
    return Removed([RemovedPlayer(*pair) for pair in labels.texts(race, names).items()])


async def races_of(service: "Service", race: Race) -> list[Race]:
    """The races of this one's series, first to last."""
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
