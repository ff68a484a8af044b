"""A record has each game once, newest first, in whatever order they are entered."""

import random

from lucie.dates import DAY
from lucie.races import RunSummary
from lucie.races.store import records as module


def row(ended_at, number):
    code = f"RACE{number}"
    return (
        ended_at,
        code,
        RunSummary(code, "counts", "friends", "merci", "easy", "won", 52, 1000 + number, 80, 1, 2, 1),
    )


async def add(features, player, ended_at, game, run):
    await features.races.records.add(player.id, game, ended_at, run)


async def test_games_entered_twice_and_out_of_order_stand_once_in_order(features):
    ada, chance, now = await features.players.create("Ada"), random.Random(1), features.store.clock.now()
    rows, records = [row(now - chance.randrange(40), number) for number in range(120)], features.races.records
    for one in chance.sample(rows * 2, 240):
        await add(features, ada, *one)
    kept, count = await records.page(ada.id, 0, 1000)
    assert (count, set(kept)) == (120, set(rows))
    assert [one[0] for one in kept] == sorted((one[0] for one in rows), reverse=True)
    assert await records.totals(ada.id) == (120, 120, {"easy": (1000, "RACE0")})


async def test_rows_over_the_limit_go_only_once_their_results_have_and_all_go_with_the_player(
    features, monkeypatch
):
    monkeypatch.setattr(module, "KEPT_ROWS", 2)
    ada, now, records = (
        await features.players.create("Ada"),
        features.store.clock.now(),
        features.races.records,
    )
    for days in (200, 128, 126, 2, 1):  # a result lasts 90 days from the end of a round of up to 37
        await add(features, ada, *row(now - days * DAY, days))
    assert await records.races(ada.id) == {"RACE1", "RACE2", "RACE126"}
    assert (await records.totals(ada.id)).played == 5
    await features.profiles.delete(ada.id)
    await add(features, ada, *row(now, 0))
    assert await features.store.database.scan(f"*{ada.id}*") == []
