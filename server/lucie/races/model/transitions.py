"""The course of a race, from the lobby to the finish.

Each transition edits the copy of the race that it is given, or refuses.
"""

from collections.abc import Mapping, Sequence

from lucie.deals.model import Deal
from lucie.engine import Board, Game
from lucie_protocol.errors import RefusedError
from lucie_protocol.shapes import Assists, Options

from . import recordings, series
from .inputs import revise
from .kinds import KINDS
from .race import UNASSISTED, Race, Seat
from .seating import HOST_GRACE, fixed_attempt, pass_host, require_host, require_own_host, require_seat

LAST_CALL = 30_000
QUICK_TABLE = 4
WAIT_FOR_EXPECTED = 5000
MAX_ASSISTED = 200


def set_ready(race: Race, connection_id: str, ready: bool) -> None:
    require_seat(race, connection_id, "be ready").ready = ready


def set_learning(race: Race, connection_id: str, learning: bool) -> None:
    require_seat(race, connection_id, "say that they are in a lesson").learning = learning


def require_options(race: Race, by: str | None) -> None:
    _refuse_if_ranked(race, "has fixed options")
    require_lobby_host(race, by, "change the options")


def set_options(race: Race, by: str | None, changes: Mapping[str, object]) -> None:
    require_options(race, by)
    options = revise(race.options, changes)
    require_fitting(race.kind, options)
    if options.max_players < len(race.seats):
        taken = len(race.seats)
        message = f"max_players cannot go below the {taken} seats taken."
        raise RefusedError("not_allowed", message, "too_few_seats", n=taken)
    series.follow_options(race, options)
    race.options = options


def assist(race: Race, by: str | None, player: str, assists: Assists) -> None:
    _refuse_if_ranked(race, "has fixed options")
    require_lobby_host(race, by, "give a player help")
    if player not in race.seats or race.seats[player].recorded:
        raise RefusedError("not_allowed", "No person with that id has a seat in this race.", "player_gone")
    set_assists(race, player, assists)


def set_assists(race: Race, player: str, assists: Assists, *, standing: bool = False) -> None:
    race.standing_assists = [one for one in race.standing_assists if one != player] + [player] * standing
    others = [pair for pair in race.assists.items() if pair[0] != player]
    race.assists = dict((others if assists == UNASSISTED else [*others, (player, assists)])[-MAX_ASSISTED:])


def give_standing_assists(race: Race, assists: Mapping[str, Assists]) -> None:
    """In place of the last ones. What the host has given to others stays."""
    for player in (*race.standing_assists, *assists):
        set_assists(race, player, assists.get(player, UNASSISTED), standing=player in assists)


def require_fitting(kind: str, options: Options) -> None:
    if KINDS[kind].solo and options.max_players != 1:
        raise RefusedError("bad_message", f"max_players must be 1: a {kind} game has one seat.", "one_seat")


def set_deal(race: Race, deal: Deal, bots: Sequence[Seat]) -> None:
    """`bots` are the race's bots with their games on the new deal."""
    replayed = {seat.id: seat for seat in bots}
    if any(seat.ghost for seat in race.seats.values()):
        message = "A ghost can race only on its own deal. Remove it to change that."
        raise RefusedError("not_allowed", message, "ghost_deal")
    if any(seat.recorded and seat.id not in replayed for seat in race.seats.values()):
        raise _crossed()
    race.deal, race.seats = deal, {player: replayed.get(player, seat) for player, seat in race.seats.items()}


def add_bot(race: Race, by: str | None, bot: Seat, played_on: tuple[Deal, str, str]) -> None:
    _refuse_if_ranked(race, "is played alone")
    require_lobby_host(race, by, "add a bot")
    if played_on != (race.deal, race.options.rules, race.options.game):
        raise _crossed()
    recordings.add(race, bot)


def _crossed() -> RefusedError:
    message = "The deal and the bots changed at the same moment. Try again."
    return RefusedError("not_allowed", message, "deal_changed")


def _refuse_if_ranked(race: Race, because: str) -> None:
    if race.of_kind.ranked:
        raise fixed_attempt(race, because)


def start(race: Race, by: str | None, *, as_member: bool = False, latest: int | None = None) -> None:
    """`as_member` says that `by` is in the race's club. A round says by when its attempt must start."""
    require_host(race, race.host if as_member and not race.attempt else by, "start the race")
    _require_lobby(race, "start the race")
    if not race.awaited:
        raise RefusedError("not_allowed", "A race needs at least one player with a seat.", "no_players")
    _count_down(race, race.now)
    if latest is not None and race.now > latest:
        raise RefusedError("unavailable", "The start took too long. Try again.", "slow_start")
    if latest is None and race.attempt and (race.starts_at or 0) >= race.attempt.starts_before:
        message = "This attempt's day is over. Play today's daily instead."
        raise RefusedError("not_allowed", message, "day_over")


def require_lobby_host(race: Race, by: str | None, action: str) -> None:
    require_own_host(race, by, action)
    _require_lobby(race, action)


def _require_lobby(race: Race, action: str) -> None:
    if race.phase != "lobby":
        message = f"It is too late to {action}: the lobby has closed."
        raise RefusedError("not_allowed", message, "lobby_closed")


