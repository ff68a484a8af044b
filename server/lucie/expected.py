"""What a type expects, in words for a refusal."""

from msgspec import inspect


def in_words(kind: inspect.Type) -> str:
    match kind:
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(map(str, values))
        case inspect.IntType(ge=least, le=most):
            return f"a whole number from {least} to {most}"
        case inspect.UnionType(types=types):
            return ", or ".join(map(in_words, types))
        case inspect.Metadata(extra_json_schema={"examples": [example]}):
            return f"written like {example}"
        case inspect.NoneType():
            return "null"
        case _:
            return "true or false"
