"""Bots and ghosts. Each is a seat with a log of timed moves, so its standing follows from the time."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from lucie.deals.model import Deal
from lucie.engine import GameName, Move, Rules
from lucie.engine.logs import kept
from lucie_protocol.errors import RefusedError
from lucie_protocol.shapes import Options, Status

from .race import Race, Seat, Standing
from .run import Run
from .seating import require_seat

MAX_RECORDED = 10
SKIP_AFTER = 30_000
"""How long a person must have been offline before the others may stop waiting."""
SKIP_LONGEST_RACE = 3600
"""In seconds. A longer race is one that people leave and come back to, so nobody is skipped in it."""


class TimedMove(NamedTuple):
    ms: int
    """From the player's start."""
    move: Move

    @classmethod
    def read(cls, entry: str) -> "TimedMove":
        ms, move = entry.split(" ", 1)
        return cls(int(ms), move)


def record(log: Iterable[tuple[int, Move]]) -> str:
    """A log as one text, without the moves that were undone."""
    timed = list(log)
    standing = (timed[seq] for seq in kept([move for _, move in timed]))
    return ",".join(f"{ms} {move}" for ms, move in standing)


def log_of(recording: str) -> list[TimedMove]:
    return [TimedMove.read(entry) for entry in recording.split(",") if entry]


def add(race: Race, seat: Seat) -> None:
    if sum(other.recorded for other in race.seats.values()) >= MAX_RECORDED:
        message = f"A race has room for {MAX_RECORDED} bots and ghosts."
        raise RefusedError("not_allowed", message, "too_many_bots", n=MAX_RECORDED)
    if len(race.seats) >= race.options.max_players:
        raise RefusedError("not_allowed", f"All {race.options.max_players} seats are taken.", "seats_taken")
    race.seats[seat.id] = seat


def skip(race: Race, connection_id: str) -> None:
    """Finish now, counting the recorded runs as far as the deadline would have let them go."""
    require_seat(race, connection_id, "skip to the results")
    if race.phase != "running":
        raise RefusedError("not_running", "Only a running race can be skipped.", "race_not_running")
    if any(_is_awaited(race, seat) for seat in race.seats.values()):
        message = "A race can be skipped only when no person is still playing."
        raise RefusedError("not_allowed", message, "still_playing")
    race.skipped_to, race.ends_at = race.ends_at, race.now


def _is_awaited(race: Race, seat: Seat) -> bool:
    if seat.recorded or race.status(seat) != "playing":
        return False
    has_gone = seat.left_at is not None and race.now >= seat.left_at + SKIP_AFTER
    return not has_gone or race.options.time_limit > SKIP_LONGEST_RACE


def with_whole_ghosts(race: Race) -> Race:
    """A copy of a finished race in which the ghosts had all of the time limit, even if the host ended it."""
    uncut = replace(race, skipped_to=(race.starts_at or 0) + race.options.time_limit * 1000)
    ghosts = {player: last for player, last in standings_at(uncut, race.now) if race.seats[player].ghost}
    return replace(race, standings=race.standings | ghosts)


def standings_at(race: Race, now: int) -> Iterator[tuple[str, Standing]]:
    """Where each bot and ghost stands at an instant of a race whose cards are dealt."""
    if not race.dealt or race.ends_at is None:
        return
    until = race.skipped_to or min(now, race.ends_at)
    if race.attempt and race.phase == "finished":  # it ends with its owner's run, and ghosts count in full
        until = (race.starts_at or 0) + race.options.time_limit * 1000
    for seat, times, standings in _timelines(race):
        if played := bisect_right(times, until - race.start_of(seat)):
            yield seat.id, standings[played - 1]


def next_move_at(race: Race, now: int) -> int | None:
    if race.phase != "running":
        return None
    coming = (
        race.start_of(seat) + times[played]
        for seat, times, _ in _timelines(race)
        if (played := bisect_right(times, now - race.start_of(seat))) < len(times)
    )
    return min(coming, default=None)


def last_move_at(race: Race) -> int:
    """When the last bot or ghost stops, or 0 without any."""
    return max((race.start_of(seat) + times[-1] for seat, times, _ in _timelines(race)), default=0)


def _timelines(race: Race) -> Iterator[tuple[Seat, list[int], list[Standing]]]:
    game = race.deal.seed, race.options.rules, race.options.game, race.free_opening
    for seat in race.seats.values():
        if seat.recording is not None:
            yield seat, *_timeline(*game, seat.recording, seat.last_status)


@lru_cache(maxsize=2048)
def _timeline(
    seed: str, rules: Rules, game: GameName, free_opening: bool, recording: str, last_status: Status
) -> tuple[list[int], list[Standing]]:
    race = Race("", Options(rules=rules, game=game), Deal(seed), free_opening=free_opening)
    run, log = Run(race), log_of(recording)
    standings = []
    for ms, move in log:
        standing = run.play(move)
        standing.moved_ms, standing.time_ms = ms, log[run.last_home].ms if run.last_home >= 0 else 0
        standings.append(standing)
    standings = standings or [replace(race.at_start)]
    if standings[-1].status == "playing":
        standings[-1].status = last_status
    return [standing.moved_ms for standing in standings], standings
