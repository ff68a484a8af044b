"""What a webhook says about a finished race. It holds no card and no seed."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from msgspec import UNSET

from lucie.races.model import views
from lucie.races.model.race import Race
from lucie.rounds import entries
from lucie_protocol.sites import DailyEntered, Finisher, RaceFinished, RoundEntered, Webhook

from .model import Site

if TYPE_CHECKING:
    from lucie.web.service import Service


async def event_of(service: "Service", site: Site, race: Race) -> Webhook | None:
    """None for an attempt whose entry has been removed."""
    store, ended = service.store, datetime.fromtimestamp((race.ends_at or 0) / 1000, UTC)
    users = await store.players.users(
        site.key, [seat.id for seat in race.seats.values() if not seat.recorded]
    )
    players = {
        one.id: Finisher(
            id=one.id,
            name=one.name,
            status=one.status,
            home=one.home,
            time_ms=one.time_ms,
            moves=one.moves,
            place=one.place or 1,
            bot=one.bot,
            suspect=race.is_suspect(one.id),
            user=users.get(one.id, UNSET),
        )
        for one in views.players(race, race.seats, visible_layout=0)
    }
    game: dict[str, Any] = {
        "site": site.key,
        "title": race.options.title,
        "rules": race.options.rules,
        "grade": race.deal.grade,
        "chosen": race.deal.chosen,
    }
    if not (attempt := race.attempt):
        ranked = sorted(players.values(), key=lambda one: one.place)
        return Webhook("race.finished", ended, RaceFinished(race.code, race.number, ranked, **game))

    await entries.enter_late(store, race)
    own = (await store.rounds.page(attempt.round_id, None, 0, 1, attempt.owner)).own
    if own is None:
        return None
    player = players[attempt.owner]
    player.place = own.place or 1
    if attempt.round_code:
        return Webhook("round.entered", ended, RoundEntered(attempt.round_code, player, **game))
    number = site.schedule.number_of(attempt.date)
    return Webhook("daily.entered", ended, DailyEntered(attempt.date, number, player, **game))
