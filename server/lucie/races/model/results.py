"""What is kept of a finished race: its result, packed small."""

import zlib
from collections.abc import Mapping, Sequence
from itertools import accumulate
from operator import sub
from typing import Any, NamedTuple

import msgpack  # type: ignore[import-untyped]

from lucie.engine import PACK

from . import recordings
from .recordings import TimedMove

_MOVES = ("redeal", "undo", *(f"{verb} {card}" for verb in ("home", "build", "merci") for card in PACK))
"""A move is stored as its place in this list, so the order must never change."""
_BYTES = {move: place for place, move in enumerate(_MOVES)}


class Result(NamedTuple):
    """A finished race. It never changes, except that a name can be erased."""

    summary: bytes
    """The race with its options, seed, seats and standings. The places follow from these."""
    logs: bytes
    """The people's timed moves. They are kept apart, since only replays, reviews and challenges read them."""


def pack_log(entries: Sequence[str]) -> bytes:
    """From entries such as `1250 home AC`: a byte for each move, and the time since the move before it."""
    parts = [entry.partition(" ") for entry in entries]
    times = [0, *[int(ms) for ms, _, _ in parts]]
    moves = bytes([_BYTES[move] for _, _, move in parts])
    return bytes(msgpack.packb([moves, list(map(sub, times[1:], times))]))


def unpack_log(packed: bytes) -> list[TimedMove]:
    moves, gaps = msgpack.unpackb(packed)
    return [TimedMove(ms, _MOVES[move]) for ms, move in zip(accumulate(gaps), moves, strict=True)]


def pack_logs(packed_by_player: Mapping[str, bytes]) -> bytes:
    return zlib.compress(msgpack.packb(packed_by_player))


def unpack_logs(logs: bytes) -> dict[str, bytes]:
    return dict(msgpack.unpackb(zlib.decompress(logs)))


def pack_summary(race: Mapping[str, Any]) -> bytes:
    """From the race as plain data, so that fields which this version does not know are kept too."""
    seats = {player: dict(seat) for player, seat in race.get("seats", {}).items()}
    for seat in seats.values():
        if "recording" in seat:
            seat["recording"] = pack_log([entry for entry in seat["recording"].split(",") if entry])
    return zlib.compress(msgpack.packb({**race, "seats": seats}))


def unpack_summary(summary: bytes) -> dict[str, Any]:
    race = dict(msgpack.unpackb(zlib.decompress(summary)))
    for seat in race["seats"].values():
        if "recording" in seat:
            seat["recording"] = recordings.record(unpack_log(seat["recording"]))
    return race
