"""The cookies by which a browser's player outlasts its localStorage, which Safari clears after a week.

They never authenticate a request: the server's own pages exchange them for the token. The cookie with the
token goes to that one route. A second one goes to every page, and says only that the first exists.

The player's token comes first. After it come tokens that the server has refused, since a restore may bring
their players back.
"""

from starlette.requests import Request
from starlette.responses import Response

from lucie.http import languages
from lucie.http.context import base_path, context_of
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Identity

from .store import KEEP_IDLE, TOKEN, Players

ROUTE = "/api/cookie"
MAX_TOKENS = 10


def require_own_page(request: Request) -> str:
    """Returns its origin. A site that may embed the game must not learn or choose who its visitor is here."""
    if not context_of(request).origins.is_own(origin := request.headers.get("origin", ""), request.headers):
        raise RefusedError("not_allowed", "Only this server's own pages may use its cookie and its passkeys.")
    return origin


def tokens_of(request: Request) -> list[str]:
    parts = request.cookies.get(_name(request, "token"), "").split(":")
    return [token for token in parts[:MAX_TOKENS] if TOKEN.fullmatch(token)]


async def look_up(request: Request) -> dict[str, Identity | None]:
    """The cookie's tokens in order, each with its player if it works. A deleted player's is left out."""
    found: dict[str, Identity | None] = {}
    await context_of(request).start()
    for token in tokens_of(request):
        try:
            found[token] = await context_of(request).identify(token)
        except RefusedError as refusal:
            if refusal.code != "bad_token":
                raise
            if not refusal.values.get("deleted"):
                found[token] = None
    return found


async def others(request: Request, new: str | None = None) -> list[str]:
    """The tokens that stay when the browser gives up its player: all but the first, if that one works."""
    tokens = tokens_of(request)
    if tokens == [new]:
        return []
    kept = await look_up(request)
    return [token for token, player in kept.items() if token != new and not (player and token == tokens[0])]


def is_newcomer(request: Request) -> bool:
    """Whether a page has no player to ask for, and so can save the round trip."""
    return _name(request, "known") not in request.cookies


def write(request: Request, response: Response, tokens: list[str]) -> Response:
    """Set both cookies, or without a token delete them."""
    base, token = base_path(request), ":".join(tokens[:MAX_TOKENS])
    for kind, value, path in (("token", token, base + ROUTE), ("known", token and "1", base or "/")):
        response.set_cookie(
            _name(request, kind),
            value,
            max_age=KEEP_IDLE // 1000 if token else 0,
            path=path,
            # A tunnel often ends TLS without saying so, but the browser knows.
            secure=request.headers["origin"].startswith("https:"),
            httponly=True,
            samesite="lax",
        )
    return response


async def share_language(request: Request, response: Response, players: Players, player: str) -> None:
    """A language that was picked on one device reaches the player's others at their next visit."""
    kept = await players.field(player, "language")
    wishes = request.query_params.get("language"), kept, request.cookies.get(languages.COOKIE)
    if not (tag := next((one for one in wishes if one and languages.TAG.fullmatch(one)), None)):
        return
    if tag != kept:
        await players.amend(player, language=tag)
    response.set_cookie(languages.COOKIE, tag, max_age=KEEP_IDLE // 1000, path=base_path(request) or "/")


def _name(request: Request, kind: str) -> str:
    """Browsers share a host's cookies between its ports, and each port may be another server."""
    port = request.headers.get("host", "").rpartition(":")[2]
    return f"lucie_{kind}_{port}" if port.isascii() and port.isdigit() else f"lucie_{kind}"
