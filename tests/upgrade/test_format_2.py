"""What the last release of format 2 has stored opens whole, and can be played on and moderated."""

import json
import re

import pytest

from lucie.clubs import club_id
from lucie.clubs import store as clubs
from lucie.players.store import key_beside
from lucie.races.model.recordings import SKIP_AFTER
from lucie.rounds import store as rounds
from lucie.store import MEMORY, keys
from lucie.store.backup.records import SortedSet
from lucie_protocol.messages import Resign, Skip
from tests import points
from tests.backups import sample
from tests.backups.conftest import own_url  # noqa: F401 (a fixture)
from tests.racing import reach
from tests.store.test_topologies import cluster  # noqa: F401 (a fixture)
from tests.upgrade.release import FORMAT_2
from tests.upgrade.town import Town, differences
from tests.web import games
from tests.web.almanac import Almanac

CROWD = {"Ada": 52, "Ben": 30, "Cleo": 26, "Dan": 23, "Eve": 21, "Fay": 19, "Gus": 17, "Hal": 16, "Rex": 15}
CROWD |= {"Dee": 14, "Ida": 13, "Del": 12, "Jon": 11, "Kim": 0}
MARCH = {
    "10 March": CROWD,
    "All": CROWD,
    "Expired": CROWD | {"Ada": 31},
    "Suspect": {"Dan": 20, "Eve": 15},
    "Counted": {name: home for name, home in CROWD.items() if name != "Hal"} | {"Ada": 31},
    "Expired round": {"Ada": 20, "Ben": 25, "Dan": 15},
    "11 March": {"Ada": 20, "Ben": 25},
}
"""The club's games that gave points, with the cards home of each run that counted."""


@pytest.fixture
def town():
    return Town()


@pytest.fixture
def url(own_url):  # noqa: F811
    return own_url


async def check_answers(town, almanac):
    """Only two things differ: a member's runs follow them to a new phone, and a barred player's are gone."""
    fridays, ben = town.clubs["Fridays"], town.players["New Ben"].id
    bart = "|".join(town.races[label] for label in ("Bart's", "Bart on 2027-03-11"))
    may_differ = {
        rf"/api/club\?club={fridays}.*": r"\.daily\.(leader\..*|players)",
        rf"/api/daily/2027-04-02\?club={fridays}": r".*",
        r"/api/rounds/.*": r"\.leaderboard\.\d\.(id|name)|\.you\.entry",
        rf"/api/races/({bart})": r"\.players\.\d\.(place|wins|points)",
        r"/api/club\?club=office.*": r"\.(members|member_count|games|standings|champions).*",
    }
    for (path, name), changed in (await town.changes(almanac)).items():
        allowed = [fields for paths, fields in may_differ.items() if re.fullmatch(paths, path)]
        if (path, name) in (("/api/me/games", "Out"), ("/api/me/games", "Pam")):
            assert [new - old for old, new in changed.values()] == [-1, -1]  # their place, and the players
            continue
        for where, (old, new) in changed.items():
            assert any(re.fullmatch(fields, where) for fields in allowed), (path, name, where, old, new)
            if path.startswith("/api/rounds/"):
                assert (new["id"] if where == ".you.entry" else new) in (ben, "New Ben")

    board = (await almanac.get(f"/api/daily?club={fridays}"))["leaderboard"]
    assert [(row["name"], row["home"]) for row in board] == [("New Ben", 25), ("Ada", 20), ("Eve", 15)]
    assert await games.table(almanac, "office", "2027-03") == [("Out", 1, 1, 2), ("Pam", 1, 0, 1)]
    office = await almanac.get("/api/club?club=office")
    assert [[one["name"] for one in office[part]] for part in ("members", "champions")] == [
        ["Out", "Pam"],
        ["Out"],
    ]
    assert [(game["title"], game["players"]) for game in office["games"]] == [("Bart's", 2)]
    database = almanac.features.store.database
    for old in ("*:entries", "*:history:*", "*:round_deadlines", "*}:due"):
        assert await database.scan(old) == []


@pytest.mark.parametrize("kind", ["redis", "in-process"])
async def test_every_answer_is_the_same(town, url, kind, caplog):
    async with town.served(url if kind == "redis" else MEMORY) as almanac:
        await check_answers(town, almanac)
    assert [record for record in caplog.records if record.levelname in ("WARNING", "ERROR")] == []


@pytest.mark.release
async def test_a_town_that_the_release_fills_today_opens_on_a_cluster(url, cluster):  # noqa: F811
    await FORMAT_2.install()
    town = Town(await FORMAT_2.play("released_town.py", url))
    async with town.served(f"redis+cluster://127.0.0.1:{cluster[0].port}") as almanac:
        await check_answers(town, almanac)


