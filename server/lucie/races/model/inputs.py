"""What people type into a race: names, codes, dates, clubs, options and seeds."""

import difflib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import accumulate
from typing import Any

import msgspec
import regex
from msgspec import inspect

from lucie.engine import MalformedError, normalise_seed
from lucie.engine.deal import MAX_SEED
from lucie_protocol.errors import RefusedError
from lucie_protocol.shapes import Options

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""No 0, 1, I, L or O, which are misread."""
CODE_LENGTH = 10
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
_AROUND_A_CODE = regex.compile(r"[\s\p{P}<>]")
_OPTIONS = {field.name: field.type for field in msgspec.structs.fields(Options)}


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


def clean_code(text: str) -> str | None:
    """A code in any case, with any spaces and punctuation. None if it cannot be one."""
    code = _AROUND_A_CODE.sub("", unicodedata.normalize("NFKC", text[:100])).upper()
    return code if len(code) == CODE_LENGTH and not code.strip(ALPHABET) else None


def clean_id(text: str) -> str:
    """A player's id, without what a chat message or a terminal may have put around it."""
    return regex.sub(r"[^0-9a-z]", "", text[:100].lower())


def spell(number: int, letters: int) -> str:
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(letters))


def spell_seed(number: int) -> str:
    """89 bits of a large random number, so that searching for the seed of a layout is useless."""
    letters = spell(number, 18).lower()
    return f"{letters[:6]}-{letters[6:12]}-{letters[12:]}"


def clean_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise _bad(f"{text[:20]!r} is not a date such as 2026-03-31.", "bad_date") from None


def clean_club(text: str) -> str:
    """A club's key. As with a seed, case and spacing make no difference."""
    try:
        return normalise_seed(text)
    except MalformedError:
        raise _bad("club must be 1 to 64 printable characters.", "bad_club") from None


def chosen_seed(changes: Mapping[str, object]) -> str | None:
    seed = changes.get("seed")
    if seed is None:
        return None
    if isinstance(seed, bool) or not isinstance(seed, str | int):
        raise _bad("seed must be text or a whole number.", "option_value", option="seed")
    try:
        return normalise_seed(seed)
    except MalformedError as error:
        if any(unicodedata.category(one) in ("Cc", "Cn", "Cs") for one in regex.sub(r"\s", "", str(seed))):
            raise _bad(f"seed: {error}", "seed_character") from None
        raise _bad(f"seed: {error}", "seed_length", limit=MAX_SEED) from None


def kind_and_options(given: Mapping[str, object]) -> tuple[str, dict[str, object]]:
    """A new race's kind, and the rest of what was asked for."""
    options = dict(given)
    if not isinstance(practice := options.pop("practice", False), bool):
        raise RefusedError("bad_message", "practice must be true or false.")
    return "practice" if practice else "friends", options


def take_untimed(kind: str, options: dict[str, object]) -> bool:
    """Take `untimed` out of a practice game's options. Any other race refuses it as unknown."""
    untimed = options.pop("untimed", False) if kind == "practice" else False
    if not isinstance(untimed, bool):
        raise RefusedError("bad_message", "untimed must be true or false.")
    if untimed and options.get("seed") is None:
        raise RefusedError("bad_message", "An untimed game needs the seed that it was begun with.")
    return untimed


def take_key(kind: str, options: dict[str, object]) -> str | None:
    """As `take_untimed`, for the key that makes asking for a practice game safe to repeat."""
    key = options.pop("key", None) if kind == "practice" else None
    if key is None or (isinstance(key, str) and 16 <= len(key) <= 200):
        return key
    raise RefusedError("bad_message", "key must be a text of 16 to 200 characters.")


def revise(options: Options, changes: Mapping[str, object]) -> Options:
    """Options with some changed. An unknown one is refused, so that a typo cannot pass."""
    checked = {name: _check(name, value) for name, value in changes.items() if name != "seed"}
    options = msgspec.structs.replace(options, **checked)
    if (options.auto_start or 0) > options.max_players:
        message = f"auto_start cannot exceed max_players ({options.max_players})."
        raise _bad(message, "auto_start_high", limit=options.max_players)
    return options


def _bad(message: str, reason: str, **values: int | str) -> RefusedError:
    return RefusedError("bad_message", message, reason, **values)


def require_option(name: str, known: Sequence[str]) -> None:
    if name not in known:
        close = difflib.get_close_matches(name[:40].lower(), known, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"The options are {', '.join(known)}."
        raise _bad(f"{name[:40]!r} is not an option. {advice}", "option_unknown")


def _check(name: str, value: object) -> object:
    require_option(name, [*_OPTIONS, "seed"])
    return clean_title(value) if name == "title" else convert_option(name, value, _OPTIONS[name])


def convert_option(name: str, value: object, kind: Any) -> Any:
    try:
        return msgspec.convert(value.strip().lower() if isinstance(value, str) else value, kind)
    except (msgspec.ValidationError, UnicodeError):
        expected = _in_words(inspect.type_info(kind))
        raise _bad(f"{name} must be {expected}.", "option_value", option=name) from None


def _in_words(kind: inspect.Type) -> str:
    match kind:
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(map(str, values))
        case inspect.IntType(ge=least, le=most):
            return f"a whole number from {least} to {most}"
        case inspect.UnionType(types=types):
            return ", or ".join(map(_in_words, types))
        case inspect.NoneType():
            return "null"
        case _:
            return "true or false"
