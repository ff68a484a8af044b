"""The installed headless client, in Node."""

import httpx
import pytest

from lucie.engine import Game
from lucie_protocol import Client
from tests.faults.relay import Relay
from tests.package.support import EXAMPLE_SERVER, NODE, RefusedError, console, example
from tests.processes import free_port, run
from tests.racing import MERCI_WIN, reach
from tests.sites.support import SECRET, identity

pytestmark = pytest.mark.release

PLAY = "for (const move of moves) await client.play(move)"
PLAY_AHEAD = """
    for (const move of moves) plays.push(client.play(move).then(() => ++stored, (error) => error.code));
    return client.board.seq
"""


@pytest.fixture
async def js(application):
    async with console(application) as js:
        yield js


async def join(js, url, start=True, **options):
    """Ada's `client` on seed 12, with its events in `heard`. Returns the race's code."""
    script = """
        globalThis.ada = await createPlayer(server, "Ada");
        globalThis.client = await joinRace(server, (await createRace(server, options)).url, ada);
        for (const type of ["start", "finish", "offline", "online", "error", "close"])
            client.on(type, (told) => heard.push(told instanceof Error ? `${type} ${told.code}` : type));
        if (start) await client.start().then(() => client.until(() => client.playing));
        return client.race.code;
    """
    options = {"seed": "12", "countdown": 0, "auto_home": False} | options
    return await js(script, server=url, options=options, start=start, heard=[], plays=[], stored=0)


def refused(error):
    return pytest.raises(RefusedError, match=f"^{error}$")


async def test_the_manuals_example_plays_a_race(application, server):
    source = example("js").replace(EXAMPLE_SERVER, server.url)
    done = await run(*NODE, "--input-type=module", "--eval", source, cwd=application, check=True)
    assert int(done.stdout.removesuffix(" cards home\n")) >= 3


async def test_it_wins_through_cut_lines_and_a_restart_and_loses_no_move(js, launch):
    server = await launch()
    async with Relay(lambda: server) as relay:
        sockets = []
        relay.on_upgrade = sockets.append
        code = await join(js, relay.url)
        async with Client(server.url, code, watch=True) as witness:
            # Five moves arrive but their acks do not, and five more never arrive.
            sockets[-1].downstream.clear()
            await js(PLAY_AHEAD, moves=MERCI_WIN[:5])
            await witness.until(lambda: witness.race.players[0].moves == 5)
            sockets[-1].stall()
            assert await js(PLAY_AHEAD, moves=MERCI_WIN[5:10]) == 10
            assert await js("return stored") == 0
            sockets[-1].drop()
            assert await js("await Promise.all(plays); return stored") == 10

        await server.kill()
        await js("await client.until(() => !client.online)")
        redealt = MERCI_WIN.index("redeal") + 1
        await js(PLAY_AHEAD, moves=MERCI_WIN[10:redealt])
        assert await js("return [stored, client.legalMoves()]") == [10, []]
        await server.start()
        assert await js("await Promise.all(plays); return [stored, client.board.layout]") == [redealt, 2]

        # The winning move's ack is lost too.
        await js(PLAY, moves=MERCI_WIN[redealt:-1])
        async with Client(server.url, code, watch=True) as witness:
            sockets[-1].downstream.clear()
            await js(PLAY_AHEAD, moves=MERCI_WIN[-1:])
            await reach("finished", witness)
        sockets[-1].drop()
        assert await js("return [await plays.at(-1), client.me.status]") == [redealt + 1, "won"]
        assert await js("return heard") == ["start", *["offline", "online"] * 3, "finish"]

    async with httpx.AsyncClient() as http:
        (player,) = (await http.get(f"{server.url}/api/races/{code}/replay")).json()["players"]
    assert [step["move"] for step in player["moves"]] == MERCI_WIN


async def test_a_failed_handshake_is_tried_again_at_once(js, server):
    """Node 22 gives it no `close` event, and a client that waited for one would stay away for 12 s."""
    async with Relay(lambda: server) as relay:
        sockets = []
        relay.on_upgrade = lambda line: sockets.append(line) or (len(sockets) == 2 and line.drop())
        await join(js, relay.url)
        sockets[0].drop()
        script = """
            await client.until(() => heard.includes("offline") || !client.online);
            const lost = Date.now();
            await client.until(() => client.online);
            return Date.now() - lost;
        """
        assert await js(script) < 10_000
        assert len(sockets) == 3


