"""Race logic, without a socket or a sleep."""

import contextlib
import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lucie.deals.model import Deal
from lucie.races.model import ranking, seating, series, transitions, views
from lucie.races.model.race import Race, Standing
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Options

PHASES = ["lobby", "countdown", "running", "finished"]


def lobby(*players, seed="12", **options):
    race = Race("2222222222", Options(**options), Deal(seed), now=1000)
    for player in players:
        seating.sit(race, f"node.{player}", player, player)
    return race


def running(*players, **options):
    race = lobby(*players, countdown=0, **options)
    transitions.start(race, players[0])
    return race


def wait(race, ms):
    race.now += ms
    transitions.advance(race)


def test_equals_share_a_place_and_a_point():
    race = running("a", "b", "c", "d")
    race.standings = {
        "a": Standing(time_ms=900, home=30, moves=31),
        "b": Standing(time_ms=900, home=30, moves=31),
        "c": Standing(time_ms=901, home=30),
        "d": Standing(time_ms=5, home=29),
    }
    assert ranking.places(race) == {}
    wait(race, 900_000)
    assert ranking.places(race) == {"a": 1, "b": 1, "c": 3, "d": 4}
    assert series.sequel(race, "3333333333", Deal("x")).wins == {"a": 1, "b": 1}


def test_a_tie_with_someone_who_made_no_move_is_a_win_for_neither():
    race = running("a", "b")
    race.standings = {"a": Standing(home=3, moves=5), "b": Standing(home=3, moves=3)}
    wait(race, 900_000)
    assert (ranking.places(race), ranking.series_score(race)) == ({"a": 1, "b": 1}, {})


def test_the_hosts_role_passes_after_two_minutes_to_the_longest_seated_player_online():
    race = lobby("host", "away", "next", "last")
    seating.drop_connections(race, lambda connection_id: connection_id in ("node.host", "node.away"))
    assert transitions.next_instant(race) == race.now + 120_000
    wait(race, 119_999)
    assert race.host == "host"
    wait(race, 1)
    assert race.host == "next"


def test_a_host_who_comes_back_in_time_keeps_the_role():
    race = lobby("host", "other")
    seating.drop_connections(race, lambda connection_id: connection_id == "node.host")
    wait(race, 100_000)
    seating.watch(race, "node.again", "host")
    wait(race, 100_000)
    assert race.host == "host"


def test_a_race_starts_by_itself_once_enough_players_are_ready():
    race = lobby("a", "b", "c", auto_start=2)
    for player, phase in (("a", "lobby"), ("c", "countdown")):
        transitions.set_ready(race, f"node.{player}", True)
        transitions.advance(race)
        assert race.phase == phase


def test_only_a_host_who_is_not_playing_can_end_a_race_and_never_later():
    race = running("host", "other", time_limit=60)
    with pytest.raises(RefusedError, match="own run"):
        transitions.end(race, "host")
    transitions.resign(race, "node.host")
    transitions.end(race, "host")
    wait(race, 10_000)
    transitions.end(race, "host")
    assert race.ends_at == race.starts_at + 30_000


def test_a_rematch_waits_for_those_who_are_still_there():
    race = running("a", "b", "c")
    seating.drop_connections(race, lambda connection_id: connection_id == "node.b")
    wait(race, 900_000)
    assert series.sequel(race, "3333333333", Deal("x")).options.auto_start == 2


def test_spectators_are_counted_across_nodes():
    race = lobby()
    race.nodes = {"one": 600, "two": 399}
    seating.watch(race, "three.1", None)
    with pytest.raises(RefusedError, match="1,000 spectators"):
        seating.watch(race, "one.1", None)


def test_a_full_gallery_has_room_for_the_host_but_not_without_end():
    race = lobby()
    race.nodes = {"one": 1000}
    for number in range(8):
        seating.watch(race, f"one.{number}", race.host or "host")
    with pytest.raises(RefusedError, match="1,000 spectators"):
        seating.watch(race, "one.8", race.host)


STEPS = [
    lambda race, who: seating.sit(race, f"node.{who}", who, who),
    lambda race, who: seating.watch(race, f"node.w{who}", who),
    lambda race, who: seating.drop_connections(race, lambda connection_id: connection_id.endswith(who)),
    lambda race, who: seating.remove(race, race.host, who),
    lambda race, who: transitions.set_ready(race, f"node.{who}", True),
    lambda race, who: transitions.resign(race, f"node.{who}"),
    transitions.start,
    transitions.end,
]


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(st.sampled_from(STEPS), st.sampled_from("abcd"), st.sampled_from([0, 1, 2000, 70_000]))
    )
)
def test_whatever_happens_a_race_goes_forwards_keeps_its_secrets_and_its_results(steps):
    race = lobby("a", "b", max_players=3, auto_start=3, time_limit=100)
    for step, who, pause in steps:
        before, places = copy.deepcopy(race), ranking.places(race)
        wait(race, pause)
        with contextlib.suppress(RefusedError):
            step(changed := copy.deepcopy(race), who)
            race = changed
        transitions.advance(race)

        assert PHASES.index(race.phase) >= PHASES.index(before.phase)
        assert len(race.seats) <= 3
        assert not race.seats.keys() & race.removed
        assert transitions.next_instant(race) > race.now
        assert (views.heading(race).seed is None) == (race.phase != "finished")
        if race.phase == "running":
            assert any(race.status(seat) == "playing" for seat in race.seats.values())
        if before.phase == "finished":
            assert (ranking.places(race), race.ends_at) == (places, before.ends_at)


def test_results_keep_the_names_that_they_were_made_with():
    race = running("a")
    wait(race, 900_000)
    seating.sit(race, "node.again", "a", "Something rude")
    assert race.seats["a"].name == "a"
