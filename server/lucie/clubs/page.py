"""What a club's page shows. A club stores no player's name: each is looked up here."""

import math
from collections.abc import Iterable
from datetime import time
from functools import partial
from typing import NamedTuple
from urllib.parse import quote, urlencode

from lucie.dates import first_of, instant_of, month_after
from lucie.http.link_lifetime import is_temporary
from lucie.players import ANONYMOUS, Players
from lucie.races import Race, Races
from lucie.races.model.race import round_code
from lucie.rounds import Daily, Rounds, RoundStore, Settled
from lucie.rounds.model import round_id
from lucie.rounds.rounds import url_of as round_url
from lucie.rounds.schedule import date_of, day_id
from lucie.store import Clock
from lucie_protocol import clubs as answers
from lucie_protocol.daily import Club as Listed

from . import model
from .counting import Counting
from .game_store import GameStore
from .lobby import ClubLobby
from .members import Members
from .model import Club
from .offers import Offers
from .scheduler import Scheduler
from .standings import Game
from .tables import ClubTables, Pending, Tables

GAMES_ON_A_PAGE = 10
MONTHS_HEAD_TO_HEAD = 12


def url_of(base_url: str, club: str, **game: str) -> str:
    """With `round` or `race`, a code, the link leads on to that game.

    Browsers and proxies tidy slashes and dots out of a path, so a key with them goes in the query.
    """
    if "/" in club or "\\" in club or not club.strip("."):
        return f"{base_url}/club?{urlencode({'club': club} | game, quote_via=quote)}"
    return f"{base_url}/club/{quote(club, safe='')}?{urlencode(game)}".rstrip("?")


class Now(NamedTuple):
    """What is going on in a club, for one reader."""

    club: Club
    month: str
    tables: Tables
    race: str | None
    lobby: answers.Lobby | None
    rounds: list[answers.OpenRound]


