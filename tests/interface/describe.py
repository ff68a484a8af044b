"""The public interface as facts about names. At a release, `python -m tests.interface.describe` keeps it."""

import asyncio
import inspect
import json
import re
import subprocess
from collections import defaultdict
from itertools import chain
from pathlib import Path

import click
import httpx
import msgspec

import lucie.engine
import lucie.solver
import lucie.store
import lucie.web
import lucie_protocol.api
from lucie.cli import main
from lucie_protocol import messages
from tests.processes import ROOT, program

SNAPSHOT = Path(__file__).with_name("released.json")
CLOSED = {"phase", "status", "rules", "difficulty", "bot", "level", "emoji"}
"""These fields never get a new value, because the Python client would refuse it."""
IN_THE_SOURCES = {
    "events": r'(?:emit\((?:\w+ \? )?|(?<=" : )(?="\w+", { race))"(\w+)"',
    "properties": r"var\(\s*(--lucie-[\w-]+)",
    "parts": r'(?:\bpart: ["`]|"(?=primary))([\w-]+)',
    "actions": r'(?:\b(?:button|control|submit)\(|nameForm\(app,|laterButton\(\s*app,\s*"\w+",|"data-action":'
    r'|\baction:|\bkeyed\([\w.]+,)\s*["`]([\w-]+)',
    "attributes": r":host\(\[(\w+)",
}
TABLES = {f"element {kind}": kind.removesuffix("s") for kind in IN_THE_SOURCES}
TABLES |= {"element properties": "property", "element actions": "where"}
"""The first heading of the manual's table of each."""
BUILT_CLIENT = """
    import { readdirSync } from "node:fs";
    globalThis.HTMLElement = class {};
    globalThis.customElements = { get() {}, define() {} };
    const { LucieRace, text } = await import("./dist/lucie.js");
    for (const name of readdirSync("src/screens")) if (name !== "race") await import(`./dist/${name}.js`);
    console.log(JSON.stringify([LucieRace.observedAttributes, text]));
"""


def describe():
    """A release may add facts. What must not grow, such as what a call needs, is one fact."""
    found = defaultdict(set)
    for name, facts in chain(_http(), _messages(), _command("lucie", main), _element(), _python()):
        found[name] |= set(facts)
    found["metrics"] = set(
        re.findall(r'"(lucie_\w+)"', (ROOT / "server/lucie/metrics.py").read_text("utf-8"))
    )
    return found


def _http():
    app = lucie.web.create_app(lucie.web.Settings(redis="memory://", admin_key="a key for the snapshot"))
    yield "paths", (re.sub("{.*?}", "{}", route.path) for route in app.routes)
    document = asyncio.run(_openapi(app))
    shapes = document["components"]["schemas"]
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            name = f"{method.upper()} {path}"
            given = operation.get("parameters", [])
            yield name, (f"{one['in']} {one['name']}" for one in given)
            yield name, [_needs(one["name"] for one in given if one.get("required"))]
            for status, answer in operation["responses"].items():
                for kind, content in answer.get("content", {}).items() if status < "300" else ():
                    yield name, [f"{status} {_type(content.get('schema', {'type': kind}))}"]
            for content in operation.get("requestBody", {}).get("content", {}).values():
                body = shapes.get(_type(content["schema"]), content["schema"])
                yield name, (f"body {fact}" for fact in (*_facts(body), _needs(body.get("required", ()))))
    yield from ((f"shape {name}", _facts(shape)) for name, shape in shapes.items())


async def _openapi(app):
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
        return (await client.get("http://localhost/openapi.json")).json()


def _messages():
    for way, union in ("to", messages.ClientMessage), ("from", messages.ServerMessage):
        schema = msgspec.json.schema(union)
        yield f"messages {way} the server", schema["discriminator"]["mapping"]
        for name, shape in schema["$defs"].items():
            needs = [_needs(shape["required"])] if way == "to" else []
            yield f"{way} the server {name}", [*_facts(shape), *needs]


def _facts(schema):
    if "properties" not in schema:
        yield _type(schema)
    for name, field in schema.get("properties", {}).items():
        yield f"{name}: {_type(field, name in CLOSED)}"


def _type(schema, is_closed=False):
    match schema:
        case {"$ref": path}:
            return path.rpartition("/")[2]
        case {"anyOf": forms} | {"oneOf": forms}:
            return "|".join(sorted({_type(one, is_closed) for one in forms}))
        case {"enum": values}:
            return "|".join(sorted(map(str, values))) if is_closed else "string"
        case {"items": dict(inner)} | {"additionalProperties": dict(inner)}:
            return f"{schema['type']} of {_type(inner)}"
    return str(schema.get("type", "any"))


