"""Paths as they really arrive: with or without a proxy's prefix, and with what a chat has added to a link."""

import re
from urllib.parse import quote, unquote

import regex
from starlette.requests import Request
from starlette.routing import Route, WebSocketRoute
from starlette.types import Scope

from lucie.http import base_path

_PLAIN_PATH = re.compile(r"/[a-z]+(/[A-Za-z0-9]+)*")
# (?r) matches from the end, so a long path takes no longer than its last few characters.
_TRAILING_MARKS = regex.compile(r"(?r)[^\p{L}\p{N}]*")
_LAST_PARAMETER = regex.compile(r"(watch|profile|date=\d{4}-\d\d-\d\d)[^\p{L}\p{N}=]+")


def without_prefix(scope: Scope) -> str:
    """The path as the routes know it. A proxy may pass the prefix on, or strip it."""
    path: str = scope["path"]
    prefix = scope["root_path"]
    if not prefix or not f"{path}/".startswith(f"{prefix}/"):
        return path
    rest = path.removeprefix(prefix)
    # A prefix such as /daily or /r is also the start of one of our own paths.
    return path if not _has_route(scope, rest) and _has_route(scope, path) else rest


def clean_address(scope: Scope, path: str) -> str | None:
    """Where to redirect a request for `/daily.`, `/Rules/` or `?watch)`. None if there is no better address.

    It names no host, because behind a proxy the request's own may not be the one that the browser used.
    """
    query = scope["query_string"].decode("latin-1")
    if not query and _PLAIN_PATH.fullmatch(path):
        return None
    better = _clean_path(scope, path), _clean_query(query)
    if better == (path, query) or not _has_route(scope, better[0]):
        return None
    address = quote(unquote(base_path(Request(scope))) + better[0])
    return f"{address}?{better[1]}" if query else address


def _clean_path(scope: Scope, path: str) -> str:
    first, *others = [part for part in path.split("/") if part] or [""]
    tidy = "/".join(["", first.lower(), *others])
    bare = _TRAILING_MARKS.sub("", tidy, count=1)
    if path and path == bare:
        return path
    for candidate in (path, tidy, bare or "/"):
        if _has_route(scope, candidate):
            return candidate
    # The link to the start screen, with a full stop in place of its last slash.
    return "/" if bare == scope["root_path"] else path


def _clean_query(query: str) -> str:
    """Only values of a known shape are mended. A club's key may really end in a full stop."""
    others, joint, last = query.rpartition("&")
    found = _LAST_PARAMETER.fullmatch(unquote(last))
    return others + joint + found[1] if found else query


def _has_route(scope: Scope, path: str) -> bool:
    routes = scope["app"].routes
    return any(isinstance(route, Route | WebSocketRoute) and route.path_regex.match(path) for route in routes)
