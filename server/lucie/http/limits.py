"""Rates: for one connection's messages, and for what one address may ask of this node."""

import time
from collections import Counter, OrderedDict
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from starlette.requests import HTTPConnection
from starlette.types import Scope

from lucie_protocol import RefusedError

from .rates import Bucket, Rate

ADDRESSES = 100_000
"""How many rates are remembered. The least recently used is forgotten first."""
SOCKETS = 1000
"""Open at once for one address: 300 pupils behind one router, with three pages each."""


MESSAGES = Rate("messages", 50, 300, "too_many_messages")
REACTIONS = Rate("reactions", 0.5, 3, "too_many_reactions")
REFUSALS = Rate("refused messages", 200, 1000)
PLAYERS = Rate("new players from one address", 10, 600)
SIGN_INS = Rate("signed identities from one address", 30, 1500)
RACES = Rate("new races from one address", 10, 600)
CONNECTIONS = Rate("connections from one address", 30, 1500)
LOOKUPS = Rate("requests from one address", 200, 3000)
ANALYSES = Rate("replays and reviews for one address", 10, 600)
FILES = Rate("files for one address", 500, 30_000)
PAGES = Rate("pages for one address", 50, 1500)
OVERVIEWS = Rate("lists of games and standings for one address", 30, 1500)
GUESSES = Rate("wrong keys from one address", 0.1, 10, "too_many_guesses")
PICTURES = Rate("pictures for one address", 5, 400)


class Limits:
    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self._buckets: OrderedDict[tuple[Rate, str], Bucket] = OrderedDict()
        self._sockets = Counter[str]()

    def charge(self, request: HTTPConnection, rate: Rate) -> None:
        """Count a request against its address, or raise `rate_limited`."""
        if not self.enabled:
            return
        key = rate, address_of(request.scope)
        bucket = self._buckets.setdefault(key, Bucket(rate))
        self._buckets.move_to_end(key)
        if len(self._buckets) > ADDRESSES:
            self._buckets.popitem(last=False)
        if bucket.take(time.monotonic()):
            raise rate.refusal()

    def refund(self, request: HTTPConnection, rate: Rate) -> None:
        if bucket := self._buckets.get((rate, address_of(request.scope))):
            bucket.give_back()

    def open_socket(self, request: HTTPConnection) -> str:
        """Count a new socket, or raise `rate_limited`. Returns the address, for `close_socket`."""
        self.charge(request, CONNECTIONS)
        address = address_of(request.scope) if self.enabled else ""
        if self.enabled and self._sockets[address] >= SOCKETS:
            message = f"One address can have {SOCKETS:,} connections open."
            raise RefusedError("rate_limited", message, "too_many_requests")
        self._sockets[address] += 1
        return address

    def close_socket(self, address: str) -> None:
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]


def address_of(scope: Scope) -> str:
    client = scope.get("client")
    return subscriber(client[0] if client else "")


@lru_cache(maxsize=1024)
def subscriber(host: str) -> str:
    """One IPv6 subscriber has a whole /64, so that counts as one address."""
    try:
        address = ip_address(host)
    except ValueError:
        return ""  # whatever else a proxy passes on shares one rate, and takes no memory
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return host
