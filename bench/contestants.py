"""One measured run of one contestant, in processes of its own. `peers/common.mjs` is the workload."""

import asyncio
import functools
import itertools
import json
import tempfile
from typing import NamedTuple

from bench import layers, rig
from lucie import solver
from lucie.deals.store import SHELF, Stock
from lucie.races.live.pace import LONGEST
from lucie.store import Store, keys
from tests.processes import ROOT, free_port, run
from tests.racing import Table, reach
from tests.upgrade.release import FORMAT_2

PEERS = ROOT / "bench" / "peers"
NODE = PEERS / "node_modules" / ".bin" / "node"
SLOW_PATCHES = f"Colyseus, patches every {LONGEST * 1000:.0f} ms"
"""As seldom as a fully busy Lucie sends progress."""
PEER_ARGUMENTS = {
    "Colyseus": ["colyseus", "REDIS=1"],
    SLOW_PATCHES: ["colyseus", "REDIS=1", f"PATCH={LONGEST * 1000:.0f}"],
    "boardgame.io": ["boardgameio"],
}
DEALS = 24
DEFAULT, DISKLESS = "Lucie", "Lucie, nothing on disk"
WITHOUT_REDIS, WITH_DOMAIN = "Lucie without Redis", "Lucie with --domain"
LAST_RELEASE = "Lucie's last release"
"""Measured in the same run, because a machine's speed wanders."""


class Load(NamedTuple):
    rooms: int = 200
    rate: float = 0
    """Moves a second from each player, or 0 for a closed loop."""
    seats: int = 4
    watchers: int = 0
    history: int = 0
    """Finished races in the store beforehand."""
    warm: float = 10
    """Long enough for a new server to have compressed the client's files."""
    secs: float = 5


async def measure(contestant, load):
    """The contestant is a way to run Lucie, a peer, or one of the `layers` to run Lucie on."""
    with tempfile.NamedTemporaryFile("w", suffix=".json") as deals:
        print(json.dumps(games()), file=deals, flush=True)
        if contestant in PEER_ARGUMENTS:
            return await _peer(contestant, load, deals.name)
        if contestant == LAST_RELEASE:
            await FORMAT_2.install()
        https = free_port() if contestant == WITH_DOMAIN else None
        start = {
            DEFAULT: rig.default_lucie,
            DISKLESS: rig.lucie,
            WITHOUT_REDIS: rig.lucie_without_redis,
            WITH_DOMAIN: functools.partial(rig.default_lucie, "--domain", f"localhost:{https}"),
            LAST_RELEASE: functools.partial(rig.default_lucie, lucie=FORMAT_2.lucie),
        }.get(contestant, functools.partial(layers.lucie, contestant))
        return await _lucie(load, deals.name, start, https)


@functools.cache
def games():
    """Best play of the first fair seeds, to the win: redeals and the merci included."""
    seeds = itertools.islice(filter(solver.is_fair, map(str, itertools.count(1))), DEALS)
    return [{"seed": seed, "moves": solver.best_play(seed).moves} for seed in seeds]


async def _peer(name, load, deals):
    peer, *own = PEER_ARGUMENTS[name]
    options = [f"{field.upper()}={getattr(load, field)}" for field in ("rooms", "rate", "warm", "secs")]
    return await _node("run.mjs", peer, deals, *own, *options)


async def _lucie(load, deals, start, https):
    config = load._asdict() | {"deals": deals}
    async with start(fill=_fill_shelves) as (server, redis):
        stored = await _add_history(server, redis, load.history) if load.history else {}
        config |= {"port": https or server.port, "serverPid": server.pid, "redisPid": redis.pid}
        if https:
            config["ca"] = (server.data / "caddy/pki/authorities/local/root.crt").read_text()
        return await _node("lucie/driver.mjs", json.dumps(config)) | stored


async def _node(*arguments):
    done = await run(NODE, *arguments, cwd=PEERS, env={"NODE_OPTIONS": ""})
    if done.returncode:
        raise SystemExit(f"{arguments[0]} failed: {done.stderr}")
    return json.loads(done.stdout)


async def _fill_shelves(store):
    """A new server would spend its first 20 s on stocking up. Races here choose their seeds."""
    placeholders = [(str(number), grade) for grade in solver.GRADES for number in range(SHELF)]
    for rules in rig.RULES:
        await Stock(store.database).add("lucie", rules, solver.GRADES, placeholders)


async def _add_history(server, redis, races):
    """Play one race of four to its end, and copy it. Says how much memory a copy takes."""
    typical = sorted(games(), key=lambda game: len(game["moves"]))[DEALS // 2]
    async with Table(server.url, seed=typical["seed"]) as table:
        players = await table.start("Ada", "Ben", "Cleo", "Dev")
        await asyncio.gather(*(player.play(*typical["moves"]) for player in players))
        await reach("finished", *players)
    store = Store(redis.url)

    async def used():
        return (await store.database.call("INFO", "memory"))["used_memory"]

    before = await used()
    for key in keys.race_and_result(table.code):
        copies = [("COPY", key, key.replace(table.code, f"{number:08}")) for number in range(races)]
        assert all(await store.database.call_many(copies))
    race_bytes = (await used() - before) / races
    await store.close()
    return {"stored_race_bytes": round(race_bytes), "stored_race_moves": 4 * len(typical["moves"])}