def _count_down(race: Race, since: int) -> None:
    race.starts_at = since + race.options.countdown * 1000
    race.ends_at = race.starts_at + race.options.time_limit * 1000
    race.free_opening = race.options.auto_home


def resign(race: Race, connection_id: str) -> None:
    """End one's run, or in the lobby give up one's seat."""
    seat = require_seat(race, connection_id, "resign")
    if race.phase == "lobby":
        _refuse_if_ranked(race, "keeps its seat")
        del race.seats[seat.id]
        return
    if refusal := refusal_to_play(race, seat.id):
        raise refusal
    seat.resigned_at, seat.stuck = race.now, _is_out_of_moves(race, seat)


def _is_out_of_moves(race: Race, seat: Seat) -> bool:
    """With undo on, a run with no move left stays open until its player ends it."""
    board = Board.unpack(packed) if (packed := race.standing(seat).board) else None
    return Game(race.deal.seed, race.options.rules, game=race.options.game, board=board).stuck


def refusal_to_play(race: Race, player: str) -> RefusedError | None:
    if not race.dealt:
        return RefusedError("not_running", "The race has not started yet.", "not_started")
    if race.phase == "finished":
        return RefusedError("not_running", "The race is finished.", "race_finished")
    if race.status(race.seats[player]) != "playing":
        return RefusedError("not_running", "Your run is over.", "run_over")
    return None


def require_par(race: Race, player: str | None, layout: int) -> Seat:
    """Knowing how many cards can go home would help in a layout that is still being played."""
    seat = race.seats.get(player or "")
    if seat and race.phase in ("running", "finished"):
        last_over = max(1, race.standing(seat).layout) - (race.status(seat) == "playing")
        if race.at_start.layout <= layout <= last_over:
            return seat
    message = "par is only for a layout that you have left, or ended your run in."
    raise RefusedError("not_allowed", message, "no_par", layout=layout)


def require_hints(race: Race, connection_id: str) -> Seat:
    seat = require_seat(race, connection_id, "ask for a hint")
    if not race.help_for(seat.id).hints:
        raise RefusedError("not_allowed", "This race does not allow hints.", "no_hints")
    if refusal := refusal_to_play(race, seat.id):
        raise refusal
    return seat


def count_hint(race: Race, connection_id: str, seq: int) -> None:
    """Asking again about the same board is the same hint."""
    seat = require_hints(race, connection_id)
    seat.hints, seat.hinted_seq = seat.hints + (seq != seat.hinted_seq), seq


def end(race: Race, by: str | None) -> None:
    """Give those still playing a last half minute."""
    require_own_host(race, by, "end the race")
    if race.phase != "running" or race.ends_at is None:
        raise RefusedError("not_running", "Only a running race can be ended.", "race_not_running")
    if by in race.seats and race.status(race.seats[by]) == "playing":
        message = "The host can end the race only once their own run is over."
        raise RefusedError("not_allowed", message, "host_playing")
    race.ends_at = min(race.ends_at, race.now + LAST_CALL)


def advance(race: Race) -> None:
    """Make the changes that nobody has to ask for."""
    pass_host(race)
    wanted = race.options.auto_start
    ready = [seat for seat in race.seats.values() if seat.ready]
    if race.phase == "lobby" and wanted and len(ready) >= wanted and not all(seat.recorded for seat in ready):
        _count_down(race, race.now)
    if race.phase == "lobby" and race.now >= (_moves_on_at(race) or race.now + 1):
        _count_down(race, race.now)
    if race.phase == "lobby" and race.fills_at and race.now >= race.fills_at and race.seats:
        since = max(race.fills_at, min(seat.seated_at for seat in race.seats.values()))
        race.seats |= {seat.id: seat for seat in race.reserve[: max(0, QUICK_TABLE - len(race.seats))]}
        race.reserve = []
        _count_down(race, since)
    race.standings.update(recordings.standings_at(race, race.now))
    if race.phase == "running":
        ends = [race.over_at(seat) for seat in race.awaited]
        if None not in ends:
            race.ends_at = min(race.now, max(filter(None, ends), default=race.now))


def _moves_on_at(race: Race) -> int | None:
    """A series that moves on by itself starts once all are back, or a little after the first."""
    if not (race.expected and race.options.auto_next and (people := race.people)):
        return None
    return min(seat.seated_at for seat in people) + WAIT_FOR_EXPECTED * (len(people) < race.expected)


def next_instant(race: Race) -> int:
    """When time alone will next change the race."""
    succession = race.host_left_at and race.host_left_at + HOST_GRACE
    instants = (race.starts_at, race.ends_at, race.fills_at, race.opens_at, succession, race.expires_at)
    return min(
        (at for at in (*instants, _moves_on_at(race)) if at and at > race.now), default=race.now + HOST_GRACE
    )


def due_at(race: Race) -> int | None:
    """When the race may need its result with nobody connected. None if it may never start."""
    if race.ends_at is None:
        return race.fills_at if race.seats else None
    last_move = recordings.last_move_at(race)
    return last_move if race.now < last_move < race.ends_at else race.ends_at
