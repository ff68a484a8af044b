"""What every route needs of its application, and the address that a request came to."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from dataclasses import dataclass, field
from functools import lru_cache, partial
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import URL
from starlette.requests import HTTPConnection

from lucie_protocol import RefusedError
from lucie_protocol.shapes import Identity

from .fair_queue import FairQueue
from .limits import Limits
from .origins import Origins
from .values import DEFAULT_PORTS

WAIT_TO_READ = 5


@dataclass(frozen=True)
class Context:
    limits: Limits
    origins: Origins
    public_url: str | None
    lan_url: str | None
    admin_key: str | None = field(repr=False)
    site_keys: Collection[str]
    start: Callable[[], Awaitable[None]]
    """Connects to the store, or refuses."""
    require_room: Callable[[], Awaitable[None]]
    identify: Callable[[str], Awaitable[Identity]]
    reads: FairQueue = field(default_factory=partial(FairQueue, "requests", 3000, at_once=8, each=4))


def context_of(request: HTTPConnection) -> Context:
    context: Context = request.app.state.context
    return context


@contextlib.asynccontextmanager
async def reading(request: HTTPConnection) -> AsyncIterator[None]:
    """A turn to read the store, so that a burst of requests leaves time and connections for play."""
    async with contextlib.AsyncExitStack() as stack:
        try:
            async with asyncio.timeout(WAIT_TO_READ):
                await stack.enter_async_context(context_of(request).reads.take())
        except TimeoutError:
            message = "The server's store is slow or away. Try again in a moment."
            raise RefusedError("unavailable", message) from None
        yield


def base_path(request: HTTPConnection) -> str:
    """The path that browsers reach the application under, without a final slash."""
    public_path = urlsplit(context_of(request).public_url or "").path
    return public_path or str(request.scope.get("root_path", "")).rstrip("/")


def base_url(request: HTTPConnection) -> str:
    """The address to put in links, without a final slash."""
    context, scope = context_of(request), request.scope
    if context.public_url:
        return context.public_url
    host = dict(reversed(scope["headers"])).get(b"host")
    server = tuple(scope.get("server") or ()) or None
    return _origin(scope.get("scheme", "http"), host, server, context.lan_url) + base_path(request)


@lru_cache(maxsize=32)
def _origin(scheme: str, host: bytes | None, server: object, lan_url: str | None) -> str:
    headers = [] if host is None else [(b"host", host)]
    url = URL(scope={"scheme": scheme, "server": server, "path": "/", "headers": headers})
    if lan_url and is_this_computer(url.hostname or ""):
        return lan_url
    # A proxy that ends TLS may show it only by the port in Host.
    scheme = "https" if url.is_secure or url.netloc.endswith(":443") else "http"
    return f"{scheme}://{url.netloc.removesuffix(f':{DEFAULT_PORTS[scheme]}')}"


def is_this_computer(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
