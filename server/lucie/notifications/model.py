"""The kinds of news, and when each is worth sending."""

from datetime import time, timedelta, tzinfo
from typing import Literal

from msgspec import Struct

from lucie.dates import DAY, HOUR, date_at, instant_of, local_time

Kind = Literal["hello", "opened", "last_call", "result", "titles", "waiting"]

MORNING, LATE_EVENING, NIGHT = time(8), time(21), time(22)
LAST_CALL = 3 * HOUR
"""Before a round's deadline."""
EARLIEST_LAST_CALL = 14 * HOUR
"""A deadline just before 09:00 has its last call at 21:00. The clocks may also change in that night."""
SHORTEST_WITH_LAST_CALL = 6 * HOUR
WAITING_LASTS = 5 * 60_000
NEWS_LASTS = 2 * DAY
"""Unless its round closes sooner."""


class News(Struct, frozen=True, array_like=True):
    """It holds no name and no score. Its words are made as it is sent, from how things stand then."""

    kind: Kind
    club: str
    about: str
    """A round's or a race's code, or a month."""
    expires_at: int


class Letter(Struct, frozen=True, array_like=True):
    """News for one of a player's devices, or without those for the club's chat."""

    news: News
    player: str = ""
    device: str = ""


def daytime(instant: int, zone: tzinfo) -> int:
    """This instant, or if it is at night the next morning."""
    local = local_time(instant, zone)
    if MORNING <= local.time() < NIGHT:
        return instant
    return instant_of(local.date() + timedelta(local.time() >= NIGHT), MORNING, zone)


def last_call_at(closes_at: int, zone: tzinfo) -> int:
    """Three hours before. If that is night: next morning if an hour is left, or else the evening before."""
    if (morning := daytime(closes_at - LAST_CALL, zone)) <= closes_at - HOUR:
        return morning
    return instant_of(date_at(morning, zone) - timedelta(1), LATE_EVENING, zone)
