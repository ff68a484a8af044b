"""The deal, version 1. A seed gives the same cards for ever, so no result here may change."""

import re
import unicodedata
from functools import lru_cache
from hashlib import sha256

from .board import NOTHING_HOME, Board, Foundations
from .cards import PACK, RANK, SUIT, Card
from .errors import MalformedError

MAX_SEED = 64

# Python counts four control characters as white space that Unicode does not.
_WHITE_SPACE = re.compile(r"[^\S\x1c-\x1f]+")
_REFUSED = {"Cc": "a control character", "Cn": "an unassigned character", "Cs": "half a character"}


def normalise_seed(seed: str | int) -> str:
    """The form of a seed that is hashed and shown. Case, width and spacing make no difference."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", str(seed)).casefold())
    text = _WHITE_SPACE.sub(" ", folded).strip(" ")
    if not 1 <= len(text) <= MAX_SEED:
        raise MalformedError(f"A seed has 1 to {MAX_SEED} characters; this one has {len(text)}.")
    for character in text:
        if kind := _REFUSED.get(unicodedata.category(character)):
            raise MalformedError(f"A seed cannot hold {kind} (U+{ord(character):04X}).")
    return text


def deal(seed: str | int, layout: int = 1, foundations: Foundations = NOTHING_HOME) -> Board:
    """Lay out the cards that are not home. Their order depends on the seed and the layout alone."""
    cards = [card for card in _shuffled(str(seed), layout) if RANK[card] > foundations[SUIT[card]]]
    fans = tuple([tuple(cards[at : at + 3]) for at in range(0, len(cards), 3)])
    return Board(fans, foundations, layout)


@lru_cache(maxsize=2048)  # every player of a race asks for the same three
def _shuffled(seed: str, layout: int) -> tuple[Card, ...]:
    prefix = f"lucie/1/{normalise_seed(seed)}/{layout}/"
    return tuple(sorted(PACK, key=lambda card: sha256((prefix + card).encode()).digest()))
