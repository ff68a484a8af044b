"""Which webhooks a site is owed: for its results, and for what the operator or a player removes."""

from msgspec import UNSET, json

from lucie.players import NameErased, PlayerBarred, PlayerDeleted, Players
from lucie.races import RaceFinished, RunSummary
from lucie.races.events import RunRemoved
from lucie.races.model.race import round_code
from lucie.races.store.records import Records
from lucie.rounds.schedule import date_of
from lucie.store import Store
from lucie_protocol.sites import EntryRemoved, PlayerErased, Webhook, Who

from .payloads import timestamp
from .store import WebhookStore


class SiteNews:
    def __init__(self, store: Store, stored: WebhookStore, records: Records, players: Players) -> None:
        self._sites, self._stored = store.settings.webhook_sites, stored
        self._records, self._players = records, players
        store.events.subscribe(RaceFinished, self._tell_result, last=True)  # it says the entry's place
        store.events.subscribe(RunRemoved, self._tell_removal)
        store.events.subscribe(NameErased, self._tell_erasure)

    async def _tell_result(self, event: RaceFinished) -> None:
        if event.race.site and event.race.site in self._sites:
            await self._stored.owe(event.race.site, event.race.code)

    async def _tell_removal(self, event: RunRemoved) -> None:
        if (run := await self._records.run(event.player, event.game)) and run.verdict == "removed":
            await self._tell_entry(event.player, event.game, run, event.at)

    async def _tell_erasure(self, event: NameErased) -> None:
        """The sites that have signed the player in, or whose games they have played."""
        runs = await self._records.runs_of(event.player)
        signers = {found.site for found in await self._players.describe([event.player])}
        cause = {PlayerBarred: "barred", PlayerDeleted: "deleted"}.get(type(event), "name")
        for site in self._sites:
            if site in signers or any(run.site == site for run in runs.values()):
                data = PlayerErased(site, await self._who(site, event.player), cause)
                await self._stored.owe(
                    site, json.encode(Webhook("player.erased", timestamp(event.at), data)).decode()
                )
        for game, run in runs.items() if cause == "deleted" else ():
            if run.verdict != "removed":
                await self._tell_entry(event.player, game, run, event.at)

    async def _tell_entry(self, player: str, game: str, run: RunSummary, at: int) -> None:
        if run.site and run.site in self._sites and game != run.race:
            code = round_code(game)
            data = EntryRemoved(
                run.site, await self._who(run.site, player), None if code else date_of(game), code
            )
            await self._stored.owe(
                run.site, json.encode(Webhook("entry.removed", timestamp(at), data)).decode()
            )

    async def _who(self, site: str, player: str) -> Who:
        return Who(player, (await self._players.users(site, [player])).get(player, UNSET))
