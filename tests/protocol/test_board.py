"""The Python client's board is the engine's, whatever is played and whenever the line is cut."""

import asyncio

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lucie.engine import Game
from lucie.races.model.views import wire_board
from lucie_protocol import JSON, MSGPACK, Client, RefusedError
from lucie_protocol.messages import Ack, Assist, Start
from tests.faults.relay import Relay
from tests.racing import MERCI_WIN, Table, reach

MISHAPS = ["none", "none", "cut before", "cut during", "acks lost", "refusal", "newcomer"]
STEPS = st.tuples(st.lists(st.integers(0, 60), min_size=1, max_size=12), st.sampled_from(MISHAPS))


@settings(max_examples=25)
@given(
    seed=st.integers(1, 10_000),
    rules=st.sampled_from(["merci", "classic"]),
    undo=st.sampled_from(["none", "option", "assist"]),
    codec=st.sampled_from([MSGPACK, JSON]),
    steps=st.lists(STEPS, min_size=3, max_size=8),
)
@example(12, "merci", "assist", JSON, [([0, -1, 0, 0, 0, 0, 0, 0, 0], mishap) for mishap in MISHAPS])
async def test_the_board_is_the_engines_after_any_play(server, seed, rules, undo, codec, steps):
    game, played = Game(seed, rules, undo=undo != "none"), 0
    table = Table(server.url, seed=seed, rules=rules, undo=undo == "option")
    async with Relay(lambda: server) as relay, table:
        ada = await table.join("Ada", url=relay.url, codec=codec)
        assert ada.board is None
        await ada.send(Assist(ada.me.id, undo=undo == "assist"))
        await ada.send(Start())
        await reach("running", ada)
        for choices, mishap in steps:
            moves = []
            for choice in choices:
                if legal := game.legal_moves():
                    moves.append(legal[choice % len(legal)])
                    game.play(moves[-1])
            if not moves:
                break
            played += len(moves)
            await play_through(mishap, moves, ada, table, relay, played)
            assert ada.board == wire_board(game.board, game.undos, played)


async def play_through(mishap, moves, ada, table, relay, played):
    line, connections = relay.lines[-1], ada.connections
    if mishap == "refusal":
        with pytest.raises(RefusedError):
            await ada.play(*moves, "nonsense", "home AC")
        return
    if mishap == "cut before":
        line.drop()
    elif mishap == "acks lost":
        watcher = await table.join(None)
        line.downstream.clear()
    playing = asyncio.ensure_future(ada.play(*moves))
    if mishap == "cut during":
        await ada.until(lambda: ada.stored > played - len(moves))
        line.drop()
    elif mishap == "acks lost":
        await watcher.until(lambda: watcher.race.players[0].moves == played)
        line.drop()
    elif mishap == "newcomer":
        await table.join(f"Ben {played}")  # brings a state, which crosses the moves
    await playing
    if mishap == "cut during":
        await ada.until(lambda: ada.connections > connections)


@pytest.mark.parametrize("undo", [False, True])
async def test_the_board_follows_each_move_of_a_win_with_redeals_and_the_merci(server, undo):
    game = Game("12", undo=undo)
    async with Table(server.url, undo=undo) as table:
        (ada,) = await table.start("Ada")
        for seq, move in enumerate(MERCI_WIN, 1):
            game.play(move)
            await ada.play(move)
            assert ada.board == wire_board(game.board, game.undos, seq)
        assert (await table.join(None)).board is None


async def test_an_older_state_does_not_take_the_board_back_unless_the_connection_is_new(server):
    async with Table(server.url) as table:
        (ada,) = await table.start("Ada")
        dealt = ada.state
        await ada.play("home AC")
    client = Client(server.url, table.code)
    client.moves, client._socket = ["home AC"], object()
    for message in (dealt, Ack(0), dealt):
        client._note(message)
    assert client.board == ada.board
    client._socket = None  # as after a failover that lost the move
    client._note(dealt)
    assert client.board == dealt.board
