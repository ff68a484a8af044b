"""What every request passes through: its path is tidied, its origin checked, and common headers added."""

from urllib.parse import unquote, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lucie.service.turns import asker
from lucie_protocol import RefusedError

from . import paths
from .answers import error
from .limits import address_of
from .origins import Origins

_PREFLIGHT = {
    "access-control-allow-methods": "GET, POST, PATCH, DELETE",
    "access-control-allow-headers": "authorization, content-type",
    "access-control-max-age": "7200",
}
# Any page may load the element and ask whether it is welcome, so that a refused one can say why.
_PUBLIC = ("/lucie.js", "/lucie.d.ts", "/static/", "/api/origin")


class OriginMiddleware:
    def __init__(self, app: ASGIApp, origins: Origins, public_url: str | None) -> None:
        self._app, self._origins = app, origins
        self._prefix = unquote(urlsplit(public_url or "").path)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        asker.set(address_of(HTTPConnection(scope)))
        scope["root_path"] = scope.get("root_path") or self._prefix
        path = paths.without_prefix(scope)
        # Routing takes the prefix off, so it is put back where a proxy has stripped it.
        scope["path"] = scope["root_path"] + path
        is_public = path.startswith(_PUBLIC)
        headers = Headers(scope=scope)
        origin = headers.get("origin")
        refusal = (
            origin
            and not is_public
            and not self._origins.allows(origin, headers)
            and self._origins.refuse(origin)
        )
        if scope["type"] == "websocket":
            return await (send({"type": "websocket.close"}) if refusal else self._app(scope, receive, send))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                extra = MutableHeaders(scope=message)
                extra.update({"x-content-type-options": "nosniff", "referrer-policy": "same-origin"})
                if is_public:
                    extra["access-control-allow-origin"] = "*"
                else:
                    extra.add_vary_header("Origin")
                    if origin and not refusal:
                        extra["access-control-allow-origin"] = origin
            await send(message)

        app = self._app
        if refusal:
            app = error(RefusedError("not_allowed", refusal))
        elif scope["method"] == "OPTIONS" and "access-control-request-method" in headers:
            app = Response(status_code=204, headers=_PREFLIGHT)
        elif address := paths.clean_address(Request(scope), path):
            app = RedirectResponse(address)
        return await app(scope, receive, send_with_headers)
