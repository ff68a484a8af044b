"""A schedule opens one round after another: its calendar, its seeds, and a player's streaks.

The server's daily is one schedule, and each site has its own. A site's may be weekly. A week then goes by
its first date, and is called a day here like any other.
"""

import hmac
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from datetime import date, time, timedelta, tzinfo
from itertools import count, pairwise

from lucie.dates import instant_of
from lucie.deals.model import Deal, spell_seed
from lucie.engine import GameName, Rules
from lucie.races.model.inputs import TIME_LIMITS
from lucie.races.model.summaries import RunSummary
from lucie_protocol.daily import Statistics
from lucie_protocol.shapes import Grade, Options

from .model import Round

FIRST_DAY = date(2026, 1, 1)
"""Number 1, on every server."""

WEEK: tuple[Grade, ...] = ("easy", "easy", "medium", "medium", "hard", "hard", "expert")
ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Schedule:
    zone: tzinfo
    site: str | None = None
    first: date = FIRST_DAY
    step: timedelta = ONE_DAY
    rules: Rules = "merci"
    grades: tuple[Grade, ...] = ()
    """Taken in turn. With none, the grade rises through the week."""
    pinned: Mapping[date, Deal] = field(default_factory=dict, repr=False)
    title: str | None = None
    game: GameName = "lucie"

    @property
    def every(self) -> str:
        return "day" if self.step == ONE_DAY else "week"

    def start_of(self, day: date) -> date:
        """The first date of the day or week that a date lies in."""
        return day - (day - self.first) % self.step

    def number_of(self, day: date) -> int:
        return (day - self.first) // self.step + 1

    def grade_of(self, day: date) -> Grade:
        if not self.grades:
            return WEEK[day.weekday()]
        return self.grades[(self.number_of(day) - 1) % len(self.grades)]

    def midnight_before(self, day: date) -> int:
        """Midnights are not always 24 hours apart."""
        return instant_of(day, time(), self.zone)

    def end_of(self, day: date) -> int:
        return self.midnight_before(self.start_of(day) + self.step)

    def round_of(self, day: date, deal: Deal) -> Round:
        assert deal.grade
        limit = 2 * TIME_LIMITS[self.game]
        options = Options(self.rules, deal.grade, limit, max_players=1, game=self.game)
        closes_at = self.end_of(day)
        revealed_at = closes_at + limit * 1000
        return Round(
            day_id(day, self.site), day, deal, options, closes_at, revealed_at, for_ever=True, site=self.site
        )

    def candidate_seed(self, secret: str, day: date, number: int) -> str:
        """The day's seed is the first of these that has its grade."""
        whose = f"site/{self.site}" if self.site else "daily"
        digest = hmac.digest(secret.encode(), f"lucie/{whose}/{day}/{number}".encode(), "sha256")
        return spell_seed(int.from_bytes(digest))


def day_id(day: date | str, site: str | None = None) -> str:
    return f"site:{site}:{day}" if site else f"day:{day}"


def date_of(round_id: str) -> date:
    return date.fromisoformat(round_id.rpartition(":")[2])


def last_days(day: date, count: int) -> list[str]:
    """The ids of so many of the server's dailies, up to this one."""
    return [day_id(day - ONE_DAY * ago) for ago in range(count)]


def streak_on(day: date, played: Container[date], step: timedelta = ONE_DAY) -> int:
    """How many days in a row had been played by the end of one."""
    return next(ago for ago in count() if day - step * ago not in played)


def statistics(
    history: Mapping[date, RunSummary],
    today: date,
    step: timedelta = ONE_DAY,
    *,
    checked: bool = False,
    game: GameName = "lucie",
) -> Statistics:
    """A streak lasts until a whole day is missed. If `checked`, a suspect run is no best time.

    A site may change its game, and only times of the present one compare.
    """
    days = sorted(history)
    streaks = [1] if days else []
    for before, day in pairwise(days):
        streaks.append(streaks[-1] + 1 if day - before == step else 1)
    wins = [run for run in history.values() if run.solved]
    return Statistics(
        played=len(days),
        wins=len(wins),
        streak=streaks[-1] if days and today - days[-1] <= step else 0,
        best_streak=max(streaks, default=0),
        best_time_ms=min(
            (run.time_ms for run in wins if run.game == game and (not checked or run.verdict == "counts")),
            default=None,
        ),
        mean_home=round(sum(run.home for run in history.values()) / max(1, len(days)), 1),
    )
