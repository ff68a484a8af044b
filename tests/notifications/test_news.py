"""Who is told what, when, and what happens when a service fails."""

import asyncio
import logging

import pytest

from lucie.delivery import sender
from tests.notifications.services import Chat, Phone
from tests.notifications.town import instant
from tests.processes import eventually
from tests.web import games

STOP = "Turn off reminders"
OPENED = "This week’s deal: play by Sunday 7 March, 21:00."


async def test_a_weeks_news_reaches_each_reader_in_their_language_and_zone(town):
    ada, chat = await town.phone(town.ada), await town.chat()
    ben = await town.phone(town.ben, lang="fr-CA", timezone="America/Toronto")
    code = await town.schedule()
    await town.wait()
    link = f"{town.link}?round={code}"
    assert ada.news() == [{"title": "Fridays", "body": OPENED, "url": link, "stop": STOP}]
    assert chat.news() == [f"♣ Fridays · This week’s deal: play by Sunday 7 March, 21:00 CET. {link}"]
    assert ben.news() == []
    await town.at("2027-03-01T14:00:30")  # eight in the morning there
    assert ben.bodies() == ["La donne de la semaine : à jouer avant dimanche 7 mars, 15:00."]

    await games.play_round(town.almanac, code, town.ben, 9)
    await town.at("2027-03-07T17:59")
    assert ada.news() + ben.news() + chat.news() == []
    await town.at("2027-03-07T18:00:30")
    assert (ada.bodies(), ben.news()) == (["Last call! This week’s deal: play by Sunday 21:00."], [])
    assert chat.news() == [
        f"♣ Fridays · Last call for Ada and Cy! This week’s deal: play by Sunday 21:00 CET. {link}"
    ]

    await games.play_round(town.almanac, code, town.ada, 4)
    await town.at("2027-03-07T21:00:30")
    await town.wait()
    assert ada.bodies() == [
        "This week’s deal: Ben wins, with 9 of 52 cards home.",
        "This week’s deal: play by Sunday 14 March, 21:00.",
    ]
    assert (len(ben.news()), len(chat.news())) == (2, 2)


async def test_a_last_call_that_would_fall_at_night_comes_the_evening_before(town):
    await town.schedule(closes_at=instant("2027-03-04T07:00"))
    await town.wait()
    phone = await town.phone(town.ben)
    await town.at("2027-03-03T20:59")
    assert phone.news() == []
    await town.at("2027-03-03T21:01")
    assert phone.bodies() == ["Last call! This week’s deal: play by Thursday 07:00."]
    await town.at("2027-03-04T04:01")
    assert phone.news() == []


async def test_a_month_names_its_champion_and_its_most_improved_by_the_clubs_clocks(town):
    almanac, chat = town.almanac, await town.chat()
    await games.club_race(almanac, town.key, (town.ada, 39), (town.ben, 37), (town.cy, 35))
    await town.at("2027-04-01T00:30")  # still March in the server's UTC
    for _ in range(2):
        await games.club_race(almanac, town.key, (town.ada, 39), (town.ben, 35), (town.cy, 37))
    page = await town.page()
    assert (page["this_month"], page["champions"]) == ("2027-04", [])  # March's last daily is still open
    assert await games.table(almanac, town.key) == [("Ada", 2, 2, 6), ("Cy", 2, 0, 4), ("Ben", 2, 0, 2)]
    await town.at("2027-04-01T09:01")
    assert chat.news()[-1] == f"♣ Fridays · Champion of March: Ada. {town.link}"
    await town.at("2027-05-01T09:01")
    assert chat.news() == [f"♣ Fridays · Champion of April: Ada. Most improved: Cy. {town.link}"]
    assert (await town.page())["improved"] == [
        {"month": "2027-04", "id": town.cy.id, "name": "Cy", "gain": 3}
    ]
    versus = await town.do("GET", f"/head-to-head?player={town.cy.id}", town.ben)
    assert versus == {"wins": 1, "losses": 2, "ties": 0}


