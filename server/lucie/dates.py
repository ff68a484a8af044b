"""Instants are milliseconds since 1970. These turn them into dates and months."""

from datetime import date, datetime, tzinfo

from lucie_protocol.errors import RefusedError

DAY = 24 * 3600 * 1000


def date_at(instant: int, zone: tzinfo) -> date:
    return datetime.fromtimestamp(instant // 1000, zone).date()


def month_at(instant: int, zone: tzinfo) -> str:
    return date_at(instant, zone).isoformat()[:7]


def clean_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        message = f"{text[:20]!r} is not a date such as 2026-03-31."
        raise RefusedError("bad_message", message, "bad_date") from None
