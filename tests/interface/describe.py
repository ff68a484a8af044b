"""Reads the public interface from the code that is imported, as facts that can be compared."""

import ast
import dis
import importlib
import inspect
import json
import pkgutil
import re
import subprocess
import typing
from collections import defaultdict
from pathlib import Path

import click
import msgspec
from msgspec import inspect as types

import lucie
import lucie_protocol
from lucie.cli import main
from lucie.web import create_app
from lucie_protocol.messages import ClientMessage, ServerMessage

ROOT = Path(lucie.__file__).parents[2]
CLIENT = ROOT / "client/src"
SHOWN = {"lucie.engine": (), "lucie.solver": (), "lucie.web": (), "lucie.store": ("check",)}
"""No names means all that the package offers."""


class Interface:
    """Facts about each name, by how they may change."""

    def __init__(self):
        self.may_grow = defaultdict(set)
        """What is offered, such as a function's parameters."""
        self.may_shrink = defaultdict(set)
        """What is demanded, such as the parameters without a default."""
        self.fixed = defaultdict(set)
        """What a reader relies on in both ways, such as the values of `phase`."""


def describe():
    found = Interface()
    _routes(found)
    _messages(found)
    _command(found, "lucie", main)
    _element(found)
    _texts(found)
    _python(found)
    return vars(found)


def _routes(found):
    for route in create_app().routes:
        path = re.sub(r"{.*?}", "{}", route.path)
        found.may_grow[f"route {path}"] |= getattr(route, "methods", None) or {"WebSocket"}
    found.may_grow["metrics"] |= _matches(r'"(lucie_\w+)"', [ROOT / "server/lucie/metrics.py"])


def _messages(found):
    for message in types.type_info(ClientMessage).types:
        name = f"message to server {message.tag}"
        found.may_grow[name] |= {f"{f.encode_name}: {one}" for f in message.fields for one in _forms(f.type)}
        found.may_grow[name] |= {
            f"{f.encode_name}={f.default!r}" for f in message.fields if _plain(f.default)
        }
        found.may_shrink[name] |= {field.encode_name for field in message.fields if field.required}
    for message in types.type_info(ServerMessage).types:
        _sent(found, f"message from server {message.tag}", message)


def _sent(found, name, struct):
    """A client that checks what it reads is broken by a new form of a field, as by a missing field."""
    found.may_grow[name] |= {field.encode_name for field in struct.fields}
    for field in struct.fields:
        absent = {"absent"} if not field.required and _left_out(struct, field) else set()
        found.fixed[f"{name}.{field.encode_name}"] |= _forms(field.type, found) | absent


def _left_out(struct, field):
    default = next(one.default for one in msgspec.structs.fields(struct.cls) if one.name == field.name)
    return default is msgspec.UNSET or struct.cls.__struct_config__.omit_defaults


def _forms(kind, found=None):
    """The forms that a value of this type can have on the wire."""
    match kind:
        case types.Metadata():
            return _forms(kind.type, found)
        case types.UnionType():
            return {form for one in kind.types for form in _forms(one, found)}
        case types.LiteralType():
            return set(map(repr, kind.values))
        case types.CollectionType():
            return {f"list of {form}" for form in _forms(kind.item_type, found)}
        case types.DictType():
            return {f"map of {form}" for form in _forms(kind.value_type, found)}
        case types.IntType() if kind.le is not None:
            return {f"int from {kind.ge} to {kind.le}"}
        case types.StructType():
            if found:
                _sent(found, f"shape {kind.cls.__name__}", kind)
            return {kind.cls.__name__}
    return {type(kind).__name__.removesuffix("Type").lower()}


def _command(found, name, command):
    offered, demanded = found.may_grow[f"command {name}"], found.may_shrink[f"command {name}"]
    prefix = command.context_settings.get("auto_envvar_prefix")
    arguments = [one for one in command.params if isinstance(one, click.Argument)]
    for one in command.params:
        if one in arguments:
            flag = f"argument {arguments.index(one) + 1}"
            offered.add(flag)
        else:
            flag = one.opts[0]
            offered |= {word if one.is_flag else f"{word} VALUE" for word in one.opts + one.secondary_opts}
            offered |= {f"{flag} repeats"} if one.multiple else set()
            if variable := one.envvar or (prefix and f"{prefix}_{one.name.upper()}"):
                offered.add(f"${variable}")
        offered |= {f"{flag} {choice}" for choice in getattr(one.type, "choices", ())}
        offered |= {f"{flag}={one.default!r}"} if one.default and _plain(one.default) else set()
        demanded |= {flag} if one.required else set()
    for word, inner in getattr(command, "commands", {}).items():
        _command(found, f"{name} {word}", inner)


