"""Each player's one attempt at a round, with earlier attempts beside it as ghosts."""

import contextlib
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lucie.players.store import ANONYMOUS
from lucie.races.model.race import Race, Seat
from lucie.races.rivals import ghost_of, keep_names_erasable
from lucie.races.store.races import NoSuchRaceError
from lucie.store.store import Store

from .model import Round

if TYPE_CHECKING:
    from lucie.web.service import Service

GHOSTS = 5


async def claim(service: "Service", round_: Round, player: str, club: str | None = None) -> tuple[str, bool]:
    """The code of a player's attempt, and whether it is new. At the daily, ghosts come from a `club`."""
    store = service.store
    if code := await store.rounds.attempt(round_.id, player):
        return code, False
    ghosts = await _ghosts(store, round_.id, club) if round_.code or club else {}
    assists = (await store.clubs.state(round_.club)).assists if round_.club else {}
    own = {player: assists[player]} if player in assists else {}
    race = await service.add_race(
        lambda code: replace(round_.attempt(code, player), seats=ghosts, assists=own)
    )
    await keep_names_erasable(store, race)
    code = await store.rounds.claim_attempt(round_, player, race.code)
    if code != race.code:
        await store.races.delete(race.code)
        return code, False
    return code, True


async def find(service: "Service", round_id: str, player: str) -> Race | None:
    """A player's attempt at a recent round, unless it has expired."""
    if code := await service.store.rounds.attempt(round_id, player):
        with contextlib.suppress(NoSuchRaceError):
            return await service.read_race(code)
    return None


async def _ghosts(store: Store, round_id: str, club: str | None) -> dict[str, Seat]:
    """The best attempts so far."""
    leaders = await store.rounds.leaders(round_id, club, GHOSTS)
    names, ghosts = await store.players.names(leaders), {}
    for player, entry in (await store.rounds.entries_of(round_id, leaders)).items():
        with contextlib.suppress(NoSuchRaceError):
            race = (await store.races.load(entry.race)).race
            ghost = await ghost_of(store, race, race.seats[player])
            ghosts[ghost.id] = replace(ghost, name=names[player] or ANONYMOUS)
    return ghosts
