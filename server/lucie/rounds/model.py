"""A round: one deal that each player plays once, on their own clock. A player or a schedule opens it."""

import datetime
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import fields

from lucie.deals.model import Deal
from lucie.races.model import inputs
from lucie.races.model.race import Attempt, Race, round_code
from lucie.races.model.summaries import RunSummary
from lucie_protocol.bodies import RoundOptions
from lucie_protocol.shapes import Options

START_WITHIN = 10_000
"""How long after its round has allowed it an attempt may still start."""

_ROUND_OPTIONS = {field.name: field for field in fields(RoundOptions)}
_RACE_OPTIONS = _ROUND_OPTIONS.keys() - {"club", "open_for"}


class Round(Struct, frozen=True, omit_defaults=True):
    id: str
    """Its opener and its own name: `day:2026-03-31`, `site:KEY:2026-03-31` or `round:CODE`."""
    date: datetime.date
    """The day on which it began."""
    deal: Deal
    options: Options
    closes_at: int
    """An attempt counts if it starts before this."""
    revealed_at: int | None = None
    """When the seed is shown. A daily fixes that in advance; others wait until no attempt is running."""
    for_ever: bool = False
    """Whether its leaderboard and its winning run stay, as a daily's do."""
    maker: str | None = None
    club: str | None = None
    site: str | None = None
    every: str | None = None
    """`day` or `week`, if a club's schedule opened it."""

    @property
    def code(self) -> str:
        """Empty for a daily."""
        return round_code(self.id) or ""

    @property
    def longest_attempt(self) -> int:
        return START_WITHIN + (self.options.countdown + self.options.time_limit) * 1000

    @property
    def revealed_by(self) -> int:
        """When the seed is shown at the latest: an attempt that started at the last moment is then over."""
        return self.revealed_at or self.closes_at + self.longest_attempt

    def is_revealed(self, now: int) -> bool:
        """Whether the seed may be shown, and with it everyone's attempts. Once found so, it stays so."""
        return self.revealed_at is not None and (now >= self.revealed_at or not self.for_ever)

    def attempt(self, owner: str) -> Race:
        attempt = Attempt(self.date, owner, self.closes_at, self.revealed_by, self.id)
        return Race(
            "",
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


def first_run(runs: Mapping[str, RunSummary]) -> dict[str, RunSummary]:
    """Of the runs of one person who has played as several players, only the first is their entry."""
    standing = sorted(
        (one for one in runs.items() if one[1].verdict != "removed"), key=lambda one: one[1].starts_at or 0
    )
    return dict(standing[:1])


def board_score(run: RunSummary) -> int:
    """Lower is better: the cards that are not home, then the time, which is under 10,000,000 ms."""
    return (52 - run.home) * 10_000_000 + run.time_ms
