"""A club and its players' games as the manual tells them, sharing no code with the server."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tests import points

PARIS = ZoneInfo("Europe/Paris")
DAY = timedelta(days=1)


def day_of(instant):
    return instant.astimezone(PARIS).date()


@dataclass
class Run:
    by: str
    home: int
    time_ms: int
    took_part: bool
    race: str
    starts: datetime
    ends: datetime
    verdict: str = "counts"


@dataclass
class Game:
    kind: str
    closes: datetime
    maker: str | None = None
    runs: dict[str, Run] = field(default_factory=dict)
    counted: set[str] | None = None  # the players that the club had when it counted the game
    struck: set[str] = field(default_factory=set)  # those of them whose member has since been barred

    @property
    def day(self):
        return day_of(self.closes - timedelta(seconds=1))


class Model:
    """Everything is kept, and worked out afresh. A change returns whether it is allowed."""

    def __init__(self, now, names, owner):
        self.now, self.names, self.own_names, self.owner = now, dict(names), {}, owner
        self.members = {owner: now}  # when each joined
        self.moved = {}  # by the old player: the new one, when, whether it was the owner, and both `members`
        self.left = set()  # pairs of a month and a player
        self.removed, self.barred, self.gone = set(), set(), set()
        self.games = {}  # by code or date
        self.is_open, self.schedule = True, None

    @property
    def month(self):
        return f"{day_of(self.now):%Y-%m}"

    def holder(self, player):
        return self.holder(self.moved[player][0]) if player in self.moved else player

    def person(self, player):
        return {one for one in self.names if self.holder(one) == self.holder(player)}

    def in_club(self):
        return {player for player in self.names if self.holder(player) in self.members}

    def has_played(self, players, game):
        return any(game.runs[one].ends <= self.now for one in players & game.runs.keys())

    def pass_to(self, now):
        self.now = now
        for game in self.games.values():
            waits = timedelta(minutes=30 * (game.kind == "daily"))
            over = max([game.closes + waits, *(run.ends for run in game.runs.values())])
            if game.counted is None and over <= now:
                game.counted = self.in_club() - self.gone

    def join(self, player):
        is_welcome = self.is_open or player in self.members
        if is_allowed := is_welcome and player not in self.removed and player not in self.moved:
            self._seat(player, self.members.get(player, self.now))
        return is_allowed

    def set_open(self, by, is_open):
        if is_allowed := by == self.owner:
            self.is_open = is_open
        return is_allowed

    def leave(self, player):
        if self.members.pop(player, None) and (person := self.person(player)):
            if len(person) > 1 or any(self.has_played(person, game) for game in self.games.values()):
                self.left |= {(self.month, one) for one in person}
            self._find_owner()
        return True

    def remove(self, by, player):
        if by != self.owner or by == player or player not in {*self.members, *self.removed}:
            return False
        self.removed.add(player)
        return self.leave(player)

    def move(self, old, new):
        if self.holder(new) not in (new, old):
            self._rename_back(self.holder(new))
        self.moved.pop(new, None)
        self.moved[old] = new, self.now, self.owner == old, self.members[old], self.members.get(new)
        self.owner = new if self.owner == old else self.owner
        if self.names[new] != self.names[old]:
            self.own_names[new], self.names[new] = self.names[new], self.names[old]
        self._seat(new, min(self.members.pop(old), self.members.get(new, self.now)))
        return True

    def take_back(self, old):
        holder = self.holder(old)
        if old not in self.moved or self.now >= self.moved[old][1] + 30 * DAY or holder in self.removed:
            return False
        new, _, was_owner, old_joined, new_joined = self.moved.pop(old)
        since = self.members.pop(holder, None)
        self._rename_back(holder)
        if since and new_joined and holder == new:
            self.members[new] = max(new_joined, since)
        elif since:
            self.left |= {(self.month, one) for one in self.person(holder)}
        self.members[old] = joined = max(old_joined, since or self.now)
        if was_owner or (since and self.owner == holder and joined <= self.members.get(holder, joined)):
            self.owner = old
        while was_owner and new in self.moved:
            self.moved[new] = (*self.moved[new][:2], False, *self.moved[new][3:])
            new = self.moved[new][0]
        self._seat(old, joined)
        for game in self.games.values():
            game.struck -= self.person(old)
        return True

    def delete(self, player):
        self.gone.add(player)
        self.names[player] = self.own_names[player] = "Anonymous"
        return self.leave(player)

    def bar(self, player):
        self.barred.add(player)
        struck = {player} if player in self.moved else self.person(player)
        for game in self.games.values():
            game.struck |= struck
        return self.delete(player)

    def may_play(self, player, game):
        same = self.person(player) if game.kind == "round" else {player}
        return self.now < game.closes and not same & game.runs.keys()

    def close(self, by, game):
        if is_allowed := by in (self.holder(game.maker), self.owner):
            game.closes = min(game.closes, self.now)
        return is_allowed

    def entries(self, game, players, *, by_member=True):
        """Each person's first run among those of some players, by the player that they are now."""
        first, runs = {}, {one: run for one, run in game.runs.items() if one in players - self.barred}
        for one in sorted(runs, key=lambda one: (runs[one].starts, -runs[one].home, runs[one].time_ms, one)):
            if runs[one].verdict != "removed" and runs[one].ends <= self.now:
                first.setdefault(self.holder(one) if by_member else one, runs[one])
        return first

    def board(self, game, *, of_club=False):
        players = self.names.keys() - self.gone
        if of_club:
            early = {one for one, joined in self.members.items() if day_of(joined) <= game.day + DAY}
            players = {one for one in players if self.holder(one) in early}
        entries = self.entries(game, players, by_member=of_club or game.kind == "round")
        return {player: run for player, run in entries.items() if player not in self.gone}

    def club_runs(self, game):
        """Those that count, or would if the game were counted now."""
        players = self.in_club() - self.gone if game.counted is None else game.counted - game.struck
        entries = self.entries(game, players)
        return {player: run for player, run in entries.items() if run.verdict == "counts"}

    def standings(self, month):
        """For each player: games, first places, points, place, and whether any points are provisional."""
        earned, wins, starred = defaultdict(list), Counter(), set()
        for game in (game for game in self.games.values() if f"{game.day:%Y-%m}" == month):
            given = points.points(runs := self.club_runs(game))
            starred |= given.keys() if game.counted is None else set()
            for player, got in given.items():
                if (
                    (month, runs[player].by) not in self.left
                    if month < self.month
                    else player in self.members
                ):
                    earned[player].append(got)
                    wins[player] += player in points.firsts({one: runs[one] for one in given})
        score = {player: (sum(sorted(got)[-10:]), wins[player]) for player, got in earned.items()}
        place = {one: 1 + sum(other > score[one] for other in score.values()) for one in score}
        return {
            one: (len(earned[one]), wins[one], score[one][0], place[one], one in starred) for one in score
        }

    def _rename_back(self, player):
        self.names[player] = self.own_names.pop(player, self.names[player])

    def _seat(self, player, joined):
        self.members[player] = joined
        self.left -= {(self.month, one) for one in self.person(player)}
        self._find_owner()

    def _find_owner(self):
        if self.members and self.owner not in self.members:
            self.owner = min(self.members, key=lambda player: (self.members[player], player))
