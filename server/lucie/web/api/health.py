"""The routes for whoever watches over the server."""

import asyncio

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import Response

from lucie import metrics
from lucie.store import StoreError
from lucie.web.answers import answer
from lucie.web.context import context_of
from lucie_protocol.answers import Health

from .routing import Routes

READY_WITHIN = 2.0

routes = Routes("server")


@routes.get("/healthz", Health)
async def healthz(_: Request) -> Response:
    """Whether the process is alive."""
    return answer(Health("ok"))


@routes.get("/readyz", Health)
async def readyz(request: Request) -> Response:
    """Whether this node can reach its store."""
    service = context_of(request).service
    try:
        async with asyncio.timeout(READY_WITHIN):
            await service.start()
            await service.store.leases.renew(None)
    except TimeoutError as error:
        raise StoreError.of(error) from None
    return answer(Health("ready"))


@routes.get("/metrics", "text/plain")
async def read_metrics(_: Request) -> Response:
    """This node's metrics, for Prometheus."""
    return Response(metrics.report(), headers={"content-type": CONTENT_TYPE_LATEST})
