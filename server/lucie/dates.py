"""Instants are milliseconds since 1970. These turn them into dates and months, and back."""

from datetime import date, datetime, time, tzinfo

from lucie_protocol.errors import RefusedError

HOUR = 3600 * 1000
DAY = 24 * HOUR


def local_time(instant: int, zone: tzinfo) -> datetime:
    return datetime.fromtimestamp(instant // 1000, zone)


def instant_of(day: date, at: time, zone: tzinfo) -> int:
    """When the clocks change, a time that comes twice is the first, and one that is skipped comes late."""
    return int(datetime.combine(day, at.replace(fold=0), zone).timestamp()) * 1000


def date_at(instant: int, zone: tzinfo) -> date:
    return local_time(instant, zone).date()


def month_at(instant: int, zone: tzinfo) -> str:
    return date_at(instant, zone).isoformat()[:7]


def month_after(month: str, by: int = 1) -> str:
    year, number = divmod(int(month[:4]) * 12 + int(month[5:]) - 1 + by, 12)
    return f"{year:04}-{number + 1:02}"


def first_of(month: str) -> date:
    return date.fromisoformat(f"{month}-01")


def clean_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        message = f"{text[:20]!r} is not a date such as 2026-03-31."
        raise RefusedError("bad_message", message, "bad_date") from None
