"""What the routes share: admitting a request, who sent it, and the parameters that several of them take."""

from typing import Annotated

from msgspec import Meta
from starlette.requests import Request

from lucie.clubs import links
from lucie.races.model import inputs
from lucie.rounds import leaderboard
from lucie.rounds.daily import Daily
from lucie.web.service import Service
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Identity, Invitation

from . import limits
from .answers import bearer_token
from .context import context_of
from .rates import Rate
from .routing import Parameter

PAGE, LARGEST_PAGE, LAST_PAGE = 50, 100, 10**7

PAGE_NUMBER = Parameter("page", "Which page, from 1.", Annotated[int, Meta(ge=1, le=LAST_PAGE)])
PAGING = (
    PAGE_NUMBER,
    Parameter("size", f"Rows on a page, by default {PAGE}.", Annotated[int, Meta(ge=1, le=LARGEST_PAGE)]),
)
CHECKED = Parameter("checked", "Leave out the runs that are suspect, and rank the rest.", bool)
LEADERBOARD = (*PAGING, CHECKED)
"""What `leaderboard_query` reads, apart from the club."""
SITE = Parameter("site", "A site's key. Without it, the server's own.")
CLUB_LINK = Parameter("club_link", "In place of `club`: a key from a link, which a chat may have damaged.")


async def admit(request: Request, rate: Rate = limits.LOOKUPS, *, when_full: bool = False) -> Service:
    """The service, for a request that is within its address's rate.

    A request that writes is refused while the store is nearly full. `when_full` is for one that may add
    nothing, such as a return to an attempt: it must ask for room itself before it adds.
    """
    context = context_of(request)
    context.limits.charge(request, rate)
    await context.service.start()
    if request.method in ("POST", "PUT", "PATCH") and not when_full:
        await context.service.capacity.require_room()
    return context.service


async def identify(request: Request) -> Identity:
    return await context_of(request).service.store.players.identify(bearer_token(request))


async def viewer(request: Request) -> str | None:
    """Who is asking, where a token is optional. A proxy's Basic authentication is no token."""
    has_token = request.headers.get("authorization", "").lower().startswith("bearer")
    return (await identify(request)).id if has_token else None


def invitation(request: Request, code: str) -> Invitation:
    return Invitation(code, f"{site(request)}/r/{code}")


def site(request: Request) -> str:
    return context_of(request).site(request)


def site_asked(request: Request) -> str | None:
    """The key of the site that `?site=` names."""
    typed = request.query_params.get("site", "").strip()
    return context_of(request).service.sites.find(typed).key if typed else None


def daily_asked(request: Request) -> Daily:
    service, key = context_of(request).service, site_asked(request)
    return service.sites.dailies[key] if key else service.daily


def number(request: Request, name: str, default: int, most: int) -> int:
    texts = [text.strip() or str(default) for text in request.query_params.getlist(name) or [""]]
    if not all(text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most for text in texts):
        raise RefusedError("bad_message", f"{name} must be a whole number from 1 to {most}.")
    return int(texts[-1])


def switch(request: Request, name: str) -> bool:
    texts = [text.strip().lower() for text in request.query_params.getlist(name) or ["false"]]
    if not {"true", "1", "", "false", "0"}.issuperset(texts):
        raise RefusedError("bad_message", f"{name} must be true or false.")
    return texts[-1] not in ("false", "0")


def page_and_size(request: Request) -> tuple[int, int]:
    return number(request, "page", 1, LAST_PAGE), number(request, "size", PAGE, LARGEST_PAGE)


async def leaderboard_query(request: Request, *, with_club: bool) -> leaderboard.Query:
    page, size = page_and_size(request)
    player = await viewer(request)
    club = await club_asked(request, player) if with_club else None
    return leaderboard.Query(player, club, page, size, switch(request, "checked"))


async def club_asked(request: Request, player: str | None) -> str | None:
    """`club` is a key as it is. `club_link` is one from a link, which a chat may have damaged."""
    service, query = context_of(request).service, request.query_params
    if link := query.get("club_link"):
        return await links.club_of_link(service.store, link, player, service.daily.today())
    return inputs.clean_club(query["club"]) if query.get("club") else None
