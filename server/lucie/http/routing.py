"""Declaring a route beside its handler. `/openapi.json` is made from these declarations.

    routes = Routes("clubs")

    @routes.post("/api/club/race", {201: Invitation, 200: Invitation}, CLUB, body=RaceOptions, token="player")
    async def gather_club(request: Request) -> Response:
        '''The first line is the summary. The rest is the description.'''

The handler's name is the `operationId`. A declaration only describes: the handler still reads and checks.
"""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Match, Route
from starlette.types import Receive, Scope, Send

Handler: TypeAlias = Callable[[Request], Awaitable[Response]]
Token: TypeAlias = Literal["player", "optional", "admin"]
"""What `Authorization: Bearer` holds: a player's token, that or nothing, or the operator's key."""


@dataclass(frozen=True)
class Parameter:
    """It is in the path if the path has its name in braces, and otherwise in the query."""

    name: str
    description: str
    kind: Any = str
    required: bool = False
    header: bool = False


@dataclass(frozen=True, eq=False)
class Operation:
    """One method of one path."""

    group: str
    method: str
    path: str
    handler: Handler
    answers: Mapping[int, Any]
    """By status: a type for JSON, a media type such as "text/csv", or None for no body."""
    parameters: Sequence[Parameter]
    body: Any
    token: Token | None
    errors: Sequence[int]
    """Statuses beyond those that follow from the rest: see `openapi.error_statuses`."""


class DescribedRoute(Route):
    """All the methods of one path, so that a 405 can name them."""

    def __init__(self, path: str, operations: Sequence[Operation]) -> None:
        self.operations = {operation.method: operation for operation in operations}
        super().__init__(path, self.handle, methods=list(self.operations))

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        """A wrong method stops here, or GET /api/daily/attempts would go on to /api/daily/{date}."""
        match, found = super().matches(scope)
        return Match.FULL if match is Match.PARTIAL else match, found

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        """In place of an endpoint, which Starlette would wrap in a second layer of exception handlers."""
        if operation := self.operations.get("GET" if scope["method"] == "HEAD" else scope["method"]):
            response = await operation.handler(Request(scope, receive, send))
            await response(scope, receive, send)
        else:
            await super().handle(scope, receive, send)  # it refuses the method


class Routes:
    """A group of operations. It unpacks as Starlette's routes, in the order of declaration."""

    def __init__(self, group: str) -> None:
        self._group = group
        self._paths: dict[str, list[Operation]] = {}
        self.get, self.post = partial(self._declare, "GET"), partial(self._declare, "POST")
        self.put, self.patch = partial(self._declare, "PUT"), partial(self._declare, "PATCH")
        self.delete = partial(self._declare, "DELETE")

    def __iter__(self) -> Iterator[Route]:
        return (DescribedRoute(path, operations) for path, operations in self._paths.items())

    def _declare(
        self,
        method: str,
        path: str,
        answers: Any,
        *parameters: Parameter,
        body: Any = None,
        token: Token | None = None,
        errors: Sequence[int] = (),
    ) -> Callable[[Handler], Handler]:
        """`answers` is what a 200 holds, or a dict by status."""
        by_status = answers if isinstance(answers, dict) else {200: answers}

        def add(handler: Handler) -> Handler:
            operation = Operation(
                self._group, method, path, handler, by_status, parameters, body, token, errors
            )
            self._paths.setdefault(path, []).append(operation)
            return handler

        return add
