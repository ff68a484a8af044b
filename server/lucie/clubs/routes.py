"""The HTTP routes for clubs. A change to a club is answered with its page, as it then stands."""

from functools import partial
from typing import Annotated, Any

from msgspec import UNSET, Meta
from starlette.requests import Request
from starlette.responses import Response

from lucie.http import (
    PAGE,
    Parameter,
    Routes,
    answer,
    base_url,
    identify,
    limits,
    read_body,
    reading,
    viewer,
    zone_given,
)
from lucie.http.link_lifetime import is_temporary
from lucie.players import clean_id
from lucie.races.routes import invitation
from lucie.rounds.routes import CLUB_LINK, club_asked
from lucie_protocol import RefusedError
from lucie_protocol.bodies import (
    ClubChanges,
    ClubKey,
    ClubOptions,
    GivenAssists,
    OfMember,
    OfPlayer,
    RaceOptions,
    ScheduleOptions,
)
from lucie_protocol.clubs import Club, HeadToHead, OwnClubs
from lucie_protocol.daily import Clubs, NewClub
from lucie_protocol.shapes import Assists, Invitation

from . import model
from .model import clean_key, club_id
from .page import ClubPages, url_of

KEY = Parameter("club", "The club's key.", required=True)
CLUB = (Parameter("club", "The club's key. Either this or `club_link` is needed."), CLUB_LINK)
MONTH = Parameter(
    "month",
    "The month of the standings, by default this one.",
    Annotated[str, Meta(pattern="^[0-9]{4}-(0[1-9]|1[0-2])$", examples=["2026-03"])],
    reason="bad_month",
)
CLUB_PAGE = (*CLUB, MONTH, PAGE)
PLAYER = Parameter("player", "A player's id.", required=True)
OF_RACE = Parameter("race", "A race's code: only the club that it belongs to.")
OF_ROUND = Parameter("round", "A round's code: only the club that it belongs to.")
ACTING: dict[str, Any] = {"token": "player", "rate": limits.OVERVIEWS}

routes = Routes[ClubPages]("clubs")


@routes.post("/api/clubs", {201: NewClub}, body=ClubOptions, token="optional", rate=limits.RACES)
async def create_club(request: Request, clubs: ClubPages) -> Response:
    """Make a club. With a token, that player is its owner and first member."""
    owner, address, body = await viewer(request), base_url(request), await read_body(request, ClubOptions)
    if body.weekly and not owner:
        raise RefusedError("bad_message", "weekly needs a token, since only an owner can stop a schedule.")
    club = await clubs.members.create(body.name, owner, zone_given(body.timezone))
    if body.weekly and owner:
        await clubs.scheduler.start(club_id(club.club), owner, {})
    url = url_of(address, club.club) if owner else f"{address}/daily?club={club.club}"
    return answer(NewClub(club.club, club.name, url, is_temporary(url)), 201)


@routes.post("/api/me/clubs", Clubs, body=ClubKey, token="player", errors=[404])
async def join_club(request: Request, clubs: ClubPages) -> Response:
    """Join a club. The answer lists the player's clubs."""
    player = (await identify(request)).id
    return answer(
        Clubs(await clubs.members.join(clean_key((await read_body(request, ClubKey)).club), player))
    )


@routes.delete("/api/me/clubs", Clubs, KEY, token="player")
async def leave_club(request: Request, clubs: ClubPages) -> Response:
    """Leave a club, or turn down its offer. The answer lists the player's clubs."""
    player = (await identify(request)).id
    await clubs.members.leave(club_id(clean_key(KEY(request) or "")), player)
    return answer(Clubs(await clubs.members.clubs_of(player)))


@routes.get("/api/me/clubs", OwnClubs, OF_RACE, OF_ROUND, **ACTING)
async def read_my_clubs(request: Request, clubs: ClubPages) -> Response:
    """The player's clubs, each in short."""
    player, query, listed = (await identify(request)).id, request.query_params, []
    only = [(await clubs.races.read(query["race"])).club] if "race" in query else []
    only += [(await clubs.rounds.read(query["round"])).round.club] if "round" in query else []
    for own in await clubs.members.clubs_of(player):
        if all(key == own.club for key in only):
            async with reading(request):
                listed.append(await clubs.in_short(own, player, base_url(request)))
    return answer(OwnClubs(listed, None if only else await clubs.offers.waiting_for(player)))


@routes.patch("/api/club", Club, *CLUB_PAGE, body=ClubChanges, **ACTING)
async def rename_club(request: Request, clubs: ClubPages) -> Response:
    """Rename a club, or open or close it to newcomers. Only its owner may."""
    (player, key), body = await acting(request, clubs), await read_body(request, ClubChanges)
    if body == ClubChanges():
        raise RefusedError("bad_message", "This needs a name, or open.")
    if body.name is not UNSET:
        await clubs.members.rename(club_id(key), player, body.name)
    if body.open is not UNSET:
        await clubs.members.change(club_id(key), partial(model.set_open, by=player, is_open=body.open))
    return await answer_page(request, clubs, player, key)


@routes.put("/api/club/schedule", Club, *CLUB_PAGE, body=ScheduleOptions, token="player", rate=limits.RACES)
async def start_schedule(request: Request, clubs: ClubPages) -> Response:
    """Open a round now, and the next as each closes. Only the owner may.

    The round of an earlier schedule closes, unless somebody has begun it.
    """
    player, key = await acting(request, clubs)
    await clubs.scheduler.start(club_id(key), player, await read_body(request, dict[str, Any]))
    return await answer_page(request, clubs, player, key)


