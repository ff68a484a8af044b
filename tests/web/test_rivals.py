"""Bots, ghosts, quick races, reactions and link previews."""

import asyncio

import pytest

from lucie.engine import Game
from lucie.solver import is_fair, play_bot
from lucie_protocol import Client
from lucie_protocol.messages import (
    AddBot,
    Error,
    React,
    Reaction,
    Ready,
    Rematch,
    Resign,
    SetOptions,
    Skip,
    Start,
)
from tests.racing import MERCI_WIN, Table, reach
from tests.web.almanac import Almanac


def test_bots_play_legal_games_at_a_human_pace_and_better_at_each_level():
    fair = [str(seed) for seed in range(70) if is_fair(seed)]
    wins = []
    for level in ("easy", "medium", "hard"):
        logs = [play_bot(seed, "merci", level, 1) for seed in fair]
        games = [Game(seed, moves=[move for _, move in log]) for seed, log in zip(fair, logs, strict=True)]
        assert all(game.won or game.stuck for game in games)
        assert all(20_000 < log[-1][0] < 900_000 for log in logs)
        wins.append(sum(game.won for game in games))
    assert wins[0] < wins[1] < wins[2] == len(fair)


async def test_a_bot_moves_as_time_passes_never_early_and_on_a_new_node(almanac, own_redis):
    async with Table(almanac.url) as table:
        ada = await table.join("Ada")
        await ada.send(AddBot("hard"))
        await ada.send(SetOptions({"seed": "4"}))
        await ada.send(Start())
        await reach("running", ada)
        assert [(player.bot, player.online, player.moves) for player in ada.race.players[1:]] == [
            ("hard", True, 0)
        ]
        almanac.wait(15)
        await ada.until(lambda: ada.race.players[1].moves)
        seen, elapsed = ada.race.players[1].moves, await ada.ping() - ada.race.starts_at

        successor = await table.enter_async_context(Almanac(own_redis.url, almanac.clock))
        ada = await table.join("Ada", url=successor.url)
        assert ada.race.players[1].moves >= seen
        await ada.send(Resign())
        await ada.send(Skip())
        await reach("finished", ada)
        bot = ada.race.players[1]
        steps = (await almanac.get(f"/api/races/{table.code}/replay"))["players"][1]["moves"]
        assert steps[seen - 1]["ms"] <= elapsed < bot.time_ms == steps[-1]["ms"]
        assert (bot.status, bot.place) == ("won", 1)

        await ada.send(Rematch())
        await ada.until(lambda: ada.race.next)
        again = await table.join("Ada", code=ada.race.next)
        await again.send(Ready())
        await reach("running", again)
        assert (again.race.players[0].id, again.race.players[0].wins) == (bot.id, 1)


async def test_a_race_finishes_by_itself_when_its_last_bot_does_and_a_deadline_stops_one(almanac):
    for time_limit, status in ((900, "won"), (10, "timed_out")):
        async with Table(almanac.url, time_limit=time_limit) as table:
            ada = await table.join("Ada")
            for message in (AddBot("hard"), Start(), Skip(), Resign()):
                await ada.send(message)
            assert "still playing" in (await ada.receive(Error)).message
            await ada.ping()
            almanac.wait(600)
            await reach("finished", ada)
            bot = ada.race.players[1]
            assert (bot.status, bot.time_ms <= ada.race.ends_at - ada.race.starts_at) == (status, True)


async def test_a_challenge_carries_both_runs_when_it_is_passed_on(server, http):
    async with Table(server.url, undo=True) as table:
        (ada,) = await table.start("Ada")
        link = f"/api/challenges/{table.code}/{ada.me.id}"
        assert (await http.post(link)).status_code == 403
        await ada.play("home AC", "undo", *MERCI_WIN)
        await reach("finished", ada)
        assert "Can you beat Ada? 52 cards" in (await http.get(link.replace("api/challenges", "c"))).text

        ben = await table.join("Ben", code=(await http.post(link)).json()["code"])
        await ben.send(SetOptions({"seed": "other"}))
        assert "ghost" in (await ben.receive(Error)).message
        await ben.send(Start())
        await reach("running", ben)
        await ben.play(*MERCI_WIN[:3])
        await ben.send(Resign())
        await ben.send(Skip())
        await reach("finished", ben)
        ghost = ben.race.players[0]
        assert (ghost.ghost, ghost.name, ghost.status, ghost.time_ms) == (True, "Ada", "won", ada.me.time_ms)
        onward = (await http.get(f"/api/challenges/{ben.race.code}/{ben.me.id}")).json()
        assert [(ghost["name"], ghost["home"]) for ghost in onward["ghosts"]] == [("Ben", 3), ("Ada", 52)]


async def test_a_quick_race_joins_those_who_wait_and_fills_up_with_bots(almanac):
    async def quick():
        return (await almanac.ask("POST", "/api/quick")).json()["code"]

    (code,) = set(await asyncio.gather(quick(), quick()))
    async with Table(almanac.url) as table:
        ada, ben = await table.join("Ada", code=code), await table.join("Ben", code=code)
        await ada.send(Start())
        assert ((await ada.receive(Error)).code, ada.race.host) == ("not_allowed", None)
        almanac.wait(8)
        await reach("running", ada, ben)
        assert [bool(player.bot) for player in ada.race.players] == [False, False, True, True]
        assert await quick() != code


async def test_reactions_reach_other_nodes_and_are_limited(server, launch):
    async with Table(server.url) as table:
        ada, guest = await table.join("Ada"), await table.join(None, url=(await launch()).url)
        await ada.send(React("<b>"))
        assert (await ada.receive(Error)).code == "bad_message"
        for _ in range(6):
            await ada.send(React("🔥"))
        assert await guest.receive(Reaction) == Reaction(ada.me.id, "🔥")
        assert (await ada.receive(Error)).code == "rate_limited"


@pytest.mark.parametrize(
    ("path", "title"), [("/r/{}", "&lt;Ada&gt; invites you"), ("/daily", "Lucie daily #")]
)
async def test_a_link_unfurls_with_a_title_and_a_picture(server, http, path, title):
    async with Table(server.url) as table:
        await table.join("<Ada>")
        page = (await http.get(path.format(table.code))).text
    assert f'property="og:title" content="{title}' in page
    picture = await http.get(page.partition('og:image" content="')[2].partition('"')[0])
    assert picture.content.startswith(b"\x89PNG")


async def test_a_stranger_who_leaves_can_be_skipped_after_30_seconds(almanac):
    async with Table(almanac.url) as table:
        ada = await table.join("Ada")
        async with Client(almanac.url, table.code, (await almanac.player("Ben")).token):
            await ada.send(Start())
            await ada.send(Resign())
            await ada.until(lambda: ada.me.status == "resigned")
        await ada.until(lambda: ada.race.players[1].offline_since)
        await ada.send(Skip())
        refusal = await ada.receive(Error)
        assert (refusal.code, refusal.reason) == ("not_allowed", "still_playing")
        almanac.wait(30)
        await ada.send(Skip())
        await reach("finished", ada)
        assert (ada.race.ending, ada.race.players[1].status) == ("skipped", "timed_out")
