"""The operator's list of words that no name or title may hold."""

import unicodedata
from collections.abc import Iterable

import regex

from lucie_protocol.errors import RefusedError

_UNSEEN = regex.compile(r"[\p{M}\p{Default_Ignorable_Code_Point}]")
_WORD = regex.compile(r"\p{L}+|\p{N}+")


def folded(text: str) -> str:
    """Without case, accents, invisible characters, or fancy forms of letters."""
    return str(_UNSEEN.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())))


class BlockedWords:
    """A line may have several words, which then match only together.

    >>> words = BlockedWords(["rat", "big cheese"])
    >>> [words.found_in(name) for name in ("RÂT_99", "Pirate", "Big-Cheese", "Cheese")]
    [True, False, True, False]
    """

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._phrases = {tuple(_WORD.findall(folded(line))) for line in lines} - {()}
        self._lengths = set(map(len, self._phrases))

    def found_in(self, text: str) -> bool:
        words = tuple(_WORD.findall(folded(text)))
        return any(
            words[first : first + length] in self._phrases
            for length in self._lengths
            for first in range(len(words) - length + 1)
        )

    def check(self, text: object, what: str = "name") -> None:
        if self._phrases and isinstance(text, str) and self.found_in(text):
            message = f"{what} holds a word that this server does not allow."
            raise RefusedError("bad_message", message, f"{what}_blocked")
