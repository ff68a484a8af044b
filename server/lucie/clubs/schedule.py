"""A club's schedule: when its rounds close, and which one is open. `scheduler.py` opens them."""

from datetime import time, timedelta, tzinfo
from typing import Literal
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from lucie.dates import DAY, HOUR, date_at, instant_of, local_time
from lucie.deals.model import Deal
from lucie_protocol.shapes import Options

Every = Literal["day", "week"]

DAYS = {"day": 1, "week": 7}
NOTICE = {"day": 10 * HOUR, "week": 3 * DAY}
"""A first round, and the first after a rest, stays open for at least so long."""
USUAL_TIME = time(21)
REST_AFTER = 4
"""Rounds in a row that nobody played."""


class Schedule(Struct, frozen=True, omit_defaults=True):
    every: Every
    first: int
    """The first closing. Later ones keep its time on the club's clocks."""
    options: Options
    closes_at: int
    round: str | None = None
    """The code of the present round, which is chosen here before that is made. None while it rests."""
    unplayed: int = 0
    deal: Deal | None = None
    next_deal: Deal | None = None
    """Taken in advance, since a thousand clubs that close together would each wait for the solver."""

    @property
    def next_deal_at(self) -> int:
        """When to take it. Clubs are spread over the middle of their day or week."""
        step = DAYS[self.every] * DAY
        return self.closes_at - step // 4 - crc32(str(self.round).encode()) % (step // 2)

    def closing_after(self, instant: int, zone: tzinfo) -> int:
        first, step = local_time(self.first, zone), timedelta(DAYS[self.every])
        number, closing = max(0, (date_at(instant, zone) - first.date()) // step - 1), self.first
        while closing <= instant:
            number += 1
            closing = instant_of(first.date() + number * step, first.time(), zone)
        return closing

    def moved_on(self, code: str, now: int, zone: tzinfo, *, was_played: bool) -> "Schedule":
        """After its round has closed. If that was early, the next also takes the time that was left."""
        unplayed = 0 if was_played else self.unplayed + 1
        if unplayed >= REST_AFTER:
            return replace(self, round=None, unplayed=0)
        start = self.closing_after(now, zone) if now < self.closes_at else now
        return replace(self._next(code, self.closing_after(start, zone)), unplayed=unplayed)

    def woken(self, code: str, now: int, zone: tzinfo) -> "Schedule":
        return self._next(code, self.closing_after(now + NOTICE[self.every], zone))

    def _next(self, code: str, closes_at: int) -> "Schedule":
        return replace(self, round=code, closes_at=closes_at, deal=self.next_deal, next_deal=None)


def usual_closing(every: Every, now: int, zone: tzinfo) -> int:
    """The first 21:00 with enough notice; for a week, on a Sunday."""
    day = date_at(earliest := now + NOTICE[every], zone)
    while instant_of(day, USUAL_TIME, zone) < earliest or (every == "week" and day.isoweekday() != 7):
        day += timedelta(1)
    return instant_of(day, USUAL_TIME, zone)
