"""The HTTP routes for players."""

from starlette.requests import Request
from starlette.responses import Response

from lucie.service import profiles, record
from lucie.web import limits
from lucie.web.answers import answer, bearer_token, read_body
from lucie_protocol.answers import Me, Remembered
from lucie_protocol.bodies import PlayerName
from lucie_protocol.record import Games, Stats
from lucie_protocol.shapes import Identity

from . import cookies
from .requests import PAGING, admit, identify, page_and_size, site
from .routing import Parameter, Routes

OWN_PAGE = Parameter("Origin", "The server's own: only its own pages may ask.", required=True, header=True)

routes = Routes("players")


@routes.post("/api/players", {201: Identity}, body=PlayerName)
async def create_player(request: Request) -> Response:
    """Make a player. The id is public. The token is secret: keep it out of addresses."""
    service, body = await admit(request, limits.PLAYERS), await read_body(request, PlayerName)
    player = await service.create_player(body.name)
    if body.made_up:
        await service.store.players.note_made_up_name(player.id)
    return answer(player, 201)


@routes.get("/api/me", Me, token="player")
async def read_me(request: Request) -> Response:
    """The token's player."""
    service, player = await admit(request), await identify(request)
    return answer(Me(player.id, player.name, await service.store.players.has_made_up_name(player.id)))


@routes.patch("/api/me", Me, body=PlayerName, token="player")
async def rename_me(request: Request) -> Response:
    """Change the player's name. A seat takes it at its next `hello`, or at once if it had a made-up one."""
    service, player = await admit(request, when_full=True), await identify(request)
    body = await read_body(request, PlayerName)
    name = await service.rename(player, body.name)
    if body.made_up and name == player.name:  # an earlier release made the player, and did not say so
        await service.store.players.note_made_up_name(player.id)
    if was_made_up := await service.store.players.has_made_up_name(player.id):
        async with service.deletions.take():  # it is the same work as erasing a name
            await profiles.replace_made_up_name(service.store, player.id, name, is_chosen=not body.made_up)
    return answer(Me(player.id, name, was_made_up and body.made_up))


@routes.delete("/api/me", {204: None}, token="player")
async def delete_me(request: Request) -> Response:
    """Delete the player and their daily entries, and erase their name from results."""
    service, player = await admit(request), await identify(request)
    async with service.deletions.take():
        await profiles.delete(service.store, player.id)
    return Response(status_code=204)


@routes.get("/api/me/games", Games, *PAGING, token="player")
async def read_my_games(request: Request) -> Response:
    """What waits for the player, and their past games, newest first."""
    service, (page, size) = await admit(request, limits.OVERVIEWS), page_and_size(request)
    player = (await identify(request)).id
    async with service.reading():
        return answer(await record.games(service, player, page, size, site(request)))


@routes.get("/api/me/stats", Stats, token="player")
async def read_my_stats(request: Request) -> Response:
    """The player's totals and best times."""
    service = await admit(request)
    return answer(await record.stats(service, (await identify(request)).id))


@routes.put(cookies.ROUTE, Remembered, OWN_PAGE, token="player")
async def write_cookie(request: Request) -> Response:
    """Keep the token's player in this browser, in place of the last one."""
    cookies.require_own_page(request)
    players = (await admit(request, when_full=True)).store.players
    player = await players.identify(bearer_token(request))
    others = await cookies.others(request, players, player.token)
    return cookies.write(request, answer(Remembered(player)), [player.token, *others])


@routes.post(cookies.ROUTE, Remembered, OWN_PAGE)
async def read_cookie(request: Request) -> Response:
    """The player that this browser keeps, if the server knows one."""
    cookies.require_own_page(request)
    if not cookies.tokens_of(request):
        return answer(Remembered(None))
    kept = await cookies.look_up(request, (await admit(request, when_full=True)).store.players)
    player = next(filter(None, kept.values()), None)
    tokens = sorted(kept, key=lambda token: not player or token != player.token)
    return cookies.write(request, answer(Remembered(player)), tokens)


@routes.delete(cookies.ROUTE, Remembered, OWN_PAGE)
async def delete_cookie(request: Request) -> Response:
    """Forget the player that this browser keeps. A token that is refused for now stays."""
    cookies.require_own_page(request)
    others = await cookies.others(request, (await admit(request)).store.players)
    return cookies.write(request, answer(Remembered(None)), others)
