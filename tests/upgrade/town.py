"""A store that the last release of format 2 has filled, with that release's answers.

`released_town.py` tells its story. The saved file is never made again: later releases must go on reading it.
"""

import contextlib
import json
import lzma
import time
from pathlib import Path

from msgspec.structs import replace

from lucie.store.backup import backups
from lucie_protocol.shapes import Identity
from tests.backups import sample
from tests.web.almanac import Almanac

FILE = Path(__file__).with_name("format-2-town.json.xz")


class Town:
    def __init__(self, made=None):
        made = made or json.loads(lzma.decompress(FILE.read_bytes()))
        self.settings, self.answers = made["settings"], made["answers"]
        self.races, self.rounds, self.clubs = made["races"], made["rounds"], made["clubs"]
        self.players = {name: Identity(**player) for name, player in made["players"].items()}
        self.operator = Identity("", "", self.settings["admin_key"])
        self.backup = sample.load(made["backup"].encode())
        self.stored = sample.contents(self.backup)
        """By key. A test may change the values before it opens the store."""

    def set_text(self, key, text):
        records = self.backup.records
        records[:] = [replace(record, value=text) if record.key == key else record for record in records]

    def skew(self):
        return self.backup.made_at - int(time.time() * 1000)

    @contextlib.asynccontextmanager
    async def served(self, url):
        """A server on the upgraded store, once all the work that the upgrade leaves is done."""
        almanac = Almanac(url, **self.settings)
        almanac.clock.skew = self.skew()
        await backups.restore(almanac.features.store.database, self.backup)
        async with almanac:
            await almanac.features.node.start()
            await almanac.settled()
            await almanac.caught_up()
            yield almanac

    def answer(self, path, name=None):
        return next(body for *question, _, body in self.answers if question == [path, name])

    async def changes(self, almanac):
        """By question, each value that the release gave and this server does not, with both values."""
        found = {}
        for path, name, status, body in self.answers:
            response = await almanac.ask("GET", path, self.players.get(name))
            assert response.status_code == status, (path, name)
            if changed := dict(differences(as_today(body), response.json())):
                found[path, name] = changed
        return found


def as_today(body):
    """Earlier releases gave a win to a player who had no rival, or had made no move."""
    if not isinstance(players := body.get("players"), list):
        return body

    def corrected(one):
        is_unearned = (
            one.get("wins") and one["place"] == 1 and (len(players) == 1 or one["moves"] == one["home"])
        )
        return one | {"wins": one["wins"] - 1} if is_unearned else one

    return body | {"players": list(map(corrected, players))}


def differences(old, new, where=""):
    """A field that only the new answer has is no difference."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old.keys() - {"now"}:
            yield from differences(old[name], new.get(name, "missing"), f"{where}.{name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where}.{number}")
    elif old != new:
        yield where, (old, new)
