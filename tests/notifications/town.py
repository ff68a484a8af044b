"""A club in Paris. The test runs the server's background work itself, so it knows when all is done."""

from datetime import datetime
from zoneinfo import ZoneInfo

from tests.notifications.services import Chat, Phone
from tests.web import games

PARIS = ZoneInfo("Europe/Paris")


def instant(local, zone=PARIS):
    return int(datetime.fromisoformat(local).replace(tzinfo=zone).timestamp() * 1000)


async def catch_up(features):
    for part in (features.finisher, features.store.events, features.push.courier, features.chats.courier):
        await part.watcher.catch_up()


class Town:
    def __init__(self, almanac, services):
        self.almanac, self.services = almanac, services

    async def found(self, **options):
        """On Monday 1 March 2027, at noon."""
        await self.at("2027-03-01T12:00")
        self.ada, self.ben, self.cy = await games.people(self.almanac, "Ada", "Ben", "Cy")
        body = {"name": "Fridays", "timezone": "europe/paris"} | options
        self.key = (await games.post(self.almanac, "/api/clubs", self.ada, **body))["club"]
        self.link = f"{self.almanac.url}/club/{self.key}"
        for member in (self.ben, self.cy):
            (await self.almanac.join(member, self.key)).raise_for_status()

    async def at(self, local):
        self.almanac.set(datetime.fromisoformat(local).replace(tzinfo=PARIS).isoformat())
        await self.wait(0)

    async def wait(self, seconds=4):
        """Long enough, by default, for a schedule's new round to be told."""
        await catch_up(self.almanac.features)
        if seconds:
            self.almanac.wait(seconds)
            await catch_up(self.almanac.features)

    async def ask(self, method, path, player, /, **body):
        joint = "&" if "?" in path else "?"
        return await self.almanac.ask(method, f"/api/club{path}{joint}club={self.key}", player, json=body)

    async def do(self, method, path, player, /, **body):
        return (await self.ask(method, path, player, **body)).raise_for_status().json()

    async def refusal(self, method, path, player, /, **body):
        answer = await self.ask(method, path, player, **body)
        return answer.status_code, answer.json()["error"].get("reason")

    async def page(self, player=None):
        return await self.do("GET", "", player)

    async def schedule(self, **options):
        return (await self.do("PUT", "/schedule", self.ada, **options))["schedule"]["round"]

    async def phone(self, player, **reader):
        phone = Phone(self.services, (await self.almanac.get("/api/push"))["key"], **reader)
        (await self.almanac.ask("POST", "/api/me/push", player, json=phone.subscription)).raise_for_status()
        return phone

    async def chat(self, lang="en"):
        await self.do("PUT", "/chat", self.ada, url=(chat := Chat(self.services)).url, lang=lang)
        assert len(chat.news()) == 1
        return chat
