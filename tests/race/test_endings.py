"""Waiting for absent players, and why a race ends."""

import pytest
from msgspec import UNSET

from lucie.races.model import recordings, seating, transitions, views
from lucie.races.model.race import Seat
from lucie.races.model.run import Run
from lucie.races.rivals import describe_challenge
from lucie_protocol import RefusedError
from tests.race.test_transitions import lobby, running, wait
from tests.racing import MERCI_WIN, STUCK


def leave(race, player):
    seating.drop_connections(race, lambda connection_id: connection_id == f"node.{player}")


def reason_against_skipping(race):
    with pytest.raises(RefusedError, match="no person is still playing") as refused:
        recordings.skip(race, "node.a")
    return refused.value.reason


def test_the_wait_can_be_skipped_once_all_who_still_play_have_been_offline_for_30_seconds():
    race = running("a", "b", "c", time_limit=3600)
    transitions.resign(race, "node.a")
    leave(race, "b")
    left = race.now
    wait(race, 60_000)
    assert reason_against_skipping(race) == "still_playing"
    leave(race, "c")
    assert [player.offline_since for player in views.whole(race, 0).players] == [UNSET, left, race.now]
    wait(race, 29_999)
    assert reason_against_skipping(race) == "still_playing"
    wait(race, 1)
    recordings.skip(race, "node.a")
    shown = views.whole(race, 0)
    assert (shown.phase, shown.ending) == ("finished", "skipped")
    assert [player.status for player in shown.players] == ["resigned", "timed_out", "timed_out"]


def test_coming_back_starts_the_30_seconds_again():
    race = running("a", "b")
    transitions.resign(race, "node.a")
    leave(race, "b")
    wait(race, 40_000)
    seating.sit(race, "node.b", "b", "b")
    assert reason_against_skipping(race) == "still_playing"
    leave(race, "b")
    wait(race, 29_000)
    assert reason_against_skipping(race) == "still_playing"


def test_nobody_is_skipped_in_a_race_of_more_than_an_hour():
    race = running("a", "b", time_limit=3601)
    transitions.resign(race, "node.a")
    leave(race, "b")
    wait(race, 3_000_000)
    assert reason_against_skipping(race) == "still_playing"


def test_a_lobby_says_when_an_absent_hosts_role_will_pass():
    race = lobby("host", "other")
    assert views.heading(race).host_passes_at is UNSET
    leave(race, "host")
    assert views.heading(race).host_passes_at == race.now + 120_000
    wait(race, 120_000)
    assert (race.host, views.heading(race).host_passes_at) == ("other", UNSET)


def test_time_running_out_is_told_from_the_hosts_last_call():
    for pause, last_call, ending in (1000, True, "last_call"), (880_000, UNSET, "time_out"):
        race = running("a", "b")
        transitions.resign(race, "node.a")
        wait(race, pause)
        transitions.end(race, "a")
        assert (views.heading(race).last_call, views.heading(race).ending) == (last_call, UNSET)
        wait(race, 30_000)
        assert (views.heading(race).last_call, views.heading(race).ending) == (UNSET, ending)


def test_a_race_that_everyone_plays_out_names_its_last_player_even_after_a_last_call():
    race = running("a", "b", "c")
    transitions.resign(race, "node.a")
    transitions.end(race, "a")
    for player in "cb":
        wait(race, 1000)
        transitions.resign(race, f"node.{player}")
    transitions.advance(race)
    assert (views.heading(race).ending, views.heading(race).last_player) == ("played", "b")


@pytest.mark.parametrize(
    ("rules", "moves", "status"),
    [("classic", STUCK, "stuck"), ("classic", STUCK[:-1], "resigned"), ("merci", STUCK, "resigned")],
    ids=["no move left", "a card still moves", "the merci is left"],
)
def test_finishing_with_only_undo_left_is_being_stuck(rules, moves, status):
    race = running("a", rules=rules, undo=True, seed="1")
    race.standings["a"] = Run(race, moves[:-1]).play(moves[-1])
    assert race.status(race.seats["a"]) == "playing"
    transitions.resign(race, "node.a")
    assert race.status(race.seats["a"]) == status


def test_a_ghost_that_a_last_call_cut_short_is_whole_in_the_next_challenge():
    race = running("a")
    recording = recordings.record((1000 * n, move) for n, move in enumerate(MERCI_WIN))
    recordings.add(race, Seat("ghost", "Ada", 0, ghost=True, recording=recording))
    transitions.resign(race, "node.a")
    transitions.end(race, "a")
    wait(race, 30_000)
    assert race.status(race.seats["ghost"]) == "timed_out"
    (ghost,) = describe_challenge(race, "ghost").ghosts
    assert (ghost.status, ghost.home) == ("won", 52)
