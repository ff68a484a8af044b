"""Reading the sites file. A fault raises `ValueError`, which names the site and the key but no secret."""

import base64
import contextlib
import difflib
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime, timedelta, tzinfo
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import msgspec

from lucie import solver
from lucie.dates import clean_date
from lucie.deals import Deal
from lucie.engine import GAMES, Rules, normalise_seed
from lucie.http.values import clean_origin, clean_zone, read_text
from lucie.players import clean_title
from lucie.rounds.schedule import FIRST_DAY, Schedule
from lucie_protocol import RefusedError

from .model import Site

T = TypeVar("T")

MAX_SITES = 100
MAX_SEEDS = 1000
SHORTEST_SECRET = 32
SHORTEST_WEBHOOK_KEY = 24
"""In bytes, as Standard Webhooks asks."""

_PUBLISHED = (
    "at least 32 characters, shared with the site's own server",
    "bWFrZSB5b3VyIG93biB3aXRoIG9wZW5zc2wgcmFuZA",
)
"""An earlier manual's examples, which anyone can read."""
_MAKE_SECRET = "Make one with: openssl rand -base64 32"
_MAKE_WEBHOOK_SECRET = 'Make one with: echo "whsec_$(openssl rand -base64 32)"'
# Each may lack its end, so that no character is read twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*"
)
_DEEP_KEY = re.compile(r"(?:\.[\w \t-]*+){4}")
"""More parts than the deepest key has: `gazette.daily.seeds.2026-12-31`."""

_STEPS = {"day": timedelta(days=1), "week": timedelta(weeks=1)}
_RULES: tuple[Rules, ...] = ("merci", "classic")
_SITE_KEYS = "title origins page_url login_url secret signed_only webhook webhook_secret daily"
_DAILY_KEYS = "first every timezone game rules difficulty seeds"


def read_sites(source: Path | str | Mapping[str, Any] | None, zone: tzinfo) -> dict[str, Site]:
    """A daily without a zone of its own turns in `zone`."""
    tables = _parse(Path(source)) if isinstance(source, str | Path) else source or {}
    if len(tables) > MAX_SITES:
        raise ValueError(f"There are {len(tables)} sites; the limit is {MAX_SITES}.")
    sites: dict[str, Site] = {}
    for name, table in tables.items():
        key = name.strip().lower()
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", key):
            raise ValueError(f"{name[:40]!r} cannot be a site's key: use up to 32 letters, digits, - and _.")
        if key in sites:
            raise ValueError(f"The site {key} is there twice.")
        sites[key] = table if isinstance(table, Site) else _site(key, _Table(key, table, _SITE_KEYS), zone)
    return sites


def _parse(path: Path) -> dict[str, Any]:
    text = read_text(path)
    # The time and memory that tomllib takes grow with the square of a key's parts.
    bare = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    if deep := _DEEP_KEY.search(bare):
        line = bare.count("\n", 0, deep.start()) + 1
        raise ValueError(
            f"{path} has too many dots at line {line}. A key has up to 4 parts, and text needs quotes."
        )
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as problem:
        raise ValueError(f"{path} is not valid TOML: {problem}.") from None


class _Table:
    """One table of the file, whose faults are told with its name."""

    def __init__(self, name: str, given: object, known: str) -> None:
        if not isinstance(given, Mapping):
            raise ValueError(f"{name} must be a table, which begins with the line [{name}].")
        self.name, self._given = name, {str(key).strip().lower(): value for key, value in given.items()}
        for key in self._given:
            if key not in known.split():
                close = difflib.get_close_matches(key, known.split(), 1)
                advice = f"Did you mean {close[0]}?" if close else f"The keys are {known.replace(' ', ', ')}."
                raise ValueError(f"[{name}] has an unknown key, {key[:40]!r}. {advice}")

    @contextlib.contextmanager
    def about(self, key: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, RefusedError, solver.TooHardError) as problem:
            raise ValueError(f"[{self.name}] {key}: {problem}") from None

    def get(self, key: str, kind: Any, clean: Callable[[Any], T]) -> T | None:
        with self.about(key):
            return clean(msgspec.convert(self._given[key], kind)) if key in self._given else None

    def require(self, key: str, because: str) -> None:
        if key not in self._given:
            raise ValueError(f"[{self.name}] {key} is missing. {because}")