class ClubPages(NamedTuple):
    members: Members
    lobby: ClubLobby
    scheduler: Scheduler
    offers: Offers
    counting: Counting
    tables: ClubTables
    games: GameStore
    rounds: Rounds
    boards: RoundStore
    daily: Daily
    races: Races
    players: Players
    clock: Clock

    async def page(
        self, key: str, viewer: str | None, month: str | None, number: int, base_url: str
    ) -> answers.Club:
        """`number` is that of the page of past games, from 1."""
        club, month, tables, race, lobby, rounds = await self.now(key, viewer, month, base_url)
        games, game_count = await self.games.page(club.id, (number - 1) * GAMES_ON_A_PAGE, GAMES_ON_A_PAGE)
        now, zone, this_month = self.clock.now(), self.members.zone(club), self.members.this_month(club)
        chat, plan = club.chat if viewer == club.owner else None, club.schedule
        page = answers.Club(
            club=key,
            name=(await self.members.describe(key)).name,
            url=url_of(base_url, key),
            temporary=is_temporary(base_url),
            owner=club.owner,
            members=tables.members,
            member_count=tables.member_count,
            assists=club.assists,
            race=race,
            lobby=lobby,
            rounds=rounds,
            daily=await self._daily(club, viewer),
            month=month,
            standings=tables.standings,
            champions=tables.champions,
            games=await self._games(club, games),
            page=number,
            pages=max(1, math.ceil(game_count / GAMES_ON_A_PAGE)),
            claims=[
                answers.Claim(
                    _member(player),
                    _member(claim.member),
                    claim.at,
                    model.may_confirm(club, player, viewer or "", now),
                )
                for player, claim in model.open_claims(club, now).items()
            ],
            transfers=[
                answers.Transfer(
                    _member(old), _member(moved.new), _member(moved.confirmed_by), moved.at, until
                )
                for old, moved in club.transfers.items()
                if now < (until := moved.at + model.TAKE_BACK_WITHIN)
            ],
            now=now,
            you=await self._you(club, viewer) if viewer else None,
            open=not club.closed,
            timezone=zone.key,
            this_month=this_month,
            month_ends_at=instant_of(first_of(month_after(this_month)), time(), zone),
            schedule=answers.Schedule(plan.every, plan.closes_at, zone.key, plan.options, plan.round)
            if plan
            else None,
            improved=tables.improved,
            chat=answers.Chat(chat.service, chat.lang, chat.failure) if chat else None,
            champion_due=tables.champion_due,
        )
        people = list(_unnamed(page))
        names = await self.players.names({person.id for person in people})
        for person in people:
            person.name = names[person.id]
        for moved in page.transfers:  # a member's name that is erased is not shown beside their old player
            moved.old.name = ANONYMOUS if moved.new.name == ANONYMOUS else moved.old.name
        return page

    async def in_short(self, own: Listed, player: str, base_url: str) -> answers.OwnClub:
        now = await self.now(own.club, player, None, base_url)
        place = next((row.place for row in now.tables.standings if row.id == player), None)
        return answers.OwnClub(
            own.club, own.name, url_of(base_url, own.club), now.race, now.lobby, now.rounds, place
        )

    async def head_to_head(self, key: str, reader: str, other: str) -> answers.HeadToHead:
        """In one game, a better place always gives more points."""
        club = await self.members.require_member(key, reader)
        months = [month_after(self.members.this_month(club), -ago) for ago in range(MONTHS_HEAD_TO_HEAD)]
        ours, theirs = [
            await self.games.points_of(club.id, club.players_of(one), months) for one in (reader, other)
        ]
        leads = [ours[game] - theirs[game] for game in ours.keys() & theirs.keys()]
        return answers.HeadToHead(sum(by > 0 for by in leads), sum(by < 0 for by in leads), leads.count(0))

    async def now(
        self, key: str, viewer: str | None = None, month: str | None = None, base_url: str = ""
    ) -> Now:
        """Whatever is due is counted first, so that a reader never waits for the watcher."""
        club, pending, open_rounds = await self.members.read(key), [], list[Settled]()
        if await self.scheduler.catch_up(club, viewer):
            club = await self.members.read(key)
        for one in (*map(round_id, club.rounds), *self.counting.recent_days()):
            found, code = await self.rounds.settle(one), round_code(one)
            if found and not found.revealed:
                game = self.counting.game_of(club, found.round)
                pending.append(Pending(game.id, game.month, game.chosen))
                open_rounds += [found] if code else []
            elif found and (
                code or (not await self.games.game(club.id, one) and await self.games.sheet(club.id, one))
            ):
                await self.counting.count_round(club.id, one)
            elif code:
                await self.members.change(club.id, partial(model.drop_round, code=code))
        this_month, daily_month = self.members.this_month(club), f"{self.daily.today():%Y-%m}"
        tables = await self.tables.read(club.id, month or this_month, this_month, daily_month, tuple(pending))
        club = await self.members.read(key, *filter(None, [viewer]))
        rounds = [
            answers.OpenRound(
                code=found.round.code,
                url=round_url(base_url, found.round.code),
                title=found.round.options.title,
                closes_at=found.round.closes_at,
                closed=found.closed,
                players=tables.so_far[found.round.id].entries,
                played=await self._has_played(club, viewer, found.round.id),
                every=found.round.every,
                leaders=tables.so_far[found.round.id].leaders,
                waiting_for=tables.so_far[found.round.id].waiting_for,
                options=found.round.options,
            )
            for found in open_rounds
        ]
        race = await self.lobby.unfinished(club)
        return Now(
            club,
            month or this_month,
            tables,
            race.code if race else None,
            _lobby(race) if race else None,
            rounds,
        )

    async def _you(self, club: Club, viewer: str) -> answers.You:
        is_member, is_removed = viewer in club.members, club.holder(viewer) in club.removed
        has_moved = viewer in club.transfers and not is_removed
        offer = None if is_member else await self.offers.waiting_for(viewer)
        return answers.You(viewer, is_member, is_removed, has_moved, bool(offer and offer.club == club.key))

    async def _has_played(self, club: Club, viewer: str | None, round_id: str) -> bool:
        return bool(viewer and await self.races.records.runs_in(round_id, club.players_of(viewer)))

    async def _daily(self, club: Club, viewer: str | None) -> answers.Daily:
        today, schedule = self.daily.today(), self.daily.schedule
        board = await self.boards.page(day_id(today), club.id, 0, 1, checked=True)
        best = await self.races.records.runs_in(day_id(today), board.places)
        return answers.Daily(
            date=today,
            number=schedule.number_of(today),
            ends_at=schedule.end_of(today),
            players=board.players,
            played=await self._has_played(club, viewer, day_id(today)),
            leader=next(
                (answers.Leader(club.holder(one), "", run.home, run.time_ms) for one, run in best.items()),
                None,
            ),
        )

    async def _games(self, club: Club, games: list[Game]) -> list[answers.Game]:
        races = await self.races.results.existing(
            list({result.race for game in games for result in game.results})
        )
        rounds = await self.boards.existing([game.id for game in games if round_code(game.id)])
        shown = []
        for game in games:
            opener, _, name = game.id.partition(":")
            results = [
                answers.Result(
                    id=club.holder(one.player),
                    name="",
                    status=one.status,
                    home=one.home,
                    time_ms=one.time_ms,
                    place=one.place,
                    points=one.points,
                    review=f"{one.race}/{one.player}" if one.race in races else None,
                )
                for one in game.results
            ]
            shown.append(
                answers.Game(
                    kind="daily" if opener == "day" else opener,
                    race=name if opener == "race" and name in races else None,
                    round=name if game.id in rounds else None,
                    date=date_of(game.id) if opener == "day" else None,
                    title=game.title,
                    ended_at=game.ended_at,
                    players=game.players,
                    results=results,
                    every=game.every,
                )
            )
        return shown


def _lobby(race: Race) -> answers.Lobby:
    present = [answers.Member(seat.id, seat.name) for seat in race.seats.values() if seat.connection_id]
    return answers.Lobby(race.phase, race.options.title, present)


def _member(player: str) -> answers.Member:
    return answers.Member(player, "")


def _unnamed(page: answers.Club) -> Iterable[answers.Member | answers.Result | answers.Leader]:
    yield from (result for game in page.games for result in game.results)
    yield from (one for claim in page.claims for one in (claim.player, claim.member))
    yield from (one for moved in page.transfers for one in (moved.old, moved.new, moved.confirmed_by))
    if page.daily.leader:
        yield page.daily.leader
