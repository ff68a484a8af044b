"""A site that sometimes fails to take its webhooks, and the audit of those that it took."""

import asyncio
import collections
import contextlib

from tests.faults.audit import concluded
from tests.sites.support import SECRET, Receiver

SITE = "gazette"
DELIVERED_WITHIN = 120
FAILS_ONE_IN = 10


class Site(Receiver):
    def __init__(self):
        super().__init__()
        self.tries, self.taken = collections.defaultdict(list), set()
        """By race: the id and the players of each webhook that came, and whether one was taken."""

    def write_file(self, path):
        lines = {"secret": SECRET, **self.settings}
        text = "".join(f'{name} = "{value}"\n' for name, value in lines.items())
        path.write_text(f'[{SITE}]\norigins = ["https://gazette.example"]\n{text}')
        return path

    def answer_to(self, webhook_id, body):
        code = body["data"]["race"]
        fails = code not in self.tries and len(self.tries) % FAILS_ONE_IN == 0
        self.tries[code].append((webhook_id, body["data"]["players"]))
        if not fails:
            self.taken.add(code)
        return 500 if fails else 204

    async def audit(self, store, records):
        """What is wrong, in sentences."""
        owed = {record.code for record in records if record.options.get("site")}
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(DELIVERED_WITHIN):
                while owed - self.taken:
                    await self.heard.get()
        findings = [f"Race {code}: its webhook was never taken." for code in owed - self.taken]
        findings += [f"Race {code}: it is not the site's, but had a webhook." for code in self.taken - owed]
        for code in owed & self.taken:
            standings = (await concluded(store, code)).race.standings
            expected = {player: (one.home, one.time_ms) for player, one in standings.items() if one.moves}
            for webhook_id, players in self.tries[code]:
                told = {one["id"]: (one["home"], one["time_ms"]) for one in players if one["moves"]}
                if (webhook_id, told) != (self.tries[code][0][0], expected):
                    findings.append(
                        f"Race {code}: webhook {webhook_id} has {told}, and the result {expected}."
                    )
        return findings
