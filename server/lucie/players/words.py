"""The operator's list of words that no name or title may hold."""

import csv
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex

from lucie_protocol.errors import RefusedError

from .names import MAX_TITLE

_MARKS = regex.compile(r"\p{M}+")
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# In other scripts a mark makes another letter: グ is not ク.
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}])\p{M}+")
_PIECE = regex.compile(r"\p{L}[\p{L}\p{M}]*|\p{N}+|.")
_CHANGE_OF_CASE = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})")
_LONE_LETTER = r"(?<![\p{L}\p{M}])\p{L}(?![\p{L}\p{M}])"
_SPELLED_OUT = regex.compile(rf"({_LONE_LETTER})[^\p{{L}}\p{{N}}]++(?={_LONE_LETTER})")

_HEADING = regex.compile(r"(?i)(blocked[ _])?(word|mot)s?")
_COMMENT = regex.compile(r'"[^"]*"(*SKIP)(*FAIL)|(?<!\S)#.*')
_DELIMITER = regex.compile(r'"[^"]*"(*SKIP)(*FAIL)|[,;\t]')
_BETWEEN_WORDS = regex.compile(r"\t|(?<=\w)[,;、\uff0c]\s*(?=\w)")
_NO_SPACE_AFTER = regex.compile(r"\t|[,;]\S")
_FAULT = regex.compile(
    r"(?P<control>(?!\s)[\p{Cc}\p{Cs}\ufffd])|(?P<quote>[\"“”«»\n])|(?P<bullet>^(?:[-*•]|\d+[.)])\s+\w)"
    r"|(?P<unseen>^[\s\p{M}\p{Default_Ignorable_Code_Point}]*$)"
)
_ADVICE = {
    "control": "It holds a character that is not text. Save the file as UTF-8.",
    "quote": "It holds a quotation mark. Write the word without it.",
    "bullet": "It begins like an item of a list. Write the word alone.",
    "unseen": "It holds nothing that can be seen. Delete it.",
}


def _plain(text: str) -> str:
    """Without accents, invisible characters, fancy forms of letters, or runs of spaces."""
    if not text.isascii():
        text = _ACCENTS.sub("", _UNSEEN.sub("", unicodedata.normalize("NFKD", text)))
        text = unicodedata.normalize("NFC", text).replace("\u2019", "'")
    return " ".join(text.split())


def folded(text: str) -> str:
    """For a search, which had better find too much: no case, and no marks in any script."""
    return str(_MARKS.sub("", unicodedata.normalize("NFKD", _plain(text).casefold())))


class BlockedWords:
    """A phrase must begin and end where a word of the text does.

    >>> words = BlockedWords(["rat", "big cheese"])
    >>> [words.found_in(name) for name in ("RÂT_99", "RatBoy", "R A T", "Big-Cheese", "Pirate", "Cheese")]
    [True, True, True, True, False, False]
    """

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._phrases = sorted({_plain(word).casefold() for word in read_words(lines)})

    def found_in(self, text: str) -> bool:
        text = _plain(text)
        return any(map(self._holds_phrase, {text, _SPELLED_OUT.sub(r"\1", text)}))

    def check(self, text: object, what: str = "name") -> None:
        if self._phrases and isinstance(text, str) and self.found_in(text):
            message = f"{what} holds a word that this server does not allow."
            raise RefusedError("bad_message", message, f"{what}_blocked")

    def _holds_phrase(self, text: str) -> bool:
        """Reads the text once, and keeps each beginning of a phrase that fits so far."""
        begun: set[str] = set()
        for piece in (part for word in _PIECE.findall(text) for part in _CHANGE_OF_CASE.split(word)):
            begun.add("")
            for character in piece.casefold():
                longer = {one for start in begun for one in _continuations(start, character)}
                begun = {one for one in longer if self._first_from(one).startswith(one)}
            if any(self._first_from(one) == one for one in begun):
                return True
        return False

    def _first_from(self, start: str) -> str:
        """The first phrase that is not before `start` in order. If any phrase begins so, this one does."""
        place = bisect_left(self._phrases, start)
        return self._phrases[place] if place < len(self._phrases) else ""


def _continuations(start: str, character: str) -> Iterator[str]:
    """How a phrase may go on. Its space stands for any spaces and symbols, or for none."""
    yield start + character
    yield f"{start} {character}"
    if not character.isalnum():
        yield f"{start.rstrip()} "
    if character == " " and start:
        yield f"{start}-"


class _Row(NamedTuple):
    number: int
    cells: list[str]


def read_words(lines: Iterable[str]) -> list[str]:
    """A list has a word a line, several with commas between, or a table with a heading.

    A line that cannot be used raises `ValueError`.

    >>> read_words(["# Animals", "rat, weasel", "big cheese  # and food"])
    ['rat', 'weasel', 'big cheese']
    >>> read_words(["word;note", "rat;too rude"])
    ['rat']
    """
    text = [(_COMMENT.sub("", line) if "#" in line else line).rstrip() for line in lines]
    rows = _rows(text)
    for column, cell in enumerate(rows[0].cells if rows else ()):
        if _HEADING.fullmatch(cell):
            return [word for row in rows[1:] for word in _words(row, column)]
    # People type a space after a comma, and spreadsheets write none.
    saved = [row for row in rows if row.cells[1:] and _NO_SPACE_AFTER.search(text[row.number - 1])]
    if len(saved) > 1:
        raise _unusable(
            saved[0].number,
            "It may be several words, or a word and a note. If only the first column holds words, "
            "begin the file with a line that says word. Otherwise put each word on a line of its own.",
        )
    return [word for row in rows for word in _words(row, None)]


def _rows(text: Sequence[str]) -> list[_Row]:
    """The lines that hold something, without the empty cells at their ends."""
    delimiter = next((found[0] for line in text if (found := _DELIMITER.search(line))), ",")
    reader = csv.reader((f"{line}\n" for line in text), delimiter=delimiter, skipinitialspace=True)
    rows, number = [], 1
    try:
        for raw in reader:
            cells = [cell.strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(_Row(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        raise _unusable(number, "It is too long, or a quotation mark is not closed.") from None
    return rows


def _words(row: _Row, column: int | None) -> list[str]:
    """Without a column, each cell holds words."""
    cells = row.cells if column is None else row.cells[column : column + 1]
    if not (cells and cells[0]):
        raise _unusable(row.number, "It has an empty cell where a word should be.")
    words = [word for cell in cells for word in _BETWEEN_WORDS.split(cell) if word]
    for word in words:
        if fault := _FAULT.search(word):
            raise _unusable(row.number, _ADVICE[str(fault.lastgroup)])
        if len(word) > MAX_TITLE and len(regex.findall(r"\X", word)) > MAX_TITLE:
            advice = f"No name or title is over {MAX_TITLE} characters. Put a word a line."
            raise _unusable(row.number, advice)
    return words


def _unusable(number: int, advice: str) -> ValueError:
    return ValueError(f"The blocked words cannot be used because of line {number}. {advice}")
