"""Putting a finished attempt on its round's leaderboards, taking it off, and keeping the winning run.

A round, a player and a result are in different places on a cluster, so no script can check one and write
another. Each function here writes first, and then looks again at what it relied on. Of two that cross,
the later one then sees both writes.
"""

import contextlib
from collections.abc import Iterable

from lucie.clubs import counting
from lucie.races.model.race import Race, round_code
from lucie.races.store.races import NoSuchRaceError
from lucie.store.store import Store

from . import schedule as daily
from .model import entry_of


async def enter(store: Store, race: Race) -> None:
    """Safe to repeat: an entry reaches its player's clubs only once, and a removal stands."""
    if race.attempt is None or race.phase != "finished":
        return None
    round_id, player = race.attempt.round_id, race.attempt.owner
    if race.attempt.round_code:
        return await _enter_round(store, race, round_id, player)
    clubs = await clubs_for(store, round_id, player)
    is_first = clubs is not None and not await store.rounds.was_entered(round_id, player)
    if is_first:
        entry = entry_of(race, player, await store.results.log(race, player))
        await store.rounds.enter(round_id, player, entry, clubs or ())
    if stored := await store.rounds.entry(round_id, player):
        await store.players.note_result(player, round_id, stored)
        if is_first or await store.players.clubs(player) is None:
            await _follow_player(store, round_id, player, clubs or set())
    if await store.players.is_barred(player):
        await remove(store, round_id, player)
    if not await store.rounds.entry(round_id, player):
        await store.players.forget_result(player, round_id)
    await _keep_winner(store, round_id, race.code)
    await counting.owe_day(store, round_id, clubs or (), race.attempt.opens_at)
    return await store.rounds.announce(round_id, clubs or ())


async def enter_late(store: Store, race: Race | None) -> bool:
    """For a reader's own attempt, which may have ended this very second. Returns whether it had."""
    if not (race and race.attempt and race.phase == "finished"):
        return False
    if is_late := not await store.rounds.was_entered(race.attempt.round_id, race.attempt.owner):
        await enter(store, race)
    return is_late


async def _enter_round(store: Store, race: Race, round_id: str, player: str) -> None:
    """A player's round has one board and does not last for ever, so the player's own record is left alone."""
    if not await store.rounds.was_entered(round_id, player):
        entry = entry_of(race, player, await store.results.log(race, player))
        await store.rounds.enter(round_id, player, entry, ())
    if not (await store.players.names([player]))[player] or await store.players.is_barred(player):
        await store.rounds.withdraw(round_id, player, ())
    await store.rounds.settle(round_id, ended=player)
    await store.histories.forget_open(player, round_id)
    await store.rounds.announce(round_id, [race.club] if race.club else [])


async def withdraw(store: Store, round_id: str, player: str, clubs: Iterable[str]) -> None:
    await store.rounds.withdraw(round_id, player, clubs)
    if not round_code(round_id):
        await _keep_winner(store, round_id)
    await store.rounds.announce(round_id)


async def remove(store: Store, round_id: str, player: str) -> bool:
    """An operator's removal. False if there is no entry."""
    if entry := await store.rounds.entry(round_id, player):
        await store.players.note_removal(player, round_id, entry)  # so that the name can still be erased
        await store.rounds.withdraw(round_id, player, ())  # from here on it can reach no new club
    elif not await store.rounds.was_entered(round_id, player):
        return False
    await withdraw(store, round_id, player, await store.players.clubs(player) or ())
    await store.players.forget_result(player, round_id)
    return entry is not None


async def mark(store: Store, round_id: str, player: str, suspect: bool) -> set[str]:
    """Mark or clear an entry, if there is one. Returns the clubs whose boards of a daily may have it."""
    if (entry := await store.rounds.entry(round_id, player)) is None:
        return set()
    entry.suspect, is_daily = suspect, not round_code(round_id)
    clubs = (await clubs_for(store, round_id, player) or set()) if is_daily else set()
    await store.rounds.mark(round_id, player, entry, clubs)
    if is_daily:
        await store.players.note_result(player, round_id, entry)
        await _keep_winner(store, round_id)
    await store.rounds.announce(round_id, clubs)
    return clubs


async def clubs_for(store: Store, round_id: str, player: str) -> set[str] | None:
    """The clubs that an entry counts in: none at a site's daily. None if the player has been deleted."""
    clubs = await store.players.clubs(player)
    return set() if clubs and daily.site_of(round_id) else clubs


async def _follow_player(store: Store, round_id: str, player: str, entered: set[str]) -> None:
    """While the entry was written, its player may have joined a club, left one, or been deleted."""
    while (clubs := await clubs_for(store, round_id, player)) is not None:
        if clubs == entered:
            return
        await store.rounds.enter(round_id, player, None, clubs - entered)
        for club in entered - clubs:
            await store.rounds.leave_club([round_id], player, club)
        entered = clubs
    await store.rounds.withdraw(round_id, player, entered)


async def _keep_winner(store: Store, round_id: str, finished: str | None = None) -> None:
    """Keep the leading attempts' results for ever, and the former leaders' only for the usual time.

    An attempt can lead before it has a result, so the one that has just `finished` is kept again.
    """
    winners = await store.rounds.note_winners(round_id)
    if not (winners.is_new or winners.former or finished in winners.current):
        return
    while True:
        kept = winners.current
        for code in kept:
            await _keep(store, code, for_ever=True)
        for code in winners.former:
            await _keep(store, code, for_ever=False)
            await store.rounds.forget_winner(round_id, code)
        winners = await store.rounds.note_winners(round_id, kept)
        if winners.current == kept and not winners.former:
            return


async def _keep(store: Store, code: str, *, for_ever: bool) -> None:
    with contextlib.suppress(NoSuchRaceError):
        await store.results.keep((await store.races.load(code)).race, for_ever=for_ever)