async def test_moves_that_come_too_late_are_not_called_stored(js, server):
    async with Relay(lambda: server) as relay:
        code = await join(js, relay.url, time_limit=2)
        for line in relay.lines:
            line.stall()
        await js(PLAY_AHEAD, moves=MERCI_WIN[:2])
        async with Client(server.url, code, watch=True) as witness:
            await reach("finished", witness)
        for line in relay.lines:
            line.drop()
        assert await js("return [await Promise.all(plays), client.board.seq]") == [["not_running"] * 2, 0]


async def test_the_legal_moves_are_the_engines_all_through_a_game(js, server):
    await join(js, server.url)
    game = Game("12")
    for move in MERCI_WIN:
        assert sorted(await js("return client.legalMoves()")) == sorted(map(str, game.legal_moves()))
        await js(PLAY, moves=[move])
        game.play(move)


async def test_bad_moves_are_refused_and_change_nothing(js, server):
    await join(js, server.url, start=False, undo=True)
    with refused("not_running"):
        await js(PLAY, moves=["home AC"])
    await js("await client.start(); await client.until(() => client.playing)")
    for move, error in [
        ("fly QC", "bad_message"),
        (None, "bad_message"),
        ("redeal", "illegal_move/notBlocked"),
        ("undo", "illegal_move/nothingToUndo"),
        ("merci AS", "illegal_move/merciEarly"),
    ]:
        with refused(error):
            await js(PLAY, moves=[move])
    await js(PLAY, moves=["home AC", "undo"])
    assert await js("return [client.board.seq, client.board.foundations.C, heard]") == [2, 0, ["start"]]


async def test_the_lobby_a_guest_a_spectator_and_a_rematch(js, server):
    code = await join(js, server.url, start=False)
    await js("globalThis.bob = await joinRace(server, code, await createPlayer(server, 'Bob'))", code=code)
    with refused("not_allowed/host_only"):
        await js("await bob.start()")
    assert await js("await bob.ready(); return bob.me.ready") is True
    assert await js("await bob.resign(); bob.close(); return bob.me") is None
    script = """
        await client.start();
        await client.until(() => client.playing);
        const watcher = await joinRace(server, code);
        await client.resign();
        await watcher.until(() => watcher.race.phase === "finished");
        watcher.close();
        const next = await client.rematch();
        client.close();
        client = await joinRace(server, next, ada);
        await Promise.all([client.addBot("easy"), client.addBot()]);
        return [watcher.board, watcher.race.players[0].status, client.race.players.map(({ bot }) => bot)];
    """
    assert await js(script) == [None, "resigned", [None, "easy", "medium"]]


async def test_a_client_that_ends_says_why_and_leaves_nothing_waiting(js, server):
    code = await join(js, server.url)
    script = """
        const stop = new AbortController();
        const first = client.until(() => false).catch((error) => error.code);
        const second = await joinRace(server, code, ada, { signal: stop.signal });
        const waiting = second.until(() => false).catch((error) => error.code);
        await first;
        stop.abort();
        return [await first, await waiting, heard, client.legalMoves()];
    """
    assert await js(script, code=code) == ["replaced", "closed", ["start", "close replaced"], []]
    for call, error in [
        ("client.play('home AC')", "replaced"),
        ("joinRace(server, code, { token: 'wrong' })", "bad_token"),
        ("joinRace(server, 'ABCDE23456', ada)", "no_such_race"),
        ("joinRace(server, '../me', ada)", "no_such_race"),
        (f"joinRace('http://127.0.0.1:{free_port()}', code, ada)", "unavailable"),
    ]:
        with refused(f"{error}(/.*)?"):
            await js(f"await {call}")


async def test_a_sites_reader_joins_its_race_and_a_stranger_cannot(js, launch, tmp_path):
    sites = tmp_path / "sites.toml"
    sites.write_text(
        f'[gazette]\norigins = ["https://gazette.example"]\nsecret = "{SECRET}"\nsigned_only = true'
    )
    script = """
        const { code } = await createRace(server, { site: "gazette" });
        globalThis.client = await joinRace(server, code, await signIn(server, "gazette", identity));
        return client.me.name;
    """
    assert (
        await js(script, server=(await launch("--sites", sites)).url, identity=identity(name="Cleo"))
        == "Cleo"
    )
    with refused("race_full/signed_only"):
        await js("await joinRace(server, client.race.code, await createPlayer(server, 'Bob'))")
