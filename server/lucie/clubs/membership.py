"""Making, joining and leaving clubs, and what their owners can do.

`recent` is always the ids of the last dailies, today's first.
"""

from collections.abc import Sequence
from functools import partial

from lucie.deals.dealer import new_seed
from lucie.players.store import no_such_player
from lucie.races.model import inputs
from lucie.rounds import schedule as daily
from lucie.store.store import Store
from lucie_protocol import RefusedError
from lucie_protocol.daily import Club
from lucie_protocol.shapes import Assists

from . import counting, model
from .standings import month_of


async def create(store: Store, name: str, owner: str | None, recent: Sequence[str]) -> Club:
    """Nobody knows the key yet, so a club that is cut off half made only expires."""
    club = Club(new_seed(), inputs.clean_name(name))
    await store.clubs.create(club.club, club.name)
    if owner:
        await store.clubs.change(club.club, lambda state: setattr(state, "owner", owner))
        await join(store, owner, club.club, recent)
    return club


async def require_member(store: Store, player: str, club: str) -> model.Club:
    state = await store.clubs.state(club)
    if state.shuts_out(player) or not await store.clubs.joined_at(player, club):
        raise model.not_a_member()
    return state


async def is_member(store: Store, player: str | None, club: str | None) -> bool:
    if not (player and club and await store.clubs.joined_at(player, club)):
        return False
    return not (await store.clubs.state(club)).shuts_out(player)


async def rename(store: Store, by: str, club: str, name: str) -> None:
    model.require_owner(await store.clubs.state(club), by)
    await store.clubs.rename(club, inputs.clean_name(name))


async def assist(store: Store, by: str, club: str, player: str, assists: Assists) -> None:
    model.require_owner(await store.clubs.state(club), by)
    if not await is_member(store, player, club):
        raise model.no_such_member()
    await store.clubs.change(club, partial(model.assist, by=by, player=player, assists=assists))


async def remove(store: Store, by: str, club: str, player: str, recent: Sequence[str]) -> None:
    """The door is shut first, so that a removal which was cut off holds, and can be asked for again."""
    state = await store.clubs.state(club)
    model.require_owner(state, by)
    if player not in state.removed and not await store.clubs.among(club, [player]):
        raise model.no_such_member()
    await store.clubs.change(club, partial(model.remove, by=by, player=player))
    await take_out(store, player, club, recent)


async def describe(store: Store, club: str) -> Club:
    """A club that nobody made, such as an embedding site's, goes by its key."""
    return Club(club, await store.clubs.name(club) or club)


async def describe_all(store: Store, clubs: Sequence[str]) -> list[Club]:
    names = await store.clubs.names(clubs)
    return [Club(club, name or club) for club, name in zip(clubs, names, strict=True)]


async def join(store: Store, player: str, club: str, recent: Sequence[str]) -> list[Club]:
    """The player's entries in the `recent` rounds come along. Returns their clubs, with a new one last."""
    state = await store.clubs.state(club)
    model.require_welcome(state, player)
    is_new = await store.clubs.joined_at(player, club) is None
    await put_in(store, player, club, recent, model.MAX_MEMBERS if state.owner else 0)
    if state.owner:
        state = await store.clubs.state(club)
        if state.shuts_out(player):  # since the first look
            await take_out(store, player, club, recent)
            model.require_welcome(state, player)
        if state.owner and not await store.clubs.among(club, [state.owner]):  # who left it empty
            await _forget(store, state.owner, club)
    return await describe_all(
        store, sorted(await _clubs(store, player), key=lambda key: is_new and key == club)
    )


async def leave(store: Store, player: str, club: str, recent: Sequence[str]) -> list[Club]:
    """Returns the clubs that the player is still in."""
    if await store.clubs.joined_at(player, club):
        await take_out(store, player, club, recent)
    return await describe_all(store, await _clubs(store, player))


async def put_in(store: Store, player: str, club: str, recent: Sequence[str], most: int = 0) -> None:
    await store.clubs.join(player, club)
    if most and not await store.clubs.list_member(player, club, store.clock.now(), most):
        await store.clubs.leave(player, club)
        raise RefusedError(
            "not_allowed", f"This club is full: it has {most:,} members.", "club_full", limit=most
        )
    await _follow_player(store, player, club, recent)


async def take_out(store: Store, player: str, club: str, recent: Sequence[str]) -> None:
    # If this is cut off, the player still sees the club, and can leave it again.
    await _take_off(store, player, club, recent)
    await store.clubs.leave(player, club)
    await _follow_player(store, player, club, recent)


async def unlist(store: Store, player: str, club: str, month: str) -> None:
    """Take a player off the member list. If they own the club, its longest-standing member does now."""
    played_as = [player, *(await store.clubs.state(club)).earlier(player)]
    totals, _ = await store.club_games.month(club, month, 0, played_as, ())
    if totals:
        await store.clubs.change(club, partial(model.depart, player=player, month=month))
    await store.clubs.list_member(player, club, None)
    await _forget(store, player, club)


async def _forget(store: Store, player: str, club: str) -> None:
    heirs, _ = await store.clubs.members(club, 1)
    await store.clubs.change(club, partial(model.forget, player=player, heir=next(iter(heirs), None)))


async def _follow_player(store: Store, player: str, club: str, recent: Sequence[str]) -> None:
    """Make the club's members and boards agree with the player's record, again if that changes meanwhile."""
    joined_at = await store.clubs.joined_at(player, club)
    while True:
        if joined_at:
            await store.clubs.list_member(player, club, joined_at)
            await store.clubs.change(club, partial(model.come_back, player=player, month=_month(recent)))
            for round_id in recent:
                await _bring_entry(store, round_id, player, club)
        else:
            await _take_off(store, player, club, recent)
        followed, joined_at = joined_at, await store.clubs.joined_at(player, club)
        if joined_at == followed:
            return


async def _take_off(store: Store, player: str, club: str, recent: Sequence[str]) -> None:
    profile = await store.players.profile(player)
    await store.rounds.leave_club({*recent, *(profile.history if profile else ())}, player, club)
    await unlist(store, player, club, _month(recent))


def _month(recent: Sequence[str]) -> str:
    return month_of(daily.date_of(recent[0]))


async def _bring_entry(store: Store, round_id: str, player: str, club: str) -> None:
    await store.rounds.enter(round_id, player, None, [club])
    day = await store.rounds.entry(round_id, player) and await store.days.day(daily.date_of(round_id))
    if day and not day.round.is_open(store.clock.now()):
        await counting.owe_day(store, round_id, [club], day.round.opens_at)
        await store.clubs.announce(club)


async def _clubs(store: Store, player: str) -> list[str]:
    if (clubs := await store.players.clubs(player)) is None:
        raise no_such_player()
    return sorted(clubs)
