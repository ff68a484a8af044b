"""Format 3: one summary of each run, a daily as an ordinary round, stored events, and a club's sheets.

Everything is handled as plain JSON and text, so that later changes to the features do not matter here. The
old data goes only after all that is made from it.
"""

from lucie.store import keys
from lucie.store.migrations.migration import Migration, together

from . import clubs, races, rounds, runs


async def migrate(migration: Migration) -> None:
    database = migration.database
    await races.migrate(migration)
    async for names in migration.batches(rounds.key("*", "deal"), "rounds"):
        await together(rounds.upgrade(database, name) for name in names)
    async for names in migration.batches(keys.player("*"), "players"):
        players = [name.removeprefix(keys.player("")) for name in names]
        await together(runs.upgrade(database, player) for player in players)
        for player in players:
            await clubs.upgrade_member(database, player)
    await clubs.migrate(migration)
    async for names in migration.batches(rounds.key("*", "entries"), "leaderboards"):
        await database.call_many(("UNLINK", name) for name in names)