async def test_waiting_is_told_once_an_hour_never_late_and_only_of_a_member(town):
    almanac, ada, ben = town.almanac, await town.phone(town.ada), await town.phone(town.ben)
    code = (await town.do("POST", "/race", town.ben))["code"]

    async def sit(player):
        client = await games.connect(almanac, code, player)
        await client.ping()
        await town.wait()
        return client

    await (await sit(await almanac.player("Guest"))).close()
    assert ada.news() == []
    await town.wait()
    await sit(town.ben)
    assert ada.news() == [
        {
            "title": "Fridays",
            "body": "Ben is waiting to race.",
            "url": f"{town.link}?race={code}",
            "stop": STOP,
        }
    ]
    await town.at("2027-03-01T12:58")
    await (await sit(town.cy)).close()
    assert ada.news() + ben.news() == []
    await town.at("2027-03-01T13:02")
    ada.answers.append((503, {"retry-after": "400"}))
    await sit(town.cy)
    assert len(ada.news()) == 1
    await town.wait(500)
    assert ada.news() == []


async def test_nobody_is_told_of_their_own_round_and_a_flood_of_rounds_is_cut_short(town):
    ada, ben = await town.phone(town.ada), await town.phone(town.ben)
    for _ in range(32):
        code = (
            await games.post(town.almanac, "/api/rounds", town.ada, club=town.key, seed="12", open_for=600)
        )["code"]
        await town.wait(1)
        await games.post(town.almanac, f"/api/rounds/{code}/close", town.ada)
    assert (len(ada.news()), len(ben.news())) == (0, 30)


@pytest.mark.parametrize(
    ("answer", "tries", "is_kept"),
    [(410, 1, False), (404, 1, False), (403, 1, True), (500, 2, True), (429, 2, True), (307, 1, True)],
)
async def test_a_push_is_tried_again_only_if_that_can_help_and_a_dead_device_is_dropped(
    town, answer, tries, is_kept
):
    phone = await town.phone(town.ben)
    phone.answers.append((answer, {"location": "/elsewhere"}))
    await town.schedule()
    for _ in range(3):
        await town.wait(60)
    assert phone.bodies() == [OPENED] * tries
    assert bool(await town.almanac.features.push.devices([town.ben.id])) == is_kept
    assert "/elsewhere" not in town.services.posts


async def test_a_device_hears_nothing_once_it_or_its_player_has_gone(town):
    almanac, (dan, eve) = town.almanac, await games.people(town.almanac, "Dan", "Eve")
    for player in (dan, eve):
        await almanac.join(player, town.key)
    phones = [await town.phone(player) for player in (town.ada, town.ben, town.cy, dan, eve)]
    await town.schedule()  # their messages are owed already
    await almanac.ask("DELETE", "/api/me/push", town.ben, params={"endpoint": phones[1].url})
    await almanac.leave(town.cy, town.key)
    await almanac.ask("DELETE", "/api/me", dan)
    await almanac.features.moderation.bar(eve.id)
    await town.wait()
    assert [len(phone.news()) for phone in phones] == [1, 0, 0, 0, 0]
    assert await almanac.features.push.devices([dan.id, eve.id]) == {}


async def test_of_six_devices_the_oldest_goes_and_bad_ones_are_refused(town):
    phones = [await town.phone(town.ben) for _ in range(6)]
    await town.schedule()
    await town.wait()
    assert [len(phone.news()) for phone in phones] == [0, 1, 1, 1, 1, 1]
    good = Phone(town.services, "").subscription
    for change, reason in [
        ({"endpoint": "https://push.example/1"}, "push_service"),
        ({"timezone": "Nowhere"}, "timezone_unknown"),
        ({"keys": good["keys"] | {"p256dh": "B" + "A" * 86}}, None),
        ({"keys": good["keys"] | {"auth": "é"}}, None),
    ]:
        assert await games.refusal(town.almanac, "POST", "/api/me/push", town.ben, **good | change) == (
            400,
            reason,
        )


