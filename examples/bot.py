"""Wins any fair race from the visible cards alone: python examples/bot.py LINK"""

import asyncio
import sys

from lucie.engine import SUITS, Board
from lucie.solver import Budget, solve
from lucie_protocol import Client, create_player
from lucie_protocol.api import split_link
from lucie_protocol.messages import Ready, Resign, Start


async def main(link: str) -> None:
    server, code = split_link(link)
    bot = await create_player(server, "Bot")
    async with Client(server, code, bot.token) as client:
        if client.race.phase == "lobby":
            await client.send(Start() if client.race.host == bot.id else Ready())
        await client.until(lambda: client.race.phase in ("running", "finished"))
        while (seen := client.board) and client.race.phase == "running":
            board = Board(seen.fans, tuple(seen.foundations[suit] for suit in SUITS), seen.layout)
            merci = seen.layout == 3 and client.race.options.rules == "merci"
            # The most cards home in this layout. In a thread, so that the connection stays alive.
            best = await asyncio.to_thread(solve, board, merci=merci, budget=Budget(10_000_000))
            over = best.home == 52 or seen.layout == 3
            if moves := best.moves + ([] if over else ["redeal"]):
                await client.play(*moves)
            if over:
                if best.home < 52:
                    await client.send(Resign())  # the deal was not fair
                await client.until(lambda: client.me.status != "playing")
                return print(f"{client.me.status}: {client.me.home} cards home")
        sys.exit("The race is over.")


asyncio.run(main(sys.argv[1]))
