"""A program for the release's own Python: it plays every kind of race on the server given.

It prints what it has made as JSON. It must import nothing that the release lacks.
"""

import asyncio
import contextlib
import json
import sys
from pathlib import Path

import httpx
import msgspec

from lucie_protocol import JSON, Client, RefusedError, create_player, create_race
from lucie_protocol.messages import AddBot, AskHint, Hint, React, Reaction, Rematch, Resign, Skip, Start

URL = sys.argv[1]
GAMES = {game["seed"]: game["moves"] for game in json.loads(Path("protocol/vectors/games.json").read_bytes())}
WIN, STUCK = GAMES["12"], GAMES["1"]
players, races = {}, {}


async def ask(method, path, who=None, **body):
    headers = {"authorization": f"Bearer {players[who].token}"} if who else {}
    async with httpx.AsyncClient(base_url=URL, verify=False, timeout=60) as http:
        response = (await http.request(method, path, headers=headers, json=body or None)).raise_for_status()
    return response.json() if response.content else None


async def reach(phase, *clients):
    for client in clients:
        await client.until(lambda client=client: client.race.phase == phase)


@contextlib.asynccontextmanager
async def table(label, *names, code=None, **options):
    races[label] = code or (await create_race(URL, **{"seed": "12", "countdown": 0} | options)).code
    async with contextlib.AsyncExitStack() as stack:
        clients = []
        for name in names:
            codec = {"codec": JSON} if clients else {}
            clients.append(
                await stack.enter_async_context(Client(URL, races[label], players[name].token, **codec))
            )
        yield clients


async def start(*clients):
    await clients[0].send(Start())
    await reach("running", *clients)


async def skip_to_the_finish(client):
    await client.send(Resign())
    await client.send(Skip())
    await reach("finished", client)


async def friends_then_challenge():
    async with table("finished", "Ada", "Ben") as (ada, ben):
        await start(ada, ben)
        await ada.send(React("👏"))
        await ben.receive(Reaction)
        await asyncio.gather(ada.play(*WIN), ben.play(*WIN[:30]))
        await ben.send(Resign())
        await reach("finished", ada, ben)
        await ada.send(Rematch())
        await ada.until(lambda: ada.race.next)
        races["rematch"] = ada.race.next
    path = f"/api/challenges/{races['finished']}/{players['Ada'].id}"
    races["unstarted challenge"] = (await ask("POST", path))["code"]
    async with table("challenge", "Zoé", code=(await ask("POST", path))["code"]) as (zoe,):
        await start(zoe)
        await zoe.play(*WIN[:10])
        await skip_to_the_finish(zoe)


async def bots():
    async with table("bots", "Ben") as (ben,):
        await ben.send(AddBot("hard"))
        await ben.until(lambda: len(ben.race.players) == 2)
        await start(ben)
        await ben.play(*WIN[:5])
        await skip_to_the_finish(ben)


async def alone():
    async with table("stuck", "Ben", seed="1", rules="classic", max_players=1) as (ben,):
        await start(ben)
        await ben.play(*STUCK)
        await reach("finished", ben)
    async with table("practice", "Ada", max_players=1, time_limit=604800, undo=True, hints=True) as (ada,):
        await start(ada)
        await ada.send(AskHint())
        await ada.receive(Hint)
        await ada.play(WIN[0], "undo", *WIN[:3])


async def unfinished():
    async with table("lobby", "Ada", "Zoé"):
        pass
    async with table("running", "Ada", "Ben", time_limit=7200) as (ada, ben):
        await start(ada, ben)
        await asyncio.gather(ada.play(*WIN[:20]), ben.play(*WIN[:7]))
    async with table("timed out", "Zoé", time_limit=1) as (zoe,):
        await zoe.send(Start())
        await reach("finished", zoe)


async def daily(name):
    code = (await ask("POST", "/api/daily/attempts", name))["code"]
    async with table(f"daily of {name}", name, code=code) as (client,):
        await start(client)
        for fan in client.state.board.fans:
            for verb in ("home", "build"):
                with contextlib.suppress(RefusedError):
                    await client.play(f"{verb} {fan[-1]}")
        await client.send(Resign())
        await reach("finished", client)


async def main():
    for name in ("Ada", "Ben", "Zoé", "Cheat"):
        players[name] = await create_player(URL, name)
    club = (await ask("POST", "/api/clubs", name="Le café"))["club"]
    for name, key in (("Ada", club), ("Zoé", club), ("Ben", "office")):
        await ask("POST", "/api/me/clubs", name, club=key)
    await asyncio.gather(
        friends_then_challenge(), bots(), alone(), unfinished(), daily("Ada"), daily("Ben"), daily("Cheat")
    )
    races["daily of Zoé"] = (await ask("POST", "/api/daily/attempts", "Zoé"))["code"]  # it is not started
    async with table("quick", "Zoé", code=(await ask("POST", "/api/quick"))["code"]):
        pass
    print(json.dumps({"players": msgspec.to_builtins(players), "races": races, "club": club}))


asyncio.run(main())
