"""The client's files. They are served under a digest of them all, so an upgrade never mixes old and new."""

import asyncio
import contextlib
import gzip
import json
import math
import re
import time
from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path

import brotli  # type: ignore[import-untyped]
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import Response

from lucie.http.languages import Languages, Words
from lucie.http.limits import FILES, LOOKUPS, Limits
from lucie.http.rates import Bucket, Rate
from lucie.store import StoreError
from lucie_protocol import RefusedError

from .builds import Builds
from .checkout import Checkout

SHARE_EVERY = 600.0
"""Seconds between two renewals of this node's build in the store."""
COMPRESS_AFTER = 10.0
"""Seconds. Until then a node that has just started is busy with the players who come back."""
LOOKS_FOR_EDITS = Rate("looks for edits in a checkout", 2, 10)
"""Each takes some milliseconds, in which no move is answered."""

_PACKAGE = Path(__file__).parents[2]
_INSTALLED = _PACKAGE / "static"
_CODE = {".js": "text/javascript", ".css": "text/css"}
_TYPES = _CODE | {".svg": "image/svg+xml", ".png": "image/png", ".ts": "text/plain"}
_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "br": lru_cache(256)(brotli.compress),  # after an edit, most files are the same
    "gzip": partial(gzip.compress, mtime=0),
}
_FOR_EVER = "public, max-age=31536000, immutable"


class Build:
    """What `client/build.js` made."""

    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES)
        self.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        words = (folder / "words.json").read_bytes()
        self.languages = Languages(words)
        self.digest = sha256(repr(self.files).encode() + words).hexdigest()[:10]
        self.imports: dict[str, list[str]] = json.loads((folder / "imports.json").read_bytes())
        self._compressed: dict[tuple[str, str], asyncio.Future[bytes]] = {}
        self.shared_at = -math.inf

    def picture(self, language: str, name: str) -> str:
        """The file to show beside a shared link. A language without pictures has the English ones."""
        own = f"unfurl/{language}/{name}.png"
        return own if own in self.files else f"unfurl/{name}.png"

    async def compressed(self, name: str, encoding: str) -> bytes:
        """Made once, in a thread, however many ask at the same time."""
        if (name, encoding) not in self._compressed:
            self._compressed[name, encoding] = asyncio.get_running_loop().run_in_executor(
                None, _COMPRESSORS[encoding], self.files[name]
            )
        return await asyncio.shield(self._compressed[name, encoding])


def shipped() -> Build:
    return Build(checkout.dist if (checkout := _updated_checkout()) else _INSTALLED)


def _updated_checkout() -> Checkout | None:
    if _INSTALLED.is_dir():
        return None
    checkout = Checkout(_PACKAGE.parent.parent)
    checkout.update()
    return checkout


class Assets:
    def __init__(self, builds: Builds, limits: Limits) -> None:
        self._builds, self._limits = builds, limits
        self._looks = Bucket(LOOKS_FOR_EDITS)
        self._checkout = _updated_checkout()
        self._build = Build(self._checkout.dist if self._checkout else _INSTALLED)

    def current(self) -> Build:
        """The build for a page that is being loaded."""
        if self._checkout and not self._looks.take(time.monotonic()) and self._checkout.update():
            self._build = Build(self._checkout.dist)
        return self._build

    def languages(self) -> Languages:
        return self._build.languages

    async def compress(self) -> None:
        """Brotli is slow, so the code is compressed before anyone asks for it."""
        await asyncio.sleep(COMPRESS_AFTER)
        build = self._build
        for name in build.files:
            if Path(name).suffix in _CODE:
                await build.compressed(name, "br")

    async def share(self) -> None:
        """Put this build where other nodes find it. Without that only they fall short, so it may fail."""
        build = self._build
        if time.monotonic() - build.shared_at > SHARE_EVERY:
            code = {name: body.decode() for name, body in build.files.items() if Path(name).suffix in _CODE}
            with contextlib.suppress(StoreError):
                await self._builds.share(build.digest, code)
                build.shared_at = time.monotonic()

    async def entry(self, request: Request) -> Response:
        """The one address that pages name. It is never cached, and leads to the current files."""
        self._limits.charge(request, FILES)
        build = self.current()
        folder = f"./static/{build.digest}"
        imports = "".join(f'import "{folder}/{name}";\n' for name in build.imports["lucie.js"])
        source = f'export {{ LucieRace, text }} from "{folder}/lucie.js";\n{imports}'
        return Response(source, 200, {"cache-control": "no-cache"}, _TYPES[".js"], BackgroundTask(self.share))

    async def declarations(self, request: Request) -> Response:
        return await self._serve(request, "element.d.ts", "no-cache")

    async def file(self, request: Request) -> Response:
        digest, name = request.path_params["digest"], request.path_params["name"]
        kind = _CODE.get(Path(name).suffix)
        # A picture suits any build, and old links to them stay in chats.
        if name in self._build.files and (digest == self._build.digest or not kind):
            return await self._serve(request, name, _FOR_EVER)
        if kind and re.fullmatch("[0-9a-f]{10}", digest):
            self._limits.charge(request, LOOKUPS)
            if text := await self._builds.file(digest, name):
                return Response(text, headers={"cache-control": _FOR_EVER}, media_type=kind)
        raise RefusedError("not_found", "There is no such file in this version. Reload the page.")

    async def _serve(self, request: Request, name: str, caching: str) -> Response:
        self._limits.charge(request, FILES)
        build = self._build
        body, suffix = build.files[name], Path(name).suffix
        headers = {"cache-control": caching, "vary": "Accept-Encoding"}
        accepted = re.findall(
            r"(\w+)\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", request.headers.get("accept-encoding", "")
        )
        encoding = next((known for known in _COMPRESSORS if known in accepted), None)
        if encoding and suffix != ".png":
            body, headers["content-encoding"] = await build.compressed(name, encoding), encoding
        return Response(body, 200, headers, _TYPES[suffix], BackgroundTask(self.share))


def current_build(request: Request) -> Build:
    assets: Assets = request.app.state.assets
    return assets.current()


def words_for(request: Request) -> Words:
    assets: Assets = request.app.state.assets
    return assets.languages().of(request)
