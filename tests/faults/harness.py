"""Races, clubs and a site over two nodes and a Redis, in a storm of faults, and then an audit of them all.

With `in_process`, there is one node that has no Redis on its PATH.
The seed fixes the games and the order of the faults. How they interleave is up to the machine.
"""

import asyncio
import collections
import contextlib
import itertools
import random
import time
from dataclasses import dataclass, field

from lucie.store import Store
from lucie.web.features import Features
from tests.faults.audit import audit
from tests.faults.circle import OPERATOR, Circle
from tests.faults.copies import Copies
from tests.faults.keeper import Keeper
from tests.faults.league import League
from tests.faults.relay import Relay
from tests.faults.storm import Storm, tell
from tests.faults.webhooks import SITE, Site
from tests.faults.witnesses import plan_race, race
from tests.notifications.services import Services
from tests.processes import Redis, Server

AUDITS_AT_ONCE = 16
REPEATS_A_STOP = 2
"""A process that stops in mid-delivery may repeat what is on its way to a club's chat and phone."""


@dataclass
class Report:
    races: int = 0
    series: int = 0
    rounds: int = 0
    webhooks: int = 0
    sprints: int = 0
    circles: int = 0
    messages: int = 0
    repeated_messages: int = 0
    backups: int = 0
    repairs: int = 0
    moves: int = 0
    reconnections: int = 0
    seconds: float = 0
    faults: collections.Counter = field(default_factory=collections.Counter)
    findings: list = field(default_factory=list)


