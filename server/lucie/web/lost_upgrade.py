"""A request for a race's WebSocket that arrives as plain HTTP, because a proxy has dropped a header."""

import logging

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from lucie.http.answers import error
from lucie_protocol import RefusedError

logger = logging.getLogger("lucie")


class LostUpgrade:
    """Browsers retry without end and cannot read the answer, so the log names the header, once."""

    def __init__(self) -> None:
        self._logged = False

    async def answer(self, request: Request) -> Response:
        if "sec-websocket-key" not in request.headers:
            raise HTTPException(404)
        has_upgrade = request.headers.get("upgrade", "").lower() == "websocket"
        missing = "Connection: Upgrade" if has_upgrade else "Upgrade: websocket"
        advice = (
            f"A WebSocket request came without the header '{missing}'. "
            "Nobody can race until the proxy passes on Upgrade and Connection, over HTTP/1.1."
        )
        if not self._logged:
            self._logged = True
            logger.warning("%s", advice)
        return error(RefusedError("bad_message", advice))
