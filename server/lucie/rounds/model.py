"""A round, a player's attempt at it, and the entry that is kept of the attempt."""

import datetime
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import fields

from lucie.engine import MOVES
from lucie.races.model import inputs
from lucie.races.model.fair_play import is_suspect
from lucie.races.model.race import Attempt, Deal, Race, round_code
from lucie.races.model.ranking import Score
from lucie.races.model.recordings import TimedMove
from lucie_protocol.bodies import RoundOptions
from lucie_protocol.shapes import Options, Status

START_WITHIN = 10_000
"""How long after its round has allowed it an attempt may still start."""

_ROUND_OPTIONS = {field.name: field for field in fields(RoundOptions)}
_RACE_OPTIONS = _ROUND_OPTIONS.keys() - {"club", "open_for"}


class Round(Struct, frozen=True, omit_defaults=True):
    """One deal that each player plays once, on their own clock. The calendar opens one, or a player does."""

    id: str
    """Its opener and its own name: `day:2026-03-31`, `site:KEY:2026-03-31` or `round:CODE`."""
    date: datetime.date
    """The day on which it began."""
    deal: Deal
    options: Options
    closes_at: int
    """An attempt counts if it starts before this."""
    maker: str | None = None
    club: str | None = None
    opened_at: int | None = None
    """For a player's round: when it was found closed with no attempt running."""
    site: str | None = None

    @property
    def code(self) -> str | None:
        """None for a daily."""
        return round_code(self.id)

    @property
    def longest_attempt(self) -> int:
        waits = START_WITHIN + self.options.countdown * 1000 if self.code else 0
        return waits + self.options.time_limit * 1000

    @property
    def opens_at(self) -> int:
        """When the seed opens at the latest: an attempt that started at the last moment is then over."""
        return self.opened_at or self.closes_at + self.longest_attempt

    def is_open(self, now: int) -> bool:
        """Whether the seed may be shown, and with it everyone's attempts."""
        return self.opened_at is not None if self.code else now >= self.opens_at

    def attempt(self, code: str, owner: str) -> Race:
        attempt = Attempt(self.date, owner, self.closes_at, self.opens_at, self.id)
        return Race(
            code,
            self.options,
            self.deal,
            "attempt",
            host=owner,
            attempt=attempt,
            club=self.club,
            site=self.site,
        )


def round_id(code: str) -> str:
    return f"round:{code}"


def options_of(given: Mapping[str, object]) -> tuple[Options, int]:
    """From what a player asks of a new round: its options, and for how many milliseconds it is open."""
    for name in given:
        inputs.require_option(name, list(_ROUND_OPTIONS))
    if "time_limit" in given:
        inputs.convert_option("time_limit", given["time_limit"], _ROUND_OPTIONS["time_limit"].type)
    seconds = _ROUND_OPTIONS["open_for"]
    open_for = inputs.convert_option("open_for", given.get("open_for", seconds.default), seconds.type)
    changes = {name: value for name, value in given.items() if name in _RACE_OPTIONS}
    return inputs.revise(Options(max_players=1), changes), open_for * 1000


class Entry(Struct, array_like=True):
    """A finished attempt. It outlasts the attempt's result."""

    race: str
    status: Status
    home: int
    time_ms: int
    moves: int
    starts_at: int
    layouts: list[int]
    """The cards brought home in each layout that was played."""
    for_points: bool = False
    """False for an attempt that format 1 stored, before clubs had standings."""
    suspect: bool = False

    @property
    def score(self) -> Score:
        return Score(self.home, self.time_ms, self.moves)


def entry_of(race: Race, owner: str, log: Sequence[TimedMove]) -> Entry:
    seat, layouts = race.seats[owner], [0]
    for _, move in log:
        if move == "redeal":
            layouts.append(0)
        layouts[-1] += MOVES[move][0] == "home"
    standing, start = race.standing(seat), race.start_of(seat)
    score = standing.home, standing.time_ms, standing.moves
    for_points = bool(race.attempt and race.attempt.round)
    return Entry(
        race.code, race.status(seat), *score, start, layouts, for_points, is_suspect(race, owner, log)
    )
