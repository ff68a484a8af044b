"""The cookies by which a browser's player outlasts its localStorage, which Safari clears after a week.

They never authenticate a request: the server's own pages exchange them for the token. The cookie with the
token goes to that one route. A second one goes to every page, and says only that the first exists.
"""

from starlette.requests import Request
from starlette.responses import Response

from lucie.store.players import KEEP_IDLE
from lucie.web.context import context_of
from lucie.web.origins import Origins
from lucie.web.settings import Settings
from lucie_protocol import RefusedError

ROUTE = "/api/cookie"


def require_own_page(request: Request) -> None:
    """A site that may embed the game must not learn or choose who its visitor is on the server's pages."""
    settings = context_of(request).settings
    own = Origins(Settings(public_url=settings.public_url, lan_url=settings.lan_url))
    if not own.allows(request.headers.get("origin", ""), request.headers):
        raise RefusedError("not_allowed", "Only this server's own pages may use its cookie.")


def token_of(request: Request) -> str | None:
    return request.cookies.get(_name(request, "token"))


def is_newcomer(request: Request) -> bool:
    """Whether a page has no player to ask for, and so can save the round trip."""
    return _name(request, "known") not in request.cookies


def write(request: Request, response: Response, token: str | None) -> Response:
    """Set both cookies, or without a token delete them."""
    base = context_of(request).base_path(request)
    for kind, value, path in (("token", token, base + ROUTE), ("known", token and "1", base or "/")):
        response.set_cookie(
            _name(request, kind),
            value or "",
            max_age=KEEP_IDLE // 1000 if token else 0,
            path=path,
            # A tunnel often ends TLS without saying so, but the browser knows.
            secure=request.headers["origin"].startswith("https:"),
            httponly=True,
            samesite="lax",
        )
    return response


def _name(request: Request, kind: str) -> str:
    """Browsers share a host's cookies between its ports, and each port may be another server."""
    port = request.headers.get("host", "").rpartition(":")[2]
    return f"lucie_{kind}_{port}" if port.isascii() and port.isdigit() else f"lucie_{kind}"
