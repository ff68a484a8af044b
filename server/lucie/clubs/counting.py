"""Keeping a club's boards, sheets and standings in step with its members and their runs.

A member's run gets a line on the game's sheet. A race is counted at its finish, and a round when it is
revealed. From then on its sheet no longer follows who is a member, only the verdicts on its runs. A count
replaces any earlier one, so all of this is safe to repeat.
"""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from lucie.dates import DAY, date_at, month_at
from lucie.players import PlayerBarred, Players
from lucie.races import RaceFinished, RunMarked, RunSummary, TitleErased
from lucie.races.store.records import Records
from lucie.rounds import Entries, EntryChanged, Round, RoundOpened, RoundRevealed, RoundStore, Settled
from lucie.rounds.model import first_run, round_id
from lucie.rounds.schedule import day_id, last_days
from lucie.store import Store, keep_in_step
from lucie_protocol import RefusedError

from . import model, standings
from .events import CountDue, MemberChanged
from .game_store import GameStore
from .members import Members
from .model import club_id
from .standings import Game, Line
from .store import ClubStore


class Counting:
    def __init__(
        self,
        store: Store,
        stored: ClubStore,
        games: GameStore,
        members: Members,
        rounds: RoundStore,
        entries: Entries,
        records: Records,
        players: Players,
    ) -> None:
        self._store, self._stored, self._games, self._members = store, stored, games, members
        self._rounds, self._entries, self._records, self._players = rounds, entries, records, players
        store.events.subscribe(RaceFinished, self._count_race)
        store.events.subscribe(RunMarked, self._follow_verdict)
        store.events.subscribe(EntryChanged, self._follow_entry)
        store.events.subscribe(MemberChanged, self._follow_member)
        store.events.subscribe(PlayerBarred, self._strike_out)
        store.events.subscribe(RoundOpened, self._list_round)
        store.events.subscribe(RoundRevealed, lambda event: self.count_round(None, event.round))
        store.events.subscribe(CountDue, lambda event: self.count_round(event.club, event.round))
        store.events.subscribe(TitleErased, self._erase_title)

    def game_of(self, round_: Round) -> Game:
        month = month_at(round_.closes_at - 1, self._store.settings.zone)
        return Game(round_.id, month, round_.closes_at, round_.options.title, round_.deal.chosen)

    def recent_days(self) -> list[str]:
        """The dailies that a new member brings along, today's first."""
        return last_days(date_at(self._store.clock.now(), self._store.settings.zone), 2)

    async def count_round(self, club: str | None, round_id: str) -> None:
        """For a club's own round, `club` is not needed."""
        found = await self._rounds.settle(round_id)
        if not found or not (club := club or (found.round.club and club_id(found.round.club))):
            return
        if found.revealed:
            await self._count(club, self.game_of(found.round))
            await self._members.change(club, partial(model.drop_round, code=found.round.code))
        else:
            await self._store.events.schedule(CountDue(club, round_id), found.round.revealed_by)

    async def _count(self, club: str, game: Game) -> None:
        game.month = (await self._games.game(club, game.id) or game).month  # the zone may have changed
        sheet = partial(self._games.sheet, club, game.id)
        await keep_in_step(sheet, lambda lines: self._games.count(club, *standings.counted(game, lines)))
        await self._stored.announce(club)

    async def _mend_line(self, club: str, game: str, player: str, closed_at: int | None) -> bool:
        """Returns whether the member has a line. `closed_at` is when the game's sheet was closed."""
        sheet = game if ":" in game else f"race:{game}"

        async def read() -> tuple[list[str], Line | None]:
            state = await self._stored.read(club, [player])
            players, joined_at = state.players_of(player), state.members.get(state.holder(player))
            runs = await self._records.runs_in(game, players)
            for one in (player, *players) if closed_at else ():
                for line in await self._games.sheet(club, sheet, one):
                    return [one], Line.of(one, runs[one]) if one in runs else line
            is_in = joined_at is not None and joined_at <= (closed_at or joined_at)
            return players, next((Line.of(*pair) for pair in first_run(runs).items() if is_in), None)

        async def write(found: tuple[list[str], Line | None]) -> None:
            if line := found[1]:
                await self._players.amend(line.player, for_ever=False, **{f"played_in:{club}": "1"})
            await self._games.set_line(club, sheet, *found)

        return (await keep_in_step(read, write))[1] is not None

    async def _mend_board(self, club: str, round_: Round, player: str) -> None:
        """A club's own board of a daily has each member's first entry, from the day before they joined."""

        async def read() -> tuple[list[str], dict[str, RunSummary], bool]:
            state = await self._stored.read(club, [player])
            players, joined_at = state.players_of(player), state.members.get(state.holder(player))
            entry = await self._entries.entry(round_.id, players) if joined_at else {}
            return players, entry, (joined_at or 0) < round_.closes_at + DAY

        await keep_in_step(read, lambda found: self._rounds.place(round_.id, club, *found[:2], add=found[2]))

    async def _mend(self, club: str, found: Settled, player: str) -> None:
        round_ = found.round
        if not round_.club:
            await self._mend_board(club, round_, player)
        has_line = await self._mend_line(
            club, round_.id, player, round_.revealed_at if found.revealed else None
        )
        if has_line and found.revealed:
            await self._count(club, self.game_of(round_))
        elif has_line and not round_.club:
            await self._store.events.schedule(CountDue(club, round_.id), round_.revealed_by)
        await self._stored.announce(club)

    async def _count_race(self, event: RaceFinished) -> None:
        race = event.race
        if race.club and race.ends_at and not race.attempt:
            for seat in race.people:
                await self._mend_line(club_id(race.club), race.code, seat.id, race.ends_at)
            month = month_at(race.ends_at, self._store.settings.zone)
            game = Game(f"race:{race.code}", month, race.ends_at, race.options.title, race.deal.chosen)
            await self._count(club_id(race.club), game)

    async def _follow_verdict(self, event: RunMarked) -> None:
        """For a run in a race. One in a round is an entry."""
        for club in await self._stored.clubs_of(event.player, "club", "played_in"):
            if game := await self._games.game(club, f"race:{event.game}"):
                await self._mend_line(club, event.game, event.player, game.ended_at)
                await self._count(club, game)

    async def _follow_entry(self, event: EntryChanged) -> None:
        if not (found := await self._rounds.settle(event.round)):
            # The round has expired, and its game lasts.
            for club in await self._stored.clubs_of(event.player, "played_in"):
                if game := await self._games.game(club, event.round):
                    await self._mend_line(club, game.id, event.player, game.ended_at)
                    await self._count(club, game)
        elif found.round.club:
            await self._mend(club_id(found.round.club), found, event.player)
        elif found.round.id == day_id(found.round.date):
            for club in await self._stored.clubs_of(event.player, "club", "played_in"):
                await self._mend(club, found, event.player)

    async def _follow_member(self, event: MemberChanged) -> None:
        club, player = event.club, event.player
        state = await self._stored.read(club, [player])
        players, days = state.players_of(player), Counter[str]()
        for one in players:
            days.update(played := list(await self._records.runs_of(one, day_id("*"))))
            if players[0] not in state.members:
                await self._rounds.leave_boards(played, club, one)
        recent = {day for day in self.recent_days() if day in days}
        for one in (
            *map(round_id, state.rounds),
            *recent,
            *(day for day in days.keys() - recent if days[day] > 1),
        ):
            if found := await self._rounds.settle(one):
                await self._mend(club, found, player)
                if found.round.club:
                    await self._entries.mend(found.round, player)

    async def _strike_out(self, event: PlayerBarred) -> None:
        """A barred member's runs go, also those that they made as an earlier player."""
        for club in await self._stored.clubs_of(event.player, "played_in", "club"):
            state = await self._stored.read(club)
            for player in (
                state.players_of(event.player) if event.player not in state.transfers else [event.player]
            ):
                for game_id in await self._games.games_of(club, player):
                    await self._games.set_line(club, game_id, [player], None)
                    if game := await self._games.game(club, game_id):
                        await self._count(club, game)

    async def _list_round(self, event: RoundOpened) -> None:
        found = await self._rounds.settle(event.round)
        if found and found.round.club and not found.closed:
            try:
                await self._members.change(
                    club_id(found.round.club), partial(model.add_round, code=found.round.code)
                )
            except RefusedError as refusal:
                if refusal.reason == "too_many_rounds":  # several were made at once
                    await self._rounds.settle(event.round, close=True)
                raise

    async def _erase_title(self, event: TitleErased) -> None:
        if club := event.club and club_id(event.club):
            if game := await self._games.game(
                club, event.game if ":" in event.game else f"race:{event.game}"
            ):
                await self._count(club, replace(game, title=None))
            await self._stored.announce(club)
