"""A lost player: a newcomer says which member they are, and another member confirms it.

The club's state decides who holds a membership. The lists follow it, with the new player put in first and the
old one taken out last, so a step that is cut off loses nobody their place.
"""

from collections.abc import Sequence
from functools import partial

from lucie.store.store import Store

from . import membership, model


async def claim(store: Store, player: str, club: str, member: str) -> None:
    if not await membership.is_member(store, member, club):
        raise model.no_such_member()
    await store.clubs.change(club, partial(model.claim, player=player, member=member, now=store.clock.now()))


async def drop_claim(store: Store, by: str, club: str, player: str) -> None:
    """The newcomer takes their claim back, or a member says no to it."""
    if by != player:
        await membership.require_member(store, by, club)
    await store.clubs.change(club, partial(model.drop_claim, player=player))


async def confirm(store: Store, by: str, club: str, player: str, recent: Sequence[str]) -> None:
    state, now = await membership.require_member(store, by, club), store.clock.now()
    joined_at = await store.clubs.joined_at(by, club) or now
    old = model.require_claim(state, player, by, joined_at, now).member
    was_member = await membership.is_member(store, player, club)
    await membership.put_in(store, player, club, recent)

    def transfer(state: model.Club) -> None:
        nonlocal old
        old = model.require_claim(state, player, by, joined_at, now).member
        model.transfer(state, old, model.Transfer(player, by, now, state.owner == old, was_member))

    await store.clubs.change(club, transfer)
    await membership.take_out(store, old, club, recent)


async def take_back(store: Store, player: str, club: str, recent: Sequence[str]) -> None:
    state, now = await store.clubs.state(club), store.clock.now()
    moved, holder = model.require_transfer(state, player, now), state.holder(player)
    await membership.put_in(store, player, club, recent)
    await store.clubs.change(club, partial(model.take_back, old=player, now=now))
    if not (moved.was_member and holder == moved.new):
        await membership.take_out(store, holder, club, recent)
