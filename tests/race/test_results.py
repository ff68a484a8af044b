"""Packing loses nothing."""

from hypothesis import given
from hypothesis import strategies as st

from lucie.engine import MOVES
from lucie.races.model.recordings import TimedMove
from lucie.races.model.results import pack_log, unpack_log
from lucie.races.model.summaries import RunSummary
from lucie.store.patches import difference, patched

LOGS = st.lists(st.builds(TimedMove, st.integers(0, 604_800_000), st.sampled_from(sorted(MOVES))))
FIELDS = st.sampled_from("abc")
DOCUMENTS = st.dictionaries(
    FIELDS,
    st.recursive(st.integers(2, 4) | st.lists(st.integers()), lambda inner: st.dictionaries(FIELDS, inner)),
)


@given(LOGS)
def test_any_log_is_unpacked_as_it_was_even_if_its_clock_stepped_back(log):
    assert unpack_log(pack_log([f"{ms} {move}" for ms, move in log])) == log


def test_a_stored_log_keeps_its_meaning():
    stored = bytes.fromhex("92c40402009d019405cd012c0001")
    assert unpack_log(stored) == [(5, "home AC"), (305, "redeal"), (305, "merci KS"), (306, "undo")]


def test_the_longest_summary_of_a_race_is_under_100_bytes_and_any_is_read_as_written():
    game, score = (
        ("ABCDE23456", "suspect", "challenge", "classic"),
        ("timed_out", 51, 604_800_000, 2000, 100, 100, 1),
    )
    for grade in ("expert", None):
        run = RunSummary(*game, grade, *score)
        assert (RunSummary.read(str(run)), len(str(run)) < 100) == (run, True)
    for more in (("a-",), ("null",), ("12", 5, "0"), (None, 5, "1,2")):
        run = RunSummary(*game, None, *score, *more)
        assert RunSummary.read(str(run)) == run


@given(DOCUMENTS, DOCUMENTS)
def test_a_difference_leads_from_one_document_to_the_other_and_spares_other_fields(before, after):
    assert patched(before | {"later": 1}, difference(before, after)) == after | {"later": 1}
