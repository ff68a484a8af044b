"""A club's weekly schedule as the manual tells it, sharing no code with the server."""

from dataclasses import dataclass
from datetime import datetime, timedelta

WEEK = timedelta(weeks=1)


@dataclass
class Weekly:
    first: datetime
    """In the club's zone, where a week later is at the same time on the clocks."""
    round: str | None = None
    closes: datetime | None = None
    unplayed: int = 0

    def after(self, instant):
        return next(closing for n in range(100) if (closing := self.first + n * WEEK) > instant)

    def due(self, model):
        """When the round that should open now closes, if one should. A member has just visited."""
        if self.round is None:
            return self.first
        game = model.games[self.round]
        if model.now < game.closes:
            return None
        self.unplayed = (
            0
            if model.board(game) or any(run.ends > game.closes for run in game.runs.values())
            else self.unplayed + 1
        )
        if self.unplayed == 4:
            self.unplayed = 0
            return self.after(model.now + timedelta(days=3))
        return self.after(self.after(game.closes) if game.closes < self.closes else model.now)
