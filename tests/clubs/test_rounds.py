"""A round's options, when its seed is shown, and which run is an entry."""

from datetime import date
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from lucie.deals.model import Deal
from lucie.races.model.summaries import RunSummary
from lucie.rounds.model import Round, board_score, first_run, options_of
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Options

DAY = 86_400
RUNS = st.builds(
    partial(replace, RunSummary.read("RACE counts attempt merci easy won 52 1 80 1 1 1")),
    verdict=st.sampled_from(["counts", "suspect", "removed"]),
    home=st.integers(0, 52),
    time_ms=st.integers(0, 7_200_000),
    starts_at=st.integers(1, 1000),
)


def round_of(options=None, **fields):
    return Round("round:CODE", date(2027, 3, 1), Deal("seed"), options or Options(), 1000, **fields)


@given(RUNS, RUNS)
def test_a_board_ranks_by_cards_home_and_then_by_time(one, other):
    assert (board_score(one) < board_score(other)) == ((other.home, one.time_ms) < (one.home, other.time_ms))


@given(st.lists(RUNS, max_size=4, unique_by=lambda run: run.starts_at))
def test_a_persons_entry_is_their_first_run_that_is_not_removed(runs):
    entry = first_run({str(run.starts_at): run for run in runs})
    starts = [run.starts_at for run in runs if run.verdict != "removed"]
    assert list(entry) == ([str(min(starts))] if starts else [])


@given(st.integers(1, 7200))
def test_the_last_attempt_is_over_before_the_seed_must_be_shown(time_limit):
    round_ = round_of(options_of({"time_limit": time_limit})[0])
    assert round_.revealed_by >= round_.closes_at + (round_.options.countdown + time_limit) * 1000
    assert not round_.is_revealed(round_.revealed_by), "only the store knows that no attempt is running"


def test_a_daily_is_revealed_at_its_time_and_another_round_stays_so_if_a_clock_is_behind():
    daily = round_of(revealed_at=5000, for_ever=True)
    assert [daily.is_revealed(now) for now in (4999, 5000)] == [False, True]
    assert round_of(revealed_at=5000).is_revealed(4999)


def test_a_round_has_one_seat_and_is_open_for_a_week_or_up_to_thirty_days():
    options, open_for = options_of({})
    assert (options.max_players, options.time_limit, open_for) == (1, 900, 7 * DAY * 1000)
    assert options_of({"open_for": 30 * DAY})[1] == 30 * DAY * 1000


@pytest.mark.parametrize(
    ("name", "value"),
    [("open_for", 30 * DAY + 1), ("open_for", 0), ("time_limit", 7201), ("max_players", 2), ("undo", "yes")],
)
def test_an_option_that_a_round_cannot_have_is_refused_by_its_name(name, value):
    with pytest.raises(RefusedError, match=name):
        options_of({name: value})