def _needs(names):
    return f"needs ({', '.join(sorted(names))})"


def _command(name, command):
    prefix = command.context_settings.get("auto_envvar_prefix")
    yield name, [f"needs {sum(one.required for one in command.params)}"]
    for one in (one for one in command.params if isinstance(one, click.Option)):
        variable = one.envvar or (prefix and f"{prefix}_{one.name.upper()}")
        yield name, [*one.opts, *one.secondary_opts, *([f"${variable}"] if variable else [])]
        yield name, (f"{one.opts[0]} {choice}" for choice in getattr(one.type, "choices", ()))
        yield name, [f"{one.opts[0]}={one.default}"] if type(one.default) in (int, float, str) else []
    for word, inner in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {word}", inner)


def _element():
    command = [program("node"), "--input-type=module", "--eval", BUILT_CLIENT]
    attributes, texts = json.loads(subprocess.check_output(command, cwd=ROOT / "client"))
    yield "element attributes", attributes
    # A page's own words may use any blank that the phrase had.
    yield (
        "texts",
        (key + blank for key, phrase in texts.items() for blank in ["", *re.findall(r"{\w+}", phrase)]),
    )
    files = [*(ROOT / "client/src").rglob("*.js"), *(ROOT / "client/src").rglob("*.css")]
    sources = "".join(path.read_text("utf-8") for path in files)
    yield from ((f"element {kind}", re.findall(pattern, sources)) for kind, pattern in IN_THE_SOURCES.items())


def _python():
    modules = lucie.engine, lucie.solver, lucie.web, lucie_protocol, lucie_protocol.api
    names = {f"{one.__name__}.{key}": value for one in modules for key, value in _public(one).items()}
    for name, value in (names | {"lucie.store.check": lucie.store.check}).items():
        yield f"python {name}", _signature(value)
        if inspect.isclass(value):
            stored = re.findall(r"self\.([a-z]\w*)(?::.*)? =", inspect.getsource(value))
            yield f"python {name}", (f".{member}" for member in (*dir(value), *stored) if member[0] != "_")
            methods = (one for one in _public(value).values() if inspect.isfunction(one))
            yield from ((f"python {name}.{one.__name__}", _signature(one)) for one in methods)


def _public(owner):
    """The functions and classes that are ours."""
    names = getattr(owner, "__all__", [name for name in vars(owner) if name[0] != "_"])
    home = "lucie" if hasattr(owner, "__all__") or inspect.isclass(owner) else owner.__name__
    values = {name: getattr(owner, name) for name in names}
    return {name: one for name, one in values.items() if callable(one) and one.__module__.startswith(home)}


def _signature(value):
    if inspect.isclass(value) and issubclass(value, Exception):
        return [f"is a {base.__name__}" for base in value.__mro__[1:-2]]
    given = [one for one in inspect.signature(value).parameters.values() if one.name != "self"]
    places = [
        f"{i}: {one}" for i, one in enumerate((one.name for one in given if one.kind < one.KEYWORD_ONLY), 1)
    ]
    keywords = [f"{one.name}=" for one in given if one.kind is one.KEYWORD_ONLY]
    needs = _needs(one.name for one in given if one.default is one.empty and "*" not in str(one))
    return [*places, *keywords, needs, *["awaited"] * inspect.iscoroutinefunction(value)]


def shown(found):
    """Without the names of Python that the manual does not show, and the element's that its tables do not."""
    pages = [path.read_text("utf-8") for path in (*ROOT.glob("docs/*.md"), ROOT / "protocol/README.md")]
    for name, facts in sorted(found.items()):
        if match := re.fullmatch(r"python (lucie\.\w+|lucie_protocol)\.(.+)", name):
            code = re.findall(r"```.*?```|`.*?`", "".join(page for page in pages if match[1] in page), re.S)
            words = set(re.findall(r"\w+", " ".join(code)))
            if words >= set(match[2].split(".")):
                yield (
                    name,
                    sorted(one for one in facts if " " in one or one.strip(".=") in {*words, "awaited"}),
                )
        else:
            yield name, sorted(facts & in_the_manual(name) if name in TABLES else facts)


def in_the_manual(name):
    manual = (ROOT / "docs/embedding.md").read_text("utf-8")
    rows = re.search(rf"^\| {TABLES[name]} \|.*?\n\n", manual, re.S | re.M)[0].strip().splitlines()
    cells = " ".join(row.split("|")[2 if name == "element actions" else 1] for row in rows)
    return set(re.findall(r"(?<![^ ])`(?:lucie-)?([\w-]+)", cells))


if __name__ == "__main__":
    lines = (json.dumps({name: facts}, ensure_ascii=False)[1:-1] for name, facts in shown(describe()))
    SNAPSHOT.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
