"""The operator's routes. They exist only on a server that has an admin key."""

import hmac
from datetime import date
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import Response

from lucie.http import limits
from lucie.http.answers import answer, bearer_token
from lucie.http.context import context_of
from lucie.http.requests import PAGING, SITE, admit, daily_asked, page_and_size, site, site_asked
from lucie.http.routing import Parameter, Routes
from lucie.races.model import inputs
from lucie.rounds.leaderboard import Query
from lucie.web.service import Service
from lucie_protocol import RefusedError
from lucie_protocol.admin import Overview, PlayerRecord, Search
from lucie_protocol.analysis import Review
from lucie_protocol.daily import Day

from . import moderation, overview

PLAYER = Parameter("player", "A player's id.")
CODE = Parameter("code", "The race's code.")
DATE = Parameter("date", "The daily's date.", date)
DONE = {204: None}

routes = Routes("admin")


def require_key(request: Request) -> None:
    """An address that has guessed too often is refused before its key is looked at."""
    context, origin = context_of(request), request.headers.get("origin")
    if origin and not context.origins.is_own(origin, request.headers):
        raise RefusedError("not_allowed", "Only the server's own pages may use the operator's routes.")
    given = sha256(bearer_token(request).encode()).digest()
    context.limits.charge(request, limits.GUESSES)
    key = context.settings.admin_key
    if not key or not hmac.compare_digest(given, sha256(key.encode()).digest()):
        raise RefusedError("bad_token", "This is not the admin key.", "bad_key")
    context.limits.refund(request, limits.GUESSES)


async def _admit(request: Request) -> Service:
    require_key(request)
    return await admit(request, when_full=True)


def _player(request: Request) -> str:
    return inputs.clean_id(request.path_params["player"])


def _date(request: Request) -> date:
    return inputs.clean_date(request.path_params["date"])


@routes.get("/api/admin/overview", Overview, token="admin")
async def read_overview(request: Request) -> Response:
    """Players and races on all nodes, the last 30 days, the store, and each site's webhooks."""
    return answer(await overview.overview(await _admit(request)))


@routes.get(
    "/api/admin/players", Search, Parameter("q", "An id, or part of a name.", required=True), token="admin"
)
async def find_players(request: Request) -> Response:
    """Find up to 50 players. A search by name goes through the whole store."""
    return answer(await moderation.find((await _admit(request)).store, request.query_params.get("q", "")))


@routes.get("/api/admin/players/{player}", PlayerRecord, PLAYER, token="admin")
async def read_player(request: Request) -> Response:
    """A player, with their last games and entries."""
    return answer(await overview.player_record((await _admit(request)).store, _player(request)))


@routes.delete("/api/admin/players/{player}/name", DONE, PLAYER, token="admin")
async def erase_name(request: Request) -> Response:
    """Erase a player's name everywhere."""
    await moderation.erase_name((await _admit(request)).store, _player(request))
    return Response(status_code=204)


@routes.post("/api/admin/players/{player}/bar", DONE, PLAYER, token="admin")
async def bar_player(request: Request) -> Response:
    """Erase a player's name, take their entries off the boards, and refuse their token."""
    await moderation.bar((await _admit(request)).store, _player(request))
    return Response(status_code=204)


@routes.delete("/api/admin/players/{player}/bar", DONE, PLAYER, token="admin")
async def unbar_player(request: Request) -> Response:
    """Lift a bar. The name and the entries do not come back."""
    await moderation.unbar((await _admit(request)).store, _player(request))
    return Response(status_code=204)


@routes.get("/api/admin/daily/{date}", Day, DATE, SITE, *PAGING, token="admin")
async def read_entries(request: Request) -> Response:
    """A day with all its entries, and their races' codes even while its seed is closed."""
    await _admit(request)
    query = Query(None, None, *page_and_size(request), as_operator=True)
    return answer(await daily_asked(request).report(_date(request), query, site(request)))


@routes.delete("/api/admin/daily/{date}/{player}", DONE, DATE, PLAYER, SITE, token="admin")
async def remove_entry(request: Request) -> Response:
    """Remove an entry for good."""
    store = (await _admit(request)).store
    await moderation.remove_entry(store, _date(request), _player(request), site_asked(request))
    return Response(status_code=204)


@routes.post("/api/admin/daily/{date}/{player}/suspect", DONE, DATE, PLAYER, SITE, token="admin")
async def mark_entry(request: Request) -> Response:
    """Mark an entry as suspect, even if its race has expired."""
    return await _set_entry(request, suspect=True)


@routes.delete("/api/admin/daily/{date}/{player}/suspect", DONE, DATE, PLAYER, SITE, token="admin")
async def clear_entry(request: Request) -> Response:
    """Clear an entry, even if its race has expired."""
    return await _set_entry(request, suspect=False)


async def _set_entry(request: Request, suspect: bool) -> Response:
    store = (await _admit(request)).store
    await moderation.mark_entry(store, _date(request), _player(request), suspect, site_asked(request))
    return Response(status_code=204)


@routes.post("/api/admin/races/{code}/{player}/suspect", DONE, CODE, PLAYER, token="admin")
async def mark_run(request: Request) -> Response:
    """Mark a run in any finished race as suspect."""
    return await _set_run(request, suspect=True)


@routes.delete("/api/admin/races/{code}/{player}/suspect", DONE, CODE, PLAYER, token="admin")
async def clear_run(request: Request) -> Response:
    """Clear a run in any finished race."""
    return await _set_run(request, suspect=False)


async def _set_run(request: Request, suspect: bool) -> Response:
    service, code = await _admit(request), request.path_params["code"]
    await moderation.mark_run(service.store, code, _player(request), suspect)
    return Response(status_code=204)


@routes.get("/api/admin/races/{code}/{player}/review", Review, CODE, PLAYER, token="admin", errors=[409])
async def read_run(request: Request) -> Response:
    """A run with its timed moves, as its own player may see it."""
    service, player = await _admit(request), _player(request)
    race = await service.read_race(request.path_params["code"])
    return answer(await service.analyst.review(race, player, player))
