"""Reminders and passkeys, in Chromium. Only the browser's own push service is stood in for."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.clubhouse import dialog, faults
from tests.browser.visitor import Visitor
from tests.notifications.services import Phone, Services
from tests.notifications.town import Town
from tests.processes import Redis, eventually
from tests.web import games
from tests.web.almanac import Almanac

PUSH_SERVICE = """(given) => {
    const unsubscribe = async () => localStorage.removeItem("on");
    const subscription = { ...given, toJSON: () => given, unsubscribe };
    PushManager.prototype.subscribe = async () => (localStorage.on = 1) && subscription;
    PushManager.prototype.getSubscription = async () => (localStorage.on ? subscription : null);
    const ask = Notification.requestPermission;
    Notification.requestPermission = () => (window.asked = true) && ask.call(Notification);
}"""
NOTE_WHEN_SHOWN = """() => {
    const show = registration.showNotification.bind(registration);
    self.shown = new Promise((done) => (registration.showNotification = (...all) => show(...all).then(done)));
}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


@pytest.fixture
async def town(tmp_path):
    async with (
        Services() as services,
        Redis(tmp_path / "redis") as redis,
        Almanac(redis.url, notify_origins=(services.origin,)) as almanac,
    ):
        await (town := Town(almanac, services)).found(weekly=True)
        yield town


async def open_club(visitor, link, player):
    await visitor.page.goto(f"{link}#player={player.token}")
    await expect(visitor.action("remind")).to_be_visible()


async def test_remind_me_subscribes_and_the_service_worker_shows_the_servers_message(town, whole_browser):
    context = await whole_browser.new_context(permissions=["notifications"], timezone_id="Europe/Paris")
    ben, phone = (
        Visitor(await context.new_page()),
        Phone(town.services, (await town.almanac.get("/api/push"))["key"]),
    )
    given = {name: phone.subscription[name] for name in ("endpoint", "keys")}
    await context.add_init_script(f"({PUSH_SERVICE})({json.dumps(given)})")
    await open_club(ben, town.link, town.ben)
    assert await ben.page.evaluate("window.asked") is None
    await ben.action("remind").dblclick()
    await expect(ben.action("remind")).to_have_text("Turn off reminders")

    await games.post(town.almanac, "/api/rounds", town.ada, club=town.key, title="Lunch", open_for=3600)
    await eventually(lambda: phone.posts)
    (message,), registered = phone.news(), []
    devtools = await context.new_cdp_session(ben.page)
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registered.extend(news["registrations"])
    )
    await devtools.send("ServiceWorker.enable")
    await eventually(lambda: registered)
    push = {
        "origin": town.almanac.url,
        "registrationId": registered[0]["registrationId"],
        "data": json.dumps(message),
    }
    (worker,) = context.service_workers
    await worker.evaluate(NOTE_WHEN_SHOWN)
    await devtools.send("ServiceWorker.deliverPushMessage", push)
    shown = await worker.evaluate("""async () => {
        await self.shown;
        const [found] = await registration.getNotifications();
        return [found.title, found.body, found.data, found.actions[0].title];
    }""")
    assert shown == ["Fridays", "Lunch: play by Monday 13:00.", message["url"], "Turn off reminders"]

    await ben.page.reload()
    async with ben.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        await ben.page.get_by_role("button", name="Turn off reminders").click()
    await expect(ben.action("remind")).to_have_text("Remind me")
    assert await town.almanac.features.push.devices([town.ben.id]) == {}


async def test_an_iphone_gets_the_calendar_first_and_its_home_screen_the_same_player(town, browser, visit):
    async with await browser.new_context(user_agent=IPHONE) as safari:
        await safari.add_init_script("delete window.PushManager")
        await open_club(ben := Visitor(await safari.new_page()), town.link, town.ben)
        await ben.press("remind")
        await expect(dialog(ben)).to_contain_text("Add to Home Screen")
        assert await faults(ben) == []
        calendar = await dialog(ben).locator("a, button").first.get_attribute("href")
        assert "RRULE:FREQ=WEEKLY" in (await town.almanac.http.get(calendar)).text
        await ben.page.locator("link[href^='data:']").wait_for(state="attached")
        manifest = await (await safari.new_cdp_session(ben.page)).send("Page.getAppManifest")
    home_screen = await visit()
    for _ in range(2):
        await home_screen.page.goto("about:blank")
        await home_screen.page.goto(manifest["manifest"]["startUrl"])
        await expect(home_screen.page.locator(".awaited")).to_have_text("Yet to play: you, Ada, and Cy")
        assert town.ben.token not in home_screen.page.url


async def test_a_passkey_brings_the_whole_player_back_to_a_wiped_phone(town, visit):
    ben, link = await visit(), town.link.replace("127.0.0.1", "localhost")
    await games.play_daily(town.almanac, town.ben, 5)
    await open_club(ben, link, town.ben)
    devtools = await ben.page.context.new_cdp_session(ben.page)
    await devtools.send("WebAuthn.enable")
    await devtools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    await ben.press("keep-player", "passkey")
    await expect(ben.notice).to_contain_text("Your player is kept")
    await expect(ben.action("keep-player")).to_have_count(0)

    await ben.page.goto("about:blank")
    await ben.page.context.clear_cookies()
    await devtools.send(
        "Storage.clearDataForOrigin", {"origin": link.partition("/club")[0], "storageTypes": "all"}
    )
    await ben.page.goto(link)
    await ben.press("elsewhere", "passkey")
    await expect(ben.notice).to_contain_text("Welcome back, Ben")
    await ben.press("new")
    await expect(ben.action("daily")).to_contain_text("treak")
    assert (await town.almanac.get(f"{link.partition('/club')[0]}/api/me", town.ben))[
        "passkeys"
    ] == 1  # and the old token still works


async def test_where_passkeys_cannot_work_the_link_is_offered_and_a_claim_says_what_it_leaves(town, visit):
    ben, other = await visit(), await visit()
    await open_club(ben, town.link, town.ben)  # a bare address has no passkeys
    await ben.press("keep-player")
    await expect(dialog(ben)).to_contain_text("Passkeys do not work here")
    await expect(dialog(ben).locator("input")).to_have_value(
        f"{town.almanac.url}/daily#player={town.ben.token}"
    )
    await other.page.goto(town.link)
    await other.action("claim").first.click()
    await expect(dialog(other)).to_contain_text("your other clubs do not come back")
