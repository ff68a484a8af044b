"""Whole races, as players see them."""

import asyncio

import httpx
import pytest
from msgspec import UNSET

from lucie.engine import deal
from lucie_protocol import JSON, MSGPACK, RefusedError
from lucie_protocol.messages import (
    End,
    Error,
    Learning,
    Ready,
    Rematch,
    Remove,
    Resign,
    SetOptions,
    Start,
    State,
)
from tests.racing import MERCI_WIN, QUICK_WIN, STUCK, Table, entry, reach

FIRST_REDEAL = MERCI_WIN.index("redeal")


@pytest.mark.parametrize("codec", [MSGPACK, JSON], ids=lambda codec: codec.name)
async def test_three_friends_race_through_both_redeals_and_a_merci_to_a_rematch(server, codec):
    async with Table(server.url) as table:
        ada, ben, cy = players = await table.start("Ada", "Ben", "Cy", codec=codec)
        assert ada.state.board.fans == ben.state.board.fans == deal("12").fans

        await ben.play(*MERCI_WIN)
        await ada.play(*MERCI_WIN)
        await cy.play(*MERCI_WIN[:3])
        await cy.send(Resign())
        await reach("finished", *players)
        results = [(p.name, p.status, p.home, p.place, p.wins) for p in cy.race.players]
        assert results == [("Ada", "won", 52, 2, 0), ("Ben", "won", 52, 1, 1), ("Cy", "resigned", 3, 3, 0)]
        assert ada.race == ben.race == cy.race
        assert ada.race.seed == "12"

        await asyncio.gather(*(player.send(Rematch()) for player in players))
        await asyncio.gather(*(player.until(lambda player=player: player.race.next) for player in players))
        assert ada.race.next == ben.race.next == cy.race.next
        again = [await table.join(name, code=ada.race.next, codec=codec) for name in ("Ada", "Ben", "Cy")]
        for player in again:
            await player.send(Ready())
        await reach("running", *again)
        assert [player.wins for player in again[0].race.players] == [0, 1, 0]
        assert again[0].state.board.fans != deal("12").fans
        assert not again[0].race.chosen


async def test_no_card_is_sent_before_the_start_and_no_seed_before_the_finish(server):
    async with Table(server.url, seed="a secret", countdown=1) as table, httpx.AsyncClient() as http:
        (ada, ben), guest = [await table.join(name) for name in ("Ada", "Ben")], await table.join(None)
        await ada.send(Start())
        await reach("running", ada, ben, guest)
        states = [
            message for client in (ada, guest) for message in client.inbox if isinstance(message, State)
        ]
        assert {state.race.phase for state in states} == {"lobby", "countdown", "running"}
        for state in states:
            assert state.race.seed is None
            assert (state.board is not None) == (state.race.phase == "running" and state.you is not None)
            assert all(player.board is UNSET for player in state.race.players)
        text = (await http.get(f"{server.url}/api/races/{table.code}")).text
        assert "secret" not in text
        assert "fans" not in text


async def test_who_has_finished_watches_others_up_to_their_own_layout(server):
    async with Table(server.url) as table:
        ada, ben, cy = await table.start("Ada", "Ben", "Cy")
        await ada.send(Resign())
        await ben.play(*MERCI_WIN[:FIRST_REDEAL])
        for viewer in (ada, cy):
            await viewer.until(lambda viewer=viewer: entry(viewer, ben).moves == FIRST_REDEAL)
        await ada.until(lambda: entry(ada, ben).board)
        assert entry(ada, ben).board.seq == FIRST_REDEAL
        assert entry(cy, ben).board is UNSET

        assert (await ben.play("redeal")).board.layout == 2
        await ada.until(lambda: entry(ada, ben).layout == 2)
        assert entry(ada, ben).board is UNSET


async def test_open_boards_are_shown_to_spectators(server):
    async with Table(server.url, open_boards=True) as table:
        (ada,), guest = await table.start("Ada"), await table.join(None)
        await ada.play(*MERCI_WIN[: FIRST_REDEAL + 1])
        await guest.until(lambda: entry(guest, ada).layout == 2)
        assert entry(guest, ada).board.layout == 2
        assert guest.state.you is None


async def test_a_race_ends_at_its_time_limit(server):
    async with Table(server.url, time_limit=1) as table:
        (ada,) = await table.start("Ada")
        await reach("finished", ada)
        assert (ada.me.status, ada.me.place, ada.race.ends_at - ada.race.starts_at) == ("timed_out", 1, 1000)
        with pytest.raises(RefusedError, match="finished"):
            await ada.play(MERCI_WIN[0])


