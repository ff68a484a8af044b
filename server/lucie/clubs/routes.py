"""The HTTP routes for clubs. A change to a club is answered with its page, as it then stands."""

import re
from typing import Annotated, Any

from msgspec import Meta
from starlette.requests import Request
from starlette.responses import Response

from lucie.http import limits
from lucie.http.answers import answer, read_body
from lucie.http.link_lifetime import is_temporary
from lucie.http.requests import (
    CLUB_LINK,
    LAST_PAGE,
    PAGE_NUMBER,
    admit,
    club_asked,
    identify,
    invitation,
    number,
    site,
    viewer,
)
from lucie.http.routing import Parameter, Routes
from lucie.races.model import inputs
from lucie.web.service import Service
from lucie_protocol import RefusedError
from lucie_protocol.bodies import ClubKey, GivenAssists, Named, OfMember, OfPlayer, RaceOptions
from lucie_protocol.clubs import Club, OwnClubs
from lucie_protocol.daily import Clubs, NewClub
from lucie_protocol.shapes import Assists, Invitation

from . import lobby as races
from . import membership, page, transfers

_MONTH = re.compile(r"[0-9]{4}-(0[1-9]|1[0-2])")

KEY = Parameter("club", "The club's key.", required=True)
CLUB = (Parameter("club", "The club's key. Either this or `club_link` is needed."), CLUB_LINK)
MONTH = Parameter(
    "month",
    "The month of the standings, by default this one.",
    Annotated[str, Meta(pattern=f"^{_MONTH.pattern}$")],
)
CLUB_PAGE = (*CLUB, MONTH, PAGE_NUMBER)
PLAYER = Parameter("player", "A player's id.", required=True)
OF_RACE = Parameter("race", "A race's code: only the club that it belongs to.")
OF_ROUND = Parameter("round", "A round's code: only the club that it belongs to.")

routes = Routes("clubs")


@routes.post("/api/clubs", {201: NewClub}, body=Named, token="optional")
async def create_club(request: Request) -> Response:
    """Make a club. With a token, that player is its owner and first member."""
    service = await admit(request, limits.RACES)
    owner, name = await viewer(request), (await read_body(request, Named)).name
    service.words.check(name)
    club = await membership.create(service.store, name, owner, service.daily.recent_rounds())
    url = page.url_of(site(request), club.club) if owner else f"{site(request)}/daily?club={club.club}"
    return answer(NewClub(club.club, club.name, url, is_temporary(url)), 201)


@routes.post("/api/me/clubs", Clubs, body=ClubKey, token="player", errors=[404])
async def join_club(request: Request) -> Response:
    """Join a club. The answer lists the player's clubs."""
    service, player = await admit(request), (await identify(request)).id
    key = inputs.clean_club((await read_body(request, ClubKey)).club)
    return answer(Clubs(await membership.join(service.store, player, key, service.daily.recent_rounds())))


@routes.delete("/api/me/clubs", Clubs, KEY, token="player")
async def leave_club(request: Request) -> Response:
    """Leave a club. The answer lists the player's clubs."""
    service, player = await admit(request), (await identify(request)).id
    key = inputs.clean_club(request.query_params.get("club", ""))
    return answer(Clubs(await membership.leave(service.store, player, key, service.daily.recent_rounds())))


@routes.get("/api/me/clubs", OwnClubs, OF_RACE, OF_ROUND, token="player")
async def read_my_clubs(request: Request) -> Response:
    """The player's clubs, each in short."""
    service, query = await admit(request, limits.OVERVIEWS), request.query_params
    player = (await identify(request)).id
    keys = await service.store.players.clubs(player) or set()
    if "race" in query:
        keys &= {(await service.read_race(query["race"])).club}
    if "round" in query:
        keys &= {(await service.rounds.read(query["round"])).round.club}
    return answer(OwnClubs(await page.own_clubs(service, player, keys, site(request))))


@routes.patch("/api/club", Club, *CLUB_PAGE, body=Named, token="player")
async def rename_club(request: Request) -> Response:
    """Rename a club. Only its owner may."""
    service, player, key = await _acting(request)
    service.words.check(name := (await read_body(request, Named)).name)
    await membership.rename(service.store, player, key, name)
    return await _page(request, service, player, key)


@routes.get("/api/club", Club, *CLUB_PAGE, token="optional")
async def read_club(request: Request) -> Response:
    """A club's page: its members, what can be played now, its standings and its past games."""
    service, reader = await admit(request, limits.OVERVIEWS), await viewer(request)
    return await _page(request, service, reader, await _key(request, reader))


