"""A command does as the store's server would, without being given its options."""

import pytest

from lucie.store import keys
from tests.processes import LUCIE, Redis, run
from tests.web.almanac import Almanac

DAY = 86_400


@pytest.mark.parametrize(("has_settings", "days"), [(True, 365), (False, 36_500)])
async def test_a_removed_best_run_stays_for_the_servers_keep_days(tmp_path, has_settings, days):
    async with Redis(tmp_path) as redis, Almanac(redis.url, keep_days=365) as almanac:
        ada = await almanac.player("Ada")
        race = (await almanac.play(ada, 5, thinking=0)).race
        await almanac.settled()
        assert await almanac.life_of(keys.result(race.code)) == -1
        if not has_settings:  # as in a store that only an earlier release has served
            await almanac.features.store.database.call("DEL", keys.SETTINGS)
        day = (await almanac.features.race_store.load(race.code)).race.attempt.date
        await run(*LUCIE, "remove", "entry", day, ada.id, "--redis", redis.url, check=True)
        assert await almanac.life_of(keys.result(race.code)) == pytest.approx(days * DAY, abs=1.1 * DAY)
