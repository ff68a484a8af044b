"""The fast path: an ASGI extension by which a message passes without waking a task.

`lucie serve` offers it. Under any other server, and whenever the fast path declines, messages take
ASGI's `receive` and `send`, with the same result.
"""

from collections.abc import Callable
from typing import Protocol

from starlette.types import Scope

EXTENSION = "lucie.express"


class FastPath(Protocol):
    on_message: Callable[[bytes | str], bool] | None
    """May be offered a message while `receive` is awaited. If it returns False, `receive` gets it."""

    def try_send(self, message: bytes, binary: bool) -> bool:
        """Send a message, unless the reader has fallen behind."""


def fast_path_of(scope: Scope) -> FastPath | None:
    fast_path: FastPath | None = (scope.get("extensions") or {}).get(EXTENSION, {}).get("fast_path")
    return fast_path
