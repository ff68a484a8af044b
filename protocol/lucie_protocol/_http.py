"""One HTTP request, with its answer as a declared type and its error as `RefusedError`."""

import contextlib
from collections.abc import Mapping
from typing import TypeVar

import httpx
import msgspec

from .answers import Failure
from .errors import RefusedError

T = TypeVar("T")

PATIENCE = 60.0
"""Seconds. A busy server may have to search for a fair deal first."""


async def ask(
    server: str,
    route: str,
    answer: type[T],
    token: str | None = None,
    body: Mapping[str, object] | None = None,
    **query: object,
) -> T:
    """`route` is a method and a path. A parameter that is None is left out."""
    method, path = route.split()
    # Loading the certificates takes longer than a whole request, so plain http goes without.
    async with httpx.AsyncClient(verify=server.startswith("https"), timeout=PATIENCE) as http:
        response = await http.request(
            method,
            server.rstrip("/") + path,
            params={name: str(value) for name, value in query.items() if value is not None},
            headers={"authorization": f"Bearer {token}"} if token else {},
            json=body,
        )
    if response.is_error:
        with contextlib.suppress(msgspec.DecodeError):  # a proxy's own error
            error = msgspec.json.decode(response.content, type=Failure).error
            raise RefusedError(error.code, error.message, error.reason or None, **(error.values or {}))
    return msgspec.json.decode(response.raise_for_status().content, type=answer)
