"""Format 3: one summary of each run, a daily as an ordinary round, stored events, and a club's sheets.

Everything is handled as plain JSON and text, so that later changes to the features do not matter here. Old
data goes in the same write as what is made from it, or after that. Each write first checks that it is still
needed, since another node may have finished and be serving.
"""

from lucie.store import keys
from lucie.store.migrations.migration import Migration

from . import members, races, rounds, runs, sheets
from .stored import ROUND_DEADLINES, round_key


async def migrate(migration: Migration) -> None:
    database, each = migration.database, migration.each
    of_groups = await races.migrate(migration)
    await rounds.migrate(migration)

    moved: list[str] = []

    async def move_entries(round_id: str) -> None:
        if await runs.move_entries(database, round_id):
            moved.append(round_key(round_id, "entries"))

    async def upgrade_player(key: str) -> None:
        player = key.removeprefix(keys.player(""))
        await runs.move_history(database, player, of_groups)
        await members.move_memberships(database, player)

    await each(round_key("*", "entries"), "leaderboards", move_entries)
    await each(keys.player("*"), "players", upgrade_player)
    await members.migrate(migration)
    await sheets.migrate(migration)
    await database.call_many(("UNLINK", name) for name in (*moved, ROUND_DEADLINES))
