"""What every handler needs: the service, the settings, and the address that the request came to."""

from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import URL
from starlette.requests import HTTPConnection

from lucie.web.pages.assets import Assets
from lucie.web.service import Service
from lucie.web.settings import Settings

from .limits import Limits
from .origins import Origins
from .values import DEFAULT_PORTS


@dataclass(frozen=True)
class Context:
    settings: Settings
    service: Service
    limits: Limits
    assets: Assets
    origins: Origins

    def base_path(self, request: HTTPConnection) -> str:
        """The path that browsers reach the application under, without a final slash."""
        public_path = self.settings.public_url and urlsplit(self.settings.public_url).path
        return public_path or str(request.scope.get("root_path", "")).rstrip("/")

    def site(self, request: HTTPConnection) -> str:
        """The address to put in links, without a final slash."""
        if self.settings.public_url:
            return self.settings.public_url
        scope = request.scope
        host = dict(reversed(scope["headers"])).get(b"host")
        server = tuple(scope.get("server") or ()) or None
        return _origin(scope.get("scheme", "http"), host, server, self.settings.lan_url) + self.base_path(
            request
        )


def context_of(request: HTTPConnection) -> Context:
    context: Context = request.app.state.context
    return context


@lru_cache(maxsize=32)
def _origin(scheme: str, host: bytes | None, server: object, lan_url: str | None) -> str:
    headers = [] if host is None else [(b"host", host)]
    url = URL(scope={"scheme": scheme, "server": server, "path": "/", "headers": headers})
    if lan_url and _is_this_computer(url.hostname or ""):
        return lan_url
    # A proxy that ends TLS may show it only by the port in Host.
    scheme = "https" if url.is_secure or url.netloc.endswith(":443") else "http"
    return f"{scheme}://{url.netloc.removesuffix(f':{DEFAULT_PORTS[scheme]}')}"


def _is_this_computer(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