def standings_of(town, march):
    """Without the two members who left in that month."""
    ids = {name: player.id for name, player in town.players.items()} | {"Ben": town.players["New Ben"].id}
    runs = [
        {ids[name]: points.Run(home, 0, home > 0) for name, home in game.items()} for game in march.values()
    ]
    return {
        player: row[:3]
        for player, row in points.month(runs).items()
        if player not in (ids["Dee"], ids["Rex"])
    }


async def test_a_month_that_has_ended_can_be_marked_and_barred(town, url):
    path = f"/api/club?club={town.clubs['Fridays']}&month=2027-03"

    async def shown():
        return {player: row[:3] for player, row in points.shown(await almanac.get(path)).items()}

    async def moderate(method, what):
        (await almanac.ask(method, f"/api/admin/{what}", town.operator)).raise_for_status()

    def mark(label, name):
        return f"races/{town.races[label]}/{town.players[name].id}/suspect"

    async with town.served(url) as almanac:
        before = await almanac.get(path)
        assert await shown() == standings_of(town, MARCH)
        marks = [mark(label, name) for label in ("All", "Chosen") for name in ("Ada", "Jon")]
        marks += [
            mark(label, "Ben") for label in ("Ben in Counted", "Ben in Chosen round", "Ben on 2027-03-11")
        ]
        marks.append(f"daily/2027-03-10/{town.players['Dan'].id}/suspect")  # its race has expired
        for method in ("POST", "DELETE"):
            for one in marks:
                await moderate(method, one)
            assert (await shown() == standings_of(town, MARCH)) == (method == "DELETE")
        assert dict(differences(before, await almanac.get(path))) == {}

        await moderate("DELETE", mark("Suspect", "Cleo"))
        await moderate("DELETE", mark("Hal in Counted", "Hal"))
        march = MARCH | {"Suspect": MARCH["Suspect"] | {"Cleo": 40}, "Counted": MARCH["Expired"]}
        assert await shown() == standings_of(town, march)

        for name, barred in (("Ada", "Ada"), ("Ben", "New Ben"), ("Ida", "Ida")):
            await moderate("POST", f"players/{town.players[barred].id}/bar")
            march = {label: {one: game[one] for one in game.keys() - {name}} for label, game in march.items()}
            assert await shown() == standings_of(town, march)
        page = await almanac.get(path)
        assert [one["name"] for one in page["champions"]] == ["Cleo"]
        assert {game["title"]: game["players"] for game in page["games"]}["Chosen"] == len(CROWD) - 3


async def test_what_was_under_way_goes_on(town, url):
    club, code, players = town.clubs["Fridays"], town.rounds["Open"], town.players
    async with town.served(url) as almanac:
        again = await games.refusal(almanac, "POST", f"/api/rounds/{code}/attempts", players["New Ben"])
        assert again == (409, "played_elsewhere")
        client = await games.play_round(almanac, code, players["Dan"], 52)
        assert {row.name for row in client.race.players if row.ghost} == {"Out", "New Ben", "Cleo"}
        client, _ = await games.race(
            almanac, town.races["series 2"], (players["Ada"], 20), (players["Out"], 15)
        )
        assert [row.points for row in client.race.players] == [4, 2]
        await games.post(
            almanac, f"/api/club/claims/confirm?club={club}", players["Ada"], player=players["Pam"].id
        )

        almanac.wait(4 * games.DAY)
        await almanac.caught_up()
        for game in ("day:2027-04-02", f"round:{code}"):  # before any reader can cause their count
            assert (await almanac.features.games.game(club_id(club), game)).players == 3
        april = {name: got for name, _, _, got in await games.table(almanac, club)}
        assert april == {"New Ben": 8, "Ada": 4, "Dan": 4, "Cleo": 1, "Eve": 1, "Jon": 1}


async def test_a_join_or_a_leave_that_was_cut_off_is_settled(town, url):
    key, ids = town.clubs["Fridays"], {name: player.id for name, player in town.players.items()}
    members, field = town.stored[clubs.key(club_id(key), "members")], f"m:{key}"
    del members[ids["Eve"]]  # only her own record says that she has joined
    town.stored[keys.player(ids["Dee"])][field] = "1"  # off the list, with her departure noted
    town.stored[keys.player(ids["Rex"])][field], members[ids["Rex"]] = "1", 1  # only the door is shut
    town.stored[keys.player(ids["Ben"])][field], members[ids["Ben"]] = "1", 1  # only the move is noted
    del town.stored[keys.player(ids["Ada"])][field]  # the owner is only on the list
    members["0" * 16] = town.backup.made_at  # a player who has expired
    async with town.served(url) as almanac:
        staying = {*CROWD, "New Ben"} - {"Ada", "Ben", "Dee", "Del", "Rex"}
        assert await games.roll(almanac, key) == ("Cleo", sorted(staying))
        assert set(await almanac.members(key)) == {ids[name] for name in staying}
        for name in ("Ada", "Ben", "Dee", "Rex", "Eve"):
            own = (await almanac.get("/api/me/clubs", town.players[name]))["clubs"]
            assert [one["club"] for one in own] == [key] * (name == "Eve")
        board = (await almanac.get(f"/api/daily?club={key}"))["leaderboard"]
        assert [row["name"] for row in board] == ["New Ben", "Eve"]


