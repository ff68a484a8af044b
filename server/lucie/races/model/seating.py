"""Who is in a race: arriving, leaving, and the host's role.

Each transition edits the copy of the race that it is given, or refuses.
A connection id names one connection, as `node.number`. `tabs` may add more parts to it.
"""

from collections.abc import Callable

from msgspec.structs import replace

from lucie_protocol.errors import RefusedError

from . import labels
from .race import Race, Seat

MAX_SPECTATORS = 1000
HOST_GRACE = 120_000
_HOST_CONNECTIONS = 8
_REMOVED = 1000


def node_of(connection_id: str) -> str:
    return connection_id.partition(".")[0]


def sit(race: Race, connection_id: str, player: str, name: str) -> None:
    """Take a seat, or take over one's own. Who comes after the finish watches."""
    if race.of_kind.ranked and player != race.owner:
        message = f"This is somebody else's attempt at {_round_of(race)}, and has no other seat."
        raise RefusedError("race_full", message, "others_attempt")
    if player not in race.seats and race.phase == "finished":
        return watch(race, connection_id, player)
    _greet(race, connection_id, player)
    if player not in race.seats:
        if len(race.awaited) >= race.options.max_players:
            message = f"This race is full: it has {race.options.max_players} seats."
            raise RefusedError("race_full", message, "race_full")
        race.seats[player] = race.set_aside.pop(player, Seat(player, "", race.now))
    seat = race.seats[player]
    seat.connection_id, seat.epoch, seat.learning = connection_id, seat.epoch + 1, False
    seat.left_at = None
    if race.phase != "finished":
        _name(race, seat, name)
    return None


def _name(race: Race, seat: Seat, name: str) -> None:
    if name != seat.name and not seat.recorded:
        seat.number = labels.assign(race, {seat.id: name})[seat.id].number
    seat.name = name


def watch(race: Race, connection_id: str, player: str | None) -> None:
    if player:
        _greet(race, connection_id, player)
    # A host without a seat is never kept out of their own race, but cannot bring a crowd either.
    spare = _HOST_CONNECTIONS if player and player == race.host else 0
    if sum(race.nodes.values()) >= MAX_SPECTATORS + spare:
        message = f"This race has its limit of {MAX_SPECTATORS:,} spectators."
        raise RefusedError("race_full", message, "too_many_spectators")
    race.nodes[node_of(connection_id)] = race.nodes.get(node_of(connection_id), 0) + 1


def _greet(race: Race, connection_id: str, player: str) -> None:
    if player in race.removed:
        raise removed(race, player)
    if race.host is None and race.of_kind.hosted:
        race.host = player
    if race.absent_host == player:
        race.host, race.host_connections, race.absent_host = player, [], None
    if race.host == player:
        race.host_connections = [*race.host_connections, connection_id][-_HOST_CONNECTIONS:]
        race.host_left_at = None


def rename(race: Race, player: str, name: str) -> None:
    for seat in race.seats.values():
        if player in (seat.id, seat.source):
            _name(race, seat, name)


def remove(race: Race, by: str | None, player: str) -> None:
    require_own_host(race, by, "remove a player")
    if race.phase == "finished":
        raise RefusedError("not_allowed", "The race is finished, and its results stand.", "race_finished")
    if player == by:
        raise RefusedError("not_allowed", "The host cannot remove themselves. Resign instead.")
    if player not in race.seats:
        raise RefusedError("not_allowed", "That player has no seat in this race.", "player_gone")
    _expel(race, player)


def shut_out(race: Race, player: str) -> None:
    _expel(race, player)
    race.shut_out = [one for one in race.removed if one == player or one in race.shut_out]


def _expel(race: Race, player: str) -> None:
    """Take a player's seat and any role in an unfinished race, and keep them out."""
    seat = race.seats.pop(player, None)
    if seat and seat.recorded:
        return
    race.removed = [*(other for other in race.removed if other != player), player][-_REMOVED:]
    if seat and race.phase != "lobby":
        kept = replace(seat, name="", connection_id=None)
        race.set_aside = dict([*race.set_aside.items(), (player, kept)][-_REMOVED:])
    _depose(race, player)


def _depose(race: Race, player: str) -> None:
    if race.absent_host == player:
        race.absent_host = None
    if race.host == player and not race.attempt:
        heir = next((seat for seat in race.seats.values() if seat.connection_id and seat.id != player), None)
        race.host, race.host_left_at = heir.id if heir else None, None
        race.host_connections = [heir.connection_id] if heir and heir.connection_id else []


