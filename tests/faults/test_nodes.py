"""Nodes die, stop and freeze, and players move between them."""

import asyncio
import contextlib
import itertools
import random

import pytest

from lucie_protocol import RefusedError
from lucie_protocol import client as client_module
from lucie_protocol.messages import Error, Resign, Start, State
from tests.faults.relay import Relay
from tests.processes import Redis, Server, eventually
from tests.racing import MERCI_WIN, Table, entry, reach
from tests.web.almanac import Almanac


@pytest.fixture(scope="module")
async def spare(redis_url, tmp_path_factory):
    node = Server("--no-limits", redis=redis_url, data=tmp_path_factory.mktemp("data"))
    yield node
    await node.stop()


@pytest.fixture
async def other(spare):
    """A second node on the shared server's Redis, which a test may end."""
    return spare if spare.running else await spare.start()


def first_then(first, second):
    """For a relay: its first line goes to one node, and all the rest to another."""
    return itertools.chain([first], itertools.repeat(second)).__next__


async def test_a_reconnection_on_another_node_outlives_the_old_socket(server, other):
    async with Relay(first_then(other, server)) as relay, Table(server.url) as table:
        ada = await table.join("Ada", url=relay.url)
        ben = await table.join("Ben", url=other.url)
        await ada.send(Start())
        await reach("running", ada, ben)
        await ada.play(*MERCI_WIN[:10])
        (old,) = relay.lines
        old.stall()
        playing = asyncio.create_task(ada.play(*MERCI_WIN[10:20]))
        await asyncio.sleep(0)
        old.half_open()
        await playing
        old.flow()  # the old node now gets the same moves, and then the close
        await eventually(lambda: old not in relay.lines)
        await ben.play(MERCI_WIN[0])
        await ada.play(*MERCI_WIN[20:])
        await ben.until(lambda: entry(ben, ada).status == "won")
        assert (entry(ben, ada).online, entry(ben, ada).moves, ada.connections) == (True, len(MERCI_WIN), 2)


async def test_a_hello_that_arrives_late_does_not_cost_its_own_client_the_seat(server):
    async with Relay(lambda: server) as relay, Table(server.url) as table:
        await table.start("Ben")
        ada = await table.join("Ada", url=relay.url)
        held = asyncio.Queue()

        def hold(line):
            relay.on_upgrade = lambda line: None
            line.upstream.clear()
            held.put_nowait(line)

        relay.on_upgrade = hold
        relay.lines[0].drop()
        late = await held.get()
        await eventually(lambda: late.held)
        late.half_open()
        await ada.until(lambda: ada.connections == 2)
        late.flow()
        assert (await ada.receive(Error)).code == "replaced"
        await ada.play(*MERCI_WIN[:5])

        await table.join("Ada")
        with pytest.raises(RefusedError, match="somewhere else"):
            await ada.until(lambda: False)


async def test_a_client_leaves_a_line_that_has_gone_silent(server):
    async with Relay(lambda: server) as relay, Table(server.url) as table:
        await table.start("Ben")
        ada = await table.join("Ada", url=relay.url)
        # A first connection is not tried again if it is slow, so only later ones get little patience.
        ada.patience = 2
        relay.lines[0].drop()
        await ada.until(lambda: ada.connections > 1)
        before = ada.connections
        for line in relay.lines:
            line.stall()
        await ada.play(*MERCI_WIN[:5])
        assert ada.connections > before


async def test_a_crowd_backs_off_with_jitter_and_all_return_after_a_restart(other, monkeypatch):
    pauses = {}

    class Watched(random.Random):
        def uniform(self, low, high):
            pauses.setdefault(asyncio.current_task(), []).append(pause := super().uniform(low, high))
            return pause

    monkeypatch.setattr(client_module, "random", Watched(1))
    async with Table(other.url) as table:
        crowd = await table.start(*(f"Player {number}" for number in range(40)))
        await other.kill()
        playing = asyncio.gather(*(player.play(*MERCI_WIN[:10]) for player in crowd))
        await eventually(lambda: sum(len(each) >= 4 for each in pauses.values()) == len(crowd))
        await other.start()
        await playing
        await crowd[0].until(lambda: all(p.online and p.moves == 10 for p in crowd[0].race.players))
    assert all(max(each[:4]) > 2 * each[0] for each in pauses.values())
    fourth = sorted(each[3] for each in pauses.values())
    assert fourth[-1] > 1.5 * fourth[0]


