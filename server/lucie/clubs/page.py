"""What a club's page shows. A club stores no player's name: each is looked up here."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

from lucie.players.store import ANONYMOUS
from lucie.races.model.race import round_code
from lucie.rounds import schedule as daily
from lucie.store.store import Store
from lucie_protocol import clubs as answers

from . import membership, model, standings
from .overview import MAX_LISTED, Overview
from .standings import Game

if TYPE_CHECKING:
    from lucie.web.service import Service

GAMES_ON_A_PAGE = 10

Named = answers.Member | answers.Standing | answers.Champion | answers.Result


class Query(NamedTuple):
    viewer: str | None
    month: str | None
    page: int
    """Of the past games, from 1."""
    site: str
    temporary: bool


def url_of(site: str, club: str) -> str:
    """Browsers and proxies tidy slashes and dots out of a path, so a key with them goes in the query."""
    is_plain = "/" not in club and "\\" not in club and club.strip(".")
    return f"{site}/club/{quote(club, safe='')}" if is_plain else f"{site}/club?club={quote(club, safe='')}"


async def report(service: "Service", club: str, query: Query) -> answers.Club:
    store, viewer = service.store, query.viewer
    overview = await Overview.read(service, club)
    state, month, now = overview.state, query.month or overview.this_month, store.clock.now()
    members, member_count = await store.clubs.members(club, MAX_LISTED)
    games, game_count = await store.club_games.page(club, (query.page - 1) * GAMES_ON_A_PAGE, GAMES_ON_A_PAGE)
    joined_at = await store.clubs.joined_at(viewer, club) if viewer and not state.shuts_out(viewer) else None
    you = viewer and answers.You(viewer, bool(joined_at), viewer in state.removed, viewer in state.transfers)
    page = answers.Club(
        club=club,
        name=(await membership.describe(store, club)).name,
        url=url_of(query.site, club),
        temporary=query.temporary,
        owner=state.owner,
        members=[_member(player) for player in members if not state.shuts_out(player)],
        member_count=member_count,
        assists=state.assists,
        race=overview.race.code if overview.race else None,
        lobby=overview.lobby(),
        rounds=await overview.open_rounds(viewer, query.site),
        daily=await _daily(service, overview, viewer),
        month=month,
        standings=await _standings(overview, month),
        champions=await _champions(store, overview),
        games=await _games(store, state, games),
        page=query.page,
        pages=max(1, math.ceil(game_count / GAMES_ON_A_PAGE)),
        claims=_claims(state, viewer, joined_at, now),
        transfers=_transfers(state, now),
        now=now,
        you=you or None,
    )
    await _fill_names(store, list(_people(page)))
    return page


async def own_clubs(service: "Service", player: str, keys: Iterable[str], site: str) -> list[answers.OwnClub]:
    listed = []
    for club in await membership.describe_all(service.store, sorted(keys)):
        async with service.reading():
            overview = await Overview.read(service, club.club)
            place = (await overview.table(overview.this_month)).places.get(player)
            rounds = await overview.open_rounds(player, site)
        if not overview.state.shuts_out(player):
            race, url = overview.race.code if overview.race else None, url_of(site, club.club)
            listed.append(answers.OwnClub(club.club, club.name, url, race, overview.lobby(), rounds, place))
    return listed


def _member(player: str) -> answers.Member:
    return answers.Member(player, "")


async def _daily(service: "Service", overview: Overview, viewer: str | None) -> answers.Daily:
    rounds, today = service.store.rounds, service.daily.today()
    round_id = daily.round_id(today)
    board = await rounds.page(round_id, overview.club, 0, 1, None, checked=True)
    best = {row.player: row.entry for row in board.rows}
    return answers.Daily(
        date=today,
        number=service.daily.schedule.number_of(today),
        ends_at=service.daily.schedule.end_of(today),
        players=board.players,
        played=await overview.has_played(viewer, round_id),
        leader=next(
            (answers.Leader(player, "", one.home, one.time_ms) for player, one in best.items()), None
        ),
    )


async def _standings(overview: Overview, month: str) -> list[answers.Standing]:
    totals, places, provisional = await overview.table(month)
    return [
        answers.Standing(
            one, "", totals[one].played, totals[one].wins, totals[one].points, place, one in provisional
        )
        for one, place in places.items()
    ]


async def _champions(store: Store, overview: Overview) -> list[answers.Champion]:
    """A month has none until its last daily is counted."""
    undecided = {pending.month for pending in overview.pending.values()}
    months = await store.club_games.leaders(overview.club, overview.this_month, overview.moved_players())
    champions = []
    for month in (month for month in months if month not in undecided):
        totals = standings.by_holder(overview.state, months[month])
        if overview.state.departed(month) & totals.keys():  # so the champion may be further down
            totals = (await overview.table(month)).totals
        firsts = (player for player, place in standings.places(totals).items() if place == 1)
        champions += [answers.Champion(month, player, "", totals[player].points) for player in firsts]
    return champions


async def _games(store: Store, state: model.Club, games: list[Game]) -> list[answers.Game]:
    races = await store.results.existing(list({result.race for game in games for result in game.results}))
    rounds = await store.rounds.existing([game.id for game in games if round_code(game.id)])
    shown = []
    for game in games:
        opener, _, name = game.id.partition(":")
        results = [
            answers.Result(
                id=state.holder(one.player),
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
                date=daily.date_of(game.id) if opener == "day" else None,
                title=game.title,
                ended_at=game.ended_at,
                players=game.players,
                results=results,
            )
        )
    return shown


def _claims(state: model.Club, viewer: str | None, joined_at: int | None, now: int) -> list[answers.Claim]:
    return [
        answers.Claim(
            _member(player),
            _member(claim.member),
            claim.at,
            bool(viewer and joined_at and model.may_confirm(claim, player, viewer, joined_at)),
        )
        for player, claim in model.open_claims(state, now).items()
    ]


def _transfers(state: model.Club, now: int) -> list[answers.Transfer]:
    return [
        answers.Transfer(_member(old), _member(moved.new), _member(moved.confirmed_by), moved.at, until)
        for old, moved in state.transfers.items()
        if now < (until := moved.at + model.TAKE_BACK_WITHIN)
    ]


def _people(page: answers.Club) -> Iterable[Named]:
    yield from page.members
    yield from page.standings
    yield from page.champions
    yield from (result for game in page.games for result in game.results)
    yield from (one for claim in page.claims for one in (claim.player, claim.member))
    yield from (one for moved in page.transfers for one in (moved.old, moved.new, moved.confirmed_by))
    if page.daily.leader:
        yield page.daily.leader


async def _fill_names(store: Store, people: list[Named]) -> None:
    names = await store.players.names(list({person.id for person in people}))
    for person in people:
        person.name = names[person.id] or ANONYMOUS