def void(race: Race, player: str) -> None:
    if player not in race.voided:
        race.voided = [*race.voided, player]


def bar(race: Race, player: str) -> None:
    """A barred player and their ghosts leave a lobby. After the start their rows stay, without a place."""
    void(race, player)
    race.points.pop(player, None)
    race.wins.pop(player, None)
    for seat in [seat for seat in race.seats.values() if player in (seat.id, seat.source)]:
        void(race, seat.id)
        if race.phase == "lobby":
            del race.seats[seat.id]
        elif race.status(seat) == "playing" and not seat.recorded:
            seat.resigned_at = race.now
    if race.phase != "finished" or race.options.races:
        race.removed = [*(other for other in race.removed if other != player), player][-_REMOVED:]
        _depose(race, player)


def readmit(race: Race, by: str | None, player: str) -> None:
    """The player can take a seat again. Somebody who is not removed is left as they are."""
    require_own_host(race, by, "readmit a player")
    if race.next:
        raise RefusedError("not_allowed", "Readmit the player in the newest race.", "race_finished")
    if player in race.shut_out:
        raise RefusedError("not_allowed", "The club's owner has removed that player.", "owner_only")
    forget_removal(race, player)


def can_come_back(race: Race) -> list[str]:
    return [one for one in race.removed if one not in race.shut_out and one not in race.voided]


def forget_removal(race: Race, player: str) -> None:
    race.removed = [other for other in race.removed if other != player]


def removed(race: Race, player: str) -> RefusedError:
    if player in race.voided:
        return RefusedError("removed", "The operator of this server has barred you from this race.", "barred")
    if player in race.shut_out:
        return RefusedError("removed", "The owner removed you from this club.", "club_removed")
    return RefusedError("removed", "The host removed you from this race.", "removed")


def fixed_attempt(race: Race, because: str) -> RefusedError:
    return RefusedError("not_allowed", f"An attempt at {_round_of(race)} {because}.", "daily_fixed")


def _round_of(race: Race) -> str:
    return "a round" if race.attempt and race.attempt.round_code else "the daily"


def require_host(race: Race, player: str | None, action: str) -> None:
    if player is None or player != race.host:
        raise RefusedError("not_allowed", f"Only the host can {action}.", "host_only")


def require_own_host(race: Race, player: str | None, action: str) -> None:
    """For all that a host does, except to start a race and to move on to the next."""
    require_host(race, player, action)
    if race.absent_host:
        message = f"You stand in for the host of this series, and cannot {action}."
        raise RefusedError("not_allowed", message, "host_only")


def require_seat(race: Race, connection_id: str, action: str) -> Seat:
    for seat in race.seats.values():
        if seat.connection_id == connection_id:
            return seat
    raise RefusedError("not_allowed", f"Only a player with a seat can {action}.", "seat_needed")


def drop_connections(race: Race, is_gone: Callable[[str], bool]) -> None:
    """Show as offline whoever's connection has gone."""
    for seat in race.seats.values():
        if seat.connection_id and is_gone(seat.connection_id):
            seat.connection_id, seat.left_at = None, race.now
    race.host_connections = [one for one in race.host_connections if not is_gone(one)]
    if race.host and not race.host_connections and race.host_left_at is None:
        race.host_left_at = race.now


def drop_nodes(race: Race, dead: set[str]) -> None:
    """Show the players of dead nodes as offline."""
    drop_connections(race, lambda connection_id: node_of(connection_id) in dead)
    race.nodes = {node: spectators for node, spectators in race.nodes.items() if node not in dead}


def pass_host(race: Race) -> None:
    """Give an absent host's role to the longest-seated player online. A series' host gets it back."""
    if race.host_left_at is None or race.now < race.host_left_at + HOST_GRACE:
        return
    for seat in race.seats.values():
        if seat.connection_id:
            if race.options.races:
                race.absent_host = race.absent_host or race.host
            race.host, race.host_connections, race.host_left_at = seat.id, [seat.connection_id], None
            return


def forget_visitors(race: Race) -> None:
    """Make a finished race look as it does when nobody has it open."""
    race.nodes, race.host_connections, race.host_left_at = {}, [], None
    for seat in race.seats.values():
        seat.connection_id, seat.left_at, seat.epoch, seat.learning = None, None, 0, False
