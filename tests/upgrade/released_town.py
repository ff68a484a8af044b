"""A program for the Python of the last release of format 2: two months of play, on the Redis given.

It uses that release's own server and test helpers. It prints what it has made, what the API then answered,
and a backup. `town.py` reads that.
"""

import asyncio
import json
import sys
import time

import jwt
import msgspec

from lucie.store import keys
from lucie.store.backup import archive, backups
from lucie_protocol.shapes import Identity
from tests.web import games
from tests.web.almanac import Almanac

SECRET = "a secret that the site shares with the server"
SETTINGS = {
    "timezone": "Europe/Paris",
    "public_url": "https://cards.example",
    "admin_key": "the key of this town's operator",
    "sites": {"gazette": {"origins": ["https://gazette.example"], "secret": SECRET}},
}
OPERATOR = Identity("", "", SETTINGS["admin_key"])
CROWD = {"Ada": 52, "Ben": 30, "Cleo": 26, "Dan": 23, "Eve": 21, "Fay": 19, "Gus": 17, "Hal": 16, "Rex": 15}
CROWD |= {"Dee": 14, "Ida": 13, "Del": 12, "Jon": 11, "Kim": 0}
"""The club's members, and the cards that each brings home in a game of all. Only ten results are listed."""

town = Almanac(sys.argv[1], **SETTINGS)
players, races, rounds, clubs = {}, {}, {}, {}


def runs(**homes):
    return [(players[name], home) for name, home in homes.items()]


async def operator(method, path):
    (await town.ask(method, f"/api/admin/{path}", OPERATOR)).raise_for_status()


async def club_race(label, homes, club="Fridays", **options):
    clients = await games.club_race(town, clubs[club], *runs(**homes), title=label, **options)
    races[label] = clients[0].race.code
    for client in clients:
        await client.close()


async def club_round(label, homes, *, close=True, **options):
    made = await games.post(
        town, "/api/rounds", players["Ada"], club=clubs["Fridays"], title=label, **options
    )
    rounds[label] = made["code"]
    for name, home in homes.items():
        races[f"{name} in {label}"] = (
            client := await games.play_round(town, made["code"], players[name], home)
        ).race.code
        await client.close()
    if close:
        await games.post(town, f"/api/rounds/{made['code']}/close", players["Ada"])


async def daily(when, homes, query=""):
    town.set(f"{when}T12:00Z")
    for name, home in homes.items():
        races[f"{name} on {when}{query}"] = (
            client := await games.play_daily(town, players[name], home, query)
        ).race.code
        await client.close()


async def go_to(when):
    town.set(when)
    await town.service.rounds.watcher.catch_up()


async def expire(*patterns):
    """Redis's own clock does not move with the server's."""
    database = town.service.store.database
    for pattern in patterns:
        await database.call("DEL", *await database.scan(pattern))


async def march():
    await daily("2027-03-10", CROWD)
    await club_race("All", CROWD | {"Out": 20})
    await club_race("Chosen", CROWD | {"Ada": 31}, seed="12")
    await club_race("Expired", CROWD | {"Ada": 31})
    await club_race("Suspect", {"Cleo": 40, "Dan": 20, "Eve": 15})
    await operator("POST", f"races/{races['Suspect']}/{players['Cleo'].id}/suspect")
    await club_race("Bart's", {"Bart": 40, "Out": 20, "Pam": 15}, "office")
    await club_round("Counted", CROWD | {"Ada": 31})
    await club_round("Chosen round", {"Ada": 20, "Ben": 25, "Dan": 15}, seed="12")
    await club_round("Expired round", {"Ada": 20, "Ben": 25, "Dan": 15})
    await operator("POST", f"races/{races['Hal in Counted']}/{players['Hal'].id}/suspect")
    await daily("2027-03-11", {"Ada": 20, "Ben": 25, "Gus": 30, "Hal": 35, "Fay": 40, "Bart": 15})
    await go_to("2027-03-12T12:00Z")
    for name in ("Gus", "Fay"):
        await operator("DELETE", f"daily/2027-03-11/{players[name].id}")
    await operator("POST", f"daily/2027-03-11/{players['Hal'].id}/suspect")
    await town.leave(players["Dee"], clubs["Fridays"])
    removal = f"/api/club/members?club={clubs['Fridays']}&player={players['Rex'].id}"
    (await town.ask("DELETE", removal, players["Ada"])).raise_for_status()
    gone = "Expired", "Fay on 2027-03-11", "Dan on 2027-03-10", *(one for one in races if "in Expired" in one)
    await expire(
        *(f"lucie:{{{races[label]}}}:*" for label in gone), f"lucie:{{round:{rounds['Expired round']}}}:*"
    )


