"""When a schedule's rounds close, and when people are told, in any zone and through changes of the clocks."""

from datetime import time, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from lucie.clubs.schedule import Schedule, usual_closing
from lucie.clubs.standings import Total, most_improved
from lucie.dates import DAY, HOUR, local_time
from lucie.deals import Deal
from lucie.notifications.model import EARLIEST_LAST_CALL, daytime, last_call_at
from lucie_protocol.shapes import Options

NAMES = [
    "UTC",
    "Europe/Paris",
    "America/Santiago",
    "Australia/Lord_Howe",
    "Pacific/Kiritimati",
    "Asia/Beirut",
]
ZONES = st.sampled_from(NAMES).map(ZoneInfo)
INSTANTS = st.integers(0, 400 * 48).map(lambda halves: 1_798_761_600_000 + halves * HOUR // 2)
EVERY = st.sampled_from(["day", "week"])


@given(EVERY, INSTANTS, ZONES)
def test_each_closing_is_one_step_after_the_last_and_at_the_same_time_on_the_clocks(every, first, zone):
    schedule, start = (
        Schedule(every, first, Options(), first, "A"),
        local_time(first, zone).replace(tzinfo=None),
    )
    step = timedelta(1 if every == "day" else 7)
    for number in range(1, 370 // step.days):
        schedule = schedule.moved_on("B", schedule.closes_at, zone, was_played=True)
        wanted, shown = start + number * step, local_time(schedule.closes_at, zone).replace(tzinfo=None)
        exists = local_time(int(wanted.replace(tzinfo=zone).timestamp()) * 1000, zone).time() == wanted.time()
        assert shown == wanted if exists else timedelta() < shown - wanted <= timedelta(hours=1)


def test_a_deal_that_was_taken_in_advance_serves_one_round_also_after_a_rest():
    zone, schedule = (
        ZoneInfo("UTC"),
        Schedule("day", DAY, Options(), DAY, "A", unplayed=3, next_deal=Deal("1")),
    )
    resting = schedule.moved_on("B", DAY, zone, was_played=False)
    woken = resting.woken("C", 9 * DAY, zone)
    assert (resting.round, woken.deal, woken.next_deal) == (None, Deal("1"), None)
    assert woken.moved_on("D", woken.closes_at, zone, was_played=True).deal is None


@given(INSTANTS, ZONES)
def test_the_usual_closing_is_the_first_sunday_evening_three_days_away(now, zone):
    closing = usual_closing("week", now, zone)
    assert (local_time(closing, zone).isoweekday(), local_time(closing, zone).time()) == (7, time(21))
    assert 3 * DAY <= closing - now <= 10 * DAY + HOUR


@given(INSTANTS, ZONES)
def test_nothing_is_sent_at_night_and_a_last_call_leaves_time_to_play(instant, zone):
    sent, call = daytime(instant, zone), last_call_at(instant, zone)
    assert all(time(8) <= local_time(one, zone).time() < time(22) for one in (sent, call))
    assert 0 <= sent - instant <= 11 * HOUR
    assert HOUR <= instant - call <= EARLIEST_LAST_CALL


def test_the_most_improved_is_no_champion_and_has_points_in_both_months():
    def month(**points):
        return {name: Total(1, 0, (got,)) for name, got in points.items()}

    before = month(ada=1, ben=5, cy=5, dan=2)
    assert most_improved(month(ada=30, ben=9, cy=9, dan=3, eve=20), before) == {"ben": 4, "cy": 4}
    assert most_improved(month(ada=30, ben=5, cy=1), before) == {}
