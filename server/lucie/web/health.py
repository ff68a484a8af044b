"""The routes for whoever watches over the server."""

import asyncio
from ipaddress import IPv4Address, IPv6Address, ip_address

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from lucie import metrics
from lucie.http import Routes, answer
from lucie.http.requests import require_admin_key
from lucie.store import Node, StoreError
from lucie_protocol import RefusedError
from lucie_protocol.answers import Health

READY_WITHIN = 2.0
FORWARDING = {"forwarded", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip"}
INNER_NAMES = (".localhost", ".local", ".lan", ".internal", ".home.arpa", ".svc")

routes = Routes[Node]("server")


@routes.get("/healthz", Health, uses_store=False)
async def healthz(_: Request, __: Node) -> Response:
    """Whether the process is alive."""
    return answer(Health("ok"))


@routes.get("/readyz", Health, uses_store=False)
async def readyz(_: Request, node: Node) -> Response:
    """Whether this node can reach its store."""
    try:
        async with asyncio.timeout(READY_WITHIN):
            await node.start()
            await node.store.leases.renew(None)
    except TimeoutError as error:
        raise StoreError.of(error) from None
    return answer(Health("ready"))


@routes.get("/metrics", "text/plain", errors=[404], uses_store=False)
async def read_metrics(request: Request, _: Node) -> Response:
    """This node's metrics, for Prometheus.

    404 for a request that was forwarded or comes from a public address, unless its bearer token is the
    admin key.
    """
    if not _comes_from_inside(request):
        try:
            require_admin_key(request)
        except RefusedError:
            raise HTTPException(404) from None
    return Response(metrics.report(), headers={"content-type": CONTENT_TYPE_LATEST})


def _comes_from_inside(request: Request) -> bool:
    if any(name in FORWARDING or name.startswith("x-forwarded-") for name in request.headers):
        return False
    peer = _address(request.client.host) if request.client else None
    if peer and peer.is_global:
        return False
    # A tunnel, a proxy or Docker may add no header, and still pass on the public name.
    host = request.url.hostname or ""
    if address := _address(host):
        return not address.is_global
    return "." not in host or host.endswith(INNER_NAMES)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
