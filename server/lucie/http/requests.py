"""Who sent a request, and which site it is about."""

import hmac
from hashlib import sha256

from starlette.requests import HTTPConnection, Request

from lucie_protocol import RefusedError
from lucie_protocol.shapes import Identity

from . import limits
from .context import context_of
from .values import clean_zone


def bearer_token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise RefusedError("bad_token", "This needs the header 'Authorization: Bearer TOKEN'.")
    return token.strip()


async def identify(request: Request) -> Identity:
    return await context_of(request).identify(bearer_token(request))


async def viewer(request: Request) -> str | None:
    """Who is asking, where a token is optional. A proxy's Basic authentication is no token."""
    has_token = request.headers.get("authorization", "").lower().startswith("bearer")
    return (await identify(request)).id if has_token else None


def require_admin_key(request: Request) -> None:
    """An address that has guessed too often is refused before its key is looked at."""
    context, origin = context_of(request), request.headers.get("origin")
    if origin and not context.origins.is_own(origin, request.headers):
        raise RefusedError("not_allowed", "Only the server's own pages may use the operator's routes.")
    given, key = sha256(bearer_token(request).encode()).digest(), context.admin_key
    context.limits.charge(request, limits.GUESSES)
    if not key or not hmac.compare_digest(given, sha256(key.encode()).digest()):
        raise RefusedError("bad_token", "This is not the admin key.", "bad_key")
    context.limits.refund(request, limits.GUESSES)


def site_key(request: HTTPConnection, typed: str) -> str:
    if (key := typed.strip().lower()) in context_of(request).site_keys:
        return key
    raise RefusedError("not_found", "This server has no site with that key.", "no_such_site")


def site_asked(request: Request) -> str | None:
    """The key of the site that `?site=` names."""
    typed = request.query_params.get("site", "").strip()
    return site_key(request, typed) if typed else None


def zone_given(typed: str | None) -> str | None:
    try:
        return clean_zone(typed) if typed else None
    except ValueError as problem:
        raise RefusedError("bad_message", str(problem), "timezone_unknown") from None
