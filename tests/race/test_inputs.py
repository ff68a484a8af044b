import random

import pytest

from lucie.clubs import clean_key
from lucie.dates import clean_date
from lucie.deals.model import clean_code
from lucie.players.names import clean_name
from lucie.races.model.inputs import chosen_seed, revise
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Options

FAMILY = "👨‍👩‍👧‍👦"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ada \t Lovelace\r\n", "Ada Lovelace"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eAda", "Ada"),
        (FAMILY * 24, FAMILY * 24),
        ("<b>{0}</b>", "<b>{0}</b>"),
    ],
)
def test_a_name_is_trimmed_and_counted_as_a_reader_would(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", " \u200d\u3164", "x" * 25, FAMILY * 25, "a\x00", "e" + "\u0301" * 40])
def test_an_empty_long_or_unprintable_name_is_refused(typed):
    with pytest.raises(RefusedError, match="name"):
        clean_name(typed)


def test_a_code_is_read_in_any_case_and_spacing():
    assert clean_code(" 7gq2k–xm4 pw).\n") == "7GQ2KXM4PW"
    assert clean_code("7GQ2K}M4PW") is None


def seed(typed):
    return chosen_seed({"seed": typed})


def options(changes):
    return revise(Options(), changes)


@pytest.mark.parametrize(
    ("read", "typed", "reason", "values"),
    [
        (clean_name, "\u200d", "name_empty", {}),
        (clean_name, FAMILY * 27, "name_long", {"length": 27, "limit": 24}),
        (clean_name, "a\x00", "name_character", {}),
        (clean_name, "e" + "\u0301" * 40, "name_marks", {}),
        (clean_date, "tomorrow", "bad_date", {}),
        (clean_key, "x" * 65, "bad_club", {}),
        (seed, "x\t" * 40, "seed_length", {"limit": 64}),
        (seed, "ß" * 33, "seed_length", {"limit": 64}),
        (seed, "a\x07", "seed_character", {}),
        (seed, "a\x1c", "seed_character", {}),
        (seed, True, "option_value", {"option": "seed"}),
        (options, {"time_limit": 0}, "option_value", {"option": "time_limit"}),
        (options, {"undoo": True}, "option_unknown", {}),
        (options, {"auto_start": 3, "max_players": 2}, "auto_start_high", {"limit": 2}),
    ],
)
def test_each_refusal_names_its_reason(read, typed, reason, values):
    with pytest.raises(RefusedError) as caught:
        read(typed)
    assert (caught.value.code, caught.value.reason, caught.value.values) == ("bad_message", reason, values)


@pytest.mark.parametrize(("clean", "letters"), [(clean_name, "aZ9<~ "), (clean_code, "2345ABCDEFa0")])
def test_plain_text_is_read_as_if_it_had_needed_cleaning(clean, letters):
    def outcome(text):
        try:
            return clean(text)
        except RefusedError as refusal:
            return refusal.reason

    chance = random.Random(1)
    for _ in range(500):
        text = "".join(chance.choices(letters, k=chance.choice([0, 1, 9, 10, 11, 24, 25])))
        assert outcome(text) == outcome(f"{text}\t")