async def test_a_stuck_player_is_out_and_who_comes_later_sees_the_results(server):
    async with Table(server.url, seed=1, rules="classic") as table:
        (ada,) = await table.start("Ada")
        await ada.play(*STUCK)
        await reach("finished", ada)
        late = await table.join("Late")
        assert [(player.name, player.status, player.home) for player in late.race.players] == [
            ("Ada", "stuck", 10)
        ]


async def test_a_latecomers_clock_starts_on_sitting_down(server):
    async with Table(server.url, seed=4) as table:
        (ada,) = await table.start("Ada")
        await ada.play(*QUICK_WIN[:-1])
        ben = await table.join("Ben")
        assert ben.me.starts_at > ben.race.starts_at == ada.me.starts_at
        await ben.play(*QUICK_WIN)
        await ben.until(lambda: ben.me.status == "won")
        assert 0 < ben.me.time_ms <= await ben.ping() + 5 - ben.me.starts_at


async def test_undo_returns_the_board_and_the_time_of_the_card_before(server):
    async with Table(server.url, undo=True, auto_home=False) as table:
        (ada,) = await table.start("Ada")
        await ada.play("home AC")
        await ada.until(lambda: ada.me.moves == 1)
        first = ada.me.time_ms
        await ada.play("home AD")
        board = (await ada.play("undo")).board
        await ada.until(lambda: ada.me.moves == 3)
        assert (board.undos, board.seq, board.foundations["D"]) == (1, 3, 0)
        assert (ada.me.home, ada.me.time_ms) == (1, first)


async def test_a_second_tab_takes_over_the_seat_and_the_first_stays_away(server):
    async with Table(server.url) as table:
        (first,) = await table.start("Ada")
        await first.play(*MERCI_WIN[:5])
        second = await table.join("Ada")
        with pytest.raises(RefusedError) as refusal:
            await first.until(lambda: False)
        assert refusal.value.code == "replaced"
        await second.play(*MERCI_WIN[5:])
        await reach("finished", second)
        assert (second.me.online, second.me.status) == (True, "won")


async def test_a_seat_survives_going_offline(server):
    async with Table(server.url) as table:
        ada, ben = await table.start("Ada", "Ben")
        await ben.close()
        await ada.until(lambda: not entry(ada, ben).online)
        await table.join("Ben")
        await ada.until(lambda: entry(ada, ben).online)
        assert len(ada.race.players) == 2


async def test_a_teacher_hosts_without_a_seat(server):
    async with Table(server.url) as table:
        teacher, ada, pest = (
            await table.join("Teacher", watch=True),
            await table.join("Ada"),
            await table.join("Pest"),
        )
        assert teacher.race.host == teacher.state.you
        await ada.send(Start())
        assert (await ada.receive(Error)).code == "not_allowed"

        await teacher.send(Remove(pest.state.you))
        with pytest.raises(RefusedError, match="removed"):
            await pest.until(lambda: False)
        with pytest.raises(RefusedError, match="removed"):
            await table.join("Pest")

        await teacher.send(SetOptions({"rules": "classic", "seed": " 4 "}))
        await teacher.send(Start())
        await reach("running", ada)
        assert (ada.race.options.rules, ada.state.board.fans) == ("classic", deal("4").fans)
        await teacher.send(End())
        await ada.until(lambda: ada.race.ends_at <= ada.state.now + 30_000)


async def test_resigning_in_the_lobby_frees_the_seat_and_keeps_the_view(server):
    async with Table(server.url, max_players=1) as table:
        ada = await table.join("Ada")
        with pytest.raises(RefusedError) as refusal:
            await table.join("Ben")
        assert refusal.value.code == "race_full"
        await ada.send(Resign())
        await ada.until(lambda: not ada.race.players)
        await table.join("Ben")
        await ada.until(lambda: [player.name for player in ada.race.players] == ["Ben"])
        await ada.send(Ready())
        assert (await ada.receive(Error)).code == "not_allowed"


async def test_players_of_one_race_may_sit_on_different_nodes(server, launch):
    other = await launch()
    async with Table(server.url) as table:
        ada, ben = await table.join("Ada"), await table.join("Ben", url=other.url)
        await ada.send(Start())
        await reach("running", ada, ben)
        await asyncio.gather(ada.play(*MERCI_WIN[:40]), ben.play(*MERCI_WIN))
        await ben.until(lambda: entry(ben, ada).moves == 40)
        await ada.play(*MERCI_WIN[40:])
        await reach("finished", ada, ben)
        assert ada.race == ben.race


async def test_the_host_sees_who_is_in_a_lesson_until_the_start(server):
    async with Table(server.url) as table:
        ada, ben = await table.join("Ada"), await table.join("Ben")
        await ben.send(Learning())
        await ada.until(lambda: entry(ada, ben) and entry(ada, ben).learning)
        await ada.send(Start())
        await reach("running", ada)
        assert not entry(ada, ben).learning
