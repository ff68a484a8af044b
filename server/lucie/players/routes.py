"""The HTTP routes for players."""

from typing import Any

from msgspec import Raw
from starlette.requests import Request
from starlette.responses import Response

from lucie.http import Parameter, Routes, answer, base_url, identify, limits, read_body
from lucie_protocol.answers import Me, Remembered
from lucie_protocol.bodies import Passkey, PlayerName
from lucie_protocol.shapes import Identity

from . import cookies
from .profiles import Profiles

LANGUAGE = Parameter("language", "The tag of a language that the player has just picked.")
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
    return answer(await profiles.describe(await identify(request), [str(request.url), base_url(request)]))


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


@routes.post("/api/me/passkeys/options", dict[str, Any], OWN_PAGE, token="player")
async def begin_saving_passkey(request: Request, profiles: Profiles) -> Response:
    """The options for `navigator.credentials.create`, as JSON. A site's signed reader gets no passkey."""
    origin, player = cookies.require_own_page(request), await identify(request)
    return answer(Raw(await profiles.passkeys.options_to_save(player, origin)))


@routes.post("/api/me/passkeys", {201: Me}, OWN_PAGE, body=Passkey, token="player", rate=limits.PLAYERS)
async def save_passkey(request: Request, profiles: Profiles) -> Response:
    """Save a passkey. Of more than ten, the one that was used least lately goes."""
    origin, player = cookies.require_own_page(request), await identify(request)
    await profiles.passkeys.save(player.id, origin, (await read_body(request, Passkey)).credential)
    return answer(await profiles.describe(player, [origin]), 201)


@routes.post("/api/passkeys/options", dict[str, Any], OWN_PAGE, when_full=True)
async def begin_using_passkey(request: Request, profiles: Profiles) -> Response:
    """The options for `navigator.credentials.get`, as JSON."""
    return answer(Raw(await profiles.passkeys.options_to_use(cookies.require_own_page(request))))


@routes.post(
    "/api/passkeys/tokens",
    {201: Identity},
    OWN_PAGE,
    body=Passkey,
    errors=[401],
    rate=limits.PLAYERS,
    when_full=True,
)
async def use_passkey(request: Request, profiles: Profiles) -> Response:
    """A further token for the passkey's player. Of more than ten, the one that was used least lately ends."""
    origin = cookies.require_own_page(request)
    return answer(await profiles.passkeys.use(origin, (await read_body(request, Passkey)).credential), 201)


@routes.put(cookies.ROUTE, Remembered, OWN_PAGE, LANGUAGE, token="player", when_full=True)
async def write_cookie(request: Request, profiles: Profiles) -> Response:
    """Keep the token's player in this browser, in place of the last one, and with their language."""
    cookies.require_own_page(request)
    player = await identify(request)
    others = await cookies.others(request, player.token)
    response = cookies.write(request, answer(Remembered(player)), [player.token, *others])
    await cookies.share_language(request, response, profiles.players, player.id)
    return response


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
