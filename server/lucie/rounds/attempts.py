"""Each person's one attempt at a round, with earlier attempts beside it as ghosts."""

import contextlib

from msgspec.structs import replace

from lucie.players import Players
from lucie.races import Finisher, NoSuchRaceError, Race, Races
from lucie.races.model.race import Attempt, Seat
from lucie.races.rivals import ghost_of
from lucie_protocol import RefusedError

from . import needs
from .model import START_WITHIN, Round
from .store import RoundStore, Settled

GHOSTS = 5


class Attempts:
    def __init__(
        self, stored: RoundStore, races: Races, finisher: Finisher, players: Players, clubs: needs.Clubs
    ) -> None:
        self._stored, self._races, self._finisher = stored, races, finisher
        self._players, self._clubs = players, clubs

    async def claim(self, found: Settled, player: str, rivals: needs.Club | None = None) -> tuple[str, bool]:
        """The code of a player's attempt, and whether it is new. At a daily, ghosts come from `rivals`."""
        round_ = found.round
        await self._players.require_welcome(round_.site, player)
        if code := await self._stored.attempt(round_.id, player):
            return code, False
        if found.closed:
            raise _closed("not_running")
        race = round_.attempt(player)
        if club := await self._require_first(round_, player, "not_running"):
            race.assists = {player: club.assists[player]} if player in club.assists else {}
        if round_.code or rivals:
            race.seats = await self._ghosts(round_.id, rivals.id if rivals else None, rivals or club)
        code = await self._stored.claim_attempt(round_, player, (await self._races.add(race)).code)
        if code != race.code:
            await self._races.delete(race.code)
        elif round_.code:
            await self._races.records.add_open(player, round_.id, round_.closes_at)
        return code, code == race.code

    async def find(self, round_id: str, player: str | None) -> Race | None:
        """A player's attempt at a recent round, unless it has expired. If it has ended, it is entered."""
        if player and (code := await self._stored.attempt(round_id, player)):
            with contextlib.suppress(NoSuchRaceError):
                await self._finisher.catch_up(race := await self._races.read(code))
                return race
        return None

    async def allow_start(self, attempt: Attempt) -> int | None:
        """Register an attempt with its round. Returns the latest time at which it may then start."""
        found = await self._stored.settle(attempt.round)
        if found and found.round.for_ever:  # it waits a fixed time for all attempts
            return None
        if found:
            await self._require_first(found.round, attempt.owner, "not_allowed")
        if not (found and (now := await self._stored.begin(found.round, attempt.owner))):
            raise _closed("not_allowed")
        await self._stored.announce(attempt.round)
        return now + START_WITHIN

    async def _require_first(self, round_: Round, player: str, code: str) -> needs.Club | None:
        """In a club's round a member has one attempt, on whichever device. Returns the club."""
        club = await self._clubs.read(round_.club) if round_.club else None
        for other in club.players_of(player) if club else ():
            if other != player and (race := await self.find(round_.id, other)) and race.phase != "lobby":
                raise RefusedError(code, "You have played this round on another device.", "played_elsewhere")
        return club

    async def _ghosts(self, round_id: str, board: str | None, club: needs.Club | None) -> dict[str, Seat]:
        """The best attempts so far that count."""
        leaders, ghosts = (await self._stored.page(round_id, board, 0, GHOSTS, checked=True)).places, {}
        for player, run in (await self._races.records.runs_in(round_id, leaders)).items():
            if race := await self._races.find(run.race):
                member = club.holder(player) if club else player
                name = (await self._players.names([member]))[member]
                ghost = await ghost_of(self._races, race, race.seats[player])
                ghosts[ghost.id] = replace(ghost, name=name, source=member)
        return ghosts


def _closed(code: str) -> RefusedError:
    return RefusedError(code, "This round has closed.", "round_closed")
