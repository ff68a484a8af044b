"""The HTTP routes for races."""

from typing import Any

import segno
from msgspec import Raw
from starlette.requests import Request
from starlette.responses import Response

from lucie.http import limits
from lucie.http.answers import answer, read_body
from lucie.http.context import context_of
from lucie.http.origins import flag_for, origin_of, with_scheme
from lucie.http.requests import SITE, admit, identify, invitation, site_asked, viewer
from lucie.http.routing import Parameter, Routes
from lucie.http.waiting import InPieces, to_nobody, unless_abandoned
from lucie.web.service import Service
from lucie_protocol import RefusedError, shapes
from lucie_protocol.analysis import Replay, Review
from lucie_protocol.answers import Challenge, Origin, QrCode
from lucie_protocol.bodies import QrText, RaceOptions
from lucie_protocol.shapes import Invitation, Removed, Series

from . import reviews as analysis
from . import rivals, series, spreadsheet
from .model import inputs, views
from .model.race import Race

MAX_QR_BYTES = 600

CODE = Parameter("code", "The race's code. Case, spaces and punctuation are ignored.")
PLAYER = Parameter("player", "The id of one of its players.")
ORIGIN = Parameter("origin", "The site's address, by default the caller's.")
LANGUAGE = Parameter(
    "lang", "Write separators and decimals as Excel expects them in this language, such as `fr`."
)

routes = Routes("races")


@routes.post("/api/races", {201: Invitation}, SITE, body=RaceOptions)
async def create_race(request: Request) -> Response:
    """Make a race. The first player to connect is its host."""
    service = await admit(request, limits.RACES)
    race = await service.create_race(await read_body(request, dict[str, Any]), site=site_asked(request))
    return answer(invitation(request, race.code), 201)


async def _race(request: Request, service: Service) -> Race:
    async with service.reading():
        return await service.read_race(request.path_params["code"])


@routes.get("/api/races/{code}", shapes.Race, CODE)
async def read_race(request: Request) -> Response:
    """A race, as a spectator sees it."""
    service = await admit(request)
    race = await _race(request, service)
    async with service.reading():
        race.latest = (await series.newest(service.store, race)).code
    return answer(views.whole(race, views.visible_layout(race, None)))


@routes.get("/api/races/{code}/standings", Series, CODE)
async def read_standings(request: Request) -> Response:
    """The standings of a race's series."""
    service = await admit(request)
    race = await _race(request, service)
    async with service.reading():
        return answer(await series.standings(service.store, race))


@routes.get("/api/races/{code}/removed", Removed, CODE, token="player")
async def read_removed(request: Request) -> Response:
    """The players whom the host has removed, and can readmit. 403 for anyone else."""
    service = await admit(request)
    host, race = await identify(request), await _race(request, service)
    async with service.reading():
        return answer(await series.removed_players(service.store, race, host.id))


@routes.get("/api/races/{code}/results.csv", "text/csv", CODE, LANGUAGE)
async def read_results(request: Request) -> Response:
    """The finished races of a race's series, with a row for each player in each.

    The columns are `number,place,name,home,seconds,status,points,player,total`. The file is UTF-8 with a
    byte-order mark.
    """
    service = await admit(request, limits.ANALYSES)
    race = await _race(request, service)
    form = spreadsheet.form_for(request.query_params.get("lang", ""))
    async with service.reading():
        table = await spreadsheet.results_csv(service, race, form)
    headers = {
        "content-disposition": f'attachment; filename="lucie-{race.code}.csv"',
        "cache-control": "no-store",
    }
    return Response(table, headers=headers, media_type="text/csv")


@routes.get("/api/races/{code}/replay", Replay, CODE, token="optional")
async def read_replay(request: Request) -> Response:
    """Every move of a race. 403 until the seed is open to the reader."""
    service = await admit(request, limits.ANALYSES)
    race = await _race(request, service)
    views.require_open(race, await viewer(request))
    pieces = service.analyst.replay(race)
    if analysis.is_large(race):
        return InPieces(pieces, service.analyst.large_replays)
    return answer(Raw(b"".join([piece async for piece in pieces])))


@routes.get("/api/races/{code}/review/{player}", Review, CODE, PLAYER, token="optional")
async def read_review(request: Request) -> Response:
    """One player's mistakes, as the solver sees them. 403 until the seed is open to the reader."""
    service = await admit(request, limits.ANALYSES)
    race, player = await _race(request, service), request.path_params["player"]
    review = await unless_abandoned(
        request.receive, service.analyst.review(race, player, await viewer(request))
    )
    return answer(review) if review else to_nobody()


@routes.post("/api/quick", Invitation)
async def quick_race(request: Request) -> Response:
    """A race with whoever else asks, which fills up with bots."""
    return answer(invitation(request, await rivals.quick_race(await admit(request, limits.RACES))))


@routes.get("/api/challenges/{code}/{player}", Challenge, CODE, PLAYER)
async def read_challenge(request: Request) -> Response:
    """What there is to beat in a player's finished run. 403 until the seed is open."""
    race = await _race(request, await admit(request))
    return answer(rivals.describe_challenge(race, inputs.clean_id(request.path_params["player"])))


@routes.post("/api/challenges/{code}/{player}", {201: Invitation}, CODE, PLAYER)
async def accept_challenge(request: Request) -> Response:
    """Make a race on the same deal, with the ghosts seated."""
    service = await admit(request, limits.RACES)
    race, player = await _race(request, service), inputs.clean_id(request.path_params["player"])
    async with service.reading():
        return answer(invitation(request, (await rivals.accept_challenge(service, race, player)).code), 201)


@routes.post("/api/qr", QrCode, body=QrText)
async def draw_qr_code(request: Request) -> Response:
    """Draw a QR code.

    The text comes in a body because it may be secret, and addresses end up in logs.
    """
    context_of(request).limits.charge(request, limits.PICTURES)
    text = (await read_body(request, QrText)).text
    if len(text.encode()) > MAX_QR_BYTES:
        raise RefusedError("bad_message", f"text is over the limit of {MAX_QR_BYTES} bytes.")
    # Encoding is slow Python. In a thread it would hold the interpreter's lock, and so hold up play.
    encoding = context_of(request).service.searcher.run(segno.make_qr, text, "L")
    code = await unless_abandoned(request.receive, encoding)
    return answer(_draw_qr(code)) if code else to_nobody()


def _draw_qr(code: segno.QRCode) -> QrCode:
    rows = [list(row) for row in code.matrix_iter(border=4)]
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return QrCode(len(rows), "".join(squares))


@routes.get("/api/origin", Origin, ORIGIN)
async def check_origin(request: Request) -> Response:
    """Whether a site may embed the game. Any page may ask."""
    own = context_of(request).site(request)
    address = request.query_params.get("origin") or request.headers.get("origin") or own
    origin = origin_of(with_scheme(address.strip()))
    if origin is None:
        message = "origin must be a web address such as https://example.org."
        raise RefusedError("bad_message", message, "bad_origin")
    allowed = context_of(request).origins.allows(origin, request.headers)
    return answer(Origin(origin, allowed, flag_for(origin)))
