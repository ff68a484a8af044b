"""The HTTP routes for players."""

from starlette.requests import Request
from starlette.responses import Response

from lucie.http import Parameter, Routes, answer, identify, limits, read_body
from lucie_protocol.answers import Me, Remembered
from lucie_protocol.bodies import PlayerName
from lucie_protocol.shapes import Identity

from . import cookies
from .profiles import Profiles

OWN_PAGE = Parameter("Origin", "The server's own: only its own pages may ask.", required=True, header=True)

routes = Routes[Profiles]("players")


@routes.post("/api/players", {201: Identity}, body=PlayerName, rate=limits.PLAYERS)
async def create_player(request: Request, profiles: Profiles) -> Response:
    """Make a player. The id is public. The token is secret: keep it out of addresses."""
    body = await read_body(request, PlayerName)
    return answer(await profiles.create(body.name, made_up=body.made_up), 201)


@routes.get("/api/me", Me, token="player")
async def read_me(request: Request, profiles: Profiles) -> Response:
    """The token's player."""
    return answer(await profiles.describe(await identify(request)))


@routes.patch("/api/me", Me, body=PlayerName, token="player", when_full=True)
async def rename_me(request: Request, profiles: Profiles) -> Response:
    """Change the player's name.

    A seat takes it at its next `hello`, or at once if it had a made-up one. To say that the present name is
    made up, send it with `made_up`. That works once.
    """
    player, body = await identify(request), await read_body(request, PlayerName)
    return answer(await profiles.rename(player.id, body.name, made_up=body.made_up))


@routes.delete("/api/me", {204: None}, token="player")
async def delete_me(request: Request, profiles: Profiles) -> Response:
    """Delete the player and their entries, take them out of every group, and erase their name."""
    await profiles.delete((await identify(request)).id)
    return Response(status_code=204)


@routes.put(cookies.ROUTE, Remembered, OWN_PAGE, token="player", when_full=True)
async def write_cookie(request: Request, _: Profiles) -> Response:
    """Keep the token's player in this browser, in place of the last one."""
    cookies.require_own_page(request)
    player = await identify(request)
    others = await cookies.others(request, player.token)
    return cookies.write(request, answer(Remembered(player)), [player.token, *others])


@routes.post(cookies.ROUTE, Remembered, OWN_PAGE, uses_store=False)
async def read_cookie(request: Request, _: Profiles) -> Response:
    """The player that this browser keeps, if the server knows one."""
    cookies.require_own_page(request)
    if not cookies.tokens_of(request):
        return answer(Remembered(None))
    kept = await cookies.look_up(request)
    player = next(filter(None, kept.values()), None)
    tokens = sorted(kept, key=lambda token: not player or token != player.token)
    return cookies.write(request, answer(Remembered(player)), tokens)


@routes.delete(cookies.ROUTE, Remembered, OWN_PAGE)
async def delete_cookie(request: Request, _: Profiles) -> Response:
    """Forget the player that this browser keeps. A token that is refused for now stays."""
    cookies.require_own_page(request)
    others = await cookies.others(request)
    return cookies.write(request, answer(Remembered(None)), others)
