"""Which of a player's connections holds the seat, and what a new one is told about the run."""

import asyncio

import pytest

from lucie.races.model.run import undo_stops
from lucie_protocol import create_player
from lucie_protocol.messages import Resign
from tests.racing import MERCI_WIN, Table, reach
from tests.wire import wire

HOUR = 3600 * 1000


@pytest.fixture
async def table(server):
    async with Table(server.url, undo=True) as table:
        table.tokens["Ada"] = (await create_player(server.url, "Ada")).token
        yield table


def tab(table, name=None, **hello):
    """One of Ada's connections, open until the test ends."""
    hello |= {"token": table.tokens["Ada"], "tab": name}
    return table.enter_async_context(wire(table.url, table.code, hello))


async def test_a_tab_that_comes_back_leaves_the_seat_to_the_one_in_use(table):
    await table.start("Ben")
    second = await tab(table, "two")
    first = await tab(table, "one", idle=HOUR)
    assert (first.first["code"], await first.close_code()) == ("replaced", 4004)
    assert (await second.ask("move", seq=0, move="home AC"))["type"] == "ack"


@pytest.mark.parametrize(
    ("holder", "arrival"),
    [
        ({"name": "two"}, {"name": "one"}),
        ({"name": "two", "idle": HOUR}, {"name": "one", "idle": 5000}),
        ({"name": "one"}, {"name": "one", "idle": HOUR}),
        ({}, {"name": "one", "idle": HOUR}),
        ({"name": "two"}, {}),
    ],
    ids=["just opened", "used later", "its own old socket", "from an old client", "by an old client"],
)
async def test_the_seat_is_taken_over(table, holder, arrival):
    await table.start("Ben")
    old, new = await tab(table, **holder), await tab(table, **arrival)
    assert await old.close_code() == 4004
    assert (await new.ask("move", seq=0, move="home AC"))["type"] == "ack"


async def test_a_move_counts_as_use(table):
    await table.start("Ben")
    holder = await tab(table, "two", idle=2 * HOUR)
    await holder.ask("move", seq=0, move="home AC")
    await holder.ask("move", seq=1, move="home AD")
    assert (await tab(table, "one", idle=HOUR)).first["code"] == "replaced"


async def test_results_open_in_many_tabs_and_each_can_ask_for_the_rematch(table):
    (ben,) = await table.start("Ben")
    first = await tab(table, "one")
    await asyncio.gather(first.send("resign"), ben.send(Resign()))
    await reach("finished", ben)
    second, third = await tab(table, "two"), await tab(table, "three")
    await first.send("ping")
    assert (await first.next("pong", "error"))["type"] == "pong"
    await first.socket.close()
    await third.send("rematch")
    await ben.until(lambda: ben.race.next)
    assert all(player.online for player in ben.race.players)
    await second.send("react", emoji="🔥")
    assert (await second.next("reaction", "error"))["player"] == second.first["you"]


async def test_only_a_host_without_a_seat_keeps_watching(table):
    await tab(table, watch=True)
    assert (await tab(table, keep_watching=True)).first["race"]["players"] == []
    guest = {"token": (await create_player(table.url, "Ben")).token, "keep_watching": True}
    async with wire(table.url, table.code, guest) as ben:
        assert [player["name"] for player in ben.first["race"]["players"]] == ["Ben"]
    await tab(table)
    seated = await tab(table, keep_watching=True)
    await seated.send("start")
    assert (await seated.ask("move", seq=0, move="home AC"))["type"] == "ack"


@pytest.mark.parametrize("name", ["", "a.b", "a\n", "x" * 17])
async def test_a_tabs_name_is_short_and_plain(table, name):
    assert (await tab(table, name)).first["code"] == "bad_message"


async def test_a_state_says_where_the_players_own_moves_are(table):
    (ada,) = await table.start("Ada")
    build = MERCI_WIN.index("build QC")
    await ada.play(*MERCI_WIN[:build])
    automatic = await tab(table)
    assert (automatic.first["board"]["undos"], automatic.first["undo_stops"]) == (build, [])
    await automatic.ask("move", seq=build, move="build QC")
    assert (await tab(table)).first["undo_stops"] == [build]


def test_undo_stops_leave_out_what_is_undone_or_cannot_be():
    assert undo_stops(["build 7H", "redeal", "home AC", "build 2H", "build 3D", "undo", "home AD"]) == [1]
    assert undo_stops(["build 7H", "merci AC", "home AC"]) == []
