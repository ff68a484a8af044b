"""A club lives for a year on two nodes that keep crashing. Nobody opens a round or sends a message."""

import asyncio
import re
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from random import Random

from lucie.store import Clock, StoreError, node
from tests import points
from tests.model.world import World, winning_line
from tests.notifications.services import Chat, Phone
from tests.notifications.town import PARIS, catch_up

NAMES = ("Ada", "Ben", "Cy")
FIRST_CLOSING = datetime(2027, 1, 10, 21, tzinfo=PARIS)
KINDS = {"Last call": "last call", "play by": "opened", "cards home": "result", "Champion": "titles"}


class Year:
    def __init__(self, redis_url, services):
        self.random, self.clock = Random(7), Clock()
        self.new_node = lambda: World(redis_url, self.clock, notify_origins=(services.origin,))
        self.nodes, self.receivers = [self.new_node(), self.new_node()], {}
        self.heard, self.may_repeat, self.crashes = Counter(), set(), 0

    @property
    def any(self):
        return self.random.choice(self.nodes)

    async def live_until(self, when):
        """One node dies in the middle of its work, while the other does the same work."""
        await self.nodes[0].set(when)
        for _ in range(2):  # the first finds what is due, and the second sends what that has owed
            dying, other = self.random.sample(self.nodes, 2)
            crashes = self.crashes
            with dying.cut_off(
                (self.random.choice([5, 12, 30, 60]) + self.random.randrange(12), self.random.random() < 0.5)
            ):
                await asyncio.gather(self._die(dying), catch_up(other.features))
            in_doubt = self._listen()
            # A message that has left, and that the node could not note as sent, comes again.
            self.may_repeat |= in_doubt if self.crashes > crashes else set()
            self.clock.skew += 16_000  # its claims lapse
            await catch_up(other.features)
            self._listen()

    async def _die(self, world):
        try:
            await catch_up(world.features)
        except StoreError:
            self.crashes += 1

    def _listen(self):
        found = [
            (name, *self._kind(one)) for name, receiver in self.receivers.items() for one in receiver.news()
        ]
        self.heard.update(found)
        return set(found)

    def _kind(self, message):
        text = message if isinstance(message, str) else f"{message['body']} {message['url']}"
        about = re.search(r"round=(\w+)|Champions? of (\w+)", text)
        return next(kind for words, kind in KINDS.items() if words in text), about[1] or about[2]


async def test_a_club_lives_for_a_year(own_redis, services, monkeypatch):
    monkeypatch.setattr(node, "HEARTBEAT", 86_400)
    year = Year(own_redis.url, services)
    random = year.random
    await year.nodes[0].empty()
    await year.nodes[0].set(FIRST_CLOSING - timedelta(days=6, hours=9))
    players = {name: await year.any.answer("POST", "/api/players", name=name) for name in NAMES}
    owner, push_key = players["Ada"]["token"], (await year.any.answer("GET", "/api/push"))["key"]
    key = (await year.any.answer("POST", "/api/clubs", owner, name="Fridays", timezone="Europe/Paris"))[
        "club"
    ]
    for name, player in players.items():
        year.receivers[name] = phone = Phone(services, push_key)
        await year.any.answer("POST", "/api/me/clubs", player["token"], club=key)
        await year.any.answer("POST", "/api/me/push", player["token"], **phone.subscription)
    year.receivers["chat"] = chat = Chat(services)
    await year.any.answer("PUT", f"/api/club/chat?club={key}", owner, url=chat.url)
    chat.news()
    await year.any.answer("PUT", f"/api/club/schedule?club={key}", owner)
    await year.live_until(FIRST_CLOSING - timedelta(days=6, hours=8))

    expected, months = set(), defaultdict(list)
    for week in range(52):
        closing = FIRST_CLOSING + timedelta(weeks=week)
        (round_,) = (await year.any.answer("GET", f"/api/club?club={key}"))["rounds"]
        assert round_["closes_at"] == closing.timestamp() * 1000
        code, runs = round_["code"], {}
        for name in random.sample(NAMES, random.choice([2, 2, 3])):
            token, moves = players[name]["token"], random.choice([2, 8, 12, 22])
            attempt = await year.any.answer("POST", f"/api/rounds/{code}/attempts", token)
            (time_ms,) = await year.any.play(attempt["code"], [(token, moves)])
            home = sum(move.startswith("home") for move in winning_line()[:moves])
            runs[players[name]["id"]] = points.Run(home, time_ms, True)
        months[f"{closing:%Y-%m}"].append(runs)
        late = [name for name in NAMES if players[name]["id"] not in runs]
        expected |= {(name, kind, code) for name in year.receivers for kind in ("opened", "result")}
        expected |= {(name, "last call", code) for name in late + ["chat"] * bool(late)}

        if closing.day <= 7 and week:
            first = closing.replace(day=1, hour=9, minute=1)
            await year.live_until(first)
            expected |= {(name, "titles", f"{first - timedelta(days=1):%B}") for name in year.receivers}
        await year.live_until(closing - timedelta(hours=3, seconds=-5))
        await year.live_until(closing + timedelta(seconds=5))
        if week % 13 == 0:
            await year.nodes.pop(0).features.close()
            year.nodes.append(year.new_node())

    (last,) = (await year.any.answer("GET", f"/api/club?club={key}"))["rounds"]
    assert set(year.heard) == expected | {(name, "opened", last["code"]) for name in year.receivers}
    assert {message for message, times in year.heard.items() if times > 1} <= year.may_repeat
    assert max(year.heard.values()) <= 2
    assert year.crashes > 40
    for month, games in months.items():
        page = await year.any.answer("GET", f"/api/club?club={key}&month={month}")
        assert points.shown(page) == points.month(games), month
    oldest = await year.any.answer("GET", f"/api/club?club={key}&page=6")
    assert (50 + len(oldest["games"]), len({one["month"] for one in page["champions"]})) == (52, 12)
    for world in year.nodes:
        await world.features.close()
