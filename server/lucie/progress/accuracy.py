"""The layouts that a player has played perfectly. A game is worked out once, when they first ask."""

from msgspec import json

from lucie.deals import Searcher
from lucie.players import Players
from lucie.races import Races
from lucie.races.store.races import NoSuchRaceError
from lucie.solver.accuracy import Played, perfect_layouts_of
from lucie_protocol.progress import Accuracy, GameAccuracy

RECENT = 20
AT_ONCE = 5
"""One request works out so many games at most, so that it holds up nobody's review for long."""
NO_LAYOUTS = (0, 0)


class Accuracies:
    def __init__(self, races: Races, players: Players, searcher: Searcher) -> None:
        self._races, self._players, self._searcher = races, players, searcher

    async def of(self, player: str) -> Accuracy:
        rows, _ = await self._races.records.page(player, 0, RECENT)
        ended = {run.race: ended_at for ended_at, _, run in rows if run.moves}
        kept = json.decode(
            await self._players.field(player, "accuracy") or "{}", type=dict[str, tuple[int, int]]
        )
        known = {code: kept[code] for code in ended if code in kept}
        if missing := [code for code in ended if code not in known][:AT_ONCE]:
            known |= await self._work_out(player, missing)
            # If two requests cross, what one of them found is only worked out again.
            await self._players.amend(player, accuracy=json.encode(known).decode())
        games = [
            GameAccuracy(ended_at, layouts=known[code][1], perfect=known[code][0])
            for code, ended_at in reversed(ended.items())
            if known.get(code, NO_LAYOUTS) != NO_LAYOUTS
        ]
        return Accuracy(games, pending=len(ended) - len(known))

    async def _work_out(self, player: str, codes: list[str]) -> dict[str, tuple[int, int]]:
        games = {code: played for code in codes if (played := await self._played(player, code))}
        found = await self._searcher.run(perfect_layouts_of, list(games.values())) if games else []
        return dict.fromkeys(codes, NO_LAYOUTS) | dict(zip(games, found, strict=True))

    async def _played(self, player: str, code: str) -> Played | None:
        """None once the game's result has expired."""
        try:
            race = await self._races.read(code)
        except NoSuchRaceError:
            return None
        moves = [entry.move for entry in await self._races.results.log(race, player)]
        return Played(race.deal.seed, race.options.rules, moves, race.options.game) if moves else None
