"""1,000 spectators and 100 players return to a running race at once, with Redis some way off.

Run it as `python -m bench.reconnect`. Everything is on loopback: a relay delays what Redis answers.
"""

import asyncio
import contextlib
import multiprocessing
import resource
import socket
import time

import click

from bench.rig import bare_redis, percentile
from lucie_protocol import create_player
from tests.limits.peers import UPGRADE, bare, frame
from tests.processes import Server
from tests.racing import MERCI_WIN, Table

PLAYERS, SPECTATORS = 100, 1000
GIVE_UP = 60


def relay(listener, port, delay):
    """Runs in a process of its own, so that the crowd's work adds nothing to the delay."""

    async def carry(reader, writer, delay):
        with contextlib.suppress(OSError):
            while data := await reader.read(2**20):
                await asyncio.sleep(delay)
                writer.write(data)
        writer.close()

    async def accept(from_node, node):
        from_redis, redis = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(from_node, redis, 0), carry(from_redis, node, delay))

    async def serve():
        await (await asyncio.start_server(accept, sock=listener)).serve_forever()

    asyncio.run(serve())


@contextlib.contextmanager
def distant(redis, delay):
    """Yields a URL by which each round trip to this Redis takes `delay` seconds more."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = multiprocessing.get_context("spawn").Process(
            target=relay, args=(listener, redis.port, delay), daemon=True
        )
        process.start()
        try:
            yield f"redis://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            process.kill()
            process.join()


async def running_race(server):
    """Returns the code of a race in which each player has moved and left, and their tokens."""
    async with Table(server.url, max_players=PLAYERS) as table:
        players = await table.start(*(f"Player {number}" for number in range(PLAYERS)))
        await asyncio.gather(*(player.play(*MERCI_WIN[:20]) for player in players))
        return table.code, list(table.tokens.values())


async def stampede(server, code, hellos):
    """Say all these hellos at once. Returns the seconds until each had its `state`."""

    async def wait_for_state(peer):
        assert b'"state"' in await peer.read(b'"state"')
        return time.monotonic() - began

    async with contextlib.AsyncExitStack() as crowd, asyncio.timeout(GIVE_UP):
        peers = [await crowd.enter_async_context(bare(server)) for _ in hellos]
        for peer in peers:
            await peer.send(UPGRADE.format(code).encode())
            await peer.read(b"\r\n\r\n")
        frames, began = [frame({"type": "hello", **hello}) for hello in hellos], time.monotonic()
        for peer, hello in zip(peers, frames, strict=True):
            await peer.send(hello)
        return await asyncio.gather(*map(wait_for_state, peers))


async def measure(delays):
    async with bare_redis() as (redis, folder):
        async with Server("--no-limits", "--allow-data-loss", data=folder, redis=redis.url) as near:
            code, tokens = await running_race(near)
            watcher = (await create_player(near.url, "Watcher")).token
        # The worst case: every spectator has a token to check, and the players come last.
        hellos = [{"token": watcher, "watch": True}] * SPECTATORS + [{"token": token} for token in tokens]
        for delay in delays:
            with distant(redis, delay / 1000) as url:
                async with Server("--no-limits", "--allow-data-loss", data=folder, redis=url) as far:
                    waits = await stampede(far, code, hellos)
            spectators, players = waits[:SPECTATORS], waits[SPECTATORS:]
            click.echo(
                f"Redis {delay} ms away: the last player after {max(players):.2f} s, half of the "
                f"spectators after {percentile(spectators, 0.5):.2f} s, all after {max(spectators):.2f} s"
            )


@click.command(help=__doc__)
@click.argument("delays", nargs=-1, type=click.IntRange(0, 100))
def main(delays):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(4096, hard)), hard))
    asyncio.run(measure(delays or (2, 10)))


if __name__ == "__main__":
    main()
