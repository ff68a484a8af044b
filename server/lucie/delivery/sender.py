"""One POST to another server. It follows no redirect, keeps no cookie, and logs no address."""

import asyncio
import contextlib
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple

import httpx

from . import retries

TIMEOUT = 10.0
"""Seconds, from connecting to the answer's headers. The answer's body is never read."""


class Failure(NamedTuple):
    cause: str
    """In words that hold neither the address nor the receiver's own."""
    status: int | None = None
    asked_wait: int = 0
    timed_out: bool = False


class Sender:
    """Each has connections of its own, so a slow receiver holds up no other sender."""

    def __init__(self) -> None:
        # httpx's client would log each address, and a chat's is a secret.
        self._transport: httpx.AsyncHTTPTransport | None = None

    async def post(self, url: str, body: bytes, headers: Mapping[str, str]) -> Failure | None:
        self._transport = self._transport or httpx.AsyncHTTPTransport()
        try:
            request = httpx.Request("POST", url, content=body, headers={"user-agent": "Lucie", **headers})
            if request.url.userinfo:
                request = next(httpx.BasicAuth(request.url.username, request.url.password).auth_flow(request))
            async with asyncio.timeout(TIMEOUT):
                answer = await self._transport.handle_async_request(request)
        except TimeoutError:
            return Failure(f"the receiver gave no answer in {TIMEOUT:g} s", timed_out=True)
        except (httpx.HTTPError, httpx.InvalidURL) as problem:
            return Failure(f"the receiver could not be reached ({type(problem).__name__})")
        async with contextlib.aclosing(answer):
            if answer.headers.get("content-length") == "0":
                await answer.aread()  # so that the connection can be used again
        if answer.is_success:
            return None
        wait = retries.asked_wait(answer.headers.get("retry-after", ""), datetime.now(UTC))
        return Failure(f"the receiver answered {answer.status_code}", answer.status_code, wait)

    async def close(self) -> None:
        if self._transport:
            await self._transport.aclose()
