"""What a server is once it has moved. It has no store: each page sends its visitor on, with their player."""

import contextlib
import json
from urllib.parse import quote, unquote, urlsplit

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from lucie.http.answers import answer, error
from lucie.players import cookies
from lucie_protocol import RefusedError
from lucie_protocol.answers import Health
from lucie_protocol.codec import CODECS, JSON
from lucie_protocol.errors import CLOSE_CODES
from lucie_protocol.messages import Error

from .pages import assets, pages

FILES = {
    "moved.js": "text/javascript",
    "page.css": "text/css",
    "offline.css": "text/css",
    "icon.svg": "image/svg+xml",
}
WITHOUT_GAME = ("rules", "guide", "embed", "admin")
"""Pages that would leave a token in the address bar."""
ANY_SITE = {
    "access-control-allow-origin": "*",
    "access-control-allow-methods": "*",
    "access-control-allow-headers": "authorization, content-type",
    "cache-control": "no-store",
}


def create_moved_app(new_address: str, public_url: str | None = None) -> Starlette:
    moved = _Moved(new_address, unquote(urlsplit(public_url or "").path))
    methods = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
    return Starlette(
        routes=[
            WebSocketRoute("/{path:path}", moved.refuse_socket),
            Route("/{path:path}", moved.answer, methods=methods),
        ]
    )


class _Moved:
    def __init__(self, new_address: str, base: str) -> None:
        self._new, self._base, self._build = new_address, base, assets.shipped()

    async def answer(self, request: Request) -> Response:
        path = request.scope["path"].removeprefix(self._base)
        if (request.method, path) == ("GET", cookies.ROUTE):
            return answer(cookies.tokens_of(request)[:1])  # no other site may read this answer
        response = self._answer_anyone(request, path)
        response.headers.update(ANY_SITE)
        return response

    async def refuse_socket(self, socket: WebSocket) -> None:
        """A tab that was left open learns why its race has stopped."""
        offered = next((name for name in socket.scope["subprotocols"] if name in CODECS), None)
        codec = CODECS.get(offered or "", JSON)
        frame = codec.encode(Error.of(self._refusal(socket)))
        await socket.accept(offered)
        with contextlib.suppress(WebSocketDisconnect, OSError, RuntimeError):
            await (socket.send_bytes(frame) if codec.binary else socket.send_text(frame.decode()))
            await socket.close(CLOSE_CODES["moved"])

    def _answer_anyone(self, request: Request, path: str) -> Response:
        if request.method == "OPTIONS":
            return Response(status_code=204)
        if path in ("/healthz", "/readyz"):
            return answer(Health("ok" if path == "/healthz" else "ready"))
        if path == "/api/origin":  # an embed asks this first, and must get as far as the refusal
            return answer({"allowed": True})
        if path == "/lucie.js":
            return Response(self._embed_script(), media_type="text/javascript")
        if (name := path.removeprefix("/moved/")) in FILES:
            return Response(self._build.files[name], media_type=FILES[name])
        if request.method not in ("GET", "HEAD") or path.startswith(("/api/", "/static/", "/sw.js")):
            return error(self._refusal(request), 410)
        return self._page(request, path)

    def _page(self, request: Request, path: str) -> Response:
        words, query = self._build.languages.of(request), request.url.query
        html = pages.templates.get_template("moved.html").render(
            base=self._base,
            assets=f"{self._base}/moved",
            language=words.tag,
            t=words.say,
            address=self._new,
            has_game=not path.lower().lstrip("/").startswith(WITHOUT_GAME),
            link=f"{self._new}/{quote(path.lstrip('/'))}{query and '?'}{query}",
        )
        policy = "default-src 'self'; base-uri 'none'"
        return HTMLResponse(
            html, headers={"content-security-policy": policy, "referrer-policy": "same-origin"}
        )

    def _embed_script(self) -> str:
        return (
            'import { carry } from "./moved/moved.js";\n'
            f"const address = {json.dumps(self._new + '/')};\n"
            "carry(address);\n"
            'export const { LucieRace, text } = await import(address + "lucie.js");\n'
        )

    def _refusal(self, connection: HTTPConnection) -> RefusedError:
        words = self._build.languages.best(connection.headers.get("accept-language", ""))
        return RefusedError("moved", words.say("moved.refusal", address=self._new))