def _site(key: str, table: _Table, zone: tzinfo) -> Site:
    table.require("origins", 'List the addresses of its pages, such as ["https://example.org"].')
    daily = _Table(f"{key}.daily", table.get("daily", Any, lambda given: given) or {}, _DAILY_KEYS)
    site = Site(
        key,
        table.get("origins", str | list[str], partial(_some, clean_origin)) or (),
        _schedule(key, table.get("title", str, clean_title), daily, zone),
        page_url=table.get("page_url", str, _address),
        login_url=table.get("login_url", str, _address),
        signed_only=bool(table.get("signed_only", bool, bool)),
        secret=table.get("secret", str, _secret),
        webhook=table.get("webhook", str, _address),
        webhook_secret=table.get("webhook_secret", str, _webhook_secret),
    )
    if site.signed_only:
        table.require("secret", "Without it nobody could sign in, and the site is signed_only.")
    if site.webhook:
        table.require("webhook_secret", "Webhooks are signed with it.")
    return site


def _schedule(site: str, title: str | None, table: _Table, zone: tzinfo) -> Schedule:
    own_zone = table.get("timezone", str, clean_zone)
    pinned: dict[date, Deal] = {}
    schedule = Schedule(
        ZoneInfo(own_zone) if own_zone else zone,
        site,
        table.get("first", Any, _date) or FIRST_DAY,
        _STEPS[table.get("every", str, partial(_one_of, _STEPS)) or "day"],
        table.get("rules", str, partial(_one_of, _RULES)) or "merci",
        table.get("difficulty", str | list[str], partial(_some, partial(_one_of, solver.GRADES))) or (),
        pinned,
        title,
        table.get("game", str, partial(_one_of, GAMES)) or "lucie",
    )
    seeds = table.get("seeds", Any, _seed_table) or {}
    for when, seed in seeds.items():
        with table.about(f"seeds, {str(when)[:20]}"):
            if (start := schedule.start_of(_date(when))) < schedule.first:
                raise ValueError(f"This is before the first date, {schedule.first}.")
            if start in pinned:
                raise ValueError(f"Its {schedule.every} has a seed already.")
            pinned[start] = _fair_deal(msgspec.convert(seed, str | int), schedule)
    return schedule


def _seed_table(given: object) -> Mapping[object, object]:
    if not isinstance(given, Mapping) or len(given) > MAX_SEEDS:
        raise ValueError(f'It must be a table of up to {MAX_SEEDS:,} seeds, such as {{ 2026-12-31 = "…" }}.')
    return given


def _fair_deal(typed: str | int, schedule: Schedule) -> Deal:
    judgement = solver.judge(seed := normalise_seed(typed), rules := schedule.rules, schedule.game)
    if not judgement.fair:
        raise ValueError(
            f"This seed is not a fair deal under the {rules} rules. Try others with lucie solve."
        )
    return Deal(seed, chosen=True, fair=True, grade=judgement.grade)


def _some(clean: Callable[[str], T], given: str | list[str]) -> tuple[T, ...]:
    if not given:
        raise ValueError("It is empty.")
    return tuple(map(clean, [given] if isinstance(given, str) else given))


def _one_of(choices: Mapping[T, object] | tuple[T, ...], typed: str) -> T:
    for choice in choices:
        if choice == typed.strip().lower():
            return choice
    raise ValueError(f"{typed[:40]!r} is none of {', '.join(map(str, choices))}.")


def _date(given: object) -> date:
    day = given if isinstance(given, date) and not isinstance(given, datetime) else clean_date(str(given))
    if not 2000 <= day.year < 3000:
        raise ValueError("The year must be from 2000 to 2999.")
    return day


def _address(typed: str) -> str:
    """The message leaves the address out, since a webhook's may hold a secret."""
    with contextlib.suppress(ValueError):
        if "://" in clean_origin(typed) and len(typed) <= 2000 and typed.strip().isprintable():
            return typed.strip()
    raise ValueError("It must be a web address of up to 2,000 characters, such as https://example.org/page.")


def _require_unpublished(typed: str, advice: str) -> None:
    if any(example.lower() in typed.lower() for example in _PUBLISHED):
        raise ValueError(f"It is an example from the manual, which anyone can read. {advice}")


def _secret(typed: str) -> str:
    _require_unpublished(typed, _MAKE_SECRET)
    if len(typed) < SHORTEST_SECRET:
        raise ValueError(
            f"It has {len(typed)} characters, and needs at least {SHORTEST_SECRET}. {_MAKE_SECRET}"
        )
    return typed


def _webhook_secret(typed: str) -> str:
    _require_unpublished(typed, _MAKE_WEBHOOK_SECRET)
    key = typed.strip().removeprefix("whsec_").rstrip("=")
    key += "=" * (-len(key) % 4)
    with contextlib.suppress(ValueError):
        if len(base64.b64decode(key, validate=True)) >= SHORTEST_WEBHOOK_KEY:
            return f"whsec_{key}"
    raise ValueError(
        f"It must be whsec_ and then at least {SHORTEST_WEBHOOK_KEY} random bytes in base64. "
        f"{_MAKE_WEBHOOK_SECRET}"
    )
