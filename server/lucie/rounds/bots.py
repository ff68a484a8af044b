"""What the three bots score on a daily, so that being first of one means something. They are no entries."""

import contextlib

from msgspec import json

from lucie import solver
from lucie.dates import DAY
from lucie.deals import Searcher
from lucie.engine import GAMES
from lucie.store import keys
from lucie.store.database import Database
from lucie_protocol import RefusedError
from lucie_protocol.daily import BotScore
from lucie_protocol.shapes import Level

from .model import Round

FEW_ENTRIES = 10
LEVELS: tuple[Level, ...] = ("hard", "medium", "easy")


class BotScores:
    def __init__(self, database: Database, searcher: Searcher) -> None:
        self._database, self._searcher = database, searcher

    async def of(self, round_: Round) -> list[BotScore]:
        """Best first. The page does without them while the solver is busy."""
        key = f"{keys.PREFIX}bots:{round_.id}"
        if known := await self._database.call("GET", key):
            return json.decode(known, type=list[BotScore])
        scores: list[BotScore] = []
        with contextlib.suppress(RefusedError):
            played = [await self._play(round_, level) for level in LEVELS]
            scores = sorted(played, key=lambda score: (-score.home, score.time_ms))
            await self._database.call("SET", key, json.encode(scores), "PX", 2 * DAY)
        return scores

    async def _play(self, round_: Round, level: Level) -> BotScore:
        """The date is the bot's luck, so an old day's scores come out the same again."""
        rules, game = round_.options.rules, round_.options.game
        log = await self._searcher.run(
            solver.play_bot, round_.deal.seed, rules, level, round_.date.toordinal(), game
        )
        times = [ms for ms, move in log if move.startswith("home")]
        return BotScore(level, GAMES[game].home + len(times), times[-1] if times else 0)
