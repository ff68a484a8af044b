"""JSON Schema for declared types: msgspec's, with the docstrings of the fields added."""

import ast
import contextlib
import inspect
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, get_args

import msgspec


class Schemas:
    def __init__(self, kinds: Sequence[Any]) -> None:
        schemas, self.components = msgspec.json.schema_components(
            kinds, ref_template="#/components/schemas/{name}"
        )
        self.of = dict(zip(kinds, schemas, strict=True))
        """By type. A struct's is a reference to one of the `components`."""
        for struct in set(_structs(kinds)):
            # msgspec adds the module to a name that two structs have.
            name = struct.__name__
            schema = self.components.get(name) or self.components[f"{struct.__module__}.{name}"]
            for base in reversed(struct.__mro__):
                for field, text in _field_docs(base.__module__).get(base.__name__, {}).items():
                    schema["properties"][field]["description"] = text


def _structs(kinds: Iterable[Any]) -> Iterator[type[msgspec.Struct]]:
    for kind in kinds:
        yield from _structs(get_args(kind))
        if isinstance(kind, msgspec.StructMeta) and issubclass(kind, msgspec.Struct):
            yield kind
            yield from _structs(field.type for field in msgspec.structs.fields(kind))


@cache
def _field_docs(module: str) -> dict[str, dict[str, str]]:
    """By class and field. Python keeps the text under a field only in the source."""
    found: dict[str, dict[str, str]] = {}
    with contextlib.suppress(OSError, TypeError):  # a module without a source
        nodes = ast.parse(inspect.getsource(sys.modules[module])).body
        for node in (node for node in nodes if isinstance(node, ast.ClassDef)):
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                        found.setdefault(node.name, {})[field] = inspect.cleandoc(text)
    return found