def _element(found):
    """These are read from the sources, so a name counts only where it is written out."""
    scripts, styles = list(CLIENT.rglob("*.js")), list(CLIENT.rglob("*.css"))

    def quoted(pattern):
        return {word for text in _matches(pattern, scripts) for word in re.findall(r'"([\w-]+)"', text)}

    attributes = quoted(r"(?:observedAttributes|const ROUTE) = [^\[]*\[([^\]]*)")
    found.may_grow["element attributes"] |= attributes | _matches(r":host\(\[(\w+)", styles)
    found.may_grow["element events"] |= {f"lucie-{name}" for name in quoted(r"emit\(([^,\n]*),")}
    found.may_grow["element properties"] |= _matches(r"var\(\s*(--lucie-[\w-]+)", styles)
    parts = _matches(r'\bpart: ["`]([\w-]+)', scripts)
    found.may_grow["element parts"] |= parts | _matches(r'"(primary)\b', scripts)
    makers = (
        r'(?:\b(?:button|control|submit)\(|nameForm\(app,|laterButton\(\s*app,\s*"\w+",|"data-action":|\baction:'
        r"|\bkeyed\([\w.]+,)"
        r'\s*["`]([\w-]+)'
    )
    found.may_grow["element actions"] |= _matches(makers, scripts)
    declarations = (CLIENT / "element.d.ts").read_text("utf-8")
    for name, body in re.findall(r"^export interface (\w+) {(.*?)^}", declarations, re.DOTALL | re.MULTILINE):
        found.may_grow[f"element type {name}"] |= set(re.findall(r'^ +"?([\w-]+)"?\??:', body, re.MULTILINE))


def _texts(found):
    """A page's own words may use any blank that the phrase had."""
    tables = [path.as_uri() for path in sorted(CLIENT.rglob("*text.js"))]
    script = f"""
        for (const table of {json.dumps(tables)}) await import(table);
        console.log(JSON.stringify((await import("{(CLIENT / "text.js").as_uri()}")).english));
    """
    printed = subprocess.check_output(["node", "--input-type=module", "--eval", script])
    for key, phrase in json.loads(printed).items():
        found.may_grow[f"text {key}"] |= set(re.findall(r"{\w+}", phrase))


def _python(found):
    """All of the client's package, and of the server's only what the manual shows."""
    inner = [one.name for one in pkgutil.walk_packages(lucie_protocol.__path__, "lucie_protocol.")]
    for name in ["lucie_protocol", *(name for name in inner if "._" not in name)]:
        module = importlib.import_module(name)
        for public in getattr(module, "__all__", _defined_in(module)):
            _value(found, f"python {name}.{public}", getattr(module, public))
    for name, names in SHOWN.items():
        module = importlib.import_module(name)
        for public in names or module.__all__:
            _value(found, f"python {name}.{public}", getattr(module, public))


def _defined_in(module):
    for node in ast.parse(inspect.getsource(module)).body:
        for target in getattr(node, "targets", [getattr(node, "target", node)]):
            if not (name := getattr(target, "id", getattr(target, "name", "_"))).startswith("_"):
                yield name


def _value(found, name, value):
    offered = found.may_grow[name]
    if typing.get_origin(value) is typing.Literal:
        offered |= set(map(repr, typing.get_args(value)))
    elif inspect.isroutine(value):
        _signature(found, name, value)
    elif inspect.isclass(value) and _is_ours(value):
        _class(found, name, value)


def _class(found, name, cls):
    found.may_grow[name] |= {
        f"is a {base.__name__}" for base in cls.__mro__[1:] if issubclass(base, Exception)
    }
    # A constructor that comes from a library changes with that library.
    if issubclass(cls, tuple | msgspec.Struct) or _is_ours(cls.__init__):
        _signature(found, name, cls)
    if issubclass(cls, tuple):
        found.fixed[f"{name} unpacks as"].add(", ".join(cls._fields))
    for base in filter(_is_ours, cls.__mro__):
        members = {*vars(base), *inspect.get_annotations(base)}
        if code := getattr(vars(base).get("__init__"), "__code__", None):
            members |= {one.argval for one in dis.get_instructions(code) if one.opname == "STORE_ATTR"}
        for member in members:
            if not member.startswith("_") or member in ("__aenter__", "__aiter__", "__iter__"):
                found.may_grow[name].add(f".{member}")
                if inspect.isfunction(method := getattr(cls, member, None)) or inspect.ismethod(method):
                    _signature(found, f"{name}.{member}", method)


def _signature(found, name, function):
    offered, demanded = found.may_grow[name], found.may_shrink[name]
    offered.add("await" if inspect.iscoroutinefunction(function) else "call")
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    for place, one in enumerate(parameters, 1):
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            offered.add(f"*{place}" if one.kind is one.VAR_POSITIONAL else "**")
            continue
        offered |= {f"{place}: {one.name}"} if one.kind is not one.KEYWORD_ONLY else set()
        offered |= {f"{one.name}="} if one.kind is not one.POSITIONAL_ONLY else set()
        offered |= {f"{one.name}={one.default!r}"} if _plain(one.default) else set()
        demanded |= {one.name} if one.default is one.empty else set()


def _is_ours(value):
    return getattr(value, "__module__", "").startswith("lucie")


def _plain(value):
    return value is None or type(value) in (bool, int, float, str)


def _matches(pattern, paths):
    return {match for path in paths for match in re.findall(pattern, path.read_text("utf-8"))}
