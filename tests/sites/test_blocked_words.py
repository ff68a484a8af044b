"""Which names hold a blocked word, and how the operator's list is read."""

import pytest
from click.testing import CliRunner

from lucie.cli import main
from lucie.players.words import BlockedWords, folded, read_words


@pytest.mark.parametrize(
    ("line", "refused", "accepted"),
    [
        ("13.", ["13.", "Emma 13."], ["Emma13", "113."]),
        ("a$$", ["A$$", "big a$$hole"], ["Anna A.", "Anna$$", "a$"]),
        ("f#ck", ["F#CK"], ["F", "f ck"]),
        ("グロ", ["グロ", "ｸﾞﾛ", "ク\u3099ロ"], ["クロ", "マグロ"]),
        ("कुल", ["कुल"], ["कल", "कुली"]),
        ("ёж", ["ЕЖ"], ["ежи"]),
        ("γάτος", ["ΓΑΤΟΣ"], []),
        ("🖕", ["🖕", "Ada🖕🏽Bob"], ["👍"]),
        ("l'âne", ["L\u2019ane"], ["Lane"]),
        (
            "rat",
            ["RatBoy", "myRAT", "RATBoy", "rAt", "R A T", "r.a.t.", "I am a R-A-T", "R A T Boy"],
            ["Pirate", "PIRATE", "P I R A T E", "Ra T.", "Dr A Tom", "Rathbone", ""],
        ),
        (
            "big cheese",
            ["BigCheese", "bigcheese", "The big -- cheese", "B I G C H E E S E"],
            ["Big", "Big cheeses", "Big old cheese"],
        ),
    ],
)
def test_a_line_blocks_what_it_says_and_nothing_else(line, refused, accepted):
    words = BlockedWords([line])
    assert [name for name in [*refused, *accepted] if words.found_in(name)] == refused


@pytest.mark.parametrize(
    "text",
    [
        "rat, weasel, big toad",
        "rat,weasel,big toad,",
        "rat; weasel\nbig toad",
        "rat\tweasel\tbig toad",
        '# Ada, "Bob\n\n  rat # rude\n"weasel"\nbig toad\n  #Cleo',
        "word\nrat\nweasel\nbig toad",
        'Word,Note\nrat,"rude, see #3"\nweasel\n,\nbig toad,"two\nlines"',
        "word, note\nrat, rude\nweasel, sly\nbig toad, ugly",
        "# Our list;;\nid;mot;note\n1;rat;Ada\n2;weasel;\n3;big toad;a, b",
        "word\nrat,1\nweasel,2\nbig toad,3",
        "word\nrat\tanimal\nweasel\tanimal\nbig toad\tanimal",
    ],
)
def test_a_list_is_read_as_people_type_it_and_spreadsheets_save_it(text):
    assert read_words(text.splitlines()) == ["rat", "weasel", "big toad"]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["\u200b"], "nothing that can be seen"),
        (["r\0a\0t"], "Save the file as UTF-8"),
        (["- toad"], "item of a list"),
        (["1. toad"], "item of a list"),
        (['"toad', "newt"], "quotation mark"),
        (['["toad", "newt"]'], "quotation mark"),
        (["toad " * 13], "over 60 characters"),
        (["x" * 200_000], "too long"),
        ([";)"], "empty cell"),
        (["toad,Ada", "newt,Bob"], "several words, or a word and a note"),
        (["69,420", "88,1488"], "several words, or a word and a note"),
        (["id,word", "1,toad"], "begin the file with"),
    ],
)
def test_a_line_that_cannot_be_used_is_refused_by_its_number(lines, said):
    with pytest.raises(ValueError, match=rf"line 4\. .*{said}"):
        BlockedWords(["# Animals", "", "rat", *lines])


def test_serve_refuses_such_a_line_as_it_does_any_bad_option(tmp_path):
    (tmp_path / "words.txt").write_text("rat\n- toad\n")
    options = ["--port", "0", "--data", tmp_path / "data", "--blocked-words", tmp_path / "words.txt"]
    result = CliRunner().invoke(main, ["serve", *map(str, options)])
    assert (result.exit_code, "because of line 2" in result.output) == (2, True)


def test_without_a_heading_no_word_is_left_out():
    assert read_words(["text", "rat, weasel", "toad, 88"]) == ["text", "rat", "weasel", "toad", "88"]


def test_a_table_with_only_its_heading_blocks_nothing():
    assert read_words(["word,note"]) == []


def test_a_search_ignores_the_marks_of_every_script():
    assert folded("RÂT مُحَمَّد") == folded("rat محمد")
