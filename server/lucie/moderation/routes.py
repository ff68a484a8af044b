"""The operator's routes. They exist only on a server that has an admin key."""

from datetime import date
from typing import Literal, NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from lucie.dates import clean_date
from lucie.http import PAGE, SITE, SIZE, Parameter, Routes, answer, base_url, site_asked
from lucie.players import clean_id
from lucie.races import Reviews
from lucie.races.model.summaries import Verdict
from lucie.rounds.leaderboard import Query
from lucie_protocol import admin
from lucie_protocol.analysis import Review
from lucie_protocol.daily import Day

from .moderation import Moderation
from .overview import Overview

PLAYER = Parameter("player", "A player's id.")
CODE = Parameter("code", "The race's code.")
DATE = Parameter("date", "The daily's date.", date)
NAME = Parameter("q", "An id, or part of a name.", default="", required=True)
TITLE = Parameter("q", "A key, a code or a link, or part of a name.", default="", required=True)
KIND = Parameter("kind", "What has the name.", Literal["club", "race", "round"], required=True)
ID = Parameter("id", "As a search gives it.", default="", required=True)
DONE = {204: None}


class Admin(NamedTuple):
    moderation: Moderation
    overview: Overview
    reviews: Reviews


routes = Routes[Admin]("admin")


def _player(request: Request) -> str:
    return clean_id(request.path_params["player"])


@routes.get("/api/admin/overview", admin.Overview, token="admin")
async def read_overview(_: Request, tools: Admin) -> Response:
    """Players and races on all nodes, the last 30 days, the store, and each site's webhooks."""
    return answer(await tools.overview.server())


@routes.get("/api/admin/players", admin.Search, NAME, token="admin")
async def find_players(request: Request, tools: Admin) -> Response:
    """Find up to 50 players. A search by name goes through the whole store."""
    return answer(await tools.moderation.find(NAME(request)))


@routes.get("/api/admin/barred", admin.Search, token="admin")
async def list_barred(_: Request, tools: Admin) -> Response:
    """Every barred player. This goes through the whole store."""
    return answer(await tools.moderation.find("", only_barred=True))


@routes.get("/api/admin/titles", admin.Titles, TITLE, token="admin")
async def find_titles(request: Request, tools: Admin) -> Response:
    """Find up to 50 clubs, races and rounds. A search by name goes through the whole store."""
    return answer(await tools.moderation.find_titles(TITLE(request)))


@routes.delete("/api/admin/titles", DONE, KIND, ID, token="admin")
async def erase_title(request: Request, tools: Admin) -> Response:
    """Erase the name of a club, or the title of a round or of a race and its series."""
    await tools.moderation.erase_title(KIND(request), ID(request))
    return Response(status_code=204)


@routes.get("/api/admin/players/{player}", admin.PlayerRecord, PLAYER, token="admin")
async def read_player(request: Request, tools: Admin) -> Response:
    """A player, with their last games and entries."""
    return answer(await tools.overview.player(_player(request)))


@routes.delete("/api/admin/players/{player}/name", DONE, PLAYER, token="admin")
async def erase_name(request: Request, tools: Admin) -> Response:
    """Erase a player's name everywhere."""
    await tools.moderation.erase_name(_player(request))
    return Response(status_code=204)


@routes.post("/api/admin/players/{player}/bar", DONE, PLAYER, token="admin")
async def bar_player(request: Request, tools: Admin) -> Response:
    """Erase a player's name, remove their runs, take them out of every group, and refuse their token."""
    await tools.moderation.bar(_player(request))
    return Response(status_code=204)


@routes.delete("/api/admin/players/{player}/bar", DONE, PLAYER, token="admin")
async def unbar_player(request: Request, tools: Admin) -> Response:
    """Lift a bar. The name and the runs do not come back."""
    await tools.moderation.bar(_player(request), undo=True)
    return Response(status_code=204)


@routes.get("/api/admin/daily/{date}", Day, DATE, SITE, PAGE, SIZE, token="admin")
async def read_entries(request: Request, tools: Admin) -> Response:
    """A day with all its entries, and their races' codes even while its seed is closed."""
    daily, query = (
        tools.overview.dailies[site_asked(request)],
        Query(None, PAGE(request), SIZE(request), as_operator=True),
    )
    found = await daily.day(clean_date(request.path_params["date"]))
    return answer(await daily.report(found, query, base_url(request), as_today=False))


@routes.delete("/api/admin/daily/{date}/{player}", DONE, DATE, PLAYER, SITE, token="admin")
async def remove_entry(request: Request, tools: Admin) -> Response:
    """Remove an entry for good."""
    return await _judge_entry(request, tools, "removed")


@routes.post("/api/admin/daily/{date}/{player}/suspect", DONE, DATE, PLAYER, SITE, token="admin")
async def mark_entry(request: Request, tools: Admin) -> Response:
    """Mark an entry as suspect, even if its race has expired."""
    return await _judge_entry(request, tools, "suspect")


@routes.delete("/api/admin/daily/{date}/{player}/suspect", DONE, DATE, PLAYER, SITE, token="admin")
async def clear_entry(request: Request, tools: Admin) -> Response:
    """Clear an entry, even if its race has expired."""
    return await _judge_entry(request, tools, "counts")


async def _judge_entry(request: Request, tools: Admin, verdict: Verdict) -> Response:
    day = clean_date(request.path_params["date"])
    await tools.moderation.judge_entry(day, site_asked(request), _player(request), verdict)
    return Response(status_code=204)


@routes.post("/api/admin/races/{code}/{player}/suspect", DONE, CODE, PLAYER, token="admin")
async def mark_run(request: Request, tools: Admin) -> Response:
    """Mark a run in any finished race as suspect."""
    await tools.moderation.judge_run(request.path_params["code"], _player(request), "suspect")
    return Response(status_code=204)


@routes.delete("/api/admin/races/{code}/{player}/suspect", DONE, CODE, PLAYER, token="admin")
async def clear_run(request: Request, tools: Admin) -> Response:
    """Clear a run in any finished race."""
    await tools.moderation.judge_run(request.path_params["code"], _player(request), "counts")
    return Response(status_code=204)


@routes.get("/api/admin/races/{code}/{player}/review", Review, CODE, PLAYER, token="admin", errors=[409])
async def read_run(request: Request, tools: Admin) -> Response:
    """A run with its timed moves, as its own player may see it."""
    race, player = await tools.overview.races.read(request.path_params["code"]), _player(request)
    return answer(await tools.reviews.review(race, player, player))