@routes.delete("/api/club/schedule", Club, *CLUB_PAGE, **ACTING)
async def stop_schedule(request: Request, clubs: ClubPages) -> Response:
    """Open no more rounds. The present one stays open. Only the owner may."""
    player, key = await acting(request, clubs)
    await clubs.scheduler.stop(club_id(key), player)
    return await answer_page(request, clubs, player, key)


@routes.get("/api/club/head-to-head", HeadToHead, *CLUB, PLAYER, **ACTING)
async def read_head_to_head(request: Request, clubs: ClubPages) -> Response:
    """How a member has fared against another."""
    player, key = await acting(request, clubs)
    async with reading(request):
        return answer(await clubs.head_to_head(key, player, _player_asked(request)))


@routes.get("/api/club", Club, *CLUB_PAGE, token="optional", rate=limits.OVERVIEWS)
async def read_club(request: Request, clubs: ClubPages) -> Response:
    """A club's page: its members, what can be played now, its standings and its past games."""
    reader = await viewer(request)
    return await answer_page(request, clubs, reader, await key_asked(request, clubs, reader))


@routes.post(
    "/api/club/race",
    {201: Invitation, 200: Invitation},
    *CLUB,
    body=RaceOptions,
    token="player",
    rate=limits.RACES,
    when_full=True,
)
async def gather_club(request: Request, clubs: ClubPages) -> Response:
    """The club's unfinished race, for a member.

    201 if it had to be made. Otherwise 200, and the body's options are checked but not used.
    """
    player, key = await acting(request, clubs)
    code, is_new = await clubs.lobby.open(key, player, await read_body(request, dict[str, Any]))
    return answer(invitation(request, code), 201 if is_new else 200)


@routes.delete("/api/club/members", Club, *CLUB_PAGE, PLAYER, **ACTING)
async def remove_member(request: Request, clubs: ClubPages) -> Response:
    """Remove a member, who cannot join again. Only the owner may."""
    player, key = await acting(request, clubs)
    await clubs.members.remove(club_id(key), player, _player_asked(request))
    return await answer_page(request, clubs, player, key)


@routes.post("/api/club/assists", Club, *CLUB_PAGE, body=GivenAssists, **ACTING)
async def assist_member(request: Request, clubs: ClubPages) -> Response:
    """Give a member standing help in the club's races and rounds. Only the owner may."""
    (player, key), given = await acting(request, clubs), await read_body(request, GivenAssists)
    await clubs.lobby.assist(club_id(key), player, clean_id(given.player), Assists(given.undo, given.hints))
    return await answer_page(request, clubs, player, key)


@routes.post("/api/club/claims", Club, *CLUB_PAGE, body=OfMember, **ACTING)
async def claim_membership(request: Request, clubs: ClubPages) -> Response:
    """Say, as a new player, which member you are."""
    player, key = await acting(request, clubs)
    await clubs.members.claim(club_id(key), player, clean_id((await read_body(request, OfMember)).member))
    return await answer_page(request, clubs, player, key)


@routes.delete("/api/club/claims", Club, *CLUB_PAGE, PLAYER, **ACTING)
async def drop_claim(request: Request, clubs: ClubPages) -> Response:
    """Withdraw your claim, or as a member turn one down."""
    player, key = await acting(request, clubs)
    await clubs.members.change(
        club_id(key), partial(model.drop_claim, by=player, player=_player_asked(request)), player
    )
    return await answer_page(request, clubs, player, key)


@routes.post("/api/club/claims/confirm", Club, *CLUB_PAGE, body=OfPlayer, **ACTING)
async def confirm_claim(request: Request, clubs: ClubPages) -> Response:
    """Confirm a player's claim, as a member from before it. The membership and its name move to them."""
    player, key = await acting(request, clubs)
    await clubs.members.confirm(club_id(key), player, clean_id((await read_body(request, OfPlayer)).player))
    return await answer_page(request, clubs, player, key)


@routes.post("/api/club/take-back", Club, *CLUB_PAGE, **ACTING)
async def take_membership_back(request: Request, clubs: ClubPages) -> Response:
    """Take back a membership that has moved to another player, within 30 days."""
    player, key = await acting(request, clubs)
    await clubs.members.take_back(club_id(key), player)
    return await answer_page(request, clubs, player, key)


async def acting(request: Request, clubs: ClubPages) -> tuple[str, str]:
    """The token's player, and the club's key."""
    player = (await identify(request)).id
    return player, await key_asked(request, clubs, player)


async def key_asked(request: Request, clubs: ClubPages, player: str | None) -> str:
    if key := await club_asked(request, clubs.members, player):
        return key
    raise RefusedError("bad_message", "This needs ?club= with the club's key.", "bad_club")


def _player_asked(request: Request) -> str:
    if player := clean_id(PLAYER(request) or ""):
        return player
    raise RefusedError("bad_message", "This needs ?player= with a player's id.")


async def answer_page(request: Request, clubs: ClubPages, reader: str | None, key: str) -> Response:
    async with reading(request):
        return answer(await clubs.page(key, reader, MONTH(request), PAGE(request), base_url(request)))
