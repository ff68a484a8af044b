"""The service worker, and the two pages that it keeps for when the server cannot be reached."""

import json
from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lucie.http import context_of, limits
from lucie_protocol import RefusedError

from . import pages, previews
from .assets import Build, current_build

SCRIPTS = (
    "page.js",
    "offline.js",
    "upgrades.js",
    "start.js",
    "learn.js",
    "practice.js",
    "puzzles.js",
    "keys.js",
)
"""What works offline. The worker keeps these, all that they import, and every language."""
PACKS = ("packs/courts.js", "packs/large-print.js", "packs/sound.js")
OTHER_FILES = ("page.css", "offline.css", "icon.svg", "icons/192.png", *PACKS)
PAGES = sorted({route.path.split("/")[1] for route in pages.routes})

_TEMPLATES = b"".join(
    path.read_bytes() for path in sorted((Path(__file__).parents[1] / "templates").rglob("*.*"))
)


def _files(build: Build) -> list[str]:
    names = [*SCRIPTS, *(name for name in build.imports if name.startswith("words/"))]
    for name in names:
        names += [imported for imported in build.imports[name] if imported not in names]
    return [f"static/{build.digest}/{name}" for name in [*names, *OTHER_FILES]]


async def worker(request: Request) -> Response:
    """A browser installs it again when its bytes differ, as they do after an upgrade or a new language."""
    context_of(request).limits.charge(request, limits.PAGES)
    build = current_build(request)
    language = build.languages.of(request).tag
    site = {
        "version": sha256(f"{build.digest} {language}".encode() + _TEMPLATES).hexdigest()[:10],
        "build": build.digest,
        "app": f"offline/app?build={build.digest}",
        "notice": f"offline/notice?build={build.digest}",
        "files": _files(build),
        "pages": PAGES,
    }
    source = f"const SITE = {json.dumps(site)};\n{build.files['worker.js'].decode()}"
    headers = {"cache-control": "no-cache", "vary": "Accept-Language, Cookie"}
    return Response(source, headers=headers, media_type="text/javascript")


def _require_build(request: Request) -> None:
    """During an upgrade the worker may be another build's. It must not keep a page without its files."""
    if request.query_params.get("build") != current_build(request).digest:
        raise RefusedError("not_found", "There is no such file in this version. Reload the page.")


async def app(request: Request) -> Response:
    _require_build(request)
    preview = previews.of_page(request)
    return pages.page(request, "play.html", preview=preview, attributes={}, newcomer=False, offline=True)


async def notice(request: Request) -> Response:
    _require_build(request)
    return pages.page(request, "offline.html")


routes = [Route("/sw.js", worker), Route("/offline/app", app), Route("/offline/notice", notice)]
