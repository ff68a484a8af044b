"""JSON in and out, and the one shape of an error."""

import errno
import logging
from typing import TypeVar

import msgspec
import webencodings
from msgspec import UNSET
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response

from lucie import metrics
from lucie_protocol import RefusedError
from lucie_protocol.answers import Failure, Refusal

logger = logging.getLogger("lucie")

T = TypeVar("T")

MAX_BODY_BYTES = 16 * 1024

_STATUS = {
    "bad_message": 400,
    "bad_token": 401,
    "not_allowed": 403,
    "no_such_race": 404,
    "not_found": 404,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}
_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}, 503: {"retry-after": "1"}}


def answer(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, {"cache-control": "no-store"}, "application/json")


def error(refusal: RefusedError, status: int | None = None) -> Response:
    metrics.REFUSALS.labels(refusal.code).inc()
    body = Failure(Refusal(refusal.code, refusal.message, refusal.reason or UNSET, refusal.values or UNSET))
    response = answer(body, status or _STATUS.get(refusal.code, 409))
    response.headers.update(_HEADERS.get(response.status_code, {}))
    return response


async def on_refusal(_: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, RefusedError)
    return error(refusal)


async def on_shortage(request: HTTPConnection, problem: Exception) -> Response:
    """Files are opened in many places, such as a template on its first use."""
    assert isinstance(problem, OSError)
    if problem.errno not in (errno.EMFILE, errno.ENFILE) or request.scope["type"] != "http":
        raise problem
    logger.error("A request was refused: %s. Raise the limit of open files.", problem.strerror)
    return error(RefusedError("unavailable", "The server has too many open files. Try again in a moment."))


async def read_body(request: Request, kind: type[T]) -> T:
    """The body as JSON of a given shape. No body counts as `{}`."""
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                raise RefusedError(
                    "too_large", f"The body is over the limit of {MAX_BODY_BYTES // 1024} KiB."
                )
        # Windows tools write JSON with a byte-order mark, or in UTF-16.
        text = webencodings.decode(body, "utf-8", "strict")[0]
        return msgspec.json.decode(text.strip() or "{}", type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError, ClientDisconnect) as problem:
        raise RefusedError("bad_message", f"The body cannot be used: {str(problem)[:200]}.") from None
