"""A deal, and how codes and seeds are spelled."""

import unicodedata

import regex
from msgspec import Struct

from lucie_protocol.shapes import Grade

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""No 0, 1, I, L or O, which are misread."""
CODE_LENGTH = 10

_AROUND_A_CODE = regex.compile(r"[\s\p{P}<>]")


class Deal(Struct, frozen=True):
    seed: str
    chosen: bool = False
    fair: bool | None = None
    """None for a plain shuffle, which nobody has tested."""
    grade: Grade | None = None


def clean_code(text: str) -> str | None:
    """A code in any case, with any spaces and punctuation. None if it cannot be one."""
    code = _AROUND_A_CODE.sub("", unicodedata.normalize("NFKC", text[:100])).upper()
    return code if len(code) == CODE_LENGTH and not code.strip(ALPHABET) else None


def spell(number: int, letters: int) -> str:
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(letters))


def spell_seed(number: int) -> str:
    """89 bits of a large random number, so that searching for the seed of a layout is useless."""
    letters = spell(number, 18).lower()
    return f"{letters[:6]}-{letters[6:12]}-{letters[12:]}"
