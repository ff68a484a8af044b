"""Which runs are too fast, and which names hold a blocked word."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lucie.players.words import BlockedWords
from lucie.races.model.fair_play import decisions, is_too_fast

TEN = ["build 7H"] * 9 + ["merci 2S", "home AC"]


def test_ten_decisions_need_three_seconds():
    assert [is_too_fast(TEN, ms) for ms in (0, 2999, 3000)] == [True, True, False]
    assert not is_too_fast(TEN[1:], 0)
    assert not is_too_fast([*TEN[:-1], "redeal", "home AC"], 0)


@given(
    st.lists(st.lists(st.sampled_from(["build 7H", "home AC", "merci 2S"])), min_size=1, max_size=3),
    st.data(),
)
def test_decisions_equal_a_plain_count_whatever_was_undone(layouts, data):
    moves = [move for layout in layouts for move in (*layout, "redeal")][:-1]
    at = data.draw(st.integers(0, len(moves)))
    moves[at:at] = ["build 3D", "home AD", "undo", "undo"]
    counted = [
        move
        for layout in layouts
        for i, move in enumerate(layout)
        if "home AC" in layout[i:] and move != "home AC"
    ]
    assert decisions(moves) == len(counted)


@pytest.mark.parametrize(
    "name", ["RAT", "Râ\u200bt", "a\u00ad r\u2060at!", "ＲＡＴ", "𝐫𝐚𝐭_7", "7rat", "r a t", "GROSS käse"]
)
def test_a_word_is_found_whatever_its_case_accents_or_invisible_characters(name):
    assert BlockedWords([" Rat ", "", "groß-kase"]).found_in(name)


@pytest.mark.parametrize("name", ["Pirate", "Rathbone", "Brat", "Gross", "r a t s", "🐀"])
def test_only_whole_words_are_found(name):
    assert not BlockedWords([" Rat ", "", "groß-kase"]).found_in(name)
