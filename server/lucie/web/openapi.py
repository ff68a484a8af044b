"""`/openapi.json`, made from the declarations of the routes and of their types."""

import asyncio
import inspect
from functools import lru_cache
from http import HTTPStatus
from typing import Any

from msgspec import structs
from starlette.requests import Request
from starlette.responses import Response

from lucie.http.answers import answer
from lucie.http.context import base_path
from lucie.http.limits import PAGES
from lucie.http.parameters import Parameter
from lucie.http.routing import DescribedRoute, Operation, Routes
from lucie_protocol.answers import Failure

from .schemas import Schemas

_INFO = {
    "title": "Lucie",
    "version": "1",
    "description": "La Belle Lucie patience as a race. A race is played over the WebSocket `/ws/{code}`. "
    "Times are whole milliseconds, and instants count from the Unix epoch. Later versions only add, "
    "so ignore fields that you don't know.",
}
_ERRORS = {
    400: "`bad_message`: a parameter or the body cannot be used.",
    401: "`bad_token`: the token is missing or not valid.",
    403: "`not_allowed`: not for this player, not now, or not from this origin.",
    404: "`not_found` or `no_such_race`: there is no such thing, or it has expired.",
    409: "The game's state does not allow it. `code` says why.",
    413: "`too_large`: the body is over 16 KiB.",
    429: "`rate_limited`: too many requests from this address. See `Retry-After`.",
    503: "`unavailable`: the store is away, or the server is too busy. See `Retry-After`.",
}
_SCHEMES = {
    "player": {"type": "http", "scheme": "bearer", "description": "A player's token."},
    "admin": {"type": "http", "scheme": "bearer", "description": "The operator's `--admin-key`."},
}
_SECURITY: dict[str | None, list[dict[str, list[str]]]] = {
    None: [],
    "player": [{"player": []}],
    "optional": [{}, {"player": []}],
    "admin": [{"admin": []}],
}

routes = Routes[None]("server")


@routes.get("/openapi.json", dict[str, Any], rate=PAGES, uses_store=False)
async def read_openapi(request: Request, _: None) -> Response:
    """This description of the API."""
    described = [route for route in request.app.routes if isinstance(route, DescribedRoute)]
    operations = tuple(operation for route in described for operation in route.operations.values())
    # The first time it reads source files.
    document = await asyncio.to_thread(_document, operations)
    return answer(document | {"servers": [{"url": base_path(request) or "/"}]})


def error_statuses(operation: Operation) -> list[int]:
    """Any request can come from a refused origin, too often, or while the store is away."""
    statuses = {403, 429, 503, *operation.errors}
    statuses |= {400, 404} if operation.parameters else set()
    statuses |= {400, 413} if operation.body else set()
    statuses |= {401} if operation.token else set()
    statuses |= {404} if operation.token == "admin" else set()
    return sorted(statuses)


@lru_cache(maxsize=1)
def _document(operations: tuple[Operation, ...]) -> dict[str, Any]:
    kinds: list[Any] = [Failure]
    for one in operations:
        kinds += [one.body, *one.answers.values(), *(parameter.kind for parameter in one.parameters)]
    schemas = Schemas([kind for kind in kinds if kind and not isinstance(kind, str)])
    paths: dict[str, dict[str, Any]] = {}
    for one in operations:
        paths.setdefault(one.path, {})[one.method.lower()] = _operation(one, schemas)
    failure = _content(Failure, schemas)
    errors = {str(status): {"description": text} | failure for status, text in _ERRORS.items()}
    components = {"schemas": schemas.components, "responses": errors, "securitySchemes": _SCHEMES}
    return {"openapi": "3.1.0", "info": _INFO, "paths": paths, "components": components}


def _operation(operation: Operation, schemas: Schemas) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(operation.handler) or "").partition("\n\n")
    answers = {
        str(status): {"description": HTTPStatus(status).phrase} | _content(kind, schemas)
        for status, kind in operation.answers.items()
    }
    statuses = error_statuses(operation)
    errors = {str(status): {"$ref": f"#/components/responses/{status}"} for status in statuses}
    described: dict[str, Any] = {
        "operationId": operation.handler.__name__,
        "tags": [operation.group],
        "summary": summary,
        "security": _SECURITY[operation.token],
        "parameters": [_parameter(one, operation.path, schemas) for one in operation.parameters],
        "responses": answers | errors,
    }
    if description:
        described["description"] = description
    if operation.body:
        # No body counts as `{}`.
        required = any(field.required for field in structs.fields(operation.body))
        described["requestBody"] = {"required": required} | _content(operation.body, schemas)
    return described


def _parameter(parameter: Parameter, path: str, schemas: Schemas) -> dict[str, Any]:
    place = "path" if f"{{{parameter.name}}}" in path else "header" if parameter.header else "query"
    return {
        "name": parameter.name,
        "in": place,
        "required": parameter.required or place == "path",
        "description": parameter.description,
        "schema": schemas.of[parameter.kind],
    }


def _content(kind: Any, schemas: Schemas) -> dict[str, Any]:
    if isinstance(kind, str):
        return {"content": {kind: {"schema": {"type": "string"}}}}
    return {"content": {"application/json": {"schema": schemas.of[kind]}}} if kind else {}
