"""Which club a link means, after a chat message has added punctuation to it or cut it short.

Any text can be a club's key, so a damaged key would otherwise open a new, empty club.
"""

from datetime import date

import regex

from lucie.races.model import inputs
from lucie.rounds.schedule import last_rounds
from lucie.store.store import Store
from lucie_protocol import RefusedError

RECENT_DAYS = 14
_LONGEST_LINK = 200
_MOST_MARKS = 4

_MADE_KEY = regex.compile("-".join([f"[{inputs.ALPHABET.lower()}]{{6}}"] * 3))
_MARKS_AT_END = regex.compile(r"[\p{P}\p{S}\p{Cf}\s]*$")
_SHORT_WORD = regex.compile(r"[a-z]{1,5}")


async def club_of_link(store: Store, text: str, viewer: str | None, today: date) -> str:
    text = text[:_LONGEST_LINK]
    if (made := _MADE_KEY.search(text.lower())) and await store.clubs.name(made[0]):
        return made[0]
    bare = _MARKS_AT_END.sub("", text)
    # A site's key may itself end in punctuation, as "Acme Inc." does, so the longest reading comes first.
    ends = {len(text), *range(len(bare), len(bare) + _MOST_MARKS)}
    readings = [key for end in sorted(ends, reverse=True) if (key := _key(text[:end]))]
    own = await store.players.clubs(viewer) if viewer else None
    for key in dict.fromkeys(readings):
        if (own and key in own) or await store.rounds.has_entries(key, last_rounds(today, RECENT_DAYS)):
            return key
        if (await store.clubs.members(key, 1))[1] and not made:
            return key
    if (key := _key(text)) and key == _key(bare) and not made and not _starts_a_made_key(key):
        return key
    message = "This link leads to no club. It may be damaged or cut short."
    raise RefusedError("not_found", message, "club_link")


def _key(text: str) -> str | None:
    try:
        return inputs.clean_club(text)
    except RefusedError:
        return None


def _starts_a_made_key(key: str) -> bool:
    """A short word such as "chess" fits too, but is far more likely a site's own key."""
    return bool(_MADE_KEY.fullmatch(key, partial=True)) and not _SHORT_WORD.fullmatch(key)
