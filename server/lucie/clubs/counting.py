"""Keeping a club's boards, sheets and standings in step with its members and their runs.

Each run of a member's players gets a line on the game's sheet, and the member's first one counts. A race is
counted at its finish, and a round when it is revealed. From then on its sheet keeps its lines, whoever
leaves. A count replaces any earlier one, so all of this is safe to repeat.
"""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from lucie.dates import date_at, month_at
from lucie.players import NameErased, PlayerBarred, Players
from lucie.races import Race, RaceFinished, RunMarked, RunSummary, TitleErased
from lucie.races.store.records import Records
from lucie.rounds import Entries, EntryChanged, Round, RoundOpened, RoundRevealed, RoundStore, Settled
from lucie.rounds.model import round_id
from lucie.rounds.schedule import ONE_DAY, date_of, day_id, last_days
from lucie.store import Store, keep_in_step
from lucie_protocol import RefusedError

from . import model, standings
from .events import CountDue, GameCounted, MemberChanged, PlaceMoved
from .game_store import GameStore
from .members import Members
from .model import Club, club_id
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
        store.events.subscribe(RaceFinished, self._follow_race)
        store.events.subscribe(RunMarked, self._follow_verdict)
        store.events.subscribe(EntryChanged, self._follow_entry)
        store.events.subscribe(MemberChanged, self._follow_member)
        store.events.subscribe(PlaceMoved, self._follow_move)
        store.events.subscribe(NameErased, self._follow_player)
        store.events.subscribe(PlayerBarred, self._strike_out)
        store.events.subscribe(RoundOpened, self._list_round)
        store.events.subscribe(RoundRevealed, lambda event: self.count_round(None, event.round))
        store.events.subscribe(CountDue, lambda event: self.count_round(event.club, event.round))
        store.events.subscribe(TitleErased, self._follow_title)

    def game_of(self, club: Club, round_: Round) -> Game:
        """A daily counts for the month of its date, wherever the club is."""
        zone = self._members.zone(club) if round_.club else self._store.settings.zone
        month = month_at(round_.closes_at - 1, zone)
        return Game(
            round_.id, month, round_.closes_at, round_.options.title, round_.deal.chosen, every=round_.every
        )

    def recent_days(self) -> list[str]:
        """The dailies that a new member brings along, today's first."""
        return last_days(date_at(self._store.clock.now(), self._store.settings.zone), 2)

    async def count_round(self, club: str | None, round_id: str) -> None:
        """For a club's own round, `club` is not needed."""
        found = await self._rounds.settle(round_id)
        if not found or not (club := club or (found.round.club and club_id(found.round.club))):
            return
        if found.revealed:
            await self._count(club, self.game_of(await self._stored.read(club), found.round))
            await self._members.change(club, partial(model.drop_round, code=found.round.code))
        else:
            await self._store.events.schedule(CountDue(club, round_id), found.round.revealed_by)

    async def count_race(self, club: str, race: Race, joined_by: int) -> None:
        assert race.ends_at
        month = month_at(race.ends_at, self._members.zone(await self._stored.read(club)))
        game = Game(f"race:{race.code}", month, race.ends_at, race.options.title, race.deal.chosen)
        for seat in race.people:
            await self._mend_lines(club, race.code, seat.id, joined_by)
        await self._count(club, game)

    async def erase_title(self, club: str, game_id: str) -> None:
        if game := await self._games.game(club, game_id):
            await self._count(club, replace(game, title=None))
        await self._stored.announce(club)

    async def _count(self, club: str, game: Game) -> None:
        game.month = (await self._games.game(club, game.id) or game).month  # the zone may have changed

        async def read() -> list[Line]:
            return standings.first_lines(
                await self._stored.read(club), await self._games.sheet(club, game.id)
            )

        lines = await keep_in_step(
            read, lambda found: self._games.count(club, *standings.counted(game, found))
        )
        await self._stored.announce(club)
        await self._store.events.deliver(GameCounted(club, standings.counted(game, lines)[0]))

    async def _count_again(self, club: str, game_id: str) -> None:
        if game := await self._games.game(club, game_id):
            await self._count(club, game)

    async def _mend_lines(self, club: str, game: str, player: str, closed_at: int | None) -> bool:
        """Returns whether the member has a line. `closed_at` is when the game's sheet was closed."""
        sheet = game if ":" in game else f"race:{game}"

        async def read() -> dict[str, Line | None]:
            state = await self._stored.read(club, [player])
            players, since = state.players_of(player), state.whole_since(player)
            runs = await self._records.runs_in(game, players)
            is_in = since is not None and since <= (closed_at or since)
            lines: dict[str, Line | None] = dict.fromkeys(players)
            lines |= {
                one: Line.of(one, runs[one]) for one in await self._players.active(runs if is_in else ())
            }
            for one in players if closed_at else ():
                for line in await self._games.sheet(club, sheet, one):
                    lines[one] = Line.of(one, runs[one]) if one in runs and not line.removed else line
            return lines

        async def write(lines: dict[str, Line | None]) -> None:
            for one, line in lines.items():
                if line:
                    await self._players.amend(one, for_ever=False, **{f"played_in:{club}": "1"})
                await self._games.set_line(club, sheet, one, line)

        return any((await keep_in_step(read, write)).values())

    def _is_brought(self, day: str, joined_at: int | None) -> bool:
        """A member's entries are on the club's boards from the day before they joined."""
        return (
            joined_at is not None and date_of(day) >= date_at(joined_at, self._store.settings.zone) - ONE_DAY
        )

    async def _mend_board(self, club: str, day: str, player: str) -> None:
        """A club's own board of a daily has each member's first entry."""

        async def read() -> tuple[list[str], dict[str, RunSummary], bool]:
            state = await self._stored.read(club, [player])
            players, joined_at = state.players_of(player), state.members.get(state.holder(player))
            entry = await self._entries.entry(day, players) if joined_at else {}
            return players, entry, self._is_brought(day, joined_at)

        await keep_in_step(read, lambda found: self._rounds.place(day, club, *found[:2], add=found[2]))

    async def _mend(self, club: str, found: Settled, player: str) -> None:
        round_ = found.round
        if not round_.club:
            await self._mend_board(club, round_.id, player)
        has_line = await self._mend_lines(
            club, round_.id, player, round_.revealed_at if found.revealed else None
        )
        if has_line and found.revealed:
            await self._count(club, self.game_of(await self._stored.read(club), round_))
        elif has_line and not round_.club:
            await self._store.events.schedule(CountDue(club, round_.id), round_.revealed_by)
        await self._stored.announce(club)

    async def _follow_race(self, event: RaceFinished) -> None:
        race = event.race
        if race.club and race.ends_at and not race.attempt:
            club, joined_by = club_id(race.club), race.ends_at
            founding = (await self._stored.read(club)).founding
            if founding and race.previous in founding.races and race.ends_at < founding.until:
                await self._members.change(club, partial(model.add_founding_rematch, code=race.code))
                joined_by = founding.until
            await self.count_race(club, race, joined_by)

    async def _follow_verdict(self, event: RunMarked) -> None:
        """For a run in a race. One in a round is an entry."""
        for club in await self._stored.clubs_of(event.player, "club", "played_in"):
            if game := await self._games.game(club, f"race:{event.game}"):
                await self._mend_lines(club, event.game, event.player, game.ended_at)
                await self._count(club, game)

    async def _follow_entry(self, event: EntryChanged) -> None:
        if not (found := await self._rounds.settle(event.round)):
            # The round has expired, and its game lasts.
            for club in await self._stored.clubs_of(event.player, "played_in"):
                if game := await self._games.game(club, event.round):
                    await self._mend_lines(club, game.id, event.player, game.ended_at)
                    await self._count(club, game)
        elif found.round.club:
            await self._mend(club_id(found.round.club), found, event.player)
        elif found.round.id == day_id(found.round.date):
            for club in await self._stored.clubs_of(event.player, "club", "played_in"):
                await self._mend(club, found, event.player)

    async def _follow_member(self, event: MemberChanged) -> None:
        club, player = event.club, event.player
        state = await self._stored.read(club, [player])
        players, days = state.players_of(player), set[str]()
        for one in players:
            days.update(played := list(await self._records.runs_of(one, day_id("*"))))
            if players[0] not in state.members:
                await self._rounds.leave_boards(played, club, one)
        for one in (*map(round_id, state.rounds), *days.intersection(self.recent_days())):
            if found := await self._rounds.settle(one):
                await self._mend(club, found, player)
                if found.round.club:
                    await self._entries.mend(found.round, player)
        if founding := state.founding:
            for code in founding.races:
                if await self._mend_lines(club, code, player, founding.until):
                    await self._count_again(club, f"race:{code}")
        await self._stored.announce(club)  # the change may have been cut off before it said so

    async def _follow_move(self, event: PlaceMoved) -> None:
        """Every game that either player was in may now have another first run."""
        club, state = event.club, await self._stored.read(event.club)
        games = Counter[str]()
        if event.old not in state.transfers:
            await self._restore(club, state.players_of(event.old))
        for player in {*state.players_of(event.old), *state.players_of(event.new)}:
            games.update(await self._games.games_of(club, player))
            for day in await self._records.runs_of(player, day_id("*")):
                if self._is_brought(day, event.joined_at):  # perhaps only by the other's place
                    await self._rounds.leave_boards([day], club, player)
                await self._mend_board(club, day, player)
            await self._mend_rounds(club, player)
        for game_id in (game_id for game_id, lines in games.items() if lines > 1):
            await self._count_again(club, game_id)
        await self._stored.announce(club)

    async def _restore(self, club: str, players: list[str]) -> None:
        """A member who takes their place back from a barred player also gets their own runs back."""
        for player in players:
            for game_id in await self._games.games_of(club, player):
                if any(line.removed for line in await self._games.sheet(club, game_id, player)) and (
                    run := await self._records.run(player, game_id.removeprefix("race:"))
                ):
                    await self._games.set_line(club, game_id, player, Line.of(player, run))
                    await self._count_again(club, game_id)

    async def _follow_player(self, event: NameErased) -> None:
        """A member who is barred or deleted also loses the entries of their earlier players."""
        for club in await self._stored.clubs_of(event.player, "played_in"):
            for player in (await self._stored.read(club)).players_of(event.player)[1:]:
                await self._mend_rounds(club, player)

    async def _mend_rounds(self, club: str, player: str) -> None:
        """The leaderboards of the club's rounds that a player has played."""
        for one in await self._records.runs_of(player, round_id("*")):
            if (found := await self._rounds.settle(one)) and club_id(found.round.club or "") == club:
                await self._entries.mend(found.round, player)

    async def _strike_out(self, event: PlayerBarred) -> None:
        """A barred member's runs go, also those that they made as an earlier player."""
        for club in await self._stored.clubs_of(event.player, "played_in", "club"):
            state = await self._stored.read(club)
            for player in (
                state.players_of(event.player) if event.player not in state.transfers else [event.player]
            ):
                for game_id in await self._games.games_of(club, player):
                    for line in await self._games.sheet(club, game_id, player):
                        await self._games.set_line(club, game_id, player, replace(line, counts=0, removed=1))
                    await self._count_again(club, game_id)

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

    async def _follow_title(self, event: TitleErased) -> None:
        if event.club:
            await self.erase_title(
                club_id(event.club), event.game if ":" in event.game else f"race:{event.game}"
            )
