"""What a webhook says about a finished race. It holds no card and no seed."""

from datetime import UTC, datetime
from typing import Any

from msgspec import UNSET

from lucie.players import Players
from lucie.races import Race
from lucie.races.model import views
from lucie.rounds import RoundStore
from lucie_protocol.sites import DailyEntered, Finisher, RaceFinished, RoundEntered, Webhook

from .model import Site


def timestamp(instant: int) -> datetime:
    return datetime.fromtimestamp(instant / 1000, UTC)


async def webhook_of(site: Site, race: Race, players: Players, rounds: RoundStore) -> Webhook | None:
    """None for an attempt whose entry has been removed."""
    ended = timestamp(race.ends_at or 0)
    users = await players.users(site.key, (seat.id for seat in race.people))
    finishers = {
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
        if not one.removed
    }
    game: dict[str, Any] = {
        "site": site.key,
        "title": race.options.title,
        "rules": race.options.rules,
        "game": race.options.game,
        "grade": race.deal.grade,
        "chosen": race.deal.chosen,
    }
    if not (attempt := race.attempt):
        ranked = sorted(finishers.values(), key=lambda one: one.place)
        return Webhook("race.finished", ended, RaceFinished(race.code, race.number, ranked, **game))

    own = (await rounds.page(attempt.round, None, 0, 1, [attempt.owner])).own
    if not own or attempt.owner not in finishers:
        return None
    player = finishers[attempt.owner]
    player.place = own[attempt.owner] or 1
    if attempt.round_code:
        return Webhook("round.entered", ended, RoundEntered(attempt.round_code, player, **game))
    number = site.schedule.number_of(attempt.date)
    return Webhook("daily.entered", ended, DailyEntered(attempt.date, number, player, **game))
