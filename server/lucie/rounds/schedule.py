"""A daily's schedule: its calendar, its seeds, the round of each day, and a player's streaks.

The server has one schedule, and each site has its own. A site's may be weekly. A week then goes by its
first date, and is called a day here like any other.
"""

import datetime
import hmac
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from datetime import date, time, timedelta, tzinfo
from itertools import count, pairwise

from msgspec import Struct

from lucie.engine import Rules
from lucie.races.model.inputs import spell_seed
from lucie.races.model.race import Deal
from lucie_protocol.daily import Statistics
from lucie_protocol.shapes import Grade, Options

from .model import Round

FIRST_DAY = date(2026, 1, 1)
"""Number 1, on every server."""

WEEK: tuple[Grade, ...] = ("easy", "easy", "medium", "medium", "hard", "hard", "expert")
TIME_LIMIT = 30 * 60
ONE_DAY = timedelta(days=1)


class Day(Struct, frozen=True, omit_defaults=True):
    """A day's challenge. It is stored when first asked for, and never changes."""

    date: datetime.date
    seed: str
    grade: Grade
    ends_at: int
    site: str | None = None
    rules: Rules = "merci"
    chosen: bool = False

    @property
    def round(self) -> Round:
        deal = Deal(self.seed, self.chosen, fair=True, grade=self.grade)
        options = Options(rules=self.rules, difficulty=self.grade, time_limit=TIME_LIMIT, max_players=1)
        return Round(round_id(self.date, self.site), self.date, deal, options, self.ends_at, site=self.site)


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
        return int(datetime.datetime.combine(day, time(), self.zone).timestamp()) * 1000

    def end_of(self, day: date) -> int:
        return self.midnight_before(self.start_of(day) + self.step)

    def candidate_seed(self, secret: str, day: date, number: int) -> str:
        """The day's seed is the first of these that has its grade."""
        whose = f"site/{self.site}" if self.site else "daily"
        digest = hmac.digest(secret.encode(), f"lucie/{whose}/{day}/{number}".encode(), "sha256")
        return spell_seed(int.from_bytes(digest))

    def days_played(self, history: Mapping[str, tuple[int, int]]) -> dict[date, tuple[int, int]]:
        """This schedule's among the rounds that a player has played."""
        return {
            self.start_of(date_of(played)): score
            for played, score in history.items()
            if site_of(played) == self.site
        }


def round_id(day: date, site: str | None = None) -> str:
    return f"site:{site}:{day}" if site else f"day:{day}"


def date_of(round_id: str) -> date:
    return date.fromisoformat(round_id.rpartition(":")[2])


def site_of(round_id: str) -> str | None:
    return round_id.split(":")[1] if round_id.startswith("site:") else None


def last_rounds(day: date, days: int) -> list[str]:
    """The ids of the rounds of so many days, up to this one."""
    return [round_id(day - ONE_DAY * ago) for ago in range(days)]


def date_at(instant: int, zone: tzinfo) -> date:
    return datetime.datetime.fromtimestamp(instant // 1000, zone).date()


def streak_on(day: date, played: Container[date], step: timedelta = ONE_DAY) -> int:
    """How many days in a row had been played by the end of one."""
    return next(ago for ago in count() if day - step * ago not in played)


def statistics(
    history: Mapping[date, tuple[int, int]],
    today: date,
    step: timedelta = ONE_DAY,
    suspect: Container[date] = (),
) -> Statistics:
    """From the cards home and the time of each day played. A streak lasts until a whole day is missed."""
    days = sorted(history)
    streaks = [1] if days else []
    for before, day in pairwise(days):
        streaks.append(streaks[-1] + 1 if day - before == step else 1)
    winning_times = {day: time_ms for day, (home, time_ms) in history.items() if home == 52}
    return Statistics(
        played=len(days),
        wins=len(winning_times),
        streak=streaks[-1] if days and today - days[-1] <= step else 0,
        best_streak=max(streaks, default=0),
        best_time_ms=min((ms for day, ms in winning_times.items() if day not in suspect), default=None),
        mean_home=round(sum(home for home, _ in history.values()) / max(1, len(days)), 1),
    )
