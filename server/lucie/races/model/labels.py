"""Telling apart people of one name: Sam, and Sam (2). A label stays its player's for a whole series.

A race holds no name of somebody who is absent, as that could not be erased. It keeps a checksum instead.
"""

import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count

import regex

from .race import Label, Race

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")


def text(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ({number})"


@lru_cache(maxsize=4096)
def _label(name: str, number: int) -> Label:
    """Labels look equal if they differ only in invisible characters, spacing, width or case."""
    visible = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text(name, number)))
    return Label(zlib.crc32(" ".join(visible.replace("\u2800", " ").split()).casefold().encode()), number)


def assign(race: Race, names: Mapping[str, str]) -> dict[str, Label]:
    """Each of these people keeps their label if it fits their name, and otherwise gets the first free one."""
    held = race.labels | {seat.id: _label(seat.name, seat.number) for seat in race.people if seat.name}
    taken = {label.look for label in held.values()}
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    used: set[int] = set()
    given = {}
    for player, name in names.items():
        label = held.get(player)
        if not label or label != _label(name, label.number) or label.look in used:
            label = next(free for n in numbers[name] if (free := _label(name, n)).look not in taken)
        taken.add(label.look)
        used.add(label.look)
        given[player] = label
    return given


def texts(race: Race, names: Mapping[str, str]) -> dict[str, str]:
    return {player: text(names[player], label.number) for player, label in assign(race, names).items()}


def in_order(names: Mapping[str, str]) -> dict[str, str]:
    """Outside a race: of equal names, the first keeps the plain one."""
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    taken: set[int] = set()
    given = {}
    for player, name in names.items():
        label = next(free for n in numbers[name] if (free := _label(name, n)).look not in taken)
        taken.add(label.look)
        given[player] = text(name, label.number)
    return given


def seated_names(race: Race) -> dict[str, str]:
    return {seat.id: seat.name for seat in race.people}
