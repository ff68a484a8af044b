"""Redis holds the only truth. This package knows its keys and scripts, and no rule of the game."""

from lucie.race.model import DAY

from . import keys
from .builds import Builds
from .checks import check
from .club_games import ClubGames
from .clubs import Clubs
from .database import Clock, Database, StoreError
from .days import Days
from .deadlines import Deadlines
from .feed import Feed
from .histories import Histories
from .leases import Leases
from .moves import MoveWriter
from .players import Players
from .races import Races
from .results import KEEP_DAYS, Results
from .rounds import Rounds
from .stock import Stock
from .tallies import Tallies
from .topology import MEMORY
from .webhooks import Webhooks

__all__ = ["MEMORY", "Clock", "Store", "StoreError", "check"]


class Store:
    """One node's access to the store. Nothing connects until it is used."""

    def __init__(self, url: str, clock: Clock | None = None, *, keep_days: int = KEEP_DAYS) -> None:
        self.clock = clock or Clock()
        self.database = Database(url, self.clock)
        self.leases = Leases(self.database)
        self.tallies = Tallies(self.database)
        self.players = Players(self.database, self.tallies)
        self.deadlines = Deadlines(self.database, keys.DEADLINES)
        self.round_deadlines = Deadlines(self.database, keys.ROUND_DEADLINES)
        self.races = Races(self.database, self.deadlines)
        self.results = Results(self.database, self.races, self.tallies, keep_days * DAY)
        self.histories = Histories(self.database, keep_days * DAY)
        self.moves = MoveWriter(self.database)
        self.days = Days(self.database)
        self.rounds = Rounds(self.database, keep_days * DAY)
        self.clubs = Clubs(self.database)
        self.club_games = ClubGames(self.database)
        self.webhooks = Webhooks(self.database)
        self.stock = Stock(self.database)
        self.builds = Builds(self.database)
        self.feed = Feed(self.database)

    async def close(self) -> None:
        await self.moves.close()
        await self.feed.close()
        await self.database.close()
