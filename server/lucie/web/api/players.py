"""The HTTP routes for players."""

from starlette.requests import Request
from starlette.responses import Response

from lucie.service import profiles, record
from lucie.web import limits
from lucie.web.answers import answer, bearer_token, read_body
from lucie_protocol import RefusedError
from lucie_protocol.answers import Me, Remembered
from lucie_protocol.bodies import Named
from lucie_protocol.record import Games, Stats
from lucie_protocol.shapes import Identity

from . import cookies
from .requests import PAGING, admit, identify, page_and_size, site
from .routing import Parameter, Routes

OWN_PAGE = Parameter("Origin", "The server's own: only its own pages may ask.", required=True, header=True)

routes = Routes("players")


@routes.post("/api/players", {201: Identity}, body=Named)
async def create_player(request: Request) -> Response:
    """Make a player. The id is public. The token is secret: keep it out of addresses."""
    service = await admit(request, limits.PLAYERS)
    return answer(await service.create_player((await read_body(request, Named)).name), 201)


@routes.get("/api/me", Me, token="player")
async def read_me(request: Request) -> Response:
    """The token's player."""
    await admit(request)
    player = await identify(request)
    return answer(Me(player.id, player.name))


@routes.patch("/api/me", Me, body=Named, token="player")
async def rename_me(request: Request) -> Response:
    """Change the player's name. A seat takes it at its next `hello`."""
    service, player = await admit(request, when_full=True), await identify(request)
    return answer(Me(player.id, await service.rename(player, (await read_body(request, Named)).name)))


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
    """Keep the token's player in this browser."""
    cookies.require_own_page(request)
    return await _remember(request, bearer_token(request))


@routes.post(cookies.ROUTE, Remembered, OWN_PAGE)
async def read_cookie(request: Request) -> Response:
    """The player that this browser keeps, if any."""
    cookies.require_own_page(request)
    if (token := cookies.token_of(request)) is None:
        return answer(Remembered(None))
    try:
        return await _remember(request, token)
    except RefusedError as refusal:
        if refusal.code != "bad_token":
            raise
        return await delete_cookie(request)


@routes.delete(cookies.ROUTE, Remembered, OWN_PAGE)
async def delete_cookie(request: Request) -> Response:
    """Forget the player that this browser keeps."""
    cookies.require_own_page(request)
    return cookies.write(request, answer(Remembered(None)), None)


async def _remember(request: Request, token: str) -> Response:
    player = await (await admit(request, when_full=True)).store.players.identify(token)
    return cookies.write(request, answer(Remembered(player)), token)
