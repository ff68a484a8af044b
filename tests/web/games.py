"""Short ways to play races, rounds and clubs on an `Almanac`. A run is given as its number of cards home."""

import asyncio

from lucie import solver
from lucie_protocol import Client
from lucie_protocol.messages import Error, Rematch, Resign, Start
from tests.racing import reach
from tests.web.almanac import THINKING

DAY = 86_400


async def people(almanac, *names):
    return [await almanac.player(name) for name in names]


async def post(almanac, path, player=None, /, **body):
    return (await almanac.ask("POST", path, player, json=body)).raise_for_status().json()


async def refusal(almanac, method, path, player=None, /, **body):
    response = await almanac.ask(method, path, player, json=body)
    return response.status_code, response.json().get("error", {}).get("reason")


async def refused(client, message):
    await client.send(message)
    return (await client.receive(Error)).reason


async def connect(almanac, code, player=None, **how):
    return await almanac.enter_async_context(Client(almanac.url, code, player and player.token, **how))


async def seed_of(almanac, code):
    return (await almanac.features.race_store.load(code)).race.deal.seed


async def start(almanac, starter, *others):
    await starter.send(Start())
    await starter.until(lambda: starter.race.phase != "lobby")
    await pass_time(almanac, starter.race.options.countdown)
    await reach("running", starter, *others)


async def pass_time(almanac, seconds):
    almanac.wait(seconds)
    for room in list(almanac.features.rooms.values()):
        room.check()


async def run(almanac, client, home):
    """Bring so many cards home along a winning line, and end the run there."""
    line = solver.best_play(await seed_of(almanac, client.race.code), game=client.race.options.game).moves
    if more := home - client.me.home:
        homes = [seq for seq, move in enumerate(line) if move.startswith("home")]
        await client.play(*line[: homes[more - 1] + 1])
    if home < 52:
        await client.send(Resign())
    await client.until(lambda: client.me.status != "playing")


async def race(almanac, code, *runs, starter=None, thinking=THINKING):
    """Seat each player of `runs`, pairs of a player and cards home, and play. Returns their clients."""
    clients = [await connect(almanac, code, player) for player, _ in runs]
    await start(almanac, starter or clients[0], *clients)
    await pass_time(almanac, thinking)
    for client, (_, home) in zip(clients, runs, strict=True):
        await run(almanac, client, home)
    await reach("finished", *clients)
    await concluded(almanac, code)
    return clients


async def concluded(almanac, code):
    """Wait for one race's result and all that follows from it, while other races may be running."""
    while await almanac.features.race_store.deadlines.due_at(code):
        await asyncio.sleep(0.01)


async def rematch(client):
    await client.send(Rematch())
    await client.until(lambda: client.race.next)
    await client.ping()  # the races before it and the club have been told by then
    return client.race.next


async def attempt(almanac, round_, player):
    return (await post(almanac, f"/api/rounds/{round_}/attempts", player))["code"]


async def play_round(almanac, round_, player, home):
    return (await race(almanac, await attempt(almanac, round_, player), (player, home)))[0]


async def play_daily(almanac, player, home, query=""):
    code = (await post(almanac, f"/api/daily/attempts{query}", player))["code"]
    return (await race(almanac, code, (player, home)))[0]


async def club_of(almanac, owner, *members):
    key = (await post(almanac, "/api/clubs", owner, name="Fridays"))["club"]
    for member in members:
        (await almanac.join(member, key)).raise_for_status()
    return key


async def club_race(almanac, key, *runs, **options):
    code = (await post(almanac, f"/api/club/race?club={key}", runs[0][0], **options))["code"]
    return await race(almanac, code, *runs)


async def table(almanac, key, month=""):
    page = await almanac.get(f"/api/club?club={key}&month={month}")
    return [(row["name"], row["played"], row["wins"], row["points"]) for row in page["standings"]]


async def roll(almanac, key):
    """The owner's name and the members' names."""
    page = await almanac.get(f"/api/club?club={key}")
    names = {member["id"]: member["name"] for member in page["members"]}
    return names.get(page["owner"]), sorted(names.values())


async def move(almanac, key, old, new, confirmer):
    await post(almanac, f"/api/club/claims?club={key}", new, member=old.id)
    return await post(almanac, f"/api/club/claims/confirm?club={key}", confirmer, player=new.id)
