"""`lucie backup` and `lucie restore`, and the store in the process across restarts."""

import asyncio

import pytest
from click.testing import CliRunner

from lucie.cli import main
from lucie.store import keys
from lucie.store.backup import archive
from lucie_protocol import Client
from tests.backups import sample
from tests.backups.sample import contents, made_today, untouched
from tests.processes import LUCIE, Redis, run
from tests.racing import MERCI_WIN, Table

IN_PROCESS = ("--redis", "memory://")


@pytest.fixture
def file(tmp_path):
    archive.write(made_today(), tmp_path / "given")
    return tmp_path / "given"


async def lucie(*words, status=0, **how):
    env = {"LUCIE_REDIS": None, "LUCIE_DATA": None} | how.pop("env", {})
    done = await asyncio.to_thread(CliRunner().invoke, main, list(map(str, words)), env=env, **how)
    assert done.exit_code == status, (done.output, done.exception)
    return done


async def taken(data):
    return sample.load((await lucie("backup", "-", "--data", data)).stdout_bytes)


async def test_a_file_goes_through_all_three_stores_and_a_pipe(file, tmp_path):
    copies = []
    async with Redis(tmp_path / "named") as redis:
        for store in (
            ("--data", tmp_path / "private"),
            ("--redis", redis.url),
            ("--data", tmp_path / "process", *IN_PROCESS),
        ):
            assert (await lucie("restore", file, *store)).output == "Restored 3 races and 2 players.\n"
            assert "--replace" in (await lucie("restore", file, *store, status=1)).output
            piped = (await lucie("backup", "-", *store)).stdout_bytes
            await lucie("restore", "-", "--replace", *store, input=piped)
            await lucie("backup", file, *store)
            copies.append(contents(sample.load(file)))
    assert copies == [copies[0]] * 3
    assert untouched(sample.load(file)) == untouched(sample.load(sample.FILE))


async def test_the_store_in_the_process_outlasts_a_stop_and_a_crash_and_moves_into_redis(launch, tmp_path):
    data, file = tmp_path / "data", tmp_path / "file"
    server = await launch(redis="memory://", data=data)
    async with Table(server.url) as table:
        (ada,) = await table.start("Ada")
        await ada.play(*MERCI_WIN[:10])
        await lucie("backup", file, "--data", data)
        assert len(contents(sample.load(file))[keys.log(table.code, ada.state.you)]) == 10
        for job in (("remove", "name", ada.state.you), ("restore", file, "--replace")):
            assert "Stop it first" in (await lucie(*job, "--data", data, status=1)).output
    await server.restart()
    async with Client(server.url, table.code, table.tokens["Ada"]) as ada:
        assert ada.race.players[0].moves == 10
        await ada.play(*MERCI_WIN[10:20])
    await server.stop()
    assert "Traceback" not in server.output

    server = await launch(redis=None, data=data)
    assert "a private Redis" in server.output
    assert not (data / "in-process.sqlite").exists()
    async with Client(server.url, table.code, table.tokens["Ada"]) as ada:
        assert ada.race.players[0].moves == 20
    assert "1 race and 1 player" in (await lucie("backup", file, "--data", data)).output
    await server.stop()
    emptied = await run(*LUCIE, "serve", "--port", 0, "--data", data, *IN_PROCESS)
    assert (emptied.returncode, "is in the private Redis" in emptied.stderr) == (1, True)


async def test_remove_changes_the_saved_store_even_where_redis_is_installed(file, tmp_path):
    await lucie("restore", file, "--data", tmp_path, *IN_PROCESS)
    await lucie("remove", "name", sample.ADA, "--data", tmp_path)
    assert contents(await taken(tmp_path))[keys.player(sample.ADA)]["name"] == "Anonymous"


async def test_no_command_takes_an_empty_store_for_the_data(file, tmp_path):
    before = file.read_bytes()
    for job in (("backup", file), ("remove", "name", sample.ADA)):
        assert "no data in" in (await lucie(*job, "--data", tmp_path / "typo", status=1)).output
    assert (file.read_bytes(), (tmp_path / "typo").exists()) == (before, False)

    await lucie("restore", file, "--data", tmp_path)
    refusal = await lucie("remove", "name", sample.ADA, "--data", tmp_path, env={"PATH": ""}, status=1)
    assert "needs redis-server" in refusal.output
    serving = await run(*LUCIE, "serve", "--port", 0, "--data", tmp_path, env={"PATH": ""})
    assert (serving.returncode, "needs redis-server" in serving.stderr) == (1, True)


async def test_an_empty_store_does_not_replace_a_backup(file, tmp_path):
    before = file.read_bytes()
    async with Redis(tmp_path / "empty") as redis:
        for target in (file, "-"):
            assert "no race" in (await lucie("backup", target, "--redis", redis.url, status=1)).output
        await lucie("backup", tmp_path / "new", "--redis", redis.url)
    assert file.read_bytes() == before


@pytest.mark.parametrize("name", ["in-process.backup", "in-process.sqlite"])
async def test_a_damaged_save_stops_the_server_until_a_backup_replaces_it(file, tmp_path, name):
    (saved := tmp_path / name).write_bytes(cut := file.read_bytes()[:999])
    for flags in ((), IN_PROCESS):
        done = await run(*LUCIE, "serve", "--port", 0, "--data", tmp_path, *flags)
        assert (done.returncode, done.stderr.count("\n"), saved.read_bytes()) == (1, 1, cut)
        assert "damaged" in done.stderr
    await lucie("restore", file, "--replace", "--data", tmp_path)
    assert untouched(await taken(tmp_path)) == untouched(sample.load(file))
    assert (tmp_path / f"{name}.damaged").read_bytes() == cut


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_a_backup_replaces_one_that_an_editor_has_saved_again(file, tmp_path, encoding):
    await lucie("restore", file, "--data", tmp_path, *IN_PROCESS)
    file.write_text(file.read_text("utf-8"), encoding)
    await lucie("backup", file, "--data", tmp_path)
    assert file.read_bytes().startswith(archive.OPENING.encode())


async def test_a_backup_replaces_no_other_kind_of_file(tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    assert "not a Lucie backup" in (await lucie("backup", notes, "--data", tmp_path, status=1)).output
    assert notes.read_text() == "mine"
