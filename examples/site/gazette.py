"""The site's own side: a login, a page with a signed embed, and a table that webhooks fill."""

import secrets
import sqlite3
import time
from pathlib import Path
from urllib.parse import parse_qs

import jwt
from standardwebhooks import Webhook, WebhookVerificationError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.templating import Jinja2Templates

KEY = "gazette"
TABLE = """
SELECT name, COUNT(*) AS games, SUM(home) AS home FROM results GROUP BY reader ORDER BY home DESC LIMIT 20
"""

templates = Jinja2Templates(Path(__file__).parent)


class Gazette:
    def __init__(self, lucie: str, secret: str, webhook_secret: str) -> None:
        self.lucie, self.secret, self.webhook = lucie, secret, Webhook(webhook_secret)
        self.sessions: dict[str, str] = {}
        self.database = sqlite3.connect(":memory:")
        self.database.execute("CREATE TABLE results (hook, reader, name, home, PRIMARY KEY (hook, reader))")
        self.app = Starlette(
            routes=[
                Route("/", self.front_page),
                Route("/login", self.login, methods=["GET", "POST"]),
                Route("/logout", self.logout, methods=["POST"]),
                Route("/hooks/lucie", self.receive, methods=["POST"]),
            ]
        )

    def identity(self, name: str) -> str:
        """A real site gives its account's id as `sub`, since that never changes."""
        claims = {"sub": name.casefold(), "name": name, "aud": KEY, "exp": time.time() + 3600}
        return jwt.encode(claims, self.secret, "HS256")

    async def front_page(self, request: Request) -> Response:
        name = self.sessions.get(request.cookies.get("gazette", ""))
        values = {
            "lucie": self.lucie,
            "name": name,
            "identity": self.identity(name) if name else "",
            "table": self.database.execute(TABLE).fetchall(),
        }
        # The page holds an identity, so no cache may keep it for the next person.
        return templates.TemplateResponse(request, "page.html", values, headers={"cache-control": "no-store"})

    async def login(self, request: Request) -> Response:
        """Any name will do. Your own login goes here."""
        name = parse_qs((await request.body()).decode(errors="replace")).get("name", [""])[0].strip()[:24]
        if not name:
            return templates.TemplateResponse(request, "page.html", {"logging_in": True})
        session = secrets.token_urlsafe()
        self.sessions[session] = name
        response = RedirectResponse("/", 303)
        response.set_cookie("gazette", session, httponly=True)
        return response

    async def logout(self, request: Request) -> Response:
        self.sessions.pop(request.cookies.get("gazette", ""), None)
        return RedirectResponse("/", 303)

    async def receive(self, request: Request) -> Response:
        try:
            event = self.webhook.verify(await request.body(), dict(request.headers))
        except (WebhookVerificationError, ValueError):
            return Response(status_code=400)
        if event["type"] == "daily.entered" and "user" in (player := event["data"]["player"]):
            # A webhook may come twice, with the same id.
            row = request.headers["webhook-id"], player["user"], player["name"], player["home"]
            with self.database:
                self.database.execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?)", row)
        return Response(status_code=204)
