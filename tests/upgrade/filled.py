"""What the release has stored, what it answered, and the checks that an upgraded store must pass."""

import asyncio
import contextlib
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from lucie.store import Store, keys
from lucie.store.backup import backups
from lucie_protocol import Client
from lucie_protocol.messages import Resign, Start
from tests.processes import PATIENCE, run
from tests.racing import MERCI_WIN, reach
from tests.upgrade.release import OLD_LUCIE

SITE = "https://cards.example"
KINDS = {
    "challenge": "challenge",
    "unstarted challenge": "challenge",
    "practice": "practice",
    "quick": "quick",
    **{f"daily of {name}": "attempt" for name in ("Ada", "Ben", "Zoé", "Cheat")},
}
"""The other races are between friends."""
HISTORIES = {
    "Ada": {"finished", "daily of Ada"},
    "Ben": {"finished", "bots", "stuck", "daily of Ben"},
    "Zoé": {"challenge", "timed out"},
    "Cheat": {"daily of Cheat"},
}
FINISHED = set().union(*HISTORIES.values())


@dataclass
class Filled:
    folder: Path
    backup: Path
    zone: str
    flags: tuple
    players: dict
    races: dict
    club: str
    date: str = ""
    answers: dict = field(default_factory=dict)

    async def restore_with_release(self, *flags):
        await run(*OLD_LUCIE, "restore", self.backup, *flags, check=True)

    def questions(self):
        ada, ben = self.players["Ada"]["id"], self.players["Ben"]["id"]
        for label, code in self.races.items():
            if label != "quick":  # its bots play on
                yield f"/api/races/{code}", None
                yield f"/api/races/{code}/replay", None
                yield f"/api/challenges/{code}/{ada}", None
        yield f"/api/races/{self.races['stuck']}/review/{ben}", None
        for name in (None, *self.players):
            yield "/api/me", name
            for query in ("", f"?club={self.club}", "?club=office", f"/{self.date}"):
                yield f"/api/daily{query}", name

    async def ask_everything(self, url):
        answers = {}
        async with httpx.AsyncClient(base_url=url, verify=False) as http:
            for path, name in self.questions():
                headers = {"authorization": f"Bearer {self.players[name]['token']}"} if name else {}
                response = await http.get(path, headers=headers)
                answers[path, name] = {"status": response.status_code, "body": response.json()}
                answers[path, name]["body"].pop("now", None)
        return answers

    async def check_everything(self, server, url):
        await self.check_store(url)
        await self.check_answers(server.url)
        await self.play_on(server.url)
        assert "Traceback" not in server.output

    async def check_answers(self, url):
        answers = await self.ask_everything(url)
        for question, before in self.answers.items():
            if "phase" in before["body"] and len(players := before["body"]["players"]) == 1:
                players[0]["wins"] = 0  # first place needs a rival
            assert without_additions(answers[question], before) == before, question
        async with httpx.AsyncClient(base_url=url, verify=False) as http:
            for label, code in self.races.items():
                assert (await http.get(f"/api/races/{code}")).json()["kind"] == KINDS.get(label, "friends")

    async def check_store(self, url):
        """Wait until every finished race is concluded, and look at what has followed."""
        labels = {code: label for label, code in self.races.items()}
        async with opened(url) as store, asyncio.timeout(PATIENCE):
            call = store.database.call
            while FINISHED & {labels.get(code) for code in await call("ZRANGE", keys.DEADLINES, 0, -1)}:
                await asyncio.sleep(0.05)
            for label in self.races.keys() - {"quick"}:
                assert (await store.races.load(self.races[label])).is_result == (label in FINISHED), label
            for name, expected in HISTORIES.items():
                rows = await store.histories.rows(self.players[name]["id"])
                assert sorted(labels[row.race] for row in rows if row.kind != "quick") == sorted(expected)
                assert rows == sorted(rows, key=lambda row: -row.ended_at)
            for club, names in ((self.club, ["Ada", "Zoé"]), ("office", ["Ben"])):
                members = await call("ZRANGE", keys.members(club), 0, -1)
                assert set(members) == {self.players[name]["id"] for name in names}

    async def play_on(self, url):
        code, tokens = self.races["running"], {name: one["token"] for name, one in self.players.items()}
        async with Client(url, code, tokens["Ada"]) as ada, Client(url, code, tokens["Ben"]) as ben:
            assert (ada.state.board.seq, ben.state.board.seq) == (20, 7)
            await asyncio.gather(ada.play(*MERCI_WIN[20:]), ben.play(*MERCI_WIN[7:]))
            await reach("finished", ada)
            assert [(one.status, one.moves) for one in ada.race.players] == [("won", len(MERCI_WIN))] * 2

    async def play_the_waiting_attempt(self, url):
        async with Client(url, self.races["daily of Zoé"], self.players["Zoé"]["token"]) as zoe:
            await zoe.send(Start())
            await reach("running", zoe)
            await zoe.send(Resign())
            await reach("finished", zoe)
        async with httpx.AsyncClient(base_url=url, verify=False) as http:
            board = (await http.get("/api/daily", params={"club": self.club})).json()["leaderboard"]
        assert sorted(row["name"] for row in board) == ["Ada", "Zoé"]


def without_additions(new, old):
    """The new answer with only the fields that the old one has."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: without_additions(new[name], old[name]) for name in new if name in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_additions, new, old))
    return new


@contextlib.asynccontextmanager
async def opened(url):
    store = Store(url)
    try:
        yield store
    finally:
        await store.close()


async def ask_redis(url, *command):
    async with opened(url) as store:
        return await store.database.call(*command)


async def contents(url):
    """The value of every key that a backup would hold."""
    async with opened(url) as store:
        return {record.key: record.value for record in (await backups.take(store.database)).records}
