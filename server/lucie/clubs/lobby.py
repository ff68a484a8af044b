"""A club's race: the one lobby that its page leads everyone to."""

import contextlib
from collections.abc import Mapping
from functools import partial

from lucie.races import NoSuchRaceError, Race, Races
from lucie.races.model import inputs, seating, transitions
from lucie.store import Store
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Assists, Options

from . import model
from .events import MemberChanged
from .members import Members
from .model import Club
from .store import ClubStore


class ClubLobby:
    def __init__(self, store: Store, stored: ClubStore, members: Members, races: Races) -> None:
        self._stored, self._members, self._races = stored, members, races
        store.events.subscribe(MemberChanged, self._follow_member)

    async def unfinished(self, club: Club) -> Race | None:
        """The newest. If a node died before it listed a rematch, the race before names that."""
        for code in club.races:
            with contextlib.suppress(NoSuchRaceError):
                race = await self._races.read(code)
                if race.next and race.newest not in club.races:
                    race = await self._races.read(race.newest)
                if race.phase != "finished":
                    return race
        return None

    async def open(self, key: str, player: str, given: Mapping[str, object]) -> tuple[str, bool]:
        """The code of the club's unfinished race, and whether it had to be made."""
        club = await self._members.require_member(key, player)
        _check_options(given)
        if race := await self.unfinished(club):
            return race.code, False
        code = (await self._races.create(given, club=key, assists=club.assists)).code

        def add_unless_overtaken(latest: Club) -> None:
            if latest.races == club.races:
                model.add_race(latest, code)

        races = (await self._members.change(club.id, add_unless_overtaken)).races
        if code in races:
            return code, True
        await self._races.delete(code)
        return races[0], False

    async def assist(self, club: str, by: str, player: str, assists: Assists) -> None:
        await self._members.change(club, partial(model.assist, by=by, player=player, assists=assists), player)
        await self._follow_member(MemberChanged(club, player))

    async def _follow_member(self, event: MemberChanged) -> None:
        """A lobby takes the club's assists, and a member who is removed loses their seat and their role."""
        club, player = await self._stored.read(event.club), event.player

        def follow(race: Race) -> None:
            if race.phase == "lobby" and (player in club.assists or player in race.standing_assists):
                transitions.set_assists(
                    race, player, club.assists.get(player, Assists()), standing=player in club.assists
                )
            for one in club.players_of(player) if player in club.removed and race.phase != "finished" else ():
                seating.shut_out(race, one)

        if race := await self.unfinished(club):
            await self._races.change(race.code, follow)


def _check_options(given: Mapping[str, object]) -> None:
    """Even when they are not needed, so that a mistake does not pass for as long as a race is open."""
    kind, options = inputs.kind_and_options(given)
    if kind == "practice":
        raise RefusedError("bad_message", "A club's race cannot be a practice game.")
    inputs.revise(Options(), options)
    inputs.chosen_seed(options)
