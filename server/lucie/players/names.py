"""Names, titles and ids, as people type them."""

import re
import unicodedata
from itertools import accumulate

import regex

from lucie_protocol.errors import RefusedError

ANONYMOUS = "Anonymous"
MAX_NAME = 24
MAX_TITLE = 60
MAX_NAME_BYTES = 640

# The longest emoji have ten code points. More than this is a tower of accents.
_LONGEST_CHARACTER = 16
_PLAIN_WORDS = re.compile(r"[!-~]+( [!-~]+)*")
_DIRECTION_MARKS = regex.compile(r"[\u202a-\u202e\u2066-\u2069\u200b\ufeff]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\s\u2800]*")
_CHARACTER = regex.compile(r"\X")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}]")


def clean_name(text: str, what: str = "name", limit: int = MAX_NAME) -> str:
    if len(text) <= limit and _PLAIN_WORDS.fullmatch(text):
        return text
    name = unicodedata.normalize("NFC", " ".join(_DIRECTION_MARKS.sub("", text).split()))
    characters = _CHARACTER.findall(name)
    if _INVISIBLE.fullmatch(name):
        raise _bad(f"{what} is empty: it needs 1 to {limit} characters.", "name_empty")
    if len(characters) > limit:
        message = f"{what} has {len(characters)} characters; the limit is {limit}."
        raise _bad(message, f"{what}_long", length=len(characters), limit=limit)
    if _CONTROL.search(name):
        raise _bad(f"{what} holds a control character.", f"{what}_character")
    if max(map(len, characters)) > _LONGEST_CHARACTER:
        raise _bad(f"{what} has too many marks on one character.", f"{what}_marks")
    return name


def shortened_name(text: str) -> str:
    """For a name that its owner did not type here, and so cannot be asked to shorten."""
    return clean_name("".join(_CHARACTER.findall(" ".join(text[:MAX_NAME_BYTES].split()))[:MAX_NAME]))


def clean_title(title: object) -> str | None:
    """Cleaned like a name. An empty one is no title."""
    if not isinstance(title, str | None):
        raise _bad("title must be text, or null.", "option_value", option="title")
    return None if title is None or _INVISIBLE.fullmatch(title) else clean_name(title, "title", MAX_TITLE)


def require_storable(name: str) -> None:
    """For a new name only: format 1 stored longer ones, and clients send a player's name again and again."""
    if (size := len(name.encode())) > MAX_NAME_BYTES:
        ends = list(accumulate(len(one.encode()) for one in _CHARACTER.findall(name)))
        message = f"name takes {size} bytes; the limit is {MAX_NAME_BYTES}."
        raise _bad(message, "name_long", length=len(ends), limit=sum(end <= MAX_NAME_BYTES for end in ends))


def clean_id(text: str) -> str:
    """A player's id, without what a chat message or a terminal may have put around it."""
    return regex.sub(r"[^0-9a-z]", "", text[:100].lower())


def _bad(message: str, reason: str, **values: int | str) -> RefusedError:
    return RefusedError("bad_message", message, reason, **values)
