"""A site's own daily or weekly."""

from lucie.solver import judge
from tests.sites.support import GAZETTE
from tests.web.games import DAY, club_of, people, play_daily, refusal, seed_of

SITE = "?site=gazette"


def gazette(**daily):
    return GAZETTE | {"title": "The Gazette", "daily": {"first": "2027-03-01"} | daily}


async def test_a_site_has_its_own_deals_numbers_streaks_and_board(serve):
    server = await serve(gazette=gazette(rules="classic", difficulty=["hard", "easy"], timezone="Asia/Tokyo"))
    ada, ben = await people(server, "Ada", "Ben")
    club = await club_of(server, ada, ben)
    own, servers = await play_daily(server, ada, 5, SITE), await play_daily(server, ben, 7)
    seed = await seed_of(server, own.race.code)
    assert seed != await seed_of(server, servers.race.code)
    assert (judge(seed, "classic").grade, own.race.site, own.race.options.rules) == (
        "hard",
        "gazette",
        "classic",
    )
    day = await server.get(f"/api/daily{SITE}", ada)
    assert (day["number"], day["title"], day["seed"]) == (1, "The Gazette", None)
    assert [row["name"] for row in day["leaderboard"]] == ["Ada"]
    for path in ("/api/daily", f"/api/daily?club={club}"):
        day = await server.get(path, ada)
        assert ([row["name"] for row in day["leaderboard"]], day["you"]["stats"]["played"]) == (["Ben"], 0)

    server.set("2027-03-01T15:31Z")  # the next day in Tokyo alone
    await play_daily(server, ada, 2, SITE)
    day = await server.get(f"/api/daily{SITE}", ada)
    assert (day["number"], day["difficulty"], day["you"]["stats"]["streak"]) == (2, "easy", 2)
    assert (await server.get(f"/api/daily/2027-03-01{SITE}"))["seed"] == seed
    assert await refusal(server, "GET", f"/api/daily/2027-02-28{SITE}") == (404, "date_early")
    assert await refusal(server, "GET", "/api/daily?site=herald") == (404, "no_such_site")


async def test_a_week_has_one_deal_and_one_attempt_and_streaks_count_weeks(serve):
    server = await serve(gazette=gazette(every="week", seeds={"2027-03-10": "12"}))
    (ada,) = await people(server, "Ada")
    first = await play_daily(server, ada, 5, SITE)
    assert await server.life_of(f"lucie:{{site:gazette:2027-03-01}}:attempt:{ada.id}") > 7 * DAY
    server.wait(6 * DAY)
    answer = await server.ask("POST", f"/api/daily/attempts{SITE}", ada)
    assert (answer.status_code, answer.json()["code"]) == (200, first.race.code)
    day = await server.get(f"/api/daily/2027-03-04{SITE}")
    assert (day["date"], day["number"], day["every"], day["seed"]) == ("2027-03-01", 1, "week", None)

    server.wait(4 * DAY)
    second = await play_daily(server, ada, 1, SITE)
    assert (await seed_of(server, second.race.code), second.race.chosen) == ("12", True)
    server.wait(7 * DAY)
    assert (await server.get(f"/api/daily{SITE}", ada))["you"]["stats"]["streak"] == 2
    server.wait(7 * DAY)
    assert (await server.get(f"/api/daily{SITE}", ada))["you"]["stats"]["streak"] == 0


async def test_a_deal_that_has_been_dealt_stands_when_the_file_changes(serve):
    before = await serve(gazette=gazette(difficulty="easy"))
    ada, ben = await people(before, "Ada", "Ben")
    first = await play_daily(before, ada, 1, SITE)
    after = await serve(gazette=gazette(every="week", rules="classic", seeds={"2027-03-01": "4"}))
    second = await play_daily(after, ben, 1, SITE)
    assert await seed_of(after, second.race.code) == await seed_of(after, first.race.code)
    assert second.race.options == first.race.options

    # That day ends as it was going to, and the rest of its week gets a deal of its own.
    after.wait(2 * DAY)
    day = await after.get(f"/api/daily{SITE}")
    assert (day["date"], day["rules"], day["players"]) == ("2027-03-02", "classic", 0)
    assert (await play_daily(after, ada, 1, SITE)).me.home == 1


async def test_a_sites_daily_can_be_a_sprint(serve):
    server = await serve(gazette=gazette(game="Sprint", difficulty="expert"))
    (ada,) = await people(server, "Ada")
    own = await play_daily(server, ada, 52, SITE)
    assert judge(await seed_of(server, own.race.code), game="sprint").grade == "expert"
    day = await server.get(f"/api/daily{SITE}", ada)
    (row,) = day["leaderboard"]
    assert (day["game"], own.race.options.time_limit, row["layout"], row["layouts"]) == (
        "sprint",
        600,
        3,
        [32],
    )
    assert [bot["home"] >= 20 for bot in day["bots"]] == [True] * 3
