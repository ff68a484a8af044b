"""The server's own pages. Each is a frame around `<lucie-race>`."""

from base64 import b64encode
from collections.abc import Awaitable, Callable
from functools import lru_cache, partial
from hashlib import sha256

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from lucie.deals import clean_code
from lucie.http import base_path, base_url
from lucie.http.answers import error
from lucie.http.context import context_of
from lucie.http.limits import PAGES
from lucie.http.origins import flag_for, origin_of
from lucie.players import clean_id, cookies
from lucie_protocol import RefusedError

from . import diagrams, previews
from .assets import Build, current_build

FELT = "#17603f"

templates = Environment(
    loader=PackageLoader("lucie.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_EARLY_SOCKET = b64encode(sha256(templates.get_template("early_socket.js").render().encode()).digest())
"""The one script inside a page. For a player who returns, it connects while the client is being read."""


def page(request: Request, template: str, status: int = 200, **values: object) -> Response:
    context = context_of(request)
    context.limits.charge(request, PAGES)
    build, ancestors = current_build(request), context.origins.frame_ancestors
    language = build.languages.of(request).tag
    if origin := _unwelcome_frame(request):
        # A browser would show a blank box. This page has nothing to click, so any site may frame it.
        template, status, ancestors = "unwelcome.html", 403, "*"
        values = {"origin": origin, "flag": flag_for(origin)}
    # A page without values of its own is the same for everyone, and is made once.
    html = (_render if values else _render_once)(
        template,
        build,
        base_path(request),
        base_url(request),
        language,
        bool(request.query_params.get("lang")),
        **values,
    )
    policy = f"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors {ancestors}"
    if template == "play.html":  # for an iPhone's home screen, the client makes a manifest of its own
        policy = f"manifest-src 'self' data:; {policy}"
    if "<script data-socket" in html:
        policy = f"script-src 'self' 'sha256-{_EARLY_SOCKET.decode()}'; {policy}"
    headers = {
        "content-security-policy": policy,
        "cache-control": "no-cache",
        "content-language": language,
        "vary": "Accept-Language, Cookie",
    }
    return HTMLResponse(html, status, headers)


def _render(
    template: str, build: Build, base: str, site: str, language: str, is_asked: bool, /, **values: object
) -> str:
    words = build.languages[language]
    return templates.get_template(template).render(
        base=base,
        assets=f"{base}/static/{build.digest}",
        site=site,
        client=build,
        felt=FELT,
        language=language,
        t=words.say,
        prose=words.prose,
        same_language=f"?lang={language}" if is_asked else "",
        diagram=partial(diagrams.diagram, words),
        opening=partial(diagrams.opening, words),
        **values,
    )


_render_once: Callable[..., str] = lru_cache(maxsize=64)(_render)


async def on_no_route(request: Request, problem: Exception) -> Response:
    assert isinstance(problem, HTTPException)
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        return page(request, "missing.html", status=404)
    if problem.status_code == 405:
        response = error(RefusedError("bad_method", f"This address does not take {request.method}."), 405)
        response.headers.update(problem.headers or {})
        return response
    return error(RefusedError("not_found", "There is nothing at this address."), problem.status_code)


def _unwelcome_frame(request: Request) -> str | None:
    """The origin of a site that frames a page without being allowed to. The log says which flag to add."""
    origins, parent = context_of(request).origins, origin_of(request.headers.get("referer", ""))
    # Over plain http a browser does not say what a request is for, but /frame is only ever for one thing.
    destination = request.headers.get(
        "sec-fetch-dest", "iframe" if request.url.path.endswith("/frame") else ""
    )
    if destination == "iframe" and parent and not origins.allows(parent, request.headers):
        origins.refuse(parent)
        return parent
    return None


async def manifest(request: Request) -> Response:
    """What a phone needs to put the site on its home screen."""
    context_of(request).limits.charge(request, PAGES)
    base, digest = base_path(request), current_build(request).digest
    icons = [
        {
            "src": f"{base}/static/{digest}/icons/{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    fields = {"name": "Lucie", "id": f"{base}/", "start_url": f"{base}/", "scope": f"{base}/", "icons": icons}
    look = {"display": "standalone", "background_color": FELT, "theme_color": FELT}
    return JSONResponse(
        fields | look, headers={"cache-control": "no-cache"}, media_type="application/manifest+json"
    )


def _play(request: Request, preview: previews.Preview, **attributes: str | None) -> Response:
    newcomer = cookies.is_newcomer(request)
    return page(request, "play.html", preview=preview, attributes=attributes, newcomer=newcomer)


async def start(request: Request) -> Response:
    return _play(request, previews.of_page(request))


async def race(request: Request) -> Response:
    code = _code(request)
    return _play(request, await previews.of_race(request, code), race=code)


async def challenge(request: Request) -> Response:
    code, player = _code(request), clean_id(request.path_params.get("player", ""))
    return _play(request, await previews.of_challenge(request, code, player), challenge=f"{code}/{player}")


async def daily(request: Request) -> Response:
    club, site = (request.query_params.get(name) or None for name in ("club", "site"))
    return _play(request, previews.of_daily(request, site), daily="", club=club, site=site)


async def round_(request: Request) -> Response:
    code = _code(request)
    return _play(request, await previews.of_round(request, code), round=code)


async def club(request: Request) -> Response:
    key = (request.path_params.get("key") or request.query_params.get("club") or "")[:200]
    return _play(request, await previews.of_club(request, key), clubhouse="", club=key or None)


async def learn(request: Request) -> Response:
    return _play(request, previews.of_page(request, "learn"), learn="")


async def practice(request: Request) -> Response:
    return _play(request, previews.of_page(request, "practice"), practice="")


async def puzzles(request: Request) -> Response:
    puzzle = request.path_params.get("id", "")[:40]
    return _play(request, previews.of_puzzles(request, puzzle), puzzles=puzzle)


async def deal(request: Request) -> Response:
    """The page says what is wrong with a seed that cannot be dealt."""
    given = {name: request.query_params.get(name, "")[:200] or None for name in ("seed", "game", "rules")}
    given["seed"] = request.path_params.get("seed", "")[:200] or given["seed"]
    return _play(request, previews.of_deal(request, given["seed"], given["game"]), practice="", **given)


def plain(template: str) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        return page(request, template)

    return endpoint


async def admin(request: Request) -> Response:
    """No site may frame it, or it could trick the operator into a tap."""
    response = page(request, "admin.html")
    response.headers.append("content-security-policy", "frame-ancestors 'none'")
    return response


def _code(request: Request) -> str:
    typed = str(request.path_params["code"])
    return clean_code(typed) or typed[:40]


routes = [
    Route("/", start),
    Route("/r/{code}", race),
    Route("/c/{code}/{player}", challenge),
    Route("/c/{code}", challenge),
    Route("/daily", daily),
    Route("/round/{code}", round_),
    Route("/club/{key}", club),
    Route("/club", club),
    Route("/learn", learn),
    Route("/practice", practice),
    Route("/puzzles", puzzles),
    Route("/puzzles/{id}", puzzles),
    Route("/deal/{seed:path}", deal),
    Route("/deal", deal),
    Route("/rules", plain("rules.html")),
    Route("/guide", plain("guide.html")),
    Route("/embed", plain("embed.html")),
    Route("/manifest.webmanifest", manifest),
]
frame_route = Route("/frame", plain("frame.html"))
admin_routes = [Route("/admin", admin)]
