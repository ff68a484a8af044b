"""A club that plays series and rounds through whatever happens, and the audit of its standings."""

import asyncio
import collections
import csv
from datetime import UTC, datetime
from itertools import takewhile

import httpx

from lucie import solver
from lucie.clubs import club_id
from lucie.engine import Game
from lucie.store import StoreError
from lucie_protocol import RefusedError, create_player
from lucie_protocol.messages import Rematch, Start
from tests import points
from tests.faults.audit import audit, concluded
from tests.faults.witnesses import PATIENCE, Record, connections, insist, persist, play, random_game

OPTIONS = {"undo": False, "time_limit": 3600}
RACES = 2


async def ask(url, method, path, player=None, /, **body):
    async def attempt():
        headers = {"authorization": f"Bearer {player.token}"} if player else {}
        async with httpx.AsyncClient(timeout=PATIENCE, verify=False) as http:
            response = await http.request(method, url + path, headers=headers, json=body)
        if response.status_code == 503:
            raise RefusedError("unavailable", response.text)
        return response.raise_for_status()

    return await persist(attempt)


class League:
    """Three members, and a guest whose games give points in a series and none in the club."""

    def __init__(self, url, features, chance, on_moves=lambda count: None):
        self.url, self.features, self.chance, self.on_moves = url, features, chance, on_moves
        self.series = []
        """Each is the records of its races."""
        self.rounds = {}
        """By its code, the records of a round's attempts."""

    async def found(self, names=("Guest", "Ada", "Ben", "Cy")):
        self.players = [await persist(lambda name=name: create_player(self.url, name)) for name in names]
        self.guest, *self.members = self.players
        self.key = (await self._post("/api/clubs", name="League"))["club"]
        for member in self.members:
            await ask(self.url, "POST", "/api/me/clubs", member, club=self.key)

    async def play_series(self):
        self.series.append(records := [])
        path = f"/api/club/race?club={self.key}"
        code = (await self._post(path, races=RACES, countdown=0, **OPTIONS))["code"]
        for number in range(1, RACES + 1):
            records.append(record := Record(dict(OPTIONS), code))
            code = await self._race(record, self.players, rematch=number < RACES)

    async def play_round(self):
        """The guest's ghost runs beside the members. The maker then closes the round."""
        code = (await self._post("/api/rounds", club=self.key, **OPTIONS))["code"]
        for other in (await self._page(self.url))["rounds"]:
            if other["code"] != code:  # made by a request whose answer was lost
                await self._post(f"/api/rounds/{other['code']}/close")
        self.rounds[code] = []

        async def attempt(player):
            made = await ask(self.url, "POST", f"/api/rounds/{code}/attempts", player)
            self.rounds[code].append(record := Record(dict(OPTIONS), made.json()["code"]))
            await self._race(record, [player])

        await attempt(self.guest)
        await asyncio.gather(*map(attempt, self.members))
        await self._post(f"/api/rounds/{code}/close")

    async def _race(self, record, players, *, rematch=False):
        seed = record.options["seed"] = await self._seed(record.code)
        async with connections(self.url, record, self.chance) as join:
            for player in players:
                record.games[await join(player.token)] = self._line(seed)
            host = record.clients[0]
            await insist(host, Start(), lambda: host.race.phase != "lobby")
            await play(record, self.chance, self.on_moves)
            if rematch:
                await insist(host, Rematch(), lambda: host.race.next)
            return host.race.next

    def _line(self, seed):
        lines = [], solver.best_play(seed).moves, random_game(self.chance, Game(seed))
        return self.chance.choices(lines, (1, 2, 4))[0]

    async def _seed(self, code):
        """A chosen seed would give no points, so the server picks one and the players look it up."""
        while True:
            try:
                return (await self.features.race_store.load(code)).race.deal.seed
            except StoreError:
                await asyncio.sleep(0.1)

    async def _post(self, path, **body):
        return (await ask(self.url, "POST", path, self.members[0], **body)).json()

    async def _page(self, url, query=""):
        return (await ask(url, "GET", f"/api/club?club={self.key}{query}")).json()

    async def audit(self, url):
        """What is wrong, in sentences."""
        findings, months = [], collections.defaultdict(list)
        for records in self.series:
            games = []
            for record in records:
                findings += await audit(self.features, record)
                games.append(await self._runs(record, findings))
                months[month_of(record.clients[0].race.ends_at)].append(games[-1])
            findings += await self._check_series(url, records[-1].code, games)
        for code, records in self.rounds.items():
            game = {}
            for record in records:
                game |= await self._runs(record, findings)
            months[await self._check_round(url, code, game, findings)].append(game)
        return findings + await self._check_club(url, months)

    async def _check_round(self, url, code, game, findings):
        """Returns the month that the round counts for."""
        shown = (await ask(url, "GET", f"/api/rounds/{code}")).json()
        board = {row["id"]: (row["home"], row["time_ms"]) for row in shown["leaderboard"]}
        seed = self.rounds[code][0].options["seed"]
        if (shown["seed"], board) != (seed, {player: run[:2] for player, run in game.items()}):
            findings.append(f"Round {code} shows {shown}, and the logs give {game}.")
        return month_of(shown["closes_at"])

    async def _runs(self, record, findings):
        """Each person's run, from the logs of the result alone."""
        race, runs = (await concluded(self.features, record.code)).race, {}
        for client, moves in record.games.items():
            log, game = await self.features.races.results.log(race, client.state.you), record.new_game()
            if [move for _, move in log] != list(moves):
                findings.append(
                    f"Race {record.code}: the log of {client.state.you} differs from their moves."
                )
            for _, move in log:
                game.play(move)
            homes = [ms for ms, move in log if move.startswith("home")]
            opening = len(list(takewhile(lambda move: move.startswith("home"), moves)))
            time_ms, took_part = max(homes[opening:], default=0), len(log) > len(homes)
            runs[client.state.you] = points.Run(
                game.board.home, time_ms, took_part, points.too_fast(moves, time_ms)
            )
        return runs

    async def _check_series(self, url, code, games):
        rows = (await ask(url, "GET", f"/api/races/{code}/standings")).json()["standings"]
        sheet = (await ask(url, "GET", f"/api/races/{code}/results.csv")).text.splitlines()
        ids, added = {player.name: player.id for player in self.players}, collections.Counter()
        for row in csv.DictReader(sheet):
            added[ids[row["name"]]] += int(row["points"])
        shown, expected = {row["id"]: row["points"] for row in rows if row["points"]}, points.series(games)
        if shown == +added == expected:
            return []
        return [f"Series {code} shows {shown}, its CSV has {added}, and the logs give {expected}."]

    async def _check_club(self, url, months):
        findings, played = [], 0
        for month, games in months.items():
            own = [
                {one.id: game[one.id] for one in self.members if not game[one.id].suspect} for game in games
            ]
            played += sum(map(bool, own))
            page = await self._page(url, f"&month={month}")
            if (shown := points.shown(page)) != (expected := points.month(own)):
                findings.append(
                    f"The club's standings for {month} are {shown}, and the logs give {expected}."
                )
        _, counted = await self.features.games.page(club_id(self.key), 0, 1)
        if counted != played:
            findings.append(f"The club lists {counted} games, and played {played}.")
        return findings


def month_of(instant):
    return f"{datetime.fromtimestamp(instant / 1000, UTC):%Y-%m}"
