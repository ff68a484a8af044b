"""What a link looks like in a chat: a title, a line and a picture. None of it gives away a card."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

from starlette.requests import Request

from lucie.clubs import clean_key, club_id
from lucie.engine import MalformedError, normalise_seed
from lucie.http import context_of, reading
from lucie.http.limits import LOOKUPS
from lucie.races import Race
from lucie.web.features import Features
from lucie_protocol import RefusedError

from .assets import words_for

T = TypeVar("T")

PATIENCE = 0.5
"""Seconds that a page waits for the store before it does without names."""


class Preview(NamedTuple):
    title: str
    text: str
    picture: str


def of_page(request: Request, title: str | None = None, **blanks: object) -> Preview:
    """The site's own preview. `title` is the key of another title, after `preview.`."""
    words = words_for(request)
    heading = words.say(f"preview.{title}" if title else "page.title", **blanks)
    return Preview(heading, words.say("page.description"), "race")


async def of_race(request: Request, code: str) -> Preview:
    race = await _race(request, code)
    if race and race.attempt:
        code = race.attempt.round_code or ""
        return await of_round(request, code) if code else of_daily(request, race.site)
    if race and race.phase == "finished":
        return _titled(of_page(request, "results"), race.options.title)
    host = race and race.seats.get(race.host or "")
    preview = of_page(request, "invited_by", name=host.name) if host else of_page(request, "invited")
    return _titled(preview, race.options.title if race else None)


async def of_round(request: Request, code: str) -> Preview:
    found = await _read(request, lambda features: features.rounds.read(code))
    preview = of_page(request, "results" if found and found.closed else "round")
    return _titled(preview, found.round.options.title if found else None)


async def of_club(request: Request, key: str) -> Preview:
    name = await _read(request, lambda features: features.club_store.name(club_id(clean_key(key))))
    title = "club_game" if request.query_params.keys() & {"round", "race"} else "club"
    return _titled(of_page(request, title), name)


def of_puzzles(request: Request, puzzle: str) -> Preview:
    """An id begins with its level, so nothing is dealt here."""
    words, found = words_for(request), re.match(r"(10|[1-9])-[0-9A-Za-z]{5}", puzzle)
    title = words.say("preview.puzzle", level=found[1]) if found else words.say("preview.puzzles")
    return Preview(title, words.say("preview.puzzles_text"), "race")


def of_deal(request: Request, seed: str | None, game: str | None) -> Preview:
    try:
        seed = normalise_seed(seed or "")
    except MalformedError:
        return of_page(request, "practice")
    return of_page(request, "sprint" if (game or "").lower() == "sprint" else "deal", seed=seed)


def _titled(preview: Preview, title: str | None) -> Preview:
    """Under a title that a player gave, the usual one becomes the line of text."""
    return Preview(title, preview.title, preview.picture) if title else preview


async def of_challenge(request: Request, code: str, player: str) -> Preview:
    race, words = await _race(request, code), words_for(request)
    title = words.say("preview.challenged")
    if race and race.is_open and (seat := race.seats.get(player)):
        standing = race.standing(seat)
        minutes, seconds = divmod(standing.time_ms // 1000, 60)
        time = f"{minutes}:{seconds:02}"
        title = words.say(
            "preview.challenged_by", standing.home, name=seat.name, home=standing.home, time=time
        )
    return Preview(title, words.say("preview.challenge"), "challenge")


def of_daily(request: Request, key: str | None) -> Preview:
    """The server's daily, or that of the site with this key."""
    daily = request.app.state.features.dailies.get(key.strip().lower() if key else None)
    if not daily:
        return of_page(request)
    schedule, title, words = daily.schedule, daily.schedule.title, words_for(request)
    start, kind = schedule.start_of(daily.today()), "weekly" if schedule.every == "week" else "daily"
    if start < schedule.first:
        return _titled(of_page(request), title)
    pinned = schedule.pinned.get(start)
    grade = words.say(f"preview.grades.{(pinned and pinned.grade) or schedule.grade_of(start)}")
    text = words.say(f"preview.{kind}", grade=grade)
    heading = words.say(
        f"preview.{'site' if title else kind}_title", title=title, number=schedule.number_of(start)
    )
    # The daily's picture says "daily".
    picture = "daily" if kind == "daily" else "race"
    return Preview(heading, text, picture)


async def _race(request: Request, code: str) -> Race | None:
    return await _read(request, lambda features: features.races.read(code))


async def _read(request: Request, read: Callable[[Features], Awaitable[T]]) -> T | None:
    context = context_of(request)
    try:
        context.limits.charge(request, LOOKUPS)
        async with asyncio.timeout(PATIENCE):
            await context.start()
            async with reading(request):
                return await read(request.app.state.features)
    except (RefusedError, TimeoutError):
        return None
