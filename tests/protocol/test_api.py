"""The Python client's functions for the daily, rounds, clubs and sites."""

import datetime

import pytest
from msgspec.structs import fields

from lucie_protocol import RefusedError, api, create_race
from lucie_protocol.bodies import RaceOptions, RoundOptions
from tests.processes import Redis
from tests.sites.support import GAZETTE, identity
from tests.web import games
from tests.web.almanac import Almanac


@pytest.fixture
async def almanac(tmp_path):
    site = GAZETTE | {"title": "The Gazette", "daily": {"first": datetime.date(2027, 2, 28)}}
    async with Redis(tmp_path / "redis") as redis, Almanac(redis.url, sites={"gazette": site}) as server:
        server.set("2027-03-01T12:00Z")
        yield server


async def test_a_sites_reader_plays_its_daily_and_makes_its_games(almanac):
    url = almanac.url
    assert (await api.read_site(url, "gazette")).title == "The Gazette"
    ada = await api.sign_in(url, "gazette", identity())
    attempt = await api.attempt_daily(url, ada.token, site="gazette")
    await games.race(almanac, attempt.code, (ada, 5))
    day = await api.read_daily(url, ada.token, site="gazette", size=1, checked=True)
    assert (day.number, day.you.entry.home, [row.name for row in day.leaderboard]) == (2, 5, ["Ada"])
    assert (await api.read_daily(url)).leaderboard == []
    almanac.wait(games.DAY)
    assert (await api.read_daily(url, date=day.date, site="gazette")).players == 1

    race = await create_race(url, site="gazette", title="Lunch")
    assert (await games.connect(almanac, race.code)).race.site == "gazette"
    round_ = await api.create_round(url, ada.token, site="gazette")
    assert (await api.read_round(url, round_.code)).site == "gazette"


async def test_a_round_is_made_played_and_closed(almanac):
    url, (ada, ben) = almanac.url, await games.people(almanac, "Ada", "Ben")
    code = (await api.create_round(url, ada.token, seed=12, title="Lunch", open_for=3600)).code
    await games.race(almanac, (await api.attempt_round(url, code, ben.token)).code, (ben, 3))
    found = await api.read_round(url, f"{code[:5]} {code[5:]}?", ben.token)
    assert (found.title, found.closed, found.you.entry.home) == ("Lunch", False, 3)
    with pytest.raises(RefusedError) as refused:
        await api.close_round(url, code, ben.token)
    assert (refused.value.code, refused.value.reason) == ("not_allowed", "maker_only")
    assert (await api.close_round(url, code, ada.token)).seed == "12"


async def test_a_club_races_and_its_owner_runs_it(almanac):
    url, (ada, ben, cy) = almanac.url, await games.people(almanac, "Ada", "Ben", "Cy")
    club = (await api.create_club(url, "Fridays", ada.token)).club
    for player in (ben, cy):
        assert [one.name for one in await api.join_club(url, club, player.token)] == ["Fridays"]
    race = await api.gather_club(url, club, ben.token, title="Friday")
    assert [one.race for one in await api.read_my_clubs(url, ada.token)] == [race.code]
    await games.race(almanac, race.code, (ada, 2), (ben, 1))
    assert [game.title for game in (await api.read_club(url, club)).games] == ["Friday"]
    assert (await api.read_club(url, club, month="2027-02")).month == "2027-02"
    assert (await api.read_daily(url, club=club)).club.name == "Fridays"

    assert (await api.rename_club(url, club, ada.token, name="Mondays")).name == "Mondays"
    assert (await api.assist_member(url, club, ada.token, player=ben.id, undo=True)).assists[ben.id].undo
    assert (await api.remove_member(url, club, ada.token, player=cy.id)).member_count == 2
    assert await api.leave_club(url, club, ben.token) == []


async def test_a_lost_player_gets_their_membership_back(almanac):
    url, (ada, old, new) = almanac.url, await games.people(almanac, "Ada", "Ben", "Ben again")
    club = await games.club_of(almanac, ada, old)
    assert len((await api.claim_membership(url, club, new.token, member=old.id)).claims) == 1
    assert (await api.drop_claim(url, club, new.token, player=new.id)).claims == []
    await api.claim_membership(url, club, new.token, member=old.id)
    moved = await api.confirm_claim(url, club, ada.token, player=new.id)
    assert {member.id for member in moved.members} == {ada.id, new.id}
    assert (await api.take_membership_back(url, club, old.token)).you.member


def test_the_keywords_are_the_routes_options():
    assert set(api._RoundOptions.__annotations__) == {field.name for field in fields(RoundOptions)}
    of_practice = {"practice", "untimed", "key"}
    assert set(api._RaceOptions.__annotations__) == {one.name for one in fields(RaceOptions)} - of_practice


@pytest.mark.parametrize(
    "link", ["G4MZXKA3S5", "https://example.org/r/", "https://example.org/round/G4MZXKA3S5"]
)
def test_what_is_not_a_races_link_is_named(link):
    with pytest.raises(ValueError, match="is not a race's link"):
        api.split_link(link)
