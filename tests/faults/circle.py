"""A club that runs itself through whatever happens, and the audit of its rounds, standings and news."""

import asyncio
import collections
import contextlib
import re
import time
from datetime import UTC, datetime
from itertools import accumulate

import httpx

from lucie import solver
from lucie_protocol import create_player
from lucie_protocol.shapes import Identity
from tests.faults.league import OPTIONS, League, ask
from tests.faults.witnesses import Record, persist
from tests.notifications.services import Chat, Phone

OPERATOR = Identity("", "", "the key of the storm's operator")
FIRST_CLOSES_IN = 4
TOLD_WITHIN = 180
MOST_DECISIONS = 4
"""So few that no run is suspect, however fast."""


class Circle(League):
    """Four members play three scheduled rounds. In between, one moves to a new phone and one is barred."""

    def __init__(self, url, features, chance, on_moves, services):
        super().__init__(url, features, chance, on_moves)
        self._services, self._game = services, chance.choice(["lucie", "sprint"])
        self._holders, self._barred = {}, None
        self.told = collections.Counter()
        """How often each receiver has had each kind of news of each round."""

    async def play(self):
        await self.found(names=("Guest", "Ada", "Ben", "Cy", "Dan"))
        await self._subscribe()
        self._open = await self._round_after(await self._schedule())
        for then in (self._move_a_member, self._bar_a_member, None):
            self.rounds[code := self._open] = []
            await asyncio.gather(*(self._attempt(code, member) for member in self.members))
            await self._post(f"/api/rounds/{code}/close")
            self._open = await self._round_after(code)
            if then:
                await then()

    async def _subscribe(self):
        noon = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
        key = (await ask(self.url, "GET", "/api/push")).json()["key"]
        self._phone, self._chat = Phone(self._services, key, timezone=noon), Chat(self._services)
        await ask(self.url, "POST", "/api/me/push", self.members[0], **self._phone.subscription)
        await ask(self.url, "PUT", f"/api/club/chat?club={self.key}", self.members[0], url=self._chat.url)
        self._chat.answers.extend([201, self._turn_away])

    async def _turn_away(self):
        self._chat.posts.pop()
        return 503

    async def _schedule(self):
        """The first round closes by the clock, unplayed. A request that is repeated after that is refused."""
        while True:
            options = OPTIONS | {"game": self._game, "closes_at": int(time.time() + FIRST_CLOSES_IN) * 1000}
            with refused_as("bad_closing"):
                path = f"/api/club/schedule?club={self.key}"
                answer = await ask(self.url, "PUT", path, self.members[0], every="day", **options)
                return answer.json()["schedule"]["round"]

    async def _round_after(self, last):
        while True:
            schedule = (page := await self._page(self.url))["schedule"]
            is_later = schedule["closes_at"] > time.time() * 1000 + 60_000 and schedule["round"] != last
            if is_later and schedule["round"] in [one["code"] for one in page["rounds"]]:
                return schedule["round"]
            await asyncio.sleep(0.5)

    async def _attempt(self, code, player):
        made = await ask(self.url, "POST", f"/api/rounds/{code}/attempts", player)
        self.rounds[code].append(record := Record(OPTIONS | {"game": self._game}, made.json()["code"]))
        await self._race(record, [player])

    def _line(self, seed):
        moves, most = solver.best_play(seed, game=self._game).moves, self.chance.randint(1, MOST_DECISIONS)
        builds = accumulate(not move.startswith("home") for move in moves)
        return [move for move, count in zip(moves, builds, strict=True) if count <= most]

    async def _move_a_member(self):
        old, new = self.members[1], await persist(lambda: create_player(self.url, "Ben"))
        await ask(self.url, "POST", f"/api/club/claims?club={self.key}", new, member=old.id)
        with refused_as("no_such_claim"):  # the first answer may have been lost
            await self._post(f"/api/club/claims/confirm?club={self.key}", player=new.id)
        self.members[1], self._holders[old.id] = new, new.id

    async def _bar_a_member(self):
        self._barred = self.members.pop().id
        await ask(self.url, "POST", f"/api/admin/players/{self._barred}/bar", OPERATOR)

    async def audit(self, url):
        findings, months = [], collections.defaultdict(list)
        for code, records in self.rounds.items():
            game = {}
            for record in records:
                game |= await self._runs(record, findings)
            counted = {self._holders.get(one, one): run for one, run in game.items() if one != self._barred}
            months[await self._check_round(url, code, counted, findings)].append(counted)
        page = await self._page(url)
        if [one["code"] for one in page["rounds"]] != [self._open] or page["schedule"]["round"] != self._open:
            findings.append(f"The club has {page['rounds']} open, and its schedule gave {self._open}.")
        if (members := {one["id"] for one in page["members"]}) != {one.id for one in self.members}:
            findings.append(f"The club's members are {members}, and should be {self.members}.")
        return findings + await self._check_club(url, months)

    async def audit_news(self):
        """A round that has closed meanwhile is no longer announced, so only the last one must be."""
        news = [("opened", self._open), *(("result", code) for code in self.rounds)]
        owed = {(receiver, *one) for receiver in ("chat", "phone") for one in news}
        until = time.monotonic() + TOLD_WITHIN
        while owed - self._read_news().keys() and time.monotonic() < until:
            await asyncio.sleep(0.2)
        unearned = {one for one in self.told if one[1] == "result"} - owed
        return [
            f"The club's {who} never heard: {kind} {code}." for who, kind, code in owed - self.told.keys()
        ] + [f"The club's {who} heard a result of {code}, which nobody played." for who, _, code in unearned]

    def _read_news(self):
        pushed = [f"{message['body']} {message['url']}" for message in self._phone.news()]
        for receiver, texts in (("chat", self._chat.news()), ("phone", pushed)):
            for text in texts:
                if code := re.search(r"round=(\w+)", text):
                    self.told[receiver, "opened" if "play by" in text else "result", code[1]] += 1
        return self.told


@contextlib.contextmanager
def refused_as(reason):
    try:
        yield
    except httpx.HTTPStatusError as error:
        if error.response.json()["error"].get("reason") != reason:
            raise
