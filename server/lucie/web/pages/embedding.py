"""Pages for other sites' owners: the one to put in an iframe, and the one that writes their snippet."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from . import pages


async def frame(request: Request) -> Response:
    return pages.page(request, "frame.html")


async def builder(request: Request) -> Response:
    return pages.page(request, "embed.html")


routes = [Route("/frame", frame), Route("/embed", builder)]
