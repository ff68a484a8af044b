"""What a race shows, and to whom. Every card and seed that leaves the server passes through here."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import UNSET
from msgspec.structs import replace

from lucie.engine import LAYOUTS, SUITS, Board, first_layout
from lucie_protocol import shapes
from lucie_protocol.errors import RefusedError

from . import labels
from .race import UNASSISTED, Race, Seat, Standing
from .ranking import places, series_points, series_score
from .seating import HOST_GRACE, can_come_back

_first_layout = lru_cache(maxsize=256)(first_layout)


def visible_layout(race: Race, viewer: str | None) -> int:
    """The last layout in which a viewer may see others' boards: 0 for none."""
    if not race.dealt:
        return 0
    if race.options.open_boards or race.is_open:
        return LAYOUTS
    seat = race.seats.get(viewer or "")
    return race.standing(seat).layout if seat and race.status(seat) != "playing" else 0


def require_open(race: Race, viewer: str | None = None) -> None:
    """Only the owner of a finished attempt gets in before the seed opens."""
    if race.phase != "finished":
        message = "Moves, replays and reviews are closed until the race is finished."
        raise RefusedError("not_allowed", message, "race_not_finished")
    if not race.is_open and viewer != race.owner:
        raise _still_secret(race)


def is_secret(race: Race, seat: Seat) -> bool:
    """A ghost in an attempt shows only its progress, even to the attempt's owner, until the seed opens."""
    return race.attempt is not None and seat.recorded and not race.is_open


def require_shown(race: Race, seat: Seat) -> None:
    if is_secret(race, seat):
        raise _still_secret(race)


def require_review(race: Race, seat: Seat) -> None:
    """A review of a game of one layout is its whole solution, which only a winner knows already."""
    require_shown(race, seat)
    if not race.is_open and race.at_start.layout == LAYOUTS and race.status(seat) != "won":
        raise _still_secret(race)


def _still_secret(race: Race) -> RefusedError:
    if race.attempt and race.attempt.round_code:
        message = "A round's games stay secret until it has closed and its last attempt has ended."
        return RefusedError("not_allowed", message, "round_secret")
    message = "A daily stays closed until the last attempt of its day has ended."
    return RefusedError("not_allowed", message, "daily_closed")


def board(race: Race, standing: Standing) -> shapes.Board:
    position = (
        Board.unpack(standing.board) if standing.board else _first_layout(race.deal.seed, race.options.game)
    )
    return wire_board(position, standing.undos, standing.moves)


def wire_board(position: Board, undos: int = 0, seq: int = 0) -> shapes.Board:
    foundations = dict(zip(SUITS, position.foundations, strict=True))
    return shapes.Board(position.layout, position.fans, foundations, position.merci_used, undos, seq)


def own_board(race: Race, viewer: str | None) -> shapes.Board | None:
    seat = race.seats.get(viewer or "")
    return board(race, race.standing(seat)) if seat and race.dealt else None


def players(race: Race, ids: Iterable[str], visible_layout: int) -> list[shapes.Player]:
    phase = race.phase
    if phase == "finished":
        place, wins, points = places(race), series_score(race), series_points(race)
    else:
        place, wins, points = {}, race.wins, race.points
    entries = []
    for player in ids:
        seat = race.seats[player]
        standing = race.standing(seat)
        shows_board = standing.layout <= visible_layout and not is_secret(race, seat)
        entries.append(
            shapes.Player(
                id=player,
                name=seat.name,
                ready=seat.ready,
                online=seat.connection_id is not None or seat.recorded,
                status=race.status(seat),
                home=standing.home,
                layout=standing.layout,
                moves=standing.moves,
                starts_at=race.starts_at and race.start_of(seat),
                time_ms=standing.time_ms,
                place=place.get(player),
                wins=wins.get(player, 0),
                hints=seat.hints,
                bot=seat.bot,
                ghost=seat.ghost,
                learning=seat.learning and seat.connection_id is not None and phase == "lobby",
                board=board(race, standing) if shows_board else UNSET,
                offline_since=seat.left_at if seat.left_at and phase != "finished" else UNSET,
                points=points.get(player, 0),
                assists=race.assists.get(player, UNASSISTED),
                label=labels.text(seat.name, seat.number) if seat.number > 1 else UNSET,
                removed=player in race.voided or UNSET,
            )
        )
    return entries


def after_moves(entry: shapes.Player, standing: Standing) -> shapes.Player:
    """An entry without a board, brought up to date in a running race in which only standings have changed."""
    return replace(
        entry,
        status=entry.status if standing.status == "playing" else standing.status,
        home=standing.home,
        layout=standing.layout,
        moves=standing.moves,
        time_ms=standing.time_ms,
    )


def heading(race: Race) -> shapes.Race:
    """The race without its players."""
    phase, ending = race.phase, race.ending
    needs_host = phase == "lobby" or (phase == "finished" and race.options.races and not race.next)
    host_left_at = race.host_left_at if needs_host else None
    round_code = race.attempt.round_code if race.attempt else None
    return shapes.Race(
        code=race.code,
        phase=phase,
        options=race.options,
        chosen=race.deal.chosen,
        host=race.host,
        starts_at=race.starts_at,
        ends_at=race.ends_at,
        seed=race.deal.seed if race.is_open else None,
        next=race.next,
        players=[],
        fair=race.deal.fair,
        grade=race.deal.grade,
        daily=race.attempt.date.isoformat() if race.attempt and not round_code else None,
        fills_at=race.fills_at,
        kind=race.kind,
        host_passes_at=host_left_at + HOST_GRACE if host_left_at else UNSET,
        starts_soon=bool(phase == "lobby" and race.expected and race.options.auto_next) or UNSET,
        last_call=(phase == "running" and race.cut_short) or UNSET,
        ending=ending or UNSET,
        last_player=_last_player(race) if ending == "played" and race.awaited else UNSET,
        number=race.number,
        latest=race.newest,
        round=round_code or UNSET,
        untimed=race.untimed or UNSET,
        in_club=race.club is not None or UNSET,
        site=race.site or UNSET,
        stand_in=race.absent_host is not None or UNSET,
        removed_players=len(can_come_back(race)) or UNSET,
    )


def _last_player(race: Race) -> str:
    return max(race.awaited, key=lambda seat: race.over_at(seat) or 0).id


def whole(race: Race, visible_layout: int) -> shapes.Race:
    view = heading(race)
    view.players = players(race, race.seats, visible_layout)
    return view
