"""A visit to every route of the API that goes well. A new route needs a line here."""

import contextlib
from typing import NamedTuple

from lucie_protocol.shapes import Identity
from tests.authenticator import Authenticator
from tests.notifications.services import Chat, Phone
from tests.sites.support import identity
from tests.web import games

OPERATOR = Identity("", "", "the long admin key")


class Names(NamedTuple):
    """Things that exist after the tour."""

    token: str
    """The club's owner's, who also made the round."""
    player: str
    race: str
    round: str
    club: str
    date: str


async def tour(almanac):
    async def ask(method, path, player=None, /, **body):
        response = (await almanac.ask(method, path, player, json=body or None)).raise_for_status()
        with contextlib.suppress(ValueError):
            return response.json()

    ada, ben, cy, newcomer = await games.people(almanac, "Ada", "Ben", "Cy", "Ben again")
    await ask("POST", "/api/players", name="Dee")
    for path in ("/healthz", "/readyz", "/metrics", "/openapi.json", "/api/origin", "/api/sites/gazette"):
        await ask("GET", path)
    await ask("POST", "/api/qr", text="https://cards.example")
    await ask("POST", "/api/sites/gazette/players", identity=identity())
    await ask("POST", "/api/races?site=gazette", title="Lunch")
    await ask("POST", "/api/quick")
    for method in ("PUT", "POST", "DELETE"):
        await ask(method, "/api/cookie", ada)

    club = await games.club_of(almanac, ada, ben, cy)
    (first, _) = await games.club_race(almanac, club, (ada, 52), (ben, 3))
    race = first.race.code
    for part in ("", "/standings", "/results.csv", "/replay", f"/review/{ben.id}"):
        await ask("GET", f"/api/races/{race}{part}")
    await ask("GET", f"/api/races/{race}/removed", ada)
    for method in ("GET", "POST"):
        await ask(method, f"/api/challenges/{race}/{ada.id}")

    await games.play_daily(almanac, ada, 5)
    await ask("POST", "/api/daily/attempts", ada)
    date = (await ask("GET", "/api/daily?site=gazette"))["date"]
    await ask("GET", f"/api/daily/{date}?club={club}", ada)
    closed, round_ = [(await ask("POST", "/api/rounds", ada, club=club))["code"] for _ in range(2)]
    await games.play_round(almanac, closed, ben, 4)
    await ask("POST", f"/api/rounds/{closed}/attempts", ben)
    await ask("GET", f"/api/rounds/{closed}", ben)
    await ask("POST", f"/api/rounds/{closed}/close", ada)

    here = f"?club={club}"
    for _ in range(2):
        await ask("POST", f"/api/club/race{here}", ada)
    await ask("PATCH", f"/api/club{here}", ada, name="Mondays")
    await ask("PUT", f"/api/club/schedule{here}", ada, every="day", timezone="Europe/Paris")
    await ask("GET", f"/api/club/calendar.ics{here}")
    await ask("GET", f"/api/club/head-to-head{here}&player={ben.id}", ada)
    await ask("PUT", f"/api/club/chat{here}", ada, url=Chat(almanac.services).url)
    for part in ("schedule", "chat"):
        await ask("DELETE", f"/api/club/{part}{here}", ada)
    phone = Phone(almanac.services, (await ask("GET", "/api/push"))["key"])
    await ask("POST", "/api/me/push", ben, **phone.subscription)
    await ask("DELETE", f"/api/me/push?endpoint={phone.url}", ben)
    passkey = Authenticator(almanac.url)
    await ask(
        "POST",
        "/api/me/passkeys",
        ada,
        credential=passkey.create(await ask("POST", "/api/me/passkeys/options", ada)),
    )
    await ask(
        "POST", "/api/passkeys/tokens", credential=passkey.get(await ask("POST", "/api/passkeys/options"))
    )
    await ask("POST", f"/api/club/assists{here}", ada, player=ben.id, undo=True)
    await ask("POST", f"/api/club/claims{here}", newcomer, member=ben.id)
    await ask("DELETE", f"/api/club/claims{here}&player={newcomer.id}", newcomer)
    await ask("POST", f"/api/club/claims{here}", newcomer, member=ben.id)
    await ask("POST", f"/api/club/claims/confirm{here}", ada, player=newcomer.id)
    await ask("POST", f"/api/club/take-back{here}", ben)
    await ask("DELETE", f"/api/club/members{here}&player={cy.id}", ada)
    await ask("DELETE", f"/api/me/clubs{here}", ben)
    for path in (f"/api/club{here}", "/api/me", "/api/me/clubs", "/api/me/games", "/api/me/stats"):
        await ask("GET", path, ada)
    await ask("GET", "/api/me/accuracy", ada)
    await ask("POST", "/api/me/progress", ada, ladders={"merci": ["1009"]}, puzzles={"played": 1, "steps": 1})

    await games.play_daily(almanac, cy, 3)
    for path in (
        "overview",
        "players?q=ada",
        f"players/{ada.id}",
        f"daily/{date}",
        f"races/{race}/{ada.id}/review",
    ):
        await ask("GET", f"/api/admin/{path}", OPERATOR)
    await ask("GET", "/api/admin/barred", OPERATOR)
    await ask("GET", "/api/admin/titles?q=a", OPERATOR)
    untitled = (await almanac.ask("POST", "/api/races")).json()["code"]
    await ask("DELETE", f"/api/admin/titles?kind=race&id={untitled}", OPERATOR)
    for path in (f"daily/{date}/{ada.id}/suspect", f"races/{race}/{ada.id}/suspect", f"players/{ben.id}/bar"):
        for method in ("POST", "DELETE"):
            await ask(method, f"/api/admin/{path}", OPERATOR)
    for path in (f"daily/{date}/{cy.id}", f"players/{cy.id}/name"):
        await ask("DELETE", f"/api/admin/{path}", OPERATOR)
    await ask("PATCH", "/api/me", cy, name="Cyril")
    await ask("DELETE", "/api/me", cy)
    return Names(ada.token, ada.id, race, round_, club, date)
