"""Which pages may use the server from a browser: one rule for HTTP, WebSockets and frames alike."""

import logging
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from .values import DEFAULT_PORTS, clean_origin

logger = logging.getLogger("lucie")

_LOGGED_ORIGINS = 100
_LOCAL_NAMES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


class Origins:
    def __init__(self, own_urls: Iterable[str | None], allowed: Iterable[str]) -> None:
        self._own = [clean_origin(url) for url in own_urls if url]
        self._allowed = set(allowed)
        self._logged: set[str] = set()
        self.frame_ancestors = " ".join(["'self'", *sorted(self._allowed - {"null"})])

    def allows(self, origin: str, headers: Headers) -> bool:
        return "*" in self._allowed or origin in self._allowed or self.is_own(origin, headers)

    def is_own(self, origin: str, headers: Headers) -> bool:
        if origin in self._own:
            return True
        # A tunnel often ends TLS without saying so, which is why the scheme is not compared.
        scheme, _, site = origin.lower().partition("://")
        # Some proxies add the port to Host even when it is the default, which a browser leaves out of Origin.
        spellings = (site, f"{site}:{DEFAULT_PORTS.get(scheme, '')}")
        return bool(site) and headers.get("host", "").lower() in spellings

    def refuse(self, origin: str) -> str:
        """Say which flag to add, and log that once for each origin."""
        shown = origin_of(origin) or "ORIGIN"
        advice = (
            f"Pages from {shown} may not use this server. To allow them, add {flag_for(shown)} "
            "(or --public-url, if that is this server's own address)."
        )
        if shown not in self._logged and len(self._logged) < _LOGGED_ORIGINS:
            self._logged.add(shown)
            logger.warning("%s", advice)
        return advice


def origin_of(address: str) -> str | None:
    try:
        return clean_origin(address[:2000])
    except ValueError:
        return None


def with_scheme(typed: str) -> str:
    """Add a missing scheme as `/embed` does: a local site, or one on an unusual port, is rarely https."""
    if "//" in typed or typed == "null":
        return typed
    try:
        parts = urlsplit(f"//{typed}")
        secure = str(parts.port).endswith("443") if parts.port else not _is_local(parts.hostname or "")
    except ValueError:
        secure = True
    return f"{'https' if secure else 'http'}://{typed}"


def _is_local(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_NAMES)


def flag_for(origin: str) -> str:
    return f"--allow-origin {origin}"
