"""A race's options and seed, as people give them."""

import difflib
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import regex
from msgspec import inspect

from lucie.engine import GameName, MalformedError, normalise_seed
from lucie.engine.deal import MAX_SEED
from lucie.expected import in_words
from lucie.players.names import clean_title
from lucie_protocol.errors import RefusedError
from lucie_protocol.shapes import Options

TIME_LIMITS: dict[GameName, int] = {"lucie": Options().time_limit, "sprint": 300}
"""Each is a little over twice what the slowest bot needs for 99 fair deals in 100."""

_OPTIONS = {field.name: field.type for field in msgspec.structs.fields(Options)}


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
    if "game" in checked and options.time_limit == TIME_LIMITS[options.game]:
        checked.setdefault("time_limit", TIME_LIMITS[checked["game"]])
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


def _check(name: str, value: object) -> Any:
    require_option(name, [*_OPTIONS, "seed"])
    return clean_title(value) if name == "title" else convert_option(name, value, _OPTIONS[name])


def convert_option(name: str, value: object, kind: Any) -> Any:
    try:
        return msgspec.convert(value.strip().lower() if isinstance(value, str) else value, kind)
    except (msgspec.ValidationError, UnicodeError):
        expected = in_words(inspect.type_info(kind))
        raise _bad(f"{name} must be {expected}.", "option_value", option=name) from None