async def test_progress_leaves_a_state_in_the_inbox_as_it_came(server):
    async with Table(server.url) as table:
        (ada,) = await table.start("Ada")
        await ada.play(MERCI_WIN[0])
        await ada.until(lambda: ada.me.moves == 1)
        assert {state.race.players[0].moves for state in ada.inbox if isinstance(state, State)} == {0}


async def test_sigterm_hands_players_to_another_node_without_an_error(server, other):
    async with Relay(lambda: other if other.running else server) as relay, Table(server.url) as table:
        ada, ben = await table.start("Ada", "Ben", url=relay.url)
        await table.join(None, url=relay.url)
        relay.lines[-1].stall()  # a spectator who will never answer the close
        playing = asyncio.gather(*(_one_by_one(player) for player in (ada, ben)))
        await ada.until(lambda: ada.stored > 10)
        assert await other.stop() == 0
        await playing
        await reach("finished", ada, ben)
        assert [(player.status, player.moves) for player in ada.race.players] == [("won", len(MERCI_WIN))] * 2
        assert not [message for message in (*ada.inbox, *ben.inbox) if isinstance(message, Error)]
        assert "Traceback" not in other.output


async def test_a_request_that_outlasts_a_sigterm_is_told_to_try_again(other):
    reader, writer = await asyncio.open_connection("127.0.0.1", other.port)
    with contextlib.closing(writer):
        writer.write(
            b"POST /api/races HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n"
        )
        assert b" 100 " in await reader.readuntil(b"\r\n\r\n")  # the route now waits for the body
        assert await other.stop() == 0
        answer = await reader.read()
    assert (answer.split()[1], b'"unavailable"' in answer, "Traceback" in other.output) == (
        b"503",
        True,
        False,
    )


async def _one_by_one(player):
    for move in MERCI_WIN:
        await player.play(move)


async def test_a_race_whose_only_node_died_finishes_with_its_players_offline(launch, tmp_path):
    async with Redis(tmp_path) as redis, Almanac(redis.url) as survivor:
        doomed = await launch(redis=redis.url)
        async with Table(doomed.url, time_limit=600) as table:
            ada, _ = await table.start("Ada", "Ben")
            await ada.play(*MERCI_WIN[:10])
            await doomed.kill()
            survivor.wait(600)
            while True:
                race = await survivor.get(f"/api/races/{table.code}")
                if race["phase"] == "finished" and not any(player["online"] for player in race["players"]):
                    break
                await asyncio.sleep(0.1)
    results = [(player["status"], player["moves"], player["place"]) for player in race["players"]]
    assert results == [("timed_out", 10, 1), ("timed_out", 0, 2)]


@pytest.mark.parametrize("seed", range(5))
async def test_runs_that_end_together_on_two_nodes_finish_the_race(server, other, seed):
    async with Table(server.url) as table:
        players = [
            await table.join(name, url=node.url)
            for name, node in zip("ABCD", [server, other] * 2, strict=True)
        ]
        await players[0].send(Start())
        await reach("running", *players)
        await asyncio.gather(*(player.play(*MERCI_WIN[:-1]) for player in players))
        quitter, *winners = random.Random(seed).sample(players, len(players))
        await asyncio.gather(quitter.send(Resign()), *(player.play(MERCI_WIN[-1]) for player in winners))
        await reach("finished", *players)
        assert [player.me.status for player in (quitter, *winners)] == ["resigned", "won", "won", "won"]
