"""The HTTP routes of a site."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from lucie.http import Parameter, Routes, answer, limits, read_body
from lucie.http.requests import site_key
from lucie_protocol.bodies import Signed
from lucie_protocol.shapes import Identity
from lucie_protocol.sites import Site

from .sites import Sites

SITE = Parameter("site", "The site's key.")

routes = Routes[Sites]("sites")


class AnyIdentity(Struct):
    """`Signed` as it is read: whatever is not a JWT is refused as a bad token, like a forged one."""

    identity: object = None


@routes.get("/api/sites/{site}", Site, SITE)
async def read_site(request: Request, sites: Sites) -> Response:
    """A site's public settings."""
    site = sites[site_key(request, request.path_params["site"])]
    title, every = site.schedule.title, site.schedule.every
    return answer(
        Site(site.key, title, site.page_url, site.login_url, site.signed_only, every, [*site.origins])
    )


@routes.post(
    "/api/sites/{site}/players",
    Identity,
    SITE,
    body=Signed,
    errors=[401],
    rate=limits.SIGN_INS,
    when_full=True,
)
async def sign_in(request: Request, sites: Sites) -> Response:
    """The player of a reader whom the site vouches for, made on first use."""
    site, identity = (
        sites[site_key(request, request.path_params["site"])],
        (await read_body(request, AnyIdentity)).identity,
    )
    return answer(await sites.sign_in(site, identity if isinstance(identity, str) else ""))
