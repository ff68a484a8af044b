"""A history has each game once, newest first, in whatever order they are entered."""

import random

from lucie.dates import DAY
from lucie.races.model.results import HistoryRow
from lucie.races.store import records as histories


def row(ended_at, number):
    return HistoryRow(
        ended_at, f"RACE{number}", "friends", "merci", "easy", "won", 52, 1000 + number, 1, 2, 1
    )


async def test_games_entered_twice_and_out_of_order_stand_once_in_order(store):
    ada, chance, now = await store.players.create("Ada"), random.Random(1), store.clock.now()
    rows = [row(now - chance.randrange(40), number) for number in range(120)]
    for one in chance.sample(rows * 2, 240):
        assert await store.histories.add(ada.id, one)
    kept = await store.histories.rows(ada.id)
    assert (len(kept), set(kept)) == (120, set(rows))
    assert [one.ended_at for one in kept] == sorted((one.ended_at for one in rows), reverse=True)
    assert await store.histories.totals(ada.id) == (120, 120, {"easy": (1000, "RACE0")})


async def test_rows_over_the_limit_go_only_once_their_results_have_and_all_go_with_the_player(
    store, monkeypatch
):
    monkeypatch.setattr(histories, "KEPT_ROWS", 2)
    ada, now = await store.players.create("Ada"), store.clock.now()
    for days in (200, 123, 121, 2, 1):  # a result lasts 90 days from the end of a round of up to 30
        await store.histories.add(ada.id, row(now - days * DAY, days))
    assert await store.histories.races(ada.id) == {"RACE1", "RACE2", "RACE121"}
    assert (await store.histories.totals(ada.id)).played == 5
    await store.players.delete(ada.id)
    assert not await store.histories.add(ada.id, row(now, 0))
    assert await store.histories.rows(ada.id) == []