async def april():
    await go_to("2027-04-02T10:00Z")
    (await town.ask("DELETE", "/api/me", players["Del"])).raise_for_status()
    await operator("POST", f"players/{players['Bart'].id}/bar")
    await club_race("April", {"Ben": 30, "Ada": 20, "Jon": 15})
    await club_round("Open", {"Ben": 25, "Cleo": 20, "Out": 30}, close=False, open_for=3 * games.DAY)
    await daily("2027-04-02", {"Ada": 20, "Ben": 25, "Eve": 15})
    query = f"?club={clubs['Fridays']}"
    await games.post(town, f"/api/club/claims{query}", players["New Ben"], member=players["Ben"].id)
    await games.post(town, f"/api/club/claims/confirm{query}", players["Ada"], player=players["New Ben"].id)
    await games.post(town, f"/api/club/claims{query}", players["Pam"], member=players["Kim"].id)

    races["series 1"] = (await games.post(town, "/api/races", races=3, seed="12"))["code"]
    first = await games.race(town, races["series 1"], *runs(Ada=25, Out=20))
    races["series 2"] = await games.rematch(first[0])
    path = f"/api/challenges/{races['All']}/{players['Cleo'].id}"
    for label in ("challenge", "unstarted challenge"):
        races[label] = (await games.post(town, path))["code"]
    challenger = await games.connect(town, races["challenge"], players["Out"])
    await games.start(town, challenger)
    await games.pass_time(town, 60)
    await games.run(town, challenger, 20)
    await games.reach("finished", challenger)
    await games.concluded(town, races["challenge"])

    claims = {"sub": "reader-1", "name": "Rea", "aud": "gazette", "exp": time.time() + 600}
    players["Rea"] = Identity(
        **await games.post(town, "/api/sites/gazette/players", identity=jwt.encode(claims, SECRET))
    )
    races["Rea's daily"] = (await games.play_daily(town, players["Rea"], 20, "?site=gazette")).race.code
    races["site's race"] = (await games.post(town, "/api/races?site=gazette", seed="12"))["code"]
    await games.race(town, races["site's race"], *runs(Rea=20, Out=15))
    await town.settled()


def questions():
    for code in races.values():
        yield f"/api/races/{code}", None
    for label, name in (("All", "Ada"), ("challenge", "Out"), ("Ada on 2027-03-10", "Ada")):
        yield f"/api/races/{races[label]}/replay", None
        yield f"/api/challenges/{races[label]}/{players[name].id}", None
    yield f"/api/races/{races['series 1']}/standings", None
    for name in players:
        for path in ("/api/me", "/api/me/stats", "/api/me/games", "/api/me/clubs", "/api/daily"):
            yield path, name
    for name in (None, "Ada", "New Ben", "Hal", "Rex"):
        for club in clubs.values():
            yield f"/api/club?club={club}", name
        for code in rounds.values():
            yield f"/api/rounds/{code}", name
    for club in clubs.values():
        yield f"/api/club?club={club}&month=2027-03", None
    for day in ("2027-03-10", "2027-03-11", "2027-04-02"):
        for query in ("", "?checked=true", f"?club={clubs['Fridays']}"):
            yield f"/api/daily/{day}{query}", "Hal"
    yield f"/api/rounds/{rounds['Counted']}?checked=true", "Hal"
    yield "/api/daily?site=gazette", "Rea"


async def main():
    town.set("2027-03-10T10:00Z")
    async with town:
        for name in (*CROWD, "New Ben", "Out", "Pam", "Bart"):
            players[name] = await town.player(name)
        clubs["Fridays"] = await games.club_of(town, *(players[name] for name in CROWD))
        clubs["office"] = "office"
        for name in ("Bart", "Out", "Pam"):
            await town.join(players[name], "office")
        await march()
        await april()
    async with Almanac(sys.argv[1], town.clock, **SETTINGS) as quiet:  # nobody has a race open
        answers = []
        for path, name in questions():
            response = await quiet.ask("GET", path, players.get(name))
            answers.append((path, name, response.status_code, response.json()))
        backup = await backups.take(quiet.service.store.database)
    assert backup.store_format == keys.FORMAT_VERSION == 2
    made = {"settings": SETTINGS, "players": players, "races": races, "rounds": rounds, "clubs": clubs}
    made |= {"answers": answers, "backup": b"".join(archive.encode(backup)).decode()}
    print(json.dumps(msgspec.to_builtins(made)))


asyncio.run(main())