class Harness:
    """Plays until it has seen `moves` moves and `faults` faults, or something wrong, or `limit` seconds."""

    def __init__(
        self, folder, *, seed, moves, faults, tables, limit, clubs=0, gap=0.3, broken=False, in_process=False
    ):
        self.folder, self.seed, self.moves, self.faults = folder, seed, moves, faults
        self.tables, self.limit, self.gap, self.broken = tables, limit, gap, broken
        self.in_process = in_process
        self.report = Report()
        self.clubs, self._records, self._leagues, self._circles = clubs, [], [], []

    async def run(self):
        report, began, balancer = self.report, time.monotonic(), random.Random(self.seed)
        async with contextlib.AsyncExitStack() as stack:
            site = await stack.enter_async_context(Site())
            self._services, keeper = await stack.enter_async_context(Services()), None
            flags = "--no-limits", "--sites", site.write_file(self.folder / "sites.toml")
            flags += "--notify-origin", self._services.origin, "--admin-key", OPERATOR.token
            if self.in_process:
                redis, nodes = None, [Server(*flags, data=self.folder / "a", env={"PATH": ""})]
            else:
                log = ["--appendonly", "no"] if self.broken else ["--aof-load-truncated", "no"]
                redis = await stack.enter_async_context(Redis(self.folder / "redis", *log))
                keeper = None if self.broken else Keeper(self.folder, redis, self._records)
                flags += ("--backups", keeper.folder) if keeper else ("--allow-data-loss",)
                nodes = [Server(*flags, redis=redis.url, data=self.folder / name) for name in "ab"]
            for node in nodes:
                await stack.enter_async_context(node)
            relay = await stack.enter_async_context(Relay(lambda: balancer.choice(nodes)))
            storm = Storm(random.Random(self.seed), redis, nodes, relay)
            report.faults, report.findings = storm.inflicted, storm.findings
            if self.broken:
                storm.faults = {"Redis forgets": (self._forget, [redis], 1)}
            features = Features(Store(redis.url)) if redis else Copies(nodes[0].data)
            backing_up = keeper and asyncio.create_task(keeper.keep_asking())
            await self._play(storm, relay.url, features)
            if keeper:
                backing_up.cancel()
                with contextlib.suppress(asyncio.CancelledError):
                    await backing_up
            for node in nodes:
                storm.inspect(node)
            if redis and not redis.running:
                await redis.start()
            if not any(node.running for node in nodes):
                await nodes[0].start()  # some node must make the last results
            if not redis:
                features = await features.settled()
            stack.push_async_callback(features.close)
            for first in range(0, len(self._records), AUDITS_AT_ONCE):
                audits = (audit(features, record) for record in self._records[first : first + AUDITS_AT_ONCE])
                report.findings += itertools.chain(*await asyncio.gather(*audits))
            if not report.findings:  # else a club's games may be unfinished
                report.findings += await site.audit(features, self._records)
                for club in (clubs := (*self._leagues, *self._circles)):
                    club.features = features
                    report.findings += await club.audit(next(node.url for node in nodes if node.running))
                for circle in self._circles:
                    report.findings += await circle.audit_news()
                report.findings += await keeper.audit(clubs) if keeper else []
        told = [count for circle in self._circles for count in circle.told.values()]
        report.circles, report.backups = len(self._circles), keeper.taken if keeper else 0
        report.messages, report.repeated_messages = len(told), sum(told) - len(told)
        if report.repeated_messages > REPEATS_A_STOP * storm.stops:
            report.findings.append(
                f"{report.repeated_messages} messages came twice, for {storm.stops} stops."
            )
        report.sprints = sum(record.options["game"] == "sprint" for record in self._records)
        report.series = sum(len(league.series) for league in self._leagues)
        report.rounds = sum(len(league.rounds) for league in self._leagues)
        report.webhooks, report.repairs = len(site.taken), storm.repairs
        report.races = len(self._records)
        report.reconnections = sum(c.connections - 1 for record in self._records for c in record.clients)
        report.seconds = time.monotonic() - began
        return report

    async def _play(self, storm, url, features):
        try:
            async with asyncio.timeout(self.limit), asyncio.TaskGroup() as group:
                for table in range(self.tables):
                    group.create_task(self._keep_racing(url, table))
                for club in range(self.clubs):
                    league = League(url, features, random.Random(f"{self.seed} club {club}"), self._count)
                    self._leagues.append(league)
                    group.create_task(self._keep_meeting(league))
                    group.create_task(self._keep_founding(url, features, club))
                for number, (name, victim) in enumerate(storm.plan(self.faults)):
                    share = self.moves * number // self.faults  # so that the last moves meet faults too
                    await self._more_moves(max(20, share - self.report.moves))
                    group.create_task(storm.inflict(name, victim))
                    await asyncio.sleep(self.gap)
        except TimeoutError:
            self.report.findings.append(f"The races had not finished after {self.limit} s.")

    async def _more_moves(self, count):
        """A fault proves most while moves are flowing."""
        wanted = self.report.moves + count
        while self.report.moves < wanted and not self.report.findings:
            await asyncio.sleep(0.02)

    async def _keep_racing(self, url, table):
        report, number = self.report, 0
        while self._goes_on():
            chance = random.Random(f"{self.seed} {table} {(number := number + 1)}")
            self._records.append(record := plan_race(chance))
            if (table + number) % 2:
                record.options["site"] = SITE
            try:
                await race(url, record, chance, self._count)
            except Exception as error:
                report.findings.append(f"Race {record.code} broke off: {error!r}.")

    async def _keep_meeting(self, league):
        try:
            await league.found()
            while self._goes_on():
                await asyncio.gather(league.play_series(), league.play_round())
        except Exception as error:
            self.report.findings.append(f"A club broke off: {error!r}.")

    async def _keep_founding(self, url, features, club):
        """One club after another, since each may send only so many messages in a day."""
        chance = random.Random(f"{self.seed} circle {club}")
        try:
            while self._goes_on():
                self._circles.append(circle := Circle(url, features, chance, self._count, self._services))
                await circle.play()
        except Exception as error:
            self.report.findings.append(f"A club with a schedule broke off: {error!r}.")

    def _goes_on(self):
        report = self.report
        return not report.findings and (report.moves < self.moves or report.faults.total() < self.faults)

    def _count(self, moves):
        self.report.moves += moves

    async def _forget(self, redis):
        """Go back to a snapshot, as a failover to a replica that lags does."""
        await tell(redis, "SAVE")
        await self._more_moves(200)
        await redis.restart()
