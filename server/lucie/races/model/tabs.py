"""Which of a player's tabs, on one device or several, holds their seat.

A connection that names its tab carries a claim in its id, as `node.number.tab.made_at.idle`. So the claim
is stored for just as long as the connection holds the seat, and a node of any version keeps it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from lucie_protocol.errors import RefusedError

from . import seating
from .race import Race, Seat


class Claim(NamedTuple):
    tab: str
    made_at: int
    idle: int | None
    """How long the tab had been unused. None if the player has just opened it."""

    @property
    def used_at(self) -> int:
        return self.made_at - (self.idle or 0)


def id_with(connection_id: str, claim: Claim) -> str:
    return f"{connection_id}.{claim.tab}.{claim.made_at}.{'' if claim.idle is None else claim.idle}"


def claim_of(connection_id: str | None) -> Claim | None:
    match (connection_id or "").split("."):
        case [_, _, tab, made_at, idle]:
            return Claim(tab, int(made_at), int(idle) if idle else None)
    return None


def arrive(race: Race, connection_id: str, player: str, name: str, *, keep_watching: bool = False) -> None:
    """Take a seat, unless this is a watching host, or another of the player's tabs should keep it."""
    seat, claim = race.seats.get(player), claim_of(connection_id)
    if keep_watching and not seat and race.host == player and not race.attempt:
        return seating.watch(race, connection_id, player)
    if claim and seat and seat.connection_id:
        holder = claim_of(seat.connection_id)
        if holder and holder.tab == claim.tab:
            pass  # the tab's own earlier connection, which the server has not seen close
        elif race.phase == "finished":
            return seating.watch(race, connection_id, player)
        elif holder and claim.idle is not None and claim.used_at < _last_use(race, seat, holder):
            raise RefusedError("replaced", "You opened this race somewhere else, and play on there.")
    return seating.sit(race, connection_id, player, name)


def _last_use(race: Race, seat: Seat, holder: Claim) -> int:
    """A move from before the holder connected may be another tab's, so only later ones count."""
    standing = race.standing(seat)
    moved_at = race.start_of(seat) + standing.moved_ms
    return moved_at if standing.moves and moved_at > holder.made_at else holder.used_at


def hand_over(race: Race, spares: Mapping[str, str]) -> None:
    """After the finish, a player is online for as long as any of their tabs shows the results."""
    for player, connection_id in spares.items():
        if (seat := race.seats.get(player)) and not seat.connection_id:
            seat.connection_id, seat.left_at = connection_id, None
