"""A club's race: the one lobby that its page leads everyone to."""

import contextlib
from collections.abc import Mapping
from typing import TYPE_CHECKING

from lucie.races.model import inputs, transitions
from lucie.races.model.race import UNASSISTED, Race
from lucie.races.store.races import NoSuchRaceError
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Options

from . import membership, model

if TYPE_CHECKING:
    from lucie.web.service import Service


async def unfinished(service: "Service", state: model.Club) -> Race | None:
    """The newest. A node that died as it made a rematch has not listed it, but the race before names it."""
    for code in state.races:
        with contextlib.suppress(NoSuchRaceError):
            race = await service.read_race(code)
            if race.next and race.newest not in state.races:
                race = await service.read_race(race.newest)
            if race.phase != "finished":
                return race
    return None


async def follow_assists(service: "Service", club: str, player: str) -> None:
    """A member's standing assists have changed. A lobby that is waiting takes them too."""
    state = await service.store.clubs.state(club)

    def give(race: Race) -> None:
        if race.phase == "lobby":
            transitions.set_assists(race, player, state.assists.get(player, UNASSISTED))

    if race := await unfinished(service, state):
        await service.store.races.change(race.code, give)


async def gather(service: "Service", player: str, club: str, given: Mapping[str, object]) -> tuple[str, bool]:
    """The code of the club's unfinished race, and whether it had to be made."""
    store = service.store
    state = await membership.require_member(store, player, club)
    _check_options(given)
    if race := await unfinished(service, state):
        return race.code, False
    code = (await service.create_race(given, club=club, assists=state.assists)).code

    def add_unless_overtaken(latest: model.Club) -> None:
        if latest.races == state.races:
            model.add_race(latest, code)

    races = (await store.clubs.change(club, add_unless_overtaken)).races
    if code in races:
        return code, True
    await store.races.delete(code)
    return races[0], False


def _check_options(given: Mapping[str, object]) -> None:
    """Even when they are not needed, so that a mistake does not pass for as long as a race is open."""
    kind, options = inputs.kind_and_options(given)
    if kind == "practice":
        raise RefusedError("bad_message", "A club's race cannot be a practice game.")
    inputs.revise(Options(), options)
    inputs.chosen_seed(options)
