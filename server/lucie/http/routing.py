"""Declaring a route beside its handler. `/openapi.json` is made from these declarations.

    routes = Routes[Rounds]("rounds")

    @routes.get("/api/rounds/{code}", Round, CODE, PAGE, token="optional")
    async def read_round(request: Request, rounds: Rounds) -> Response:
        '''The first line is the summary. The rest is the description.'''

The handler's name is the `operationId`. Before the handler runs, the request is counted against its rate, the
store is connected, and a write is refused if the store is nearly full.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Match, Route
from starlette.types import Receive, Scope, Send

from .context import context_of
from .limits import LOOKUPS
from .parameters import Parameter
from .rates import Rate
from .requests import require_admin_key

F = TypeVar("F")

Handler: TypeAlias = Callable[[Request, F], Awaitable[Response]]
Token: TypeAlias = Literal["player", "optional", "admin"]
"""What `Authorization: Bearer` holds: a player's token, that or nothing, or the operator's key."""


@dataclass(frozen=True, eq=False)
class Operation:
    """One method of one path."""

    group: str
    method: str
    path: str
    handler: Handler[Any]
    answers: Mapping[int, Any]
    """By status: a type for JSON, a media type such as "text/csv", or None for no body."""
    parameters: Sequence[Parameter]
    body: Any = None
    token: Token | None = None
    errors: Sequence[int] = ()
    """Statuses beyond those that follow from the rest: see `openapi.error_statuses`."""
    rate: Rate | None = LOOKUPS
    uses_store: bool = True
    when_full: bool = False
    """For a write that may add nothing, such as a return to an attempt. It asks for room by itself."""

    async def admit(self, request: Request) -> None:
        context = context_of(request)
        if self.token == "admin":
            require_admin_key(request)
        if self.rate:
            context.limits.charge(request, self.rate)
        if self.uses_store:
            await context.start()
            if self.method in ("POST", "PUT", "PATCH") and not (self.when_full or self.token == "admin"):
                await context.require_room()
        for parameter in self.parameters:  # so that a request which is refused changes nothing
            parameter(request)


class DescribedRoute(Route):
    """All the methods of one path, so that a 405 can name them."""

    def __init__(self, path: str, operations: Sequence[Operation], feature: object) -> None:
        self.operations = {operation.method: operation for operation in operations}
        self._feature = feature
        super().__init__(path, self.handle, methods=list(self.operations))

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        """A wrong method stops here, or GET /api/daily/attempts would go on to /api/daily/{date}."""
        match, found = super().matches(scope)
        return Match.FULL if match is Match.PARTIAL else match, found

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        """In place of an endpoint, which Starlette would wrap in a second layer of exception handlers."""
        if operation := self.operations.get("GET" if scope["method"] == "HEAD" else scope["method"]):
            await operation.admit(request := Request(scope, receive, send))
            response = await operation.handler(request, self._feature)
            await response(scope, receive, send)
        else:
            await super().handle(scope, receive, send)  # it refuses the method


class Routes(Generic[F]):
    """A feature's operations."""

    def __init__(self, group: str) -> None:
        self._group = group
        self._paths: dict[str, list[Operation]] = {}
        self.get, self.post, self.put = self._method("GET"), self._method("POST"), self._method("PUT")
        self.patch, self.delete = self._method("PATCH"), self._method("DELETE")

    def of(self, feature: F) -> list[Route]:
        """Starlette's routes, in the order of declaration. Each handler is given the feature."""
        return [DescribedRoute(path, operations, feature) for path, operations in self._paths.items()]

    def _method(self, method: str) -> Callable[..., Callable[[Handler[F]], Handler[F]]]:
        return partial(self._declare, method)

    def _declare(
        self, method: str, path: str, answers: Any, *parameters: Parameter, **more: Any
    ) -> Callable[[Handler[F]], Handler[F]]:
        """`answers` is what a 200 holds, or a dict by status. `more` are fields of `Operation`."""
        by_status = answers if isinstance(answers, dict) else {200: answers}

        def add(handler: Handler[F]) -> Handler[F]:
            operation = Operation(self._group, method, path, handler, by_status, parameters, **more)
            self._paths.setdefault(path, []).append(operation)
            return handler

        return add
