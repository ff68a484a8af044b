"""Counting a club's games: a race when it has its result, and a round or a daily when its seed opens.

A game's count replaces any earlier one, so each of these is safe to repeat.
"""

from collections.abc import Iterable, Sequence
from datetime import tzinfo
from functools import partial

from lucie.races.model import ranking
from lucie.races.model.race import Race
from lucie.rounds import schedule as daily
from lucie.rounds.model import Round
from lucie.store.store import Store

from . import model, standings
from .standings import Game, Run, month_of


async def count_race(store: Store, zone: tzinfo, race: Race) -> None:
    if not race.club or race.attempt or race.ends_at is None:
        return
    scores = ranking.scores(race)
    runs = [
        Run(player, race.code, race.status(seat), scores[player], race.start_of(seat))
        for player, seat in race.seats.items()
        if not seat.recorded and not race.is_suspect(player)
    ]
    month = month_of(daily.date_at(race.ends_at, zone))
    game = Game(f"race:{race.code}", month, race.ends_at, 0, [], race.options.title)
    await _count(store, race.club, game, runs, chosen=race.deal.chosen)


async def count_round(store: Store, round_: Round, zone: tzinfo) -> None:
    """The club lists a round until it is counted, so that later reading changes nothing."""
    assert round_.club
    assert round_.code
    if round_.code in (await store.clubs.state(round_.club)).rounds:
        await recount_round(store, round_, zone)
        await store.clubs.change(round_.club, partial(model.drop_round, code=round_.code))


async def recount_round(store: Store, round_: Round, zone: tzinfo) -> None:
    assert round_.club
    month = month_of(daily.date_at(round_.closes_at, zone))
    game = Game(round_.id, month, round_.closes_at, 0, [], round_.options.title)
    await _count(store, round_.club, game, await round_runs(store, round_.id), chosen=round_.deal.chosen)


async def owe_day(store: Store, round_id: str, clubs: Iterable[str], opens_at: int) -> None:
    """Have a daily counted for these clubs when its seed opens, or again if an entry came after that."""
    for club in clubs:
        await store.round_deadlines.watch(day_job(round_id, club), max(opens_at, store.clock.now()))


def day_job(round_id: str, club: str) -> str:
    return f"{round_id} {club}"


async def count_day(store: Store, round_id: str, club: str) -> None:
    if day := await store.days.day(daily.date_of(round_id)):
        game = Game(round_id, month_of(day.date), day.ends_at, 0, [])
        runs = await day_runs(store, round_id, club, await store.clubs.state(club))
        await _count(store, club, game, runs, chosen=False)


async def day_runs(store: Store, round_id: str, club: str, state: model.Club) -> list[Run]:
    """A player whose membership has moved is off the club's board, but their entry still counts."""
    return await _runs(store, round_id, [*await store.rounds.leaders(round_id, club), *state.transfers])


async def round_runs(store: Store, round_id: str) -> list[Run]:
    return await _runs(store, round_id, await store.rounds.leaders(round_id, None))


async def _runs(store: Store, round_id: str, players: Sequence[str]) -> list[Run]:
    entries = await store.rounds.entries_of(round_id, players)
    return [
        Run(player, one.race, one.status, one.score, one.starts_at)
        for player, one in entries.items()
        if one.for_points and not one.suspect
    ]


async def of_members(store: Store, club: str, state: model.Club, runs: Iterable[Run]) -> list[Run]:
    """One run for each member among these."""
    first = {state.holder(run.player): run for run in standings.first_runs(state, runs)}
    members = await store.clubs.among(club, list(first)) - set(state.removed)
    return [run for holder, run in first.items() if holder in members]


async def all_have_played(store: Store, round_: Round) -> bool:
    """Whether a club's round has an entry from each of the club's members, two or more.

    Each read of the round asks this, and anyone can add entries. So it reads no more than a full club's.
    """
    if not round_.club:
        return False
    _, count = await store.clubs.members(round_.club, 1)
    if not 2 <= count <= min(await store.rounds.count(round_.id), model.MAX_MEMBERS):
        return False
    members, _ = await store.clubs.members(round_.club, model.MAX_MEMBERS)
    state = await store.clubs.state(round_.club)
    played = await store.rounds.entries_of(round_.id, [*members, *state.transfers])
    return set(map(state.holder, members)) <= set(map(state.holder, played))


async def _count(store: Store, club: str, game: Game, runs: list[Run], *, chosen: bool) -> None:
    runs = await of_members(store, club, await store.clubs.state(club), runs)
    counted = await store.club_games.game(club, game.id)
    if runs or counted:
        game.month = (counted or game).month  # the command line counts again without knowing the zone
        added = standings.contributions(runs, chosen=chosen)
        game.players, game.results = len(runs), standings.results(runs, added)
        await store.club_games.count(club, game, added)
    await store.clubs.announce(club)
