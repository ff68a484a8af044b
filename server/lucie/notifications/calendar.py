"""A club's schedule as one repeating event. It needs nothing but a calendar, on any phone."""

from datetime import UTC, date, timedelta
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from lucie.clubs.model import Club
from lucie.clubs.schedule import Schedule
from lucie.dates import local_time
from lucie.http.languages import Words

from .model import last_call_at

YEARS = 15
"""For so long the file has the changes of its zone's clocks. Most calendars go by the zone's name."""


def calendar(
    club: Club, schedule: Schedule, zone: ZoneInfo, name: str, url: str, words: Words, now: int
) -> bytes:
    """The event is at each closing, and its alarm at the last call."""
    import icalendar  # it is slow to load

    closing = schedule.closing_after(now, zone)
    start, title = local_time(closing, zone), words.say(f"news.calendar_{schedule.every}", name=name)
    alarm = icalendar.Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", title)
    alarm.add("trigger", timedelta(milliseconds=last_call_at(closing, zone) - closing))
    event = icalendar.Event()
    fields = {
        "uid": f"{club.id}@lucie",
        "sequence": club.version,
        "dtstamp": local_time(now, UTC),
        "dtstart": start,
        "duration": timedelta(minutes=15),
        "rrule": {"freq": "weekly" if schedule.every == "week" else "daily"},
        "summary": title,
        "description": words.say("news.calendar_about", url=url),
        "url": url,
        "transp": "TRANSPARENT",
    }
    for field, value in fields.items():
        event.add(field, value)
    event.add_component(alarm)
    whole = icalendar.Calendar()
    whole.add("version", "2.0")
    whole.add("prodid", "-//Lucie//Clubs//EN")
    whole.add_component(_zone_rules(zone, start.year))
    whole.add_component(event)
    return bytes(whole.to_ical())


@lru_cache(64)
def _zone_rules(zone: ZoneInfo, year: int) -> Any:
    import icalendar

    return icalendar.Timezone.from_tzinfo(zone, zone.key, date(year - 1, 1, 1), date(year + YEARS, 1, 1))
