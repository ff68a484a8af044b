"""`/openapi.json` describes every route of the API."""

import re

import httpx
import pytest
import schemathesis
from starlette.applications import Starlette
from starlette.routing import Mount, Route

from lucie.http.routing import Routes
from lucie.web import Settings, create_app
from tests.processes import ROOT

NOT_THE_API = ("lucie.web.pages", "lucie.web.lost_upgrade")
"""Pages, their files, and the WebSockets' addresses."""


async def read(app, path="/openapi.json"):
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as http:
        return (await http.get(path)).raise_for_status().json()


@pytest.fixture(scope="module")
async def document():
    return await read(create_app(Settings("memory://")))


def operations(document):
    return [(path, one) for path, methods in document["paths"].items() for one in methods.values()]


async def undescribed(app):
    paths = (await read(app))["paths"]
    return [
        f"{method} {route.path}"
        for route in app.routes
        if isinstance(route, Route)
        and (route.path.startswith("/api") or not route.endpoint.__module__.startswith(NOT_THE_API))
        for method in sorted(route.methods - {"HEAD"})
        if not paths.get(route.path, {}).get(method.lower(), {}).get("summary")
    ]


async def test_every_route_is_described():
    assert await undescribed(create_app(Settings("memory://"))) == []


async def test_a_bare_route_and_a_handler_without_a_docstring_are_noticed():
    app, routes = create_app(Settings("memory://")), Routes("tests")

    @routes.get("/api/silent", int)
    async def silent(request): ...

    app.routes.extend(
        [Route("/api/bare", silent), Route("/bare", silent, methods=["POST"]), *routes.of(None)]
    )
    assert await undescribed(app) == ["GET /api/bare", "POST /bare", "GET /api/silent"]


def test_it_is_valid_openapi(document):
    schemathesis.openapi.from_dict(document).validate()
    names = [one["operationId"] for _, one in operations(document)]
    assert (document["openapi"], len(set(names))) == ("3.1.0", len(names))
    for path, one in operations(document):
        in_path = [parameter["name"] for parameter in one["parameters"] if parameter["in"] == "path"]
        assert in_path == re.findall(r"{(\w+)}", path), path


async def test_each_query_parameter_that_the_handlers_read_is_declared_somewhere():
    document = await read(create_app(Settings(admin_key="a-key-for-the-operator")))
    files = [*(ROOT / "server/lucie").glob("*/routes.py"), ROOT / "server/lucie/web/sharing.py"]
    source = "".join(path.read_text("utf-8") for path in files)
    found = re.findall(r'query(?:_params)?(?:\.get\(|\[)"(\w+)"', source)  # declarations read the others
    declared = {p["name"] for _, one in operations(document) for p in one["parameters"] if p["in"] == "query"}
    assert {"club", "lang"} <= set(found) <= declared


def test_a_field_is_described_by_its_docstring_even_if_inherited(document):
    schemas = document["components"]["schemas"]
    assert schemas["RaceOptions"]["properties"]["races"]["description"].startswith("How many races")
    assert schemas["Refusal"]["required"] == ["code", "message"]


async def test_a_mounted_server_names_its_path(document):
    mounted = await read(
        Starlette(routes=[Mount("/cards", create_app(Settings("memory://")))]), "/cards/openapi.json"
    )
    assert (document["servers"], mounted["servers"]) == ([{"url": "/"}], [{"url": "/cards"}])
