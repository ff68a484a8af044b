"""What the last release of format 1 has stored opens whole, wherever it is kept."""

import asyncio
import shutil

import httpx
import pytest
from starlette.applications import Starlette
from starlette.routing import Mount

from lucie.hosting.managed_redis import running_redis
from lucie.store import MEMORY, jobs, keys
from lucie.store.backup.reading import kept_keys
from lucie.web import Settings, create_app
from tests.faults.copies import Copies
from tests.processes import LUCIE, run
from tests.serving import serving
from tests.store.test_topologies import cluster  # noqa: F401
from tests.upgrade.filled import FINISHED, SITE, ask_redis
from tests.upgrade.release import FORMAT_1

pytestmark = pytest.mark.release


async def test_the_private_redis_opens_with_two_workers(filled, launch, tmp_path):
    data = shutil.copytree(filled.folder, tmp_path / "data")
    server = await launch(*filled.flags, "--workers", "2", redis=None, data=data)
    assert server.output.count("Upgrading the store from format 1 to 2") == 1
    with running_redis(data) as url:
        await filled.check_everything(server, url)
    await filled.play_the_waiting_attempt(server.url)
    await filled.erase_the_ghosts_name(server.url)


async def test_the_backup_opens(filled, launch, tmp_path):
    await run(*LUCIE, "restore", filled.backup, "--data", tmp_path, check=True)
    server = await launch(*filled.flags, redis=None, data=tmp_path)
    with running_redis(tmp_path) as url:
        await filled.check_everything(server, url)


async def test_the_file_of_the_store_in_the_process_opens_and_then_moves_to_a_redis(filled, launch, tmp_path):
    await filled.restore_with_release("--redis", MEMORY, "--data", tmp_path)
    server = await launch(*filled.flags, redis=MEMORY, data=tmp_path)
    await filled.check_answers(server.url)
    made = {keys.result(filled.races[label]) for label in FINISHED}
    while made:  # until each is in the file
        copy = await Copies(tmp_path).take()
        made -= await kept_keys(copy.store.database)
        await copy.close()
        await asyncio.sleep(0.1)
    await filled.check_answers(server.url)
    await server.stop()

    server = await launch(*filled.flags, redis=None, data=tmp_path)
    with running_redis(tmp_path) as url:
        await filled.check_everything(server, url)


async def test_a_cluster_opens_with_two_nodes_that_start_at_once(filled, launch, cluster):  # noqa: F811
    url = f"redis+cluster://127.0.0.1:{cluster[0].port}"
    await filled.restore_with_release("--redis", url)
    one, other = await asyncio.gather(*(launch(*filled.flags, redis=url) for _ in range(2)))
    await filled.check_answers(other.url)
    await filled.check_everything(one, url)


async def test_a_mounted_application_waits_for_old_nodes_and_answers_the_same_before_results_are_made(
    filled, old_redis, monkeypatch
):
    monkeypatch.setattr(jobs, "LOOK_EVERY", 3600)
    app = create_app(Settings(redis=old_redis.url, limits=False, public_url=SITE, timezone=filled.zone))
    features = app.state.features
    async with serving(Starlette(routes=[Mount("", app)])) as config, httpx.AsyncClient() as http:
        url = f"http://127.0.0.1:{config.port}"
        try:
            await ask_redis(old_redis.url, "ZADD", keys.NODES, "inf", "an old node")
            refused = await http.post(f"{url}/api/players", json={"name": "Eve"})
            assert refused.status_code == 503
            assert "being upgraded" in refused.text
            await ask_redis(old_redis.url, "DEL", keys.NODES)
            while (await http.get(f"{url}/readyz")).is_error:
                pass
            await filled.check_answers(url)
            own = {keys.result(code) for label, code in filled.races.items() if label.startswith("daily")}
            assert set(await ask_redis(old_redis.url, "KEYS", keys.result("*"))) <= own  # a reader's, at once
            await features.finisher.watcher.catch_up()
            await filled.check_store(old_redis.url)
            await filled.check_answers(url)
        finally:
            await features.close()


async def test_the_released_python_client_plays_every_kind_of_race_on_this_server(launch):
    await FORMAT_1.install()
    server = await launch("--no-limits", redis=None)
    made = await FORMAT_1.play("released_players.py", server.url)
    async with httpx.AsyncClient(base_url=server.url) as http:
        races = {
            label: (await http.get(f"/api/races/{code}")).json() for label, code in made["races"].items()
        }
    assert {label for label, race in races.items() if race["phase"] == "finished"} == FINISHED
    assert "Traceback" not in server.output
