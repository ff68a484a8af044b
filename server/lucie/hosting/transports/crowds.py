"""HTTP with a cap on one peer's open connections. The application counts WebSockets, but never sees these."""

import asyncio
from collections import Counter
from functools import cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import ClassVar

from lucie.http.limits import subscriber

from .bounds import drop
from .http import Http

CONNECTIONS = 2000
"""300 pupils behind one router, whose browsers each open six."""


@cache
def _networks(proxies: tuple[str, ...]) -> list[IPv4Network | IPv6Network]:
    return list(map(ip_network, proxies))


class CappedHttp(Http):
    _open: ClassVar = Counter[str]()
    _counted: str | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        proxies = _networks(tuple(self.config.forwarded_allow_ips))
        if not self.client or any(ip_address(self.client[0]) in network for network in proxies):
            return  # a proxy speaks for many
        if self._open[address := subscriber(self.client[0])] >= CONNECTIONS:
            drop(transport)
        else:
            self._open[address] += 1
            self._counted = address

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._release()
        super().handle_websocket_upgrade()

    def _release(self) -> None:
        if address := self._counted:
            self._counted = None
            self._open[address] -= 1
            if not self._open[address]:
                del self._open[address]
