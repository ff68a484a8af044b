"""A checked board is the whole board without its suspects, on every page."""

import random
from datetime import UTC, date

from msgspec.structs import replace

from lucie.deals.model import Deal
from lucie.races import RunSummary
from lucie.rounds import RoundStore, Schedule


async def test_checked_pages_equal_a_plain_filter(own_store):
    chance, rounds = random.Random(1), RoundStore(own_store)

    async def place(round_id, player, run):
        for club in (None, "club"):
            await rounds.place(round_id, club, [player], {player: run} if run else {})

    for number, share in enumerate([0, 0.1, 0.5, 0.95, 1]):
        await rounds.create(day := Schedule(UTC).round_of(date(2026, 2, number + 1), Deal("1", grade="easy")))
        entries = {}
        for player in map("p{:02}".format, range(40)):
            home, verdict = chance.choice([3, 20, 52]), "suspect" if chance.random() < share else "counts"
            score = home, chance.randrange(4), 60
            entries[player] = RunSummary(
                player, verdict, "attempt", "merci", "easy", "stuck", *score, 1, 1, 1
            )
            await place(day.id, player, entries[player])
        for player in chance.sample(sorted(entries), 6):
            if share not in (0, 1):
                verdict = "counts" if entries[player].verdict == "suspect" else "suspect"
                entries[player] = replace(entries[player], verdict=verdict)
            await place(day.id, player, entries[player])
        await place(day.id, entries.popitem()[0], None)

        ranks = sorted((one.score.rank, player) for player, one in entries.items() if one.verdict == "counts")
        expected = [(player, 1 + sum(other < rank for other, _ in ranks)) for rank, player in ranks]
        for club, first in [(None, 0), (None, 7), ("club", 14), ("club", 35)]:
            page = await rounds.page(day.id, club, first, 7, ["p00"], checked=True)
            assert list(page.places.items()) == expected[first : first + 7]
            assert (page.players, sum(page.field)) == (len(expected), len(expected))
            assert page.own == {"p00": dict(expected).get("p00")}
        assert (await rounds.page(day.id, None, 0, 50)).players == 39
