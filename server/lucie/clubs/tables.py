"""The parts of a club's page that grow with the club. A node works them out once for each change."""

from typing import NamedTuple

from async_lru import alru_cache

from lucie.dates import month_after
from lucie.players import ANONYMOUS, Players
from lucie_protocol import clubs as answers

from . import model, standings
from .game_store import GameStore
from .members import Members
from .model import Club
from .standings import Line, Total
from .store import ClubStore

MAX_LISTED = model.MAX_MEMBERS
"""Members and standings in an answer."""
MAX_AWAITED, LEADERS = 100, 3
"""For each open round."""
MONTHS_OF_IMPROVED = 3


class Pending(NamedTuple):
    """A round or a daily that may not be counted yet."""

    id: str
    month: str
    chosen: bool


class SoFar(NamedTuple):
    """The members in a pending game."""

    entries: int
    """How many have a run that counts."""
    leaders: list[answers.Leader]
    waiting_for: list[answers.Member]


class Tables(NamedTuple):
    members: list[answers.Member]
    member_count: int
    standings: list[answers.Standing]
    champions: list[answers.Champion]
    improved: list[answers.Improved]
    so_far: dict[str, SoFar]
    champion_due: str | None


class ClubTables:
    def __init__(self, stored: ClubStore, games: GameStore, members: Members, players: Players) -> None:
        self._stored, self._games, self._members, self._players = stored, games, members, players
        self._remembered = alru_cache(256, ttl=60)(self._work_out)

    async def read(
        self, club: str, month: str, this_month: str, daily_month: str, pending: tuple[Pending, ...]
    ) -> Tables:
        """East of the server, today's daily may still belong to the club's last month."""
        stamp = await self._stored.stamp(club)
        return await self._remembered(club, month, this_month, daily_month, pending, stamp)

    async def _work_out(
        self,
        club: str,
        month: str,
        this_month: str,
        daily_month: str,
        pending: tuple[Pending, ...],
        _stamp: str | None,
    ) -> Tables:
        members, count = await self._stored.members(club, MAX_LISTED)
        names = await self._players.names(members)
        unnamed = {player for player in members if names[player] == ANONYMOUS}
        if unnamed - await self._players.active(unnamed):
            await self._members.drop_expired(club)
            members, count = await self._stored.members(club, MAX_LISTED)
        state = await self._stored.read(club)
        runs = {game: await self._games.sheet(club, game.id) for game in pending}
        sheets = {game: standings.first_lines(state, lines) for game, lines in runs.items()}
        totals, provisional = await self._totals(state, month, this_month, _added(sheets, month))
        places = dict(list(standings.places(totals).items())[:MAX_LISTED])
        _, counted = await self._games.month(club, month, 0, (), (game.id for game in pending))
        undecided = {game.month for game, lines in sheets.items() if lines and game.id not in counted}
        undecided.add(daily_month)
        champions = await self._champions(state, this_month, undecided)
        last = month_after(this_month, -1)
        is_due = last in undecided and (await self._totals(state, last, this_month, _added(sheets, last)))[0]
        decided = list(dict.fromkeys(when for when, _, _ in champions))
        wanted = [when for number, when in enumerate(decided) if number < MONTHS_OF_IMPROVED or when == month]
        improved = await self._improved(state, this_month, wanted)
        names |= await self._players.names(
            {*places, *(one[1] for one in champions + improved)} - names.keys()
        )
        listed = [answers.Member(player, names[player]) for player in members]
        return Tables(
            listed,
            count,
            [
                answers.Standing(
                    one,
                    names[one],
                    totals[one].played,
                    totals[one].wins,
                    totals[one].points,
                    place,
                    one in provisional,
                )
                for one, place in places.items()
            ],
            [answers.Champion(when, player, names[player], points) for when, player, points in champions],
            [answers.Improved(when, player, names[player], gain) for when, player, gain in improved],
            {game.id: _so_far(state, listed, lines) for game, lines in runs.items()},
            last if is_due else None,
        )

    async def _totals(
        self, club: Club, month: str, this_month: str, added: dict[str, dict[str, Total]]
    ) -> tuple[dict[str, Total], set[str]]:
        """With the members whose points are provisional. An earlier month stays as it ended."""
        wanted = {player for one in added.values() for player in one} | _moved_players(club)
        stored, counted = await self._games.month(club.id, month, MAX_LISTED, wanted, added)
        provisional = [one for game, one in added.items() if game not in counted]
        departed = club.departed(month) if month < this_month else set()
        kept = ({player: one[player] for player in one.keys() - departed} for one in (stored, *provisional))
        totals = standings.by_holder(club, *kept)
        listed = set(totals) if month < this_month else await self._stored.among(club.id, list(totals))
        return {player: totals[player] for player in listed}, {
            club.holder(player) for one in provisional for player in one
        }

    async def _champions(
        self, club: Club, this_month: str, undecided: set[str]
    ) -> list[tuple[str, str, int]]:
        """Each with their month and points. A month has none until its last game is counted."""
        champions = []
        for month, leaders in (await self._games.leaders(club.id, this_month, _moved_players(club))).items():
            totals = standings.by_holder(club, leaders)
            if club.departed(month) & leaders.keys():  # so the champion may be further down
                totals, _ = await self._totals(club, month, this_month, {})
            firsts = (player for player, place in standings.places(totals).items() if place == 1)
            champions += [
                (month, player, totals[player].points) for player in firsts if month not in undecided
            ]
        return champions

    async def _improved(self, club: Club, this_month: str, months: list[str]) -> list[tuple[str, str, int]]:
        needed = {*months, *(month_after(month, -1) for month in months)}
        totals = {month: (await self._totals(club, month, this_month, {}))[0] for month in needed}
        return [
            (month, *pair)
            for month in months
            for pair in standings.most_improved(totals[month], totals[month_after(month, -1)]).items()
        ]


def _added(sheets: dict[Pending, list[Line]], month: str) -> dict[str, dict[str, Total]]:
    """What each pending game of a month would add to it."""
    return {
        game.id: standings.contributions(lines, chosen=game.chosen)
        for game, lines in sheets.items()
        if game.month == month
    }


def _so_far(club: Club, members: list[answers.Member], runs: list[Line]) -> SoFar:
    names, played = {one.id: one.name for one in members}, {club.holder(line.player) for line in runs}
    lines = [line for line in standings.first_lines(club, runs) if line.counts]
    leaders = [
        answers.Leader(member := club.holder(line.player), names.get(member, ""), line.home, line.time_ms)
        for line in sorted(lines, key=lambda line: line.score.rank)[:LEADERS]
    ]
    return SoFar(len(lines), leaders, [one for one in members if one.id not in played][:MAX_AWAITED])


def _moved_players(club: Club) -> set[str]:
    """Those whose totals must be added to another's."""
    return {*club.transfers, *(moved.new for moved in club.transfers.values())}