async def test_a_failing_chat_is_shown_to_the_owner_alone_and_its_address_to_nobody(town, caplog):
    caplog.set_level(logging.DEBUG)
    logging.getLogger("uvicorn.access").disabled = True  # the stand-in's own log
    chat = Chat(town.services)
    chat.answers += [(429, {"retry-after": "120"}), 200, 404]
    answer = await town.ask("PUT", "/chat", town.ada, url=f" {chat.url}\n", lang="FR")
    assert answer.json()["chat"] == {"service": "other", "lang": "fr", "failure": "away"}
    await town.wait(100)
    assert len(chat.news()) == 1
    await town.wait(30)
    assert (len(chat.news()), (await town.page(town.ada))["chat"]["failure"]) == (1, None)
    await town.schedule()
    await town.wait()
    assert ((await town.page(town.ada))["chat"]["failure"], (await town.page(town.ben))["chat"]) == (
        "gone",
        None,
    )
    await town.at("2027-03-07T18:01")
    assert len(chat.news()) == 1
    logging.getLogger("uvicorn.access").disabled = False
    assert "secret-" not in answer.text + caplog.text
    assert (await town.do("DELETE", "/chat", town.ada))["chat"] is None


async def test_only_the_owner_sets_the_chat_and_only_ten_times_a_day(town):
    url = Chat(town.services).url
    assert await town.refusal("PUT", "/chat", town.ben, url=url) == (403, "owner_only")
    assert await town.refusal("DELETE", "/chat", town.ben) == (403, "owner_only")
    assert await town.refusal("PUT", "/chat", town.ada, url="Fridays on Discord") == (400, "url_chat")
    for _ in range(10):
        await town.chat()
    assert await town.refusal("PUT", "/chat", town.ada, url=url) == (429, "too_many_chats")
    await town.wait(games.DAY)
    await town.chat()


async def test_a_chat_that_hangs_holds_up_no_push(town):
    chat, phone, release = await town.chat(), await town.phone(town.ben), asyncio.Event()
    arrived, features = asyncio.Event(), town.almanac.features

    async def hang():
        arrived.set()
        await release.wait()
        return 200

    chat.answers.append(hang)
    await town.schedule()
    town.almanac.wait(4)
    hanging = asyncio.create_task(features.chats.courier.watcher.catch_up())
    await arrived.wait()
    await features.push.courier.watcher.catch_up()
    assert (phone.bodies(), hanging.done()) == ([OPENED], False)
    release.set()
    await hanging


async def test_a_service_that_has_stopped_answering_is_left_alone_for_a_minute(town, monkeypatch):
    monkeypatch.setattr(sender, "TIMEOUT", 0.2)
    phone, release = await town.phone(town.ben), asyncio.Event()

    async def hang():
        await release.wait()
        return 201

    phone.answers.append(hang)
    await town.schedule()
    await town.wait()
    monkeypatch.undo()
    await town.wait(20)
    assert len(phone.news()) == 1
    await town.wait(60)
    assert phone.bodies() == [OPENED]
    release.set()


async def test_one_who_steps_out_of_the_lobby_for_a_moment_is_still_announced(town):
    almanac, ada = town.almanac, await town.phone(town.ada)
    code = (await town.do("POST", "/race", town.ben))["code"]
    ben = await games.connect(almanac, code, town.ben)
    await almanac.features.store.events.watcher.catch_up()
    await ben.close()
    await eventually(lambda: code not in almanac.features.rooms)
    await town.wait()
    assert ada.news() == []
    await games.connect(almanac, code, town.ben)
    await town.wait(10)
    assert ada.bodies() == ["Ben is waiting to race."]


async def test_an_owner_who_keeps_changing_the_schedule_rings_a_phone_twelve_times(town):
    phone = await town.phone(town.ben)
    for hour in range(10, 24):
        await town.schedule(closes_at=instant(f"2027-03-05T{hour}:00"))
        await town.wait()
    assert len(phone.news()) == 12
