"""What every request passes through: its path is tidied, its origin checked, and common headers added."""

from collections.abc import Awaitable
from urllib.parse import unquote, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lucie.http.answers import error
from lucie.http.fair_queue import asker
from lucie.http.limits import address_of
from lucie.http.origins import Origins
from lucie_protocol import RefusedError

from . import paths

_PREFLIGHT = {
    "access-control-allow-methods": "GET, POST, PUT, PATCH, DELETE",
    "access-control-allow-headers": "authorization, content-type",
    "access-control-max-age": "7200",
}
_ALWAYS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"same-origin")]
_SHORT_ANSWERS = ("/api/players", "/api/races")
_ALLOW = b"access-control-allow-origin"
# Any page may load the element and ask whether it is welcome, so that a refused one can say why.
_PUBLIC = ("/lucie.js", "/lucie.d.ts", "/static/", "/api/origin")


class OriginMiddleware:
    def __init__(self, app: ASGIApp, origins: Origins, public_url: str | None) -> None:
        self._app, self._origins = app, origins
        self._prefix = unquote(urlsplit(public_url or "").path)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        asker.set(address_of(scope))
        scope["root_path"] = scope.get("root_path") or self._prefix
        path = paths.without_prefix(scope)
        # Routing takes the prefix off, so it is put back where a proxy has stripped it.
        scope["path"] = scope["root_path"] + path
        is_public = path.startswith(_PUBLIC)
        headers = dict(reversed(scope["headers"]))
        origin = headers.get(b"origin")
        refusal = origin and not is_public and self._refusal(origin.decode("latin-1"), scope)
        if scope["type"] == "websocket":
            return await (send({"type": "websocket.close"}) if refusal else self._app(scope, receive, send))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = sent = [*message.get("headers", ()), *_ALWAYS]
                if is_public:
                    sent.append((_ALLOW, b"*"))
                else:
                    _vary_by_origin(sent)
                    if origin and not refusal:
                        sent.append((_ALLOW, origin))
            await send(message)

        app = self._app
        if refusal:
            app = error(RefusedError("not_allowed", refusal))
        elif scope["method"] == "OPTIONS" and b"access-control-request-method" in headers:
            app = Response(status_code=204, headers=_PREFLIGHT)
        elif address := paths.clean_address(scope, path):
            app = RedirectResponse(address)
        return await app(scope, receive, send_with_headers)

    def _refusal(self, origin: str, scope: Scope) -> str | None:
        return None if self._origins.allows(origin, Headers(scope=scope)) else self._origins.refuse(origin)


def _vary_by_origin(headers: list[tuple[bytes, bytes]]) -> None:
    """Some caches read only one `Vary` line."""
    if b"vary" in dict(headers):
        MutableHeaders(raw=headers).add_vary_header("Origin")
    else:
        headers.append((b"vary", b"Origin"))


class CompressionMiddleware:
    """Sockets, and the requests on the way to a seat whose answers are always short, skip gzip."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._compressed = app, GZipMiddleware(app, minimum_size=800, compresslevel=4)

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        may_be_long = scope["type"] == "http" and not scope["path"].endswith(_SHORT_ANSWERS)
        return (self._compressed if may_be_long else self._app)(scope, receive, send)
