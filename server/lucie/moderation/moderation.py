"""What an operator can do about a player or a run, from `/admin` and from `lucie remove` alike.

Each step is logged, and is safe to repeat if it was cut off.
"""

import contextlib
from datetime import date

from lucie.clubs import counting
from lucie.players import profiles
from lucie.players.words import folded
from lucie.races.model import inputs
from lucie.races.model.race import Race, round_code
from lucie.races.store.races import NoSuchRaceError
from lucie.rounds import entries
from lucie.rounds import schedule as daily
from lucie.store.node import logger
from lucie.store.store import Store
from lucie_protocol import RefusedError
from lucie_protocol.admin import Search

MAX_FOUND = 50
MAX_QUERY = 100


async def find(store: Store, typed: str) -> Search:
    """By id, or else by any part of a name. Exact names come first."""
    wanted = " ".join(folded(typed).split())
    if not 0 < len(wanted) <= MAX_QUERY:
        raise RefusedError("bad_message", f"Search for 1 to {MAX_QUERY} characters of a name, or for an id.")
    if by_id := await store.players.describe([inputs.clean_id(typed)]):
        return Search(by_id, more=False)
    found = [one async for one in store.players.everyone() if wanted in folded(one.name)]
    found.sort(key=lambda one: (folded(one.name) != wanted, -one.played))
    return Search(found[:MAX_FOUND], more=len(found) > MAX_FOUND)


async def erase_name(store: Store, player: str) -> None:
    await profiles.remove_name(store, player)
    await _announce(store, player)
    logger.info("Moderation: the name of player %s is erased.", player)


async def remove_entry(store: Store, day: date, player: str, site: str | None = None) -> None:
    if not await _remove(store, round_id := daily.round_id(day, site), player):
        raise _no_entry(day)
    logger.info("Moderation: the entry of player %s in %s is removed.", player, round_id)


async def bar(store: Store, player: str) -> None:
    """The token is refused first, so that the player cannot undo the rest."""
    await profiles.profile_of(store, player)
    await store.players.bar(player, True)
    for round_id in await profiles.remove_name(store, player):
        await entries.withdraw(store, round_id, player, ())
        await _recount(store, round_id, set())
    for round_id in (await profiles.profile_of(store, player)).history:
        await _remove(store, round_id, player)
    await _announce(store, player)
    logger.info("Moderation: player %s is barred.", player)


async def unbar(store: Store, player: str) -> None:
    """Their name and their entries do not come back."""
    await profiles.profile_of(store, player)
    await store.players.bar(player, False)
    logger.info("Moderation: the bar on player %s is lifted.", player)


async def mark_run(store: Store, code: str, player: str, suspect: bool) -> None:
    def mark(race: Race) -> None:
        if race.phase != "finished":
            raise RefusedError(
                "not_allowed", "A run can be marked once its race is finished.", "race_not_finished"
            )
        if player not in race.seats or race.seats[player].recorded:
            raise RefusedError("not_found", "No person in this race has that id.", "no_such_player")
        race.marks = race.marks | {player: suspect}

    if not (known := inputs.clean_code(code)):
        raise NoSuchRaceError
    await store.races.change(known, mark)
    race = await store.results.make(known)
    await counting.count_race(store, store.settings.zone, race)
    if race.attempt:
        await entries.enter_late(store, race)
    await _mark(store, known, race.attempt.round_id if race.attempt else None, player, suspect)


async def mark_entry(store: Store, day: date, player: str, suspect: bool, site: str | None = None) -> None:
    """An entry outlasts its race."""
    if not (entry := await store.rounds.entry(round_id := daily.round_id(day, site), player)):
        raise _no_entry(day)
    with contextlib.suppress(NoSuchRaceError):
        return await mark_run(store, entry.race, player, suspect)
    return await _mark(store, entry.race, round_id, player, suspect)


async def _mark(store: Store, code: str, round_id: str | None, player: str, suspect: bool) -> None:
    await store.histories.mark(player, code, suspect)
    if round_id:
        await _recount(store, round_id, await entries.mark(store, round_id, player, suspect))
    logger.info(
        "Moderation: the run of player %s in race %s is %s.", player, code, "marked" if suspect else "cleared"
    )


async def _remove(store: Store, round_id: str, player: str) -> bool:
    removed = await entries.remove(store, round_id, player)
    await _recount(store, round_id, await entries.clubs_for(store, round_id, player) or set())
    return removed


async def _recount(store: Store, round_id: str, clubs: set[str]) -> None:
    """Until a round's seed opens, its points are worked out whenever they are shown."""
    if round_code(round_id):
        found = await store.rounds.settle(round_id)
        if found and found.round.club and found.round.opened_at:
            await counting.recount_round(store, found.round, store.settings.zone)
    elif clubs and (day := await store.days.day(daily.date_of(round_id))):
        for club in clubs:
            if day.round.is_open(store.clock.now()):
                await counting.count_day(store, round_id, club)
            await store.clubs.announce(club)


async def _announce(store: Store, player: str) -> None:
    """Open pages read the name again."""
    profile = await profiles.profile_of(store, player)
    for round_id in profiles.latest_rounds(profile):
        await store.rounds.announce(round_id)
    for club in profile.clubs:
        await store.clubs.announce(club)


def _no_entry(day: date) -> RefusedError:
    return RefusedError("not_found", f"That player has no entry on {day}.")
