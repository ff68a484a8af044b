"""What a request is told when the server stops before it has an answer."""

import asyncio
from collections.abc import Awaitable

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lucie.http.answers import error
from lucie_protocol import RefusedError


class ShutdownMiddleware:
    """uvicorn cancels a request that outlasts its patience, and would log that as a fault and answer 500."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        return (self._answer if scope["type"] == "http" else self._app)(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_begun = False

        def note_and_send(message: Message) -> Awaitable[None]:
            nonlocal has_begun
            has_begun = True
            return send(message)

        try:
            await self._app(scope, receive, note_and_send)
        except asyncio.CancelledError:
            if not has_begun:
                refusal = RefusedError("unavailable", "The server is stopping. Try again in a moment.")
                await error(refusal)(scope, receive, send)