@routes.post("/api/club/race", {201: Invitation, 200: Invitation}, *CLUB, body=RaceOptions, token="player")
async def gather_club(request: Request) -> Response:
    """The club's unfinished race, for a member.

    201 if it had to be made. Otherwise 200, and the body's options are checked but not used.
    """
    service, player = await admit(request, limits.RACES, when_full=True), (await identify(request)).id
    key = await _key(request, player)
    code, is_new = await races.gather(service, player, key, await read_body(request, dict[str, Any]))
    return answer(invitation(request, code), 201 if is_new else 200)


@routes.delete("/api/club/members", Club, *CLUB_PAGE, PLAYER, token="player")
async def remove_member(request: Request) -> Response:
    """Remove a member, who cannot join again. Only the owner may."""
    service, player, key = await _acting(request)
    await membership.remove(service.store, player, key, _player_asked(request), service.daily.recent_rounds())
    return await _page(request, service, player, key)


@routes.post("/api/club/assists", Club, *CLUB_PAGE, body=GivenAssists, token="player")
async def assist_member(request: Request) -> Response:
    """Give a member standing help in the club's races and rounds. Only the owner may."""
    service, player, key = await _acting(request)
    given = await read_body(request, GivenAssists)
    helped = inputs.clean_id(given.player)
    await membership.assist(service.store, player, key, helped, Assists(given.undo, given.hints))
    await races.follow_assists(service, key, helped)
    return await _page(request, service, player, key)


@routes.post("/api/club/claims", Club, *CLUB_PAGE, body=OfMember, token="player")
async def claim_membership(request: Request) -> Response:
    """Say, as a new player, which member you are."""
    service, player, key = await _acting(request)
    member = inputs.clean_id((await read_body(request, OfMember)).member)
    await transfers.claim(service.store, player, key, member)
    return await _page(request, service, player, key)


@routes.delete("/api/club/claims", Club, *CLUB_PAGE, PLAYER, token="player")
async def drop_claim(request: Request) -> Response:
    """Withdraw your claim, or as a member turn one down."""
    service, player, key = await _acting(request)
    await transfers.drop_claim(service.store, player, key, _player_asked(request))
    return await _page(request, service, player, key)


@routes.post("/api/club/claims/confirm", Club, *CLUB_PAGE, body=OfPlayer, token="player")
async def confirm_claim(request: Request) -> Response:
    """Confirm a player's claim, as a member from before it. The membership moves to them."""
    service, player, key = await _acting(request)
    newcomer = inputs.clean_id((await read_body(request, OfPlayer)).player)
    await transfers.confirm(service.store, player, key, newcomer, service.daily.recent_rounds())
    return await _page(request, service, player, key)


@routes.post("/api/club/take-back", Club, *CLUB_PAGE, token="player")
async def take_membership_back(request: Request) -> Response:
    """Take back a membership that has moved to another player, within 30 days."""
    service, player, key = await _acting(request)
    await transfers.take_back(service.store, player, key, service.daily.recent_rounds())
    return await _page(request, service, player, key)


async def _acting(request: Request) -> tuple[Service, str, str]:
    """The service, the token's player, and the club's key."""
    service = await admit(request, limits.OVERVIEWS)
    player = (await identify(request)).id
    _query(request, player)  # a request that is refused must change nothing
    return service, player, await _key(request, player)


async def _key(request: Request, player: str | None) -> str:
    if key := await club_asked(request, player):
        return key
    raise RefusedError("bad_message", "This needs ?club= with the club's key.", "bad_club")


def _player_asked(request: Request) -> str:
    if player := inputs.clean_id(request.query_params.get("player", "")):
        return player
    raise RefusedError("bad_message", "This needs ?player= with a player's id.")


def _query(request: Request, reader: str | None) -> page.Query:
    month = request.query_params.get("month", "").strip() or None
    if month and not _MONTH.fullmatch(month):
        raise RefusedError("bad_message", f"{month[:20]!r} is not a month such as 2026-03.", "bad_month")
    address = site(request)
    return page.Query(reader, month, number(request, "page", 1, LAST_PAGE), address, is_temporary(address))


async def _page(request: Request, service: Service, reader: str | None, key: str) -> Response:
    query = _query(request, reader)
    async with service.reading():
        return answer(await page.report(service, key, query))
