import pytest
from hypothesis import given
from hypothesis import strategies as st

from lucie.engine import MalformedError, deal, format_board, parse_board, parse_move

BOARD = deal("1", 2, (2, 0, 10, 1))._replace(layout=1)
CLEAN = format_board(BOARD)


def with_suits(symbols):
    head, fans = CLEAN.split("\n", 1)
    return head + "\n" + fans.translate(dict(zip(b"CDHS", symbols, strict=True)))


@given(st.integers(), st.tuples(*[st.integers(0, 13)] * 4))
def test_a_written_board_reads_back(seed, foundations):
    board = deal(seed, 1, foundations)
    assert parse_board(format_board(board)) == board


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.lower(),
        CLEAN.replace("QH", "\x1b[31mQH\x1b[0m"),
        CLEAN.replace("T", "10"),
        with_suits("♣♦♥♠"),
        with_suits([symbol + "\ufe0f" for symbol in "♣♦❤♠"]),
        *(CLEAN.replace(" ", gap) for gap in (", ", ";", "\t", "\u00a0")),
        CLEAN.replace("\n", "\r\n\r\n"),
        "Friday's deal, with 7H buried\n" + CLEAN,
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        ("Donne de Zoë\n" + CLEAN).encode("cp1252"),
        CLEAN.replace(" ", "\u00a0").encode("cp1252"),
        with_suits("♣♦♥♠").encode("utf-16"),
        "Freecells: - - - -\n" + CLEAN,
    ],
    ids=range(19),
)
def test_a_board_reads_the_same_however_it_was_saved(typed):
    assert parse_board(typed) == BOARD


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (CLEAN.replace("QH", "QX"), "Line 2: 'QX' is not a card"),
        (CLEAN.replace("KC", "QH"), "Line 3: QH is there twice; it is on line 2 too"),
        (CLEAN.replace("QH", "AH"), "Line 2: AH is there twice; it is on line 1 too"),
        (CLEAN.replace("QH", ""), r"ends on line 14 without QH\.$"),
        (CLEAN.replace("H-T", "H-X"), "Line 1: 'H-X' is not a foundation"),
        ("", "no cards"),
        ("Freecells: 7H\n" + CLEAN.replace("7H", ""), "Line 1: 'Freecells' belongs to another game"),
        ("FC: QH - - -\n" + CLEAN.replace("QH", ""), "Line 1: 'FC' belongs to another game"),
        (CLEAN.replace("QH", "") + "\ntalon: QH", "Line 15: 'talon' belongs to another game"),
    ],
    ids=range(9),
)
def test_a_wrong_board_gets_a_message_with_the_card_and_the_line(typed, message):
    with pytest.raises(MalformedError, match=message):
        parse_board(typed)


@pytest.mark.parametrize("first", [[], ["Foundations: H-2"]], ids=["no line", "too low"])
def test_a_board_that_lacks_the_cards_at_home_is_given_the_line_for_them(first):
    line, *fans = CLEAN.splitlines()
    with pytest.raises(MalformedError, match=f"the board needs the line '{line}'"):
        parse_board("\n".join(first + fans))


def test_a_typed_move_is_put_in_its_clean_form():
    assert parse_move("  Build  10♥\n") == "build TH"
    with pytest.raises(MalformedError):
        parse_move("redeal 7H")
