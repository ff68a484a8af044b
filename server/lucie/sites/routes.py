"""The HTTP routes of a site."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from lucie.http import limits
from lucie.http.answers import answer, read_body
from lucie.http.requests import admit
from lucie.http.routing import Parameter, Routes
from lucie_protocol.bodies import Signed
from lucie_protocol.shapes import Identity
from lucie_protocol.sites import Site

SITE = Parameter("site", "The site's key.")

routes = Routes("sites")


class AnyIdentity(Struct):
    """`Signed` as it is read: whatever is not a JWT is refused as a bad token, like a forged one."""

    identity: object = None


@routes.get("/api/sites/{site}", Site, SITE)
async def read_site(request: Request) -> Response:
    """A site's public settings."""
    site = (await admit(request)).sites.find(request.path_params["site"])
    return answer(
        Site(
            site.key,
            site.title,
            site.page_url,
            site.login_url,
            site.signed_only,
            site.schedule.every,
            [*site.origins],
        )
    )


@routes.post("/api/sites/{site}/players", Identity, SITE, body=Signed, errors=[401])
async def sign_in(request: Request) -> Response:
    """The player of a reader whom the site vouches for, made on first use."""
    sites = (await admit(request, limits.SIGN_INS, when_full=True)).sites
    site, identity = sites.find(request.path_params["site"]), (await read_body(request, AnyIdentity)).identity
    return answer(await sites.sign_in(site, identity if isinstance(identity, str) else ""))
