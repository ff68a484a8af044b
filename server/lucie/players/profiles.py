"""Replacing a player's name wherever it was copied, and deleting the whole player."""

import contextlib
from datetime import UTC

from lucie.clubs import membership
from lucie.clubs.standings import month_of
from lucie.races.store.races import NoSuchRaceError
from lucie.rounds import entries
from lucie.rounds import schedule as daily
from lucie.store.store import Store

from .store import ANONYMOUS, Profile, no_such_player


async def delete(store: Store, player: str) -> None:
    """The player goes last, so that a deletion which was cut off can be asked for again."""
    for round_id in await remove_name(store, player):
        await entries.withdraw(store, round_id, player, ())
    profile = await profile_of(store, player)
    await _withdraw(store, player, profile)
    last = await store.players.delete(player)
    # Meanwhile they may have joined a club, or finished an attempt.
    await _withdraw(store, player, last if last != profile else last._replace(history={}))
    # The player's other devices read their page when it lost the entry, which was too early to find this.
    for round_id in latest_rounds(profile):
        await store.rounds.announce(round_id)


def latest_rounds(profile: Profile) -> list[str]:
    """Of each daily, the server's and the sites', the last that the player has an entry in."""
    return list({round_id.rpartition(":")[0]: round_id for round_id in sorted(profile.history)}.values())


async def remove_name(store: Store, player: str) -> set[str]:
    """Each race has a copy of the name. The player's own goes first, as reconnecting copies it again.

    Returns the ids of the players' rounds that were met on the way.
    """
    await store.players.forget_made_up_name(player)
    await store.players.rename(player, ANONYMOUS)
    return await _rename_in_races(store, player, ANONYMOUS)


async def replace_made_up_name(store: Store, player: str, name: str, *, is_chosen: bool) -> None:
    """Past games take a player's new name, up to the first one that the player has chosen. Safe to repeat."""
    await _rename_in_races(store, player, name)
    if is_chosen:
        await store.players.forget_made_up_name(player)


async def _rename_in_races(store: Store, player: str, name: str) -> set[str]:
    codes, rounds = await _attempts(store, player) | await store.histories.races(player), set()
    for code in await store.results.existing(list(codes)):
        with contextlib.suppress(NoSuchRaceError):
            attempt = (await store.results.erase_name(code, player, name)).attempt
            if attempt and attempt.round_code and attempt.owner == player:
                rounds.add(attempt.round_id)
    return rounds


async def _withdraw(store: Store, player: str, profile: Profile) -> None:
    for round_id in profile.history:
        await entries.withdraw(store, round_id, player, profile.clubs)
    month = month_of(daily.date_at(store.clock.now(), UTC))  # the command line knows no zone
    for club in profile.clubs:
        await membership.unlist(store, player, club, month)


async def _attempts(store: Store, player: str) -> set[str]:
    """The codes of a player's attempts: not entered yet, entered, or removed."""
    # The command line does not know the server's zone, where it may be a day earlier or later.
    tomorrow = daily.date_at(store.clock.now(), UTC) + daily.ONE_DAY
    recent = [await store.rounds.attempt(round_id, player) for round_id in daily.last_rounds(tomorrow, 5)]
    profile = await profile_of(store, player)
    entered = await store.rounds.entries(profile.history, player)
    return {*filter(None, recent), *(entry.race for entry in entered), *profile.removed}


async def profile_of(store: Store, player: str) -> Profile:
    if profile := await store.players.profile(player):
        return profile
    raise no_such_player()
