"""When a post that has failed is tried again. Times are in milliseconds."""

import random
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from lucie.dates import DAY

SHORTEST_WAIT, LONGEST_WAIT = 5_000, 3_000_000
JITTER = 0.2
"""A wait grows by up to this part, so that posts which failed together do not come back together."""
LONGEST_ASKED = DAY


def next_wait(owed_for: int, asked: int) -> int:
    """As long as all waits before it, up to an hour. It is never less than the receiver has asked for."""
    wait = min(max(owed_for, SHORTEST_WAIT), LONGEST_WAIT)
    return max(wait, asked) + int(wait * JITTER * random.random())


def asked_wait(retry_after: str, now: datetime) -> int:
    """What a `Retry-After` header asks for, in seconds or as a date. One that cannot be read asks for 0."""
    try:
        if retry_after.isdecimal():
            seconds = float(retry_after)
        else:
            date = parsedate_to_datetime(retry_after)
            seconds = (date.replace(tzinfo=date.tzinfo or UTC) - now).total_seconds()
    except (ValueError, OverflowError):
        return 0
    return int(min(max(seconds * 1000, 0), LONGEST_ASKED))
