"""The HTTP routes for rounds: the daily, and those that players make."""

import datetime
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from lucie.http import limits
from lucie.http.answers import answer, read_body
from lucie.http.requests import (
    CLUB_LINK,
    LEADERBOARD,
    SITE,
    admit,
    club_asked,
    daily_asked,
    identify,
    invitation,
    leaderboard_query,
    site,
    site_asked,
)
from lucie.http.routing import Parameter, Routes
from lucie.races.model import inputs
from lucie_protocol.bodies import RoundOptions
from lucie_protocol.daily import Day
from lucie_protocol.rounds import Round
from lucie_protocol.shapes import Invitation

from .rounds import url_of

CODE = Parameter("code", "The round's code. Case, spaces and punctuation are ignored.")
DATE = Parameter("date", "Today or an earlier day.", datetime.date)
MEMBERS = Parameter("club", "A club's key: the leaderboard has only its members.")
GHOSTS = Parameter("club", "The key of one of the player's clubs, whose entries run as ghosts.")
DAY = (SITE, MEMBERS, CLUB_LINK, *LEADERBOARD)
ATTEMPT = {201: Invitation, 200: Invitation}

routes = Routes("rounds")


@routes.get("/api/daily", Day, *DAY, token="optional")
async def read_today(request: Request) -> Response:
    """Today's daily, with its leaderboard."""
    await admit(request)
    return await _day(request, None)


@routes.post("/api/daily/attempts", ATTEMPT, SITE, GHOSTS, CLUB_LINK, token="player", errors=[409])
async def attempt_day(request: Request) -> Response:
    """The player's one attempt at today's daily.

    201 the first time, then 200. Connect to it and send `start`.
    """
    await admit(request, limits.RACES, when_full=True)
    player = (await identify(request)).id
    code, is_new = await daily_asked(request).attempt(player, await club_asked(request, player))
    return answer(invitation(request, code), 201 if is_new else 200)


@routes.get("/api/daily/{date}", Day, DATE, *DAY, token="optional")
async def read_day(request: Request) -> Response:
    """The daily of a date, with its leaderboard."""
    await admit(request)
    return await _day(request, inputs.clean_date(request.path_params["date"]))


async def _day(request: Request, when: datetime.date | None) -> Response:
    query = await leaderboard_query(request, with_club=True)
    return answer(await daily_asked(request).report(when, query, site(request)))


@routes.post("/api/rounds", {201: Invitation}, SITE, body=RoundOptions, token="player")
async def create_round(request: Request) -> Response:
    """Make a round: one deal that each player plays once, when they like."""
    service = await admit(request, limits.RACES)
    maker, given = (await identify(request)).id, await read_body(request, dict[str, Any])
    code = await service.rounds.create(maker, given, site_asked(request))
    return answer(Invitation(code, url_of(site(request), code)), 201)


@routes.get("/api/rounds/{code}", Round, CODE, *LEADERBOARD, token="optional")
async def read_round(request: Request) -> Response:
    """A round, with its leaderboard."""
    service = await admit(request)
    query = await leaderboard_query(request, with_club=False)
    async with service.reading():
        return answer(await service.rounds.report(request.path_params["code"], query, site(request)))


@routes.post("/api/rounds/{code}/attempts", ATTEMPT, CODE, token="player", errors=[409])
async def attempt_round(request: Request) -> Response:
    """The player's one attempt at a round.

    201 the first time, then 200. Connect to it and send `start`. 409 for a first one after the close.
    """
    service = await admit(request, limits.RACES, when_full=True)
    code, is_new = await service.rounds.attempt(request.path_params["code"], (await identify(request)).id)
    return answer(invitation(request, code), 201 if is_new else 200)


@routes.post("/api/rounds/{code}/close", Round, CODE, *LEADERBOARD, token="player")
async def close_round(request: Request) -> Response:
    """Close a round now. Only its maker may."""
    service = await admit(request)
    await leaderboard_query(request, with_club=False)  # a request that is refused must close nothing
    await service.rounds.close(request.path_params["code"], (await identify(request)).id)
    return await read_round(request)
