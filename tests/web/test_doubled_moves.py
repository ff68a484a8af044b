"""Redis can apply half of a cut write at a later start. Every reader still gets the true log."""

import pytest

from lucie.deals.model import Deal
from lucie.races.model import repeats
from lucie.races.model.race import Race
from lucie.races.model.run import Run
from lucie.store import keys
from lucie_protocol.shapes import Options
from tests.racing import MERCI_WIN, Table, reach
from tests.web.games import concluded, pass_time

FIRST_BUILD = next(seq for seq, move in enumerate(MERCI_WIN) if move.startswith("build"))


def test_any_stretch_that_was_sent_again_or_replaced_is_found():
    race = Race("", Options(undo=True), Deal("12"))
    moves = [*MERCI_WIN[: FIRST_BUILD + 1], "undo", *MERCI_WIN[FIRST_BUILD:30]]
    true = [f"{100 * seq} {move}" for seq, move in enumerate(moves, 1)]
    run = Run(race, moves[:-1])
    standing = run.play(moves[-1])
    standing.moved_ms = 100 * len(moves)
    for start in range(len(moves) + 1):
        for false in (moves[start : start + 1], moves[start : start + 3], ["build KS"]):
            doubled = [*true[:start], *(f"{100 * start + 1} {move}" for move in false), *true[start:]]
            assert repeats.without_repeats(race, doubled, standing) == true, (start, false)
    assert repeats.without_repeats(race, ["1 redeal", *true[1:], "9999 undo"], standing) == []


async def double(almanac, client, start, count):
    """Put copies of some entries before them, as Redis does."""
    call, key = almanac.features.store.database.call, keys.log(client.race.code, client.state.you)
    log = await call("LRANGE", key, 0, -1)
    await call("DEL", key)
    await call("RPUSH", key, *log[: start + count], *log[start:])


@pytest.mark.parametrize("reader", ["the next moves", "a new connection", "the result"])
async def test_a_doubled_log_is_read_as_the_true_one(almanac, caplog, reader):
    async with Table(almanac.url, time_limit=60) as table:
        (ada,) = await table.start("Ada")
        await ada.play(*MERCI_WIN[:5])
        await double(almanac, ada, 2, 2)
        if reader == "a new connection":
            await ada.close()
            ada = await table.join("Ada")
        played = MERCI_WIN[: 5 if reader == "the result" else 12]
        # They are all in flight at once, and one of them has the `seq` that the doubled log has room for.
        if played[5:]:
            await ada.play(*played[5:])
        await pass_time(almanac, 60)
        await reach("finished", ada)
        await concluded(almanac, table.code)
        (game,) = (await almanac.get(f"/api/races/{table.code}/replay"))["players"]
        assert ([step["move"] for step in game["moves"]], ada.me.moves) == (played, len(played))
        assert f"Race {table.code} is damaged: Redis has stored moves twice" in caplog.text


@pytest.mark.parametrize("stored", [0, 3])
async def test_a_move_that_came_back_without_its_standing_does_not_block_the_player(almanac, stored):
    async with Table(almanac.url) as table:
        (ada,) = await table.start("Ada")
        for move in MERCI_WIN[:stored]:
            await ada.play(move)
        call, key = almanac.features.store.database.call, keys.log(table.code, ada.state.you)
        await call("RPUSH", key, f"99999 {MERCI_WIN[stored]}")
        await ada.play(MERCI_WIN[stored])
        race = (await almanac.features.race_store.load(table.code)).race
        log = await almanac.features.races.results.log(race, ada.state.you)
        assert [move for ms, move in log if ms != 99999] == MERCI_WIN[: stored + 1]
        assert race.standings[ada.state.you].moves == await call("LLEN", key) == stored + 1
