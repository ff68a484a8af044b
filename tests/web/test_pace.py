"""When an audience hears of moves."""

import asyncio
import random
import time
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from lucie.deals.model import Deal
from lucie.races.live.audience import Audience
from lucie.races.live.changes import scratch_copy
from lucie.races.live.pace import GATHERED, LONGEST, SHORTEST, TICK, WIDEN, Pace, next_beat
from lucie.races.live.peer import Member
from lucie.races.model import views
from lucie.races.model.race import Race, Seat, Standing
from lucie.races.model.run import Run
from lucie.store import Clock
from lucie_protocol import JSON
from lucie_protocol.messages import Progress, State
from lucie_protocol.shapes import Options
from tests.race.test_transitions import running


class Listener:
    codec, site = JSON, ""

    def __init__(self):
        self.heard = asyncio.Queue()

    def send(self, frame):
        self.heard.put_nowait(JSON.read_server(frame))


@pytest.mark.parametrize(
    ("window", "expected"),
    [(SHORTEST, [{"ada": 1}, {"ada": 3, "ben": 1}]), (GATHERED, [{"ada": 3, "ben": 1}])],
)
async def test_close_moves_are_told_together_and_at_rest_the_first_at_once(monkeypatch, window, expected):
    monkeypatch.setattr("lucie.races.live.audience.time", SimpleNamespace(monotonic=lambda: 100))
    race = Race("CODE", Options(), Deal("12"), seats={name: Seat(name, name, 0) for name in ("ada", "ben")})
    audience, listener = Audience(Clock(), pace := Pace()), Listener()
    pace.window = window
    audience.note_race(race)
    audience.admit(Member(listener, "n.1", None))
    listener.heard.get_nowait()
    for player, moves in [("ada", 1), ("ada", 2), ("ben", 1), ("ada", 3)]:
        race.standings[player] = Standing(moves=moves)
        audience.note_move(player)
    at_once = listener.heard.qsize()
    told = [await listener.heard.get() for _ in expected]
    assert [{entry.id: entry.moves for entry in one.players} for one in told] == expected
    assert at_once == len(expected) - 1


@pytest.mark.parametrize(
    ("loads", "window"),
    [
        ([0.5] * 99, SHORTEST),
        ([0.9] * 99, GATHERED),
        ([0.7] * 99 + [5, 5], GATHERED),
        ([1] * 25, LONGEST),
        ([1] * 99 + [0.5] * 40, SHORTEST),
    ],
)
def test_the_window_is_longest_only_while_the_node_stays_fully_busy(loads, window):
    pace = Pace()
    for load in loads:
        pace.note_load(load)
    assert pace.window == window


class Machine:
    """The clocks and the sleep of a machine whose load the test decides."""

    def __init__(self):
        self.now = self.worked = 0
        self._ticks = asyncio.Queue()
        self._asleep = asyncio.Event()

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.worked

    async def sleep(self, seconds):
        self._asleep.set()
        working, late = await self._ticks.get()
        self.now += seconds + late
        self.worked += seconds * working

    async def run(self, ticks, working=0, late=0):
        for _ in range(ticks):
            await self._asleep.wait()
            self._asleep.clear()
            self._ticks.put_nowait((working, late))
        await self._asleep.wait()


@pytest.mark.parametrize("load", [{"working": 1}, {"late": 9}], ids=["own work", "other work"])
async def test_a_node_notices_that_it_is_busy_and_that_it_is_no_longer(monkeypatch, load):
    machine, pace = Machine(), Pace()
    monkeypatch.setattr("lucie.races.live.pace.time", machine)
    monkeypatch.setattr("lucie.races.live.pace.asyncio", machine)
    watching = asyncio.create_task(pace.watch())
    await machine.run(25, **load)
    assert pace.window == LONGEST
    await machine.run(40, working=0.5)
    assert pace.window == SHORTEST
    watching.cancel()


async def test_a_node_notices_by_the_real_clocks_that_its_loop_was_held_up():
    pace = Pace()
    watching = asyncio.create_task(pace.watch())
    await asyncio.sleep(0)
    while pace.window == SHORTEST:
        time.sleep(3 * TICK)
        await asyncio.sleep(0)
    watching.cancel()
    assert pace.window == SHORTEST * WIDEN


async def test_a_state_that_is_owed_does_not_wait_for_a_wide_window():
    race = Race("CODE", Options(), Deal("12"), seats={"ada": Seat("ada", "Ada", 0)})
    audience, member = Audience(Clock(), pace := Pace()), Member(listener := Listener(), "n.1", None)
    pace.window = 3600
    audience.note_race(race)
    audience.admit(member)
    listener.heard.get_nowait()
    audience.note_move("ada")
    audience.note_move("ada")
    audience.owe_state(member)
    while not isinstance(await listener.heard.get(), State):
        pass
    assert not member.stale


@pytest.mark.parametrize("seed", range(20))
async def test_every_entry_that_is_sent_is_the_one_that_the_race_shows(seed):
    chance, race = random.Random(seed), running("a", "b", "c", undo=seed % 2 == 1, open_boards=seed % 5 == 0)
    runs = {player: Run(race) for player in race.seats}
    audience, member = Audience(Clock(), Pace()), Member(listener := Listener(), "n.1", None)
    audience.note_race(race)
    audience.admit(member)
    for turn in range(300):
        player = chance.choice("abc")
        if race.status(race.seats[player]) != "playing" or not (moves := runs[player].game.legal_moves()):
            continue
        if chance.random() < 0.05:
            race = scratch_copy(race)
            race.seats[player].hints += 1
            audience.note_race(race)
        race.standings[player] = replace(runs[player].play(chance.choice(moves)), time_ms=turn)
        audience.note_move(player)
        audience._flush()
        while not listener.heard.empty():
            told = listener.heard.get_nowait()
        shown = Progress(views.players(race, [player], member.visible_layout))
        assert told == JSON.read_server(JSON.encode(shown))


async def test_a_fault_on_one_beat_holds_up_nobody_else(caplog):
    pace, called = Pace(), asyncio.Queue()
    beat = next_beat(time.monotonic())
    for callback in (lambda _: 1 / 0, called.put_nowait):
        pace.call_at(beat, callback)
    assert await called.get() == beat
    assert "ZeroDivisionError" in caplog.text
