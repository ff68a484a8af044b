"""What a client that gets things wrong is told, and that nobody else is harmed."""

import pytest

from lucie_protocol import create_player
from tests.racing import MERCI_WIN, Table
from tests.wire import wire


@pytest.fixture
async def seat(server):
    """A bare socket with a seat in a running race, beside an honest player who must be able to win."""
    async with Table(server.url) as table:
        (honest,) = await table.start("Honest")
        async with wire(
            server.url, table.code, {"token": (await create_player(server.url, "Ada")).token}
        ) as line:
            yield line
        await honest.play(*MERCI_WIN)


async def test_a_repeated_move_is_acknowledged_again_and_changes_nothing(seat):
    redeal = MERCI_WIN.index("redeal")
    acks = [await seat.ask("move", seq=seq, move=move) for seq, move in enumerate(MERCI_WIN[: redeal + 3])]
    assert await seat.ask("move", seq=0, move=MERCI_WIN[0]) == {"type": "ack", "seq": 0}
    assert await seat.ask("move", seq=redeal, move="redeal") == acks[redeal]
    assert acks[redeal]["board"]["seq"] == redeal + 1
    assert (await seat.ask("move", seq=redeal + 3, move=MERCI_WIN[redeal + 3]))["type"] == "ack"


@pytest.mark.parametrize(("seq", "move"), [(0, "home AD"), (2, "home AD"), (10**9, "redeal")])
async def test_a_wrong_seq_gets_out_of_sync_and_then_the_state(seat, seq, move):
    await seat.ask("move", seq=0, move="home AC")
    error = await seat.ask("move", seq=seq, move=move)
    assert (error["code"], error["seq"]) == ("out_of_sync", seq)
    assert (await seat.next("state"))["board"]["seq"] == 1


@pytest.mark.parametrize("move", ["home KS", "build KS", "redeal", "undo", "merci AS"])
async def test_an_illegal_move_uses_no_seq(seat, move):
    error = await seat.ask("move", seq=0, move=move)
    assert (error["code"], error["seq"]) == ("illegal_move", 0)
    assert await seat.ask("move", seq=0, move="home AC") == {"type": "ack", "seq": 0}


async def test_pipelined_moves_are_answered_in_order(seat):
    for seq, move in enumerate(["home AC", "home AD", "home KS", "home 2C"]):
        await seat.send("move", seq=seq, move=move)
    answers = [await seat.next("ack", "error") for _ in range(4)]
    assert [(answer["seq"], answer.get("code")) for answer in answers] == [
        (0, None),
        (1, None),
        (2, "illegal_move"),
        (3, "out_of_sync"),
    ]


async def test_a_move_after_resigning_is_not_running(seat):
    await seat.send("resign")
    assert (await seat.ask("move", seq=0, move="home AC"))["code"] == "not_running"


@pytest.mark.parametrize(
    "frame",
    [
        "",
        "null",
        "{",
        "{}",
        '{"type": "dance"}',
        '{"type": "move", "seq": "0", "move": "home AC"}',
        '{"type": "move", "seq": -1, "move": "home AC"}',
        '{"type": "move", "seq": 0, "move": "HOME ac"}',
        '{"type": "move", "seq": 0, "move": "\\ud800"}',
        '{"type": "hello", "watch": true}',
        '{"type": "options", "options": {"a": ' + "[" * 4000,
        b'{"type": "ping"}',
    ],
    ids=lambda frame: repr(frame[:40]),
)
async def test_a_malformed_message_is_refused_and_the_socket_stays_open(seat, frame):
    await seat.socket.send(frame)
    assert (await seat.next("error"))["code"] == "bad_message"
    assert await seat.ask("move", seq=0, move="home AC", later_field=1) == {"type": "ack", "seq": 0}


async def test_an_oversized_message_closes_the_socket(seat):
    await seat.send("ping", padding="x" * 4096)
    assert await seat.close_code() == 1009


async def test_moves_need_a_started_race_and_a_seat(server):
    async with Table(server.url) as table:
        token = (await create_player(server.url, "Ada")).token
        for hello, code in (({"token": token}, "not_running"), ({"watch": True}, "not_allowed")):
            async with wire(server.url, table.code, hello) as line:
                error = await line.ask("move", seq=0, move="home AC")
                assert (error["code"], error["seq"]) == (code, 0)


async def test_hello_comes_first(server):
    async with Table(server.url) as table, wire(server.url, table.code.lower()) as line:
        assert (await line.ask("start"))["code"] == "bad_message"
        assert (await line.ask("hello"))["code"] == "bad_message"
        await line.send("hello", watch=True)
        assert (await line.next("state"))["url"] == f"{server.url}/r/{table.code}"


@pytest.mark.parametrize(
    ("code", "hello", "error", "close"),
    [
        (None, {"token": "guess"}, "bad_token", 4001),
        (None, {"token": "0" * 16 + "." + "a" * 32, "watch": True}, "bad_token", 4001),
        ("2222222222", {"watch": True}, "no_such_race", 4002),
        ("%7Bsite%7D", {"watch": True}, "no_such_race", 4002),
    ],
)
async def test_a_refused_hello_is_explained_before_the_close(server, code, hello, error, close):
    async with Table(server.url) as table, wire(server.url, code or table.code, hello) as line:
        assert (line.first["code"], await line.close_code()) == (error, close)


async def test_over_the_rate_moves_wait_and_other_messages_are_refused(launch):
    server = await launch()
    async with Table(server.url, undo=True) as table:
        (ada,) = await table.start("Ada")
        assert (await ada.play(*["home AC", "undo"] * 170)).seq == 339
        async with wire(server.url, table.code, {"watch": True}) as line:
            for _ in range(600):
                await line.send("ping")
            assert "50 a second" in (await line.next("error"))["message"]


async def test_a_run_is_limited_to_2000_moves(server):
    async with Table(server.url, undo=True) as table:
        (ada,) = await table.start("Ada")
        await ada.play(*["home AC", "undo"] * 1000)
        async with wire(server.url, table.code, {"token": table.tokens["Ada"]}) as line:
            assert "2,000" in (await line.ask("move", seq=2000, move="home AC"))["message"]


async def test_refusals_that_a_player_can_meet_name_their_reason(server):
    async with Table(server.url) as table:
        await table.join("Host")
        token = (await create_player(server.url, "Ada")).token
        async with wire(server.url, table.code, {"token": token}) as line:
            assert (await line.ask("start"))["reason"] == "host_only"
            assert (await line.ask("move", seq=0, move="home AC"))["reason"] == "not_started"
            for _ in range(4):
                await line.send("react", emoji="🔥")
            assert (await line.next("error"))["reason"] == "too_many_reactions"
            await line.send("resign")
            assert (await line.ask("ready"))["reason"] == "seat_needed"
