"""Every route has a rate, and a page that is the same for everyone is made once."""

import httpx
from jinja2 import Template

from lucie.http.rates import Bucket
from lucie.web import Settings, create_app


def client_of(app):
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")


async def test_every_route_refuses_an_address_that_is_over_its_rates(monkeypatch):
    app = create_app(Settings("memory://", admin_key="the key of the operator"))
    monkeypatch.setattr(Bucket, "take", lambda *_: 1)
    answered = {}
    async with client_of(app) as http:
        for route in app.routes:
            for method in getattr(route, "methods", None) or ():
                path = route.path_format.format_map(dict.fromkeys(route.param_convertors, "0123456789"))
                headers = {"authorization": "Bearer the key of the operator"}
                answered[method, path] = (await http.request(method, path, headers=headers)).status_code
    assert len(answered) > 100
    # Nothing is there, and saying so costs nothing.
    free = {"/ws/0123456789", "/static/0123456789/0123456789", "/offline/app", "/offline/notice"}
    assert {path for (_, path), status in answered.items() if status != 429} == free


async def test_the_rules_are_made_once_for_each_language(monkeypatch):
    render, made = Template.render, []
    monkeypatch.setattr(Template, "render", lambda *args, **values: made.append(1) or render(*args, **values))
    async with client_of(create_app(Settings("memory://"))) as http:
        pages = [(await http.get(f"/rules?lang={language}")).text for language in ("en", "fr") * 5]
    assert (len(set(pages)), len(made)) == (2, 2)
