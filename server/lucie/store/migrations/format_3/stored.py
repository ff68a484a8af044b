"""Keys, events and summaries as format 3 has them, for all the steps of its migration."""

import zlib
from typing import NamedTuple, Self

import msgpack  # type: ignore[import-untyped]
from msgspec import convert, json

from lucie.dates import DAY
from lucie.store import keys
from lucie.store.database import Database, binary
from lucie.store.migrations.migration import DAMAGE
from lucie.store.patches import Document

KEEP_IDLE = 400 * DAY

ROUND_DEADLINES = keys.SHARED + "round_deadlines"
"""Format 2's owed work, by when it is due: a round's id, or a daily's id, a space and a club's key."""


class Run(NamedTuple):
    """The summary of a finished run. `-` stands for nothing."""

    race: str
    verdict: str
    kind: str
    rules: str
    grade: str
    status: str
    home: int
    time_ms: int
    moves: int
    place: int = 1
    players: int = 1
    unaided: int = 1
    site: str = "-"
    starts_at: str = "-"
    layouts: str = "-"

    def __str__(self) -> str:
        return " ".join(map(str, self)).removesuffix(" - -").removesuffix(" -")

    @classmethod
    def read(cls, text: str) -> Self:
        return convert(text.split(), cls, strict=False)

    @classmethod
    def in_race(cls, race: Document, player: str) -> Self:
        """Without its place, and whether it was unaided."""
        seat = race["seats"][player]
        time_ms, _, moves, status, home, *_ = race["standings"].get(player, (0, 0, 0, "playing", 0))
        if status == "playing":
            status = "stuck" if seat.get("stuck") else "resigned" if seat.get("resigned_at") else "timed_out"
        is_suspect = race.get("marks", {}).get(player, player in race.get("too_fast", ()))
        rules, grade = race["options"].get("rules", "merci"), race["deal"].get("grade") or "-"
        about = race.get("kind", "friends"), rules, grade
        run = cls(race["code"], "suspect" if is_suspect else "counts", *about, status, home, time_ms, moves)
        return run._replace(site=race.get("site") or "-")


def round_key(round_id: str, part: str) -> str:
    return f"{keys.PREFIX}{{{round_id}}}:{part}"


def key_beside(player: str, name: str) -> str:
    return f"{keys.PREFIX}{name}:{{{keys.player(player)}}}"


async def add_event(database: Database, due: int | str, name: str, **fields: str | int) -> None:
    await database.call("ZADD", keys.EVENTS, "NX", due, f"{name} {json.encode(fields).decode()}")


async def read_round(database: Database, round_id: str) -> Document | None:
    """One that is upgraded already. None if it is gone or damaged."""
    try:
        round_ = json.decode(await database.call("GET", round_key(round_id, "deal")), type=Document)
        return round_ if round_["deal"]["seed"] else None
    except DAMAGE:
        return None


async def read_summary(database: Database, code: str) -> Document | None:
    """The race in its result, if it has one."""
    packed = await database.call("LINDEX", keys.result(code), 0)
    return dict(msgpack.unpackb(zlib.decompress(binary(packed)))) if packed else None


async def read_race(database: Database, code: str) -> Document | None:
    """In either format, with its people's standings. None if it is gone or damaged."""
    fields = await database.call("HGETALL", keys.race(code))
    try:
        race = await read_summary(database, code) or json.decode(fields.get("document") or fields["json"])
        live = {name[2:]: json.decode(text) for name, text in fields.items() if name.startswith("s:")}
        return {"standings": live, "seats": {}} | race if race["deal"]["seed"] else None
    except DAMAGE:
        return None