async def test_damage_stops_nothing_and_a_damaged_entry_is_made_again(town, url, caplog):
    ada, day, club = town.players["Ada"], "day:2027-03-10", club_id(town.clubs["Fridays"])
    town.stored[rounds.key(day, "entries")][ada.id] = '["CODE"'
    town.stored[keys.race(town.races["challenge"])]["json"] = "[]"
    town.stored[key_beside(ada.id, "history")].append("a row")
    town.stored[clubs.key(club, "club_games")]["race:2222222222"] = "{}"
    broken = rounds.key("day:2027-03-11"), rounds.key(f"round:{town.rounds['Chosen round']}")
    for key in (*broken, clubs.key(club_id("office"), "club_state")):
        town.set_text(key, '{"cut')
    async with town.served(url) as almanac:
        path = f"/api/daily/{day[4:]}"
        now, then = (await almanac.get(path))["leaderboard"], town.answer(path, "Hal")["leaderboard"]
        assert [[row[one] for one in then[0]] for row in now] == [list(row.values()) for row in then]
        played = (await almanac.get("/api/me/games", ada))["games"]
        assert [one["race"] for one in played] == [
            one["race"] for one in town.answer("/api/me/games", "Ada")["games"]
        ]
        database = almanac.features.store.database
        assert await database.call("HGET", rounds.key(day, "entries"), ada.id) == '["CODE"'
        assert await database.call("GET", broken[0]) == '{"cut'
    for what in (
        f"player {ada.id} in {day}",
        town.races["challenge"],
        "'a row'",
        "race:2222222222",
        broken[0],
    ):
        assert re.search(f"{re.escape(what)}.* is damaged", caplog.text), what


async def test_what_format_1_left_in_format_2_is_mended(town, url):
    """A removed entry had no note of its race, and a ghost none of its player."""
    fay, cleo, code = town.players["Fay"], town.players["Cleo"], town.races["unstarted challenge"]
    del town.stored[keys.player(fay.id)]["r:2027-03-11"]
    race = json.loads(town.stored[keys.race(code)]["json"])
    assert [seat.pop("source") for seat in race["seats"].values()] == [cleo.id]
    town.stored[keys.race(code)]["json"] = json.dumps(race)
    del town.stored[key_beside(cleo.id, "ghosts")][code]
    async with town.served(url) as almanac:
        removed = [
            game["daily"] for game in (await almanac.get("/api/me/games", fay))["games"] if game["removed"]
        ]
        assert removed == [True]
        await almanac.ask("DELETE", "/api/me", cleo)
        assert [row["name"] for row in (await almanac.get(f"/api/races/{code}"))["players"]] == ["Anonymous"]


async def test_a_mark_in_a_round_expires_with_it(town, url):
    kept, orphan = (
        rounds.key(f"round:{town.rounds[label]}", "suspects") for label in ("Counted", "Expired round")
    )
    town.backup.records[:] = [record for record in town.backup.records if record.key != kept]
    town.backup.records.extend(SortedSet(key, 0, town.stored[kept]) for key in (kept, orphan))
    async with town.served(url) as almanac:
        assert (await almanac.life_of(kept) > 0, await almanac.life_of(orphan)) == (True, -2)


async def test_the_others_can_stop_waiting_for_a_player_who_left_in_format_1(url):
    backup, almanac = sample.load(sample.FILE), Almanac(url)
    almanac.clock.skew = backup.made_at - almanac.clock.now()
    stored = sample.contents(backup)[keys.race(sample.RUNNING)]
    race = json.loads(stored["race"])
    for seat in race["seats"].values():
        seat.pop("link", None)
    stored["race"] = json.dumps(race)
    await sample.put_in(almanac.features.store.database, backup)
    async with almanac:
        ada = await games.connect(
            almanac, sample.RUNNING, await almanac.features.players.identify(sample.ADAS_TOKEN)
        )
        await ada.send(Resign())
        assert await games.refused(ada, Skip()) == "still_playing"
        almanac.wait(SKIP_AFTER // 1000 + 1)
        await ada.send(Skip())
        await reach("finished", ada)


async def test_a_member_who_moved_and_then_left_stays_out_of_that_month(town, url):
    club, new_ben = town.clubs["Fridays"], town.players["New Ben"].id
    name = clubs.key(club_id(club), "club_state")
    state = json.loads(town.stored[name])
    state["departures"].append(["2027-03", new_ben])
    town.set_text(name, json.dumps(state))
    async with town.served(url) as almanac:
        shown = points.shown(await almanac.get(f"/api/club?club={club}&month=2027-03"))
        assert shown.keys() == standings_of(town, MARCH).keys() - {new_ben}
