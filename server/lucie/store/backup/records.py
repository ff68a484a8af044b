"""A key with its contents, as a backup holds it."""

import math
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from lucie.store import keys
from lucie.store.database import StoreError, binary
from lucie.store.keys import tag_of

Instant = Annotated[int, Meta(ge=0, lt=2**53)]
Score = float | Literal["inf", "-inf"]

_FILLED = Meta(min_length=1)
_NOT_TEXT = re.compile(r"[\udc80-\udcff]")  # how a byte that is not UTF-8 is decoded


class _Key(Struct, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    key: Annotated[str, Meta(pattern=f"^{keys.PREFIX}")]
    expires_at: Instant
    """Milliseconds since 1970, or 0 for never."""


class String(_Key, tag="string"):
    value: str
    base64: bool = False
    """Set if the key holds anything that is not UTF-8. Every string in `value` is then in Base64."""


class Hash(_Key, tag="hash"):
    value: Annotated[dict[str, str], _FILLED]
    base64: bool = False


class List(_Key, tag="list"):
    value: Annotated[list[str], _FILLED]
    base64: bool = False


class Set(_Key, tag="set"):
    value: Annotated[list[str], _FILLED]
    base64: bool = False


class SortedSet(_Key, tag="zset"):
    value: Annotated[dict[str, Score], _FILLED]
    base64: bool = False


Record = String | Hash | List | Set | SortedSet


def is_race(key: str) -> bool:
    return key == keys.race(tag_of(key))


def from_words(key: str, kind: str, expires_at: int, words: Sequence[str]) -> Record:
    """From the flat list that Redis answers with. A scan may give a member twice."""
    base64 = any(map(_NOT_TEXT.search, words))
    spell: Callable[[str], str] = (lambda word: b64encode(binary(word)).decode()) if base64 else str
    if kind == "string":
        return String(key, expires_at, spell(words[0]), base64)
    if kind == "list":
        return List(key, expires_at, list(map(spell, words)), base64)
    if kind == "set":
        return Set(key, expires_at, sorted(set(map(spell, words))), base64)
    pairs = sorted(dict(zip(words[::2], words[1::2], strict=True)).items())
    if kind == "hash":
        return Hash(key, expires_at, {spell(field): spell(value) for field, value in pairs}, base64)
    if kind == "zset":
        return SortedSet(key, expires_at, {spell(member): _score(score) for member, score in pairs}, base64)
    raise StoreError(f"The key {key} is a {kind}, which a backup cannot hold.")


def to_words(record: Record) -> list[bytes]:
    """What follows the key in the command that writes it. Bad Base64 raises `ValueError`."""
    read: Callable[[str], bytes] = (lambda text: b64decode(text, validate=True)) if record.base64 else binary
    match record:
        case String():
            return [read(record.value)]
        case List() | Set():
            return list(map(read, record.value))
        case Hash():
            return [read(word) for pair in record.value.items() for word in pair]
        case SortedSet():
            return [word for who, score in record.value.items() for word in (str(score).encode(), read(who))]


def _score(text: str) -> Score:
    """JSON has no number for infinity."""
    score = float(text)
    return score if math.isfinite(score) else "inf" if score > 0 else "-inf"
