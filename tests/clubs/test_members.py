"""Who is in a club, and who owns it, after any changes in any order."""

import contextlib
import copy
from functools import partial
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lucie.clubs import model
from lucie.clubs.model import Club
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Assists

MONTH = "2027-03"
PLAYERS = ("ada", "ben", "cy", "dan", "eve")
ANYONE = st.sampled_from(PLAYERS)
KINDS = ("join", "move", "take back", "leave", "remove", "claim", "confirm", "decline", "assist")
CHANGES = st.lists(st.tuples(st.sampled_from(KINDS), ANYONE, ANYONE), min_size=10, max_size=40)


def club_of(*members):
    """The first is the owner. They joined at the instants 1, 2, 3 and so on."""
    club = Club(owner=members[0])
    for now, member in enumerate(members, 1):
        model.join(club, member, now, MONTH)
    return club


def move(club, old, new, now):
    model.claim(club, new, old, now)
    model.confirm(club, old, new, now, MONTH)


def tried(club, change):
    """As the server does: a change edits a copy, and a refusal saves nothing."""
    with contextlib.suppress(RefusedError):
        change(after := copy.deepcopy(club))
        return after
    return club


def history(club, changes):
    """The club after each change."""
    for now, (kind, one, other) in enumerate(changes, 10):
        change = {
            "join": partial(model.join, player=one, now=now, month=MONTH),
            "move": partial(move, old=one, new=other, now=now),
            "take back": partial(model.take_back, old=one, now=now, month=MONTH),
            "leave": partial(model.leave, player=one, scored_in=MONTH),
            "remove": partial(model.remove, by=club.owner, player=one, scored_in=MONTH),
            "claim": partial(model.claim, player=one, member=other, now=now),
            "confirm": partial(model.confirm, by=one, player=other, now=now, month=MONTH),
            "decline": partial(model.drop_claim, by=one, player=other),
            "assist": partial(model.assist, by=club.owner, player=one, assists=Assists(undo=True)),
        }[kind]
        yield (club := tried(club, change))


def reason(change, *arguments):
    with pytest.raises(RefusedError) as refusal:
        change(*arguments)
    return refusal.value.reason


@given(CHANGES)
@settings(max_examples=200)
def test_the_owner_is_a_member_and_each_member_is_one_present_player(changes):
    for club in history(club_of("ada", "ben", "cy"), changes):
        assert club.owner in club.members or not club.members
        assert not club.members.keys() & {*club.removed, *club.transfers}
        assert club.assists.keys() <= club.members.keys()
        assert {club.holder(player) for player in PLAYERS}.isdisjoint(club.transfers)
        for member in club.members:
            assert club.departed(MONTH).isdisjoint(club.players_of(member))


@given(CHANGES)
@settings(max_examples=200)
def test_no_way_into_a_club_passes_its_limit(changes):
    club = club_of("ada", "ben", "dan")
    move(club, "ben", "dan", 5)
    club.unread_members = model.MAX_MEMBERS - 3
    for after in history(club, changes):
        assert len(after.members) <= 3


def test_a_place_in_a_full_club_can_be_taken_back_and_whoever_had_it_is_then_out():
    club = club_of("ada", "ben", "dan")
    move(club, "ben", "dan", 10)
    club.unread_members = model.MAX_MEMBERS - 2
    assert reason(model.join, club, "eve", 11, MONTH) == "club_full"
    model.take_back(club, "ben", 11, MONTH)
    assert club.members.keys() == {"ada", "ben"}


def test_a_club_without_an_owner_has_no_limit_and_no_claims():
    club = Club(unread_members=model.MAX_MEMBERS)
    model.join(club, "ada", 1, MONTH)
    assert (list(club.members), club.owner) == (["ada"], None)
    assert reason(model.claim, club, "ben", "ada", 2) == "no_owner"


@pytest.mark.parametrize("member", ["ada", "ben"])
def test_confirmations_a_refusal_and_a_take_back_in_any_order_leave_one_holder(member):
    start = club_of("ada", "ben", "cy")
    move(start, member, "first", 10)
    for player in ("second", "third"):
        model.claim(start, player, "first", model.NEWCOMER_FOR)
    now = model.NEWCOMER_FOR + 12
    changes = [
        partial(model.confirm, by="cy", player="second", now=now, month=MONTH),
        partial(model.confirm, by="cy", player="third", now=now, month=MONTH),
        partial(model.drop_claim, by="cy", player="second"),
        partial(model.take_back, old=member, now=now, month=MONTH),
    ]
    holders = set()
    for order in permutations(changes):
        club = start
        for change in order:
            club = tried(club, change)
            (holder,) = club.members.keys() & {member, "first", "second", "third"}
            assert (len(club.members), club.owner) == (3, holder if member == "ada" else "ada")
            holders.add(holder)
        assert holder == member
    assert len(holders) == 4


@given(CHANGES, ANYONE, ANYONE)
def test_taking_a_place_back_at_once_leaves_the_members_and_the_owner_as_they_were(changes, old, new):
    *_, before = history(club_of("ada", "ben", "cy"), changes)
    after = tried(before, partial(move, old=old, new=new, now=100))
    if after is not before:
        model.take_back(after, old, 101, MONTH)
        assert (after.members, after.owner) == (before.members, before.owner)


def test_a_claim_lasts_seven_days_and_a_place_can_be_taken_back_for_thirty():
    day, club = 86_400_000, club_of("ada", "ben")
    model.claim(club, "phone", "ben", 10)
    assert reason(model.confirm, club, "ada", "phone", 10 + 7 * day, MONTH) == "no_such_claim"
    model.confirm(club, "ada", "phone", now := 9 + 7 * day, MONTH)
    assert reason(model.take_back, club, "ben", now + 30 * day, MONTH) == "nothing_to_take_back"
    model.take_back(club, "ben", now + 30 * day - 1, MONTH)
    assert club.members == {"ada": 1, "ben": 2}


def test_a_removed_member_comes_back_on_neither_device():
    club = club_of("ada", "ben")
    move(club, "ben", "phone", 10)
    model.remove(club, "ada", "phone", None)
    assert reason(model.join, club, "phone", 11, MONTH) == "club_removed"
    assert reason(model.join, club, "ben", 11, MONTH) == "club_moved"
    assert reason(model.take_back, club, "ben", 11, MONTH) == "club_removed"
