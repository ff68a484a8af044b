"""Players who race through whatever happens, and remember all that they were told."""

import asyncio
import contextlib
import math
import time
from dataclasses import dataclass, field

import httpx
from websockets.exceptions import WebSocketException

from lucie.engine import Game
from lucie_protocol import JSON, MSGPACK, Client, RefusedError, create_player, create_race
from lucie_protocol.messages import Resign, Start
from tests.racing import MERCI_WIN

PLAYERS = 4
PATIENCE = 3.0
"""Short, so that a stall or a freeze sends a client elsewhere while its old socket still holds moves."""


@dataclass
class Record:
    """One race: its options, its clients, and the moves that each seated one set out to make."""

    options: dict
    code: str = ""
    clients: list = field(default_factory=list)
    games: dict = field(default_factory=dict)
    abandoned: bool = False
    """Its players leave at the start, so its result must be made with nobody connected."""
    finished_at: float = math.inf
    """When all its clients had been told of the finish."""

    def new_game(self, **more):
        return Game(self.options["seed"], game=self.options.get("game", "lucie"), **more)


def random_game(chance, game):
    moves = []
    while len(moves) < 300 and (legal := game.legal_moves()):
        game.play(move := chance.choice(legal))
        moves.append(move)
    return moves


async def persist(attempt):
    """Ask again for as long as the server is away. The caller bounds the time."""
    while True:
        try:
            return await attempt()
        except RefusedError as refusal:
            if refusal.code != "unavailable":
                raise
        except (OSError, EOFError, WebSocketException, httpx.TransportError):
            pass
        await asyncio.sleep(0.1)


async def insist(client, message, done):
    """Only moves are resent by the client. Anything else is said again until it has its effect."""
    while not done():
        await client.send(message)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(1):
                await client.until(done)


def plan_race(chance):
    seed = chance.choice(["12", str(chance.randrange(10**9))])
    deal = {"seed": seed, "game": "lucie" if seed == "12" else chance.choice(["lucie", "sprint"])}
    if chance.random() < 0.2:
        return Record(deal | {"undo": False, "countdown": 0, "time_limit": 2}, abandoned=True)
    return Record(deal | {"undo": chance.random() < 0.6, "countdown": 0, "time_limit": 3600})


@contextlib.asynccontextmanager
async def connections(url, record, chance):
    """Yields a function that connects a token to the race."""
    async with contextlib.AsyncExitStack() as stack:

        async def join(token):
            client = Client(url, record.code, token, codec=chance.choice([JSON, MSGPACK]), patience=PATIENCE)
            await persist(lambda: stack.enter_async_context(client))
            record.clients.append(client)
            return client

        yield join


async def race(url, record, chance, on_moves=lambda count: None):
    """Play one race to its finish, before a spectator."""
    record.code = (await persist(lambda: create_race(url, **record.options))).code
    async with connections(url, record, chance) as join:
        seed, undo = record.options["seed"], record.options["undo"]
        for _ in range(PLAYERS):
            player = await persist(lambda: create_player(url, "Ada"))
            wins = seed == "12" and chance.random() < 0.5
            moves = MERCI_WIN if wins else random_game(chance, record.new_game(undo=undo))
            record.games[await join(player.token)] = moves
        spectator, host = await join(None), record.clients[0]
        await insist(host, Start(), lambda: host.race.phase != "lobby")
        if record.abandoned:
            record.games = {client: [] for client in record.games}
            return
        await play(record, chance, on_moves)
        await spectator.until(lambda: spectator.race.phase == "finished")
        record.finished_at = time.time() * 1000


async def play(record, chance, on_moves):
    async with asyncio.TaskGroup() as group:
        for client, moves in record.games.items():
            group.create_task(_run(client, moves, chance, on_moves))


async def _run(client, moves, chance, on_moves):
    await client.until(lambda: client.race.phase == "running")
    while burst := moves[len(client.moves) :][: chance.randint(1, 12)]:
        await client.play(*burst)
        on_moves(len(burst))
        await asyncio.sleep(chance.uniform(0, 0.1))
    while client.race.phase != "finished":
        await insist(client, Resign(), lambda: client.me.status != "playing")
        await client.until(lambda: client.race.phase == "finished" or client.me.status == "playing")
