"""Every page agrees with a plain model, whatever players and the operator do and wherever a write is cut off.

For a longer search: `MODEL_RUNS=300 MODEL_SEED=2 scripts/test tests/model --timeout=0`.
"""

import asyncio
import os
from functools import partial

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from lucie.store import node
from tests.model.machine import WIN, Machine
from tests.model.plain import DAY
from tests.model.world import World
from tests.processes import Redis


@pytest.fixture(scope="module")
def new_machine(tmp_path_factory):
    """Hypothesis cannot await, so the world has an event loop of its own."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner, pytest.MonkeyPatch.context() as patch:
        patch.setattr(node, "HEARTBEAT", 86_400)  # its commands would move the place of a cut
        redis = runner.run(Redis(tmp_path_factory.mktemp("redis")).start())
        world = World(redis.url)
        yield partial(Machine, world, runner.run)
        runner.run(world.features.close())
        runner.run(redis.kill())


def test_every_page_agrees_with_the_model(new_machine):
    options = settings(
        max_examples=int(os.environ.get("MODEL_RUNS", "12")),
        stateful_step_count=25,
        phases=[Phase.generate],  # shrinking would take minutes
        suppress_health_check=[HealthCheck.too_slow],
    )
    run_state_machine_as_test(
        seed(int(os.environ.get("MODEL_SEED", "1")))(lambda: new_machine()), settings=options
    )


# Stories that once went wrong. Ada, Ben and Cy are members, and Dan is a guest. A step takes each by their
# place among the players who are left, and `move` takes `to` by the place among the others.
ADA, BEN, CY, DAN = range(4)
DAN_AS_OTHER = 2


@pytest.fixture
def club(new_machine):
    machine = new_machine()
    machine.found_a_club("31T21:00", race=[], round_=[])
    return machine


def test_two_members_who_prove_to_be_one_have_one_run_in_each_counted_game(club):
    club.join(DAN)
    club.race([(BEN, 12), (DAN, 22), (ADA, 8)])
    club.open_round(ADA, DAY)
    club.play_round(0, [(BEN, 12), (DAN, WIN), (ADA, 8)])
    club.close_round(0, ADA)
    club.play_daily([(DAN, 12), (BEN, WIN), (ADA, 8)])
    club.wait_until("12:00", days=3)
    club.move(BEN, to=DAN_AS_OTHER)
    club.take_back(0)


def test_a_player_who_loses_a_place_by_its_taking_back_is_no_champion_of_that_month(club):
    club.move(BEN, to=DAN_AS_OTHER)
    club.race([(DAN, WIN), (ADA, 8)])
    club.take_back(0)
    club.wait_until("00:45")


def test_a_member_who_left_stays_out_of_that_month_on_a_new_phone(club):
    club.race([(BEN, WIN), (ADA, 8)])
    club.leave(BEN)
    club.wait_until("00:45")
    club.join(BEN)
    club.move(BEN)


def test_a_member_who_left_stays_out_of_that_month_when_their_run_is_cleared(club):
    club.race([(BEN, WIN), (ADA, 8)])
    club.judge(BEN)
    club.leave(BEN)
    club.judge(BEN)
    club.wait_until("00:45")


def test_a_barred_member_loses_a_round_that_they_won_on_their_old_phone(club):
    club.open_round(ADA, DAY)
    club.play_round(0, [(BEN, WIN), (ADA, 8)])
    club.close_round(0, ADA)
    club.move(BEN, to=DAN_AS_OTHER)
    club.bar(DAN)


def test_a_move_adds_no_run_to_a_game_that_is_counted(club):
    club.play_daily([(DAN, WIN), (ADA, 8), (CY, 2)])
    club.wait_until("00:45")
    club.move(BEN, to=DAN_AS_OTHER)


def test_a_club_that_was_inherited_by_another_members_place_goes_back_with_it(club):
    club.join(DAN)
    club.move(BEN, to=DAN_AS_OTHER)
    club.leave(ADA)
    club.take_back(0)


def test_older_dailies_follow_a_place_there_and_back(club):
    club.play_daily([(DAN, WIN), (ADA, 8)])
    club.wait_until("12:00", days=3)
    club.join(DAN)
    club.move(BEN, to=DAN_AS_OTHER)
    club.take_back(0)


def test_a_schedule_goes_on_through_a_move_an_early_close_a_rest_and_a_months_end(club):
    club.start_schedule(500)
    club.play_round(0, [(BEN, WIN), (ADA, 8)])
    club.move(ADA)
    club.close_round(0, -1)
    for _ in range(5):
        club.wait_until("12:00", days=8)
    club.stop_schedule()


def test_a_schedule_opens_one_round_wherever_its_start_is_cut_off(new_machine):
    for commands in range(2, 40, 3):
        club = new_machine()
        club.found_a_club("31T21:00", race=[], round_=[])
        club.start_schedule(2, cut=(commands, True))
        club.wait_until("23:54")


def test_a_bar_is_whole_wherever_it_is_cut_off(new_machine):
    for commands in range(1, 100, 6):
        club = new_machine()
        club.found_a_club("31T21:00", race=[(BEN, 12), (ADA, 8)], round_=[])
        club.bar(BEN, cut=(commands, True))


def test_the_members_on_the_page_follow_a_change_wherever_it_is_cut_off(club):
    for commands in range(2, 20):
        change = club.leave if len(club.model.members) == 4 else club.join
        change(DAN, cut=(commands, True))
