"""What the operator's page shows: the server as a whole, and one player."""

import contextlib
from datetime import UTC
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from lucie.players import profiles
from lucie.players.store import no_such_player
from lucie.races import record
from lucie.races.model.race import Race
from lucie.races.store.races import NoSuchRaceError
from lucie.rounds import schedule as daily
from lucie.store.store import Store
from lucie_protocol.admin import DailyEntry, Overview, PlayerRecord, Racer, RunningRace, SiteStatus

if TYPE_CHECKING:
    from lucie.web.service import Service

MAX_RACES = 100
DAYS = 30
LISTED = 50


async def overview(service: "Service") -> Overview:
    store, node, capacity = service.store, service.node, service.capacity
    await node.renew()
    await capacity.measure()
    races = []
    for code in await store.deadlines.soonest(MAX_RACES):
        with contextlib.suppress(NoSuchRaceError):
            if (race := await service.read_race(code)).phase in ("countdown", "running"):
                races.append(_running(race))
    started = await store.deadlines.count()
    today = daily.date_at(store.clock.now(), UTC)
    days = await store.tallies.days([today - daily.ONE_DAY * ago for ago in reversed(range(DAYS))])
    days[-1].store_bytes = capacity.size.used
    sites = [
        SiteStatus(
            key,
            site.title,
            service.sites.dailies[key].today(),
            await store.webhooks.queue(key).count(),
            await store.webhooks.last_failure(key),
        )
        for key, site in service.sites.by_key.items()
    ]
    return Overview(
        players_online=service.players_online + await store.tallies.online(node.alive - {node.id}),
        races=races,
        running=started if started > MAX_RACES else len(races),
        store_bytes=capacity.size.used,
        store_limit=capacity.size.limit,
        nearly_full=capacity.nearly_full,
        days=days,
        sites=sites,
        today=service.daily.today(),
        now=store.clock.now(),
    )


def _running(race: Race) -> RunningRace:
    people = [
        Racer(seat.id, seat.name, race.standing(seat).home, seat.connection_id is not None)
        for seat in race.seats.values()
        if not seat.recorded
    ]
    return RunningRace(race.code, race.kind, race.options.title, race.site, race.phase, race.ends_at, people)


async def player_record(store: Store, player: str) -> PlayerRecord:
    profile = await profiles.profile_of(store, player)
    if not (found := await store.players.describe([player])):
        raise no_such_player()
    rows, _ = await store.histories.page(player, 0, LISTED)
    entries = [
        DailyEntry(daily.date_of(one), daily.site_of(one), *profile.history[one], one in profile.suspect)
        for one in sorted(profile.history, key=daily.date_of, reverse=True)[:LISTED]
    ]
    return PlayerRecord(**asdict(found[0]), games=await record.shown(store, rows), entries=entries)
