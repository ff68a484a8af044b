"""What the operator's page shows: the server as a whole, and one player."""

import contextlib
from collections.abc import Mapping
from datetime import UTC
from typing import NamedTuple

from msgspec.structs import asdict

from lucie.backups import AutomaticBackups
from lucie.dates import date_at
from lucie.players import Players
from lucie.races import NoSuchRaceError, Race, Races, Record
from lucie.races.live.rooms import Rooms
from lucie.rounds import Daily
from lucie.rounds.schedule import ONE_DAY, date_of
from lucie.sites import WebhookStore
from lucie_protocol import admin
from lucie_protocol.admin import DailyEntry, PlayerRecord, Racer, RunningRace, SiteStatus

MAX_RACES = 100
DAYS = 30
LISTED = 50


class Overview(NamedTuple):
    rooms: Rooms
    races: Races
    record: Record
    players: Players
    dailies: Mapping[str | None, Daily]
    webhooks: WebhookStore
    backups: AutomaticBackups | None

    async def server(self) -> admin.Overview:
        node, deadlines = self.rooms.node, self.rooms.stored.deadlines
        store, capacity, races = node.store, node.store.capacity, []
        await node.renew()
        await capacity.measure()
        for code in await deadlines.soonest(MAX_RACES):
            with contextlib.suppress(NoSuchRaceError):
                if (race := await self.races.read(code)).phase in ("countdown", "running"):
                    races.append(_running(race))
        started, today = await deadlines.count(), date_at(store.clock.now(), UTC)
        days = await store.tallies.days([today - ONE_DAY * ago for ago in reversed(range(DAYS))])
        days[-1].store_bytes = capacity.size.used
        sites = [
            SiteStatus(
                key,
                daily.schedule.title,
                daily.today(),
                await self.webhooks.queue(key).count(),
                await self.webhooks.last_failure(key),
            )
            for key, daily in self.dailies.items()
            if key
        ]
        return admin.Overview(
            players_online=self.rooms.players_online + await store.tallies.online(node.alive - {node.id}),
            races=races,
            running=started if started > MAX_RACES else len(races),
            store_bytes=capacity.size.used,
            store_limit=capacity.size.limit,
            nearly_full=capacity.nearly_full,
            backups=await self.backups.status() if self.backups else None,
            days=days,
            sites=sites,
            today=self.dailies[None].today(),
            now=store.clock.now(),
        )

    async def player(self, player: str) -> PlayerRecord:
        found, runs = (
            await self.players.require(player),
            await self.races.records.runs_of(player, "*:????-??-??"),
        )
        entries = [
            DailyEntry(date_of(day), run.site, run.home, run.time_ms, run.verdict == "suspect")
            for day, run in runs.items()
            if run.verdict != "removed"
        ]
        entries.sort(key=lambda entry: entry.date, reverse=True)
        games, _ = await self.record.played(player, 0, LISTED)
        return PlayerRecord(**asdict(found), games=games, entries=entries[:LISTED])


def _running(race: Race) -> RunningRace:
    people = [
        Racer(seat.id, seat.name, race.standing(seat).home, seat.connection_id is not None)
        for seat in race.seats.values()
        if not seat.recorded
    ]
    return RunningRace(race.code, race.kind, race.options.title, race.site, race.phase, race.ends_at, people)
