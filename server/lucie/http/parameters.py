"""A route's parameters. One declaration both describes a parameter and reads it."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from msgspec import Meta, inspect
from starlette.requests import HTTPConnection

from lucie.expected import in_words
from lucie_protocol import RefusedError


@dataclass(frozen=True)
class Parameter:
    """It is in the path if the path has its name in braces, and otherwise in the query."""

    name: str
    description: str
    kind: Any = str
    default: Any = None
    required: bool = False
    header: bool = False
    reason: str | None = None
    """Of the refusal of a bad value."""

    def __call__(self, request: HTTPConnection) -> Any:
        """Its last value in the query. A blank one is the default, or for a switch true."""
        value = self.default
        for text in map(str.strip, request.query_params.getlist(self.name)):
            try:
                blank = self.kind is bool or self.default
                value = msgspec.convert(text, self.kind, strict=False) if text else blank
            except msgspec.ValidationError:
                message = f"{self.name} must be {in_words(inspect.type_info(self.kind))}."
                raise RefusedError("bad_message", message, self.reason) from None
        return value


PAGE = Parameter("page", "Which page, from 1.", Annotated[int, Meta(ge=1, le=10**7)], 1)
SIZE = Parameter("size", "Rows on a page, by default 50.", Annotated[int, Meta(ge=1, le=100)], 50)
SITE = Parameter("site", "A site's key. Without it, the server's own.")
