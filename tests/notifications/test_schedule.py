"""A club's schedule, through its routes."""

import asyncio

import icalendar
import pytest

from tests.notifications.town import instant
from tests.web import games


async def open_rounds(town, player=None):
    return [one["closes_at"] for one in (await town.page(player))["rounds"] if not one["closed"]]


async def rounds_made(town):
    return len(await town.almanac.features.round_store.all_with_codes())


@pytest.mark.parametrize(("made", "closes"), [("04T20:59", "07T21:00"), ("04T21:01", "14T21:00")])
async def test_a_new_club_closes_on_the_first_sunday_that_is_three_days_away(town, made, closes):
    await town.at(f"2027-03-{made}")
    body = {"name": "Mondays", "timezone": "Europe/Paris", "weekly": True}
    town.key = (await games.post(town.almanac, "/api/clubs", town.ada, **body))["club"]
    page = await town.page()
    assert [(one["every"], one["closes_at"]) for one in page["rounds"]] == [
        ("week", instant(f"2027-03-{closes}"))
    ]
    assert (page["timezone"], page["schedule"]["round"]) == ("Europe/Paris", page["rounds"][0]["code"])


async def test_the_next_round_opens_as_the_last_closes_even_while_an_attempt_runs(town):
    first = await town.schedule(
        every="Day", closes_at=instant("2027-03-01T12:05"), difficulty="hard", undo=True
    )
    await games.start(
        town.almanac,
        await games.connect(town.almanac, await games.attempt(town.almanac, first, town.ben), town.ben),
    )
    await town.at("2027-03-01T12:05:01")
    assert await rounds_made(town) == 2  # before anyone has read the page
    old, new = (await town.page())["rounds"]
    assert (old["code"], old["closed"], new["closes_at"]) == (first, True, instant("2027-03-02T12:05"))
    round_ = await town.almanac.get(f"/api/rounds/{new['code']}")
    assert (round_["grade"], round_["options"]["undo"], round_["every"], round_["seed"]) == (
        "hard",
        True,
        "day",
        None,
    )


async def test_after_downtime_only_the_current_round_opens_and_keeps_its_time_on_the_clocks(town):
    await town.schedule()
    await town.at("2027-04-07T09:00")
    assert (await open_rounds(town), await rounds_made(town)) == ([instant("2027-04-11T21:00")], 2)


async def test_a_reader_never_waits_for_the_watcher(town):
    await town.schedule()
    town.almanac.set("2027-03-07T21:00:01+01:00")
    assert await asyncio.gather(*(open_rounds(town) for _ in range(5))) == [[instant("2027-03-14T21:00")]] * 5
    assert await rounds_made(town) == 2


async def test_it_rests_after_four_unplayed_rounds_and_wakes_for_a_member(town):
    await games.play_round(town.almanac, await town.schedule(), town.ben, 3)
    for sunday in ("03-07", "03-14", "03-21", "03-28", "04-04", "04-11"):
        await town.at(f"2027-{sunday}T21:01")
    await town.at("2027-04-16T12:00")
    stranger = await town.almanac.player("Dan")
    assert (await open_rounds(town, stranger), await rounds_made(town)) == ([], 5)
    assert (await town.page())["schedule"]["round"] is None
    (club,) = (await town.almanac.get("/api/me/clubs", town.cy))["clubs"]
    assert [one["closes_at"] for one in club["rounds"]] == [instant("2027-04-25T21:00")]


async def test_closing_early_opens_the_next_and_never_runs_far_ahead(town):
    code = await town.schedule()
    assert await games.refusal(town.almanac, "POST", f"/api/rounds/{code}/close", town.ben) == (
        403,
        "maker_only",
    )
    for _ in range(3):
        await games.post(town.almanac, f"/api/rounds/{code}/close", town.ada)
        code = (await town.page())["schedule"]["round"]
        assert await open_rounds(town) == [instant("2027-03-14T21:00")]


async def test_asking_twice_opens_one_round_and_a_change_keeps_a_round_that_was_played(town):
    first, second = await asyncio.gather(town.schedule(), town.schedule())
    assert (first, await rounds_made(town)) == (second, 1)
    played = await town.schedule(closes_at=instant("2027-03-05T18:00"))
    assert await town.schedule(closes_at=instant("2027-03-05T18:00")) == played
    assert await open_rounds(town) == [instant("2027-03-05T18:00")]
    await games.play_round(town.almanac, played, town.ben, 3)
    await town.schedule()
    assert (await town.do("DELETE", "/schedule", town.ada))["schedule"] is None
    assert await open_rounds(town) == [instant("2027-03-05T18:00"), instant("2027-03-07T21:00")]
    await town.at("2027-03-08T12:00")
    assert await open_rounds(town) == []


async def test_ten_rounds_by_hand_do_not_stop_the_schedule(town):
    await town.schedule()
    for _ in range(9):
        await games.post(town.almanac, "/api/rounds", town.ben, club=town.key, open_for=20 * games.DAY)
    code = await games.attempt(town.almanac, (await town.page())["schedule"]["round"], town.ben)
    await town.at("2027-03-07T20:59")
    await games.start(town.almanac, await games.connect(town.almanac, code, town.ben))
    await town.at("2027-03-07T21:01")
    assert instant("2027-03-14T21:00") in await open_rounds(town)


async def test_a_bad_schedule_is_refused_by_its_cause_and_changes_nothing(town):
    for body, reason in [
        ({"every": "month"}, "option_value"),
        ({"closes_at": instant("2027-03-05T12:00") // 1000}, "bad_closing"),
        ({"closes_at": instant("2027-05-01T12:00")}, "bad_closing"),
        ({"timezone": "Mars/Olympus"}, "timezone_unknown"),
        ({"seed": "12"}, "option_unknown"),
    ]:
        assert await town.refusal("PUT", "/schedule", town.ada, **body) == (400, reason)
    for method in ("PUT", "DELETE"):
        assert await town.refusal(method, "/schedule", town.ben) == (403, "owner_only")
    assert await town.refusal("GET", "/calendar.ics", None) == (404, "no_schedule")
    assert await rounds_made(town) == 0


async def test_the_page_says_who_leads_and_who_has_yet_to_play(town):
    await games.play_round(town.almanac, await town.schedule(), town.ben, 5)
    (round_,) = (await town.page())["rounds"]
    assert round_["waiting_for"] == [{"id": one.id, "name": one.name} for one in (town.ada, town.cy)]
    assert [(one["name"], one["home"]) for one in round_["leaders"]] == [("Ben", 5)]


async def test_the_calendar_has_one_repeating_event_with_an_alarm_and_the_link(town):
    await town.do("PATCH", "", town.ada, name="A;B,C\\n END:VEVENT")
    await town.schedule()
    answer = await town.ask("GET", "/calendar.ics?lang=fr", None)
    calendar = icalendar.Calendar.from_ical(answer.content)
    (event,), (zone,) = calendar.events, calendar.timezones
    assert (answer.headers["content-type"], zone["tzid"]) == ("text/calendar; charset=utf-8", "Europe/Paris")
    assert b"DTSTART;TZID=Europe/Paris:20270307T210000\r\n" in answer.content
    assert (event["rrule"]["freq"], event["url"]) == (["WEEKLY"], town.link)
    assert (event["summary"][:5], event["summary"][-19:]) == ("A;B,C", "donne de la semaine")
    assert [int(when.trigger.timestamp()) * 1000 for when in event.alarms.times] == [
        instant("2027-03-07T18:00")
    ]
