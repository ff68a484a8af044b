"""A rate, and the token bucket that holds something to it."""

import math
from typing import NamedTuple

from lucie_protocol import RefusedError


class Rate(NamedTuple):
    what: str
    per_second: float
    burst: int
    reason: str = "too_many_requests"

    def refusal(self) -> RefusedError:
        return RefusedError(
            "rate_limited",
            f"Too many {self.what}: the limit is {self.per_second:g} a second, in bursts of {self.burst}.",
            self.reason,
        )


class Bucket:
    """A token bucket."""

    __slots__ = ("_filled_at", "_rate", "_tokens")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._filled_at = -math.inf

    def take(self, now: float) -> float:
        """Take a token and return 0, or return the seconds until there is one."""
        _, per_second, burst, _ = self._rate
        self._tokens = min(burst, self._tokens + (now - self._filled_at) * per_second)
        self._filled_at = now
        if self._tokens < 1:
            return (1 - self._tokens) / per_second
        self._tokens -= 1
        return 0

    def give_back(self) -> None:
        self._tokens += 1
