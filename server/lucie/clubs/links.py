"""Which club a link means, after a chat message has added punctuation to it or cut it short.

Any text can be a club's key, so a damaged key would otherwise open a new, empty club.
"""

from collections.abc import Awaitable, Callable

import regex

from lucie.deals.model import ALPHABET
from lucie_protocol import RefusedError

from .model import clean_key, club_id
from .store import ClubStore

_LONGEST_LINK = 200
_MOST_MARKS = 4

_MADE_KEY = regex.compile("-".join([f"[{ALPHABET.lower()}]{{6}}"] * 3))
_MARKS_AT_END = regex.compile(r"[\p{P}\p{S}\p{Cf}\s]*$")
_SHORT_WORD = regex.compile(r"[a-z]{1,5}")


async def club_of_link(
    stored: ClubStore, text: str, own: set[str], has_played_lately: Callable[[str], Awaitable[bool]]
) -> str:
    """`own` are the ids of the reader's clubs."""
    text = text[:_LONGEST_LINK]
    if (made := _MADE_KEY.search(text.lower())) and await stored.name(club_id(made[0])):
        return made[0]
    bare = _MARKS_AT_END.sub("", text)
    # A site's key may itself end in punctuation, as "Acme Inc." does, so the longest reading comes first.
    ends = {len(text), *range(len(bare), len(bare) + _MOST_MARKS)}
    readings = [key for end in sorted(ends, reverse=True) if (key := _key(text[:end]))]
    for key in dict.fromkeys(readings):
        if club_id(key) in own or await has_played_lately(club_id(key)):
            return key
        if (await stored.members(club_id(key), 1))[1] and not made:
            return key
    if (key := _key(text)) and key == _key(bare) and not made and not _starts_a_made_key(key):
        return key
    message = "This link leads to no club. It may be damaged or cut short."
    raise RefusedError("not_found", message, "club_link")


def _key(text: str) -> str | None:
    try:
        return clean_key(text)
    except RefusedError:
        return None


def _starts_a_made_key(key: str) -> bool:
    """A short word such as "chess" fits too, but is far more likely a site's own key."""
    return bool(_MADE_KEY.fullmatch(key, partial=True)) and not _SHORT_WORD.fullmatch(key)
