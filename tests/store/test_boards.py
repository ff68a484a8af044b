"""A checked board is the whole board without its suspects, on every page."""

import random

from lucie.rounds.model import Entry


async def test_checked_pages_equal_a_plain_filter(store):
    chance = random.Random(1)
    for number, share in enumerate([0, 0.1, 0.5, 0.95, 1]):
        round_id, entries = f"day:2026-02-0{number + 1}", {}
        for player in map("p{:02}".format, range(40)):
            home, suspect = chance.choice([3, 20, 52]), chance.random() < share
            entries[player] = Entry(
                player, "stuck", home, chance.randrange(4), 60, 0, [home], suspect=suspect
            )
            await store.rounds.enter(round_id, player, entries[player], ["club"])
        for player in chance.sample(sorted(entries), 6):
            entries[player].suspect ^= share not in (0, 1)
            await store.rounds.mark(round_id, player, entries[player], ["club"])
        await store.rounds.withdraw(round_id, entries.popitem()[0], ["club"])

        ranks = sorted((one.score.rank, player) for player, one in entries.items() if not one.suspect)
        expected = [(player, 1 + sum(other < rank for other, _ in ranks)) for rank, player in ranks]
        for club, first in [(None, 0), (None, 7), ("club", 14), ("club", 35)]:
            page = await store.rounds.page(round_id, club, first, 7, "p00", checked=True)
            assert [row[:2] for row in page.rows] == expected[first : first + 7]
            assert (page.players, sum(page.field)) == (len(expected), len(expected))
            assert page.own.place == dict(expected).get("p00")
        assert (await store.rounds.page(round_id, None, 0, 50, None)).players == 39
