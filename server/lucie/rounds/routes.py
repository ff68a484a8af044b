"""The HTTP routes for rounds: the dailies, and those that players make."""

import datetime
from collections.abc import Mapping
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from lucie.dates import clean_date
from lucie.http import (
    PAGE,
    SITE,
    SIZE,
    Parameter,
    Routes,
    answer,
    base_url,
    identify,
    limits,
    read_body,
    reading,
    site_asked,
    viewer,
)
from lucie.races.routes import invitation
from lucie_protocol.bodies import RoundOptions
from lucie_protocol.daily import Day
from lucie_protocol.rounds import Round
from lucie_protocol.shapes import Invitation

from . import needs
from .daily import Daily
from .leaderboard import Query
from .rounds import Rounds, url_of

CODE = Parameter("code", "The round's code. Case, spaces and punctuation are ignored.")
DATE = Parameter("date", "Today or an earlier day.", datetime.date)
CHECKED = Parameter("checked", "Leave out the runs that are suspect, and rank the rest.", bool, False)
MEMBERS = Parameter("club", "A club's key: the leaderboard has only its members.")
GHOSTS = Parameter("club", "The key of one of the player's clubs, whose entries run as ghosts.")
CLUB_LINK = Parameter("club_link", "In place of `club`: a key from a link, which a chat may have damaged.")
LEADERBOARD = (PAGE, SIZE, CHECKED)
DAY = (SITE, MEMBERS, CLUB_LINK, *LEADERBOARD)
ATTEMPT = {201: Invitation, 200: Invitation}
ATTEMPTING: dict[str, Any] = {"token": "player", "errors": [409], "rate": limits.RACES, "when_full": True}


class AllRounds(NamedTuple):
    rounds: Rounds
    dailies: Mapping[str | None, Daily]
    """By the key of their site."""
    clubs: needs.Clubs


routes = Routes[AllRounds]("rounds")


async def club_asked(request: Request, clubs: needs.Clubs, player: str | None) -> str | None:
    """`club` is a key as it is. `club_link` is one from a link, which a chat may have damaged."""
    if link := request.query_params.get("club_link"):
        return await clubs.key_in_link(link, player)
    return clubs.clean_key(typed) if (typed := request.query_params.get("club")) else None


@routes.get("/api/daily", Day, *DAY, token="optional")
async def read_today(request: Request, feature: AllRounds) -> Response:
    """Today's daily, with its leaderboard."""
    return await _day(request, feature, None)


@routes.post("/api/daily/attempts", ATTEMPT, SITE, GHOSTS, CLUB_LINK, **ATTEMPTING)
async def attempt_day(request: Request, feature: AllRounds) -> Response:
    """The player's one attempt at today's daily.

    201 the first time, then 200. Connect to it and send `start`.
    """
    player, daily = (await identify(request)).id, feature.dailies[site_asked(request)]
    code, is_new = await daily.attempt(player, await club_asked(request, feature.clubs, player))
    return answer(invitation(request, code), 201 if is_new else 200)


@routes.get("/api/daily/{date}", Day, DATE, *DAY, token="optional")
async def read_day(request: Request, feature: AllRounds) -> Response:
    """The daily of a date, with its leaderboard. 404 for a future date, or a damaged `club_link`."""
    return await _day(request, feature, clean_date(request.path_params["date"]))


async def _day(request: Request, feature: AllRounds, when: datetime.date | None) -> Response:
    query, daily = await _query(request), feature.dailies[site_asked(request)]
    query = query._replace(club=await club_asked(request, feature.clubs, query.viewer))
    found = await daily.day(when)
    async with reading(request):
        return answer(await daily.report(found, query, base_url(request), as_today=when is None))


async def _query(request: Request) -> Query:
    return Query(await viewer(request), PAGE(request), SIZE(request), CHECKED(request))


@routes.post("/api/rounds", {201: Invitation}, SITE, body=RoundOptions, token="player", rate=limits.RACES)
async def create_round(request: Request, feature: AllRounds) -> Response:
    """Make a round: one deal that each player plays once, when they like."""
    maker, given = (await identify(request)).id, await read_body(request, dict[str, Any])
    code = await feature.rounds.create(maker, given, site_asked(request))
    return answer(Invitation(code, url_of(base_url(request), code)), 201)


@routes.get("/api/rounds/{code}", Round, CODE, *LEADERBOARD, token="optional")
async def read_round(request: Request, feature: AllRounds) -> Response:
    """A round, with its leaderboard."""
    query = await _query(request)
    async with reading(request):
        return answer(await feature.rounds.report(request.path_params["code"], query, base_url(request)))


@routes.post("/api/rounds/{code}/attempts", ATTEMPT, CODE, **ATTEMPTING)
async def attempt_round(request: Request, feature: AllRounds) -> Response:
    """The player's one attempt at a round.

    201 the first time, then 200. Connect to it and send `start`. 409 for a first one after the close, and for
    a member who has played the club's round as an earlier player.
    """
    player, rounds = (await identify(request)).id, feature.rounds
    code, is_new = await rounds.attempts.claim(await rounds.read(request.path_params["code"]), player)
    return answer(invitation(request, code), 201 if is_new else 200)


@routes.post("/api/rounds/{code}/close", Round, CODE, *LEADERBOARD, token="player")
async def close_round(request: Request, feature: AllRounds) -> Response:
    """Close a round now. Only its maker may, or the owner of its club."""
    await feature.rounds.close(request.path_params["code"], (await identify(request)).id)
    return await read_round(request, feature)
