"""Two small routes for sharing a game: a link's QR code, and whether a site may embed."""

import segno
from starlette.requests import Request
from starlette.responses import Response

from lucie.deals import Searcher
from lucie.http import Parameter, Routes, answer, base_url, context_of, limits, read_body
from lucie.http.origins import flag_for, origin_of, with_scheme
from lucie.http.waiting import to_nobody, unless_abandoned
from lucie_protocol import RefusedError
from lucie_protocol.answers import Origin, QrCode
from lucie_protocol.bodies import QrText

MAX_QR_BYTES = 600
ORIGIN = Parameter("origin", "The site's address, by default the caller's.")

routes = Routes[Searcher]("races")


@routes.post("/api/qr", QrCode, body=QrText, rate=limits.PICTURES, uses_store=False)
async def draw_qr_code(request: Request, searcher: Searcher) -> Response:
    """Draw a QR code.

    The text comes in a body because it may be secret, and addresses end up in logs.
    """
    text = (await read_body(request, QrText)).text
    if len(text.encode()) > MAX_QR_BYTES:
        raise RefusedError("bad_message", f"text is over the limit of {MAX_QR_BYTES} bytes.")
    # Encoding is slow Python. In a thread it would hold the interpreter's lock, and so hold up play.
    encoding = searcher.run(segno.make_qr, text, "L")
    code = await unless_abandoned(request.receive, encoding)
    return answer(_draw_qr(code)) if code else to_nobody()


def _draw_qr(code: segno.QRCode) -> QrCode:
    rows = [list(row) for row in code.matrix_iter(border=4)]
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return QrCode(len(rows), "".join(squares))


@routes.get("/api/origin", Origin, ORIGIN, uses_store=False)
async def check_origin(request: Request, _: Searcher) -> Response:
    """Whether a site may embed the game. Any page may ask.

    Without a scheme, a local name or an unusual port means http.
    """
    own = base_url(request)
    address = request.query_params.get("origin") or request.headers.get("origin") or own
    origin = origin_of(with_scheme(address.strip()))
    if origin is None:
        message = "origin must be a web address such as https://example.org."
        raise RefusedError("bad_message", message, "bad_origin")
    allowed = context_of(request).origins.allows(origin, request.headers)
    return answer(Origin(origin, allowed, flag_for(origin)))
