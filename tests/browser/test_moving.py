"""People keep their player when the store is lost and restored, and when the server moves."""

import shutil
from datetime import UTC, datetime
from types import SimpleNamespace

import httpx
import pytest
from playwright.async_api import expect

from lucie_protocol import Client, RefusedError, create_player, create_race
from tests.browser.clubhouse import faults
from tests.browser.elsewhere import framed, open_site
from tests.processes import LUCIE, run
from tests.web import games
from tests.web.almanac import Almanac


async def test_after_a_lost_store_the_newest_automatic_backup_has_the_club_and_the_streak(
    launch, visit, tmp_path
):
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"  # where it is noon, so that the day does not turn
    data = tmp_path / "data"
    async with Almanac(None, data=data, timezone=zone, backups="none") as past:
        past.wait(-games.DAY)
        (ada,) = await games.people(past, "Ada")
        await games.club_of(past, ada)
        for day in (games.DAY, 0):
            await games.play_daily(past, ada, 3)
            past.wait(day)
    server = await launch("--timezone", zone, redis=None, data=data)
    await server.says("Backed up to")
    await (phone := await visit()).page.goto(f"{server.url}/#player={ada.token}")
    await expect(phone.notice).to_contain_text("Ada")

    await server.stop()
    shutil.rmtree(data / "redis")
    await server.start()
    await phone.page.reload()
    await expect(phone.action("create")).to_be_visible()
    await expect(phone.page.get_by_text("Fridays")).to_have_count(0)
    await server.stop()
    await run(
        *LUCIE, "restore", "--replace", max((data / "backups").glob("*.backup")), "--data", data, check=True
    )
    await server.start()
    await phone.page.reload()
    await expect(phone.page.get_by_text("Fridays")).to_be_visible()
    await expect(phone.page.get_by_text("streak 2")).to_be_visible()


@pytest.fixture
async def move(launch):
    """Two addresses of one store. `await move.go()` tells the old one where the new one is."""
    async with open_site() as site:
        flags = "--no-limits", "--allow-origin", site.origin
        old, new = await launch(*flags), await launch(*flags)

        async def go():
            await old.stop()
            old.command += ["--moved-to", new.url]
            await old.start()

        site.server = old
        yield SimpleNamespace(old=old, new=new, site=site, go=go)


async def test_an_old_link_brings_its_player_to_the_same_page(move, visit):
    ada, wiped, both, newcomer = await visit(), await visit(), await visit(locale="fr"), await visit()
    race = await create_race(move.old.url)
    for visitor, name in ((ada, "Ada"), (wiped, "Ben"), (both, "Cy")):
        await visitor.join(race.url, name)
    await wiped.page.evaluate("localStorage.clear()")
    await wiped.page.goto("about:blank")
    await both.page.goto(f"{move.new.url}/#player={(await create_player(move.new.url, 'Dan')).token}")
    await expect(both.notice).to_contain_text("Dan")
    await (reader := await visit()).page.goto(f"{move.old.url}/daily")
    await expect(reader.action("start")).to_be_visible()
    await move.go()
    await expect(reader.page.get_by_text(f"Lucie has moved to {move.new.url}. Reload")).to_be_visible()
    await expect(ada.page.get_by_text(f"Lucie has moved to {move.new.url}. Reload")).to_be_visible()

    there = f"{move.new.url}/r/{race.code}"
    for visitor, name in ((ada, "Ada"), (wiped, "Ben")):
        await visitor.page.goto(race.url)
        await expect(visitor.page.get_by_text(f"You are still {name}")).to_be_visible()
        await expect(visitor.page.get_by_text("Passkeys and reminders belong to the old")).to_be_visible()
        await expect(visitor.page).to_have_url(there)
    assert await faults(ada) == []
    await ada.press("continue")
    await expect(ada.page.locator(".lobby")).to_be_visible()
    await ada.page.goto(race.url)
    await expect(ada.page.locator(".lobby")).to_be_visible()

    await both.page.goto(f"{move.old.url}/daily")
    await expect(both.page.get_by_text("vous étiez Cy")).to_be_visible()
    await both.press("daily")
    await both.page.goto(race.url)
    await expect(both.page.get_by_text("DanvousPas prêt")).to_be_visible()

    await both.page.goto(f"{move.new.url}/daily?profile")
    await expect(both.action("earlier")).to_contain_text("Cy")

    await newcomer.page.goto(f"{move.old.url}/rules?lang=fr#top")
    await expect(newcomer.page).to_have_url(f"{move.new.url}/rules?lang=fr#top")
    await ada.page.goto(f"{move.old.url}/rules")
    await expect(ada.page).to_have_url(f"{move.new.url}/rules")


@pytest.mark.parametrize("kind", ["script", "frame"])
async def test_an_embed_follows_with_its_player(kind, move, visit):
    race, ada = await create_race(move.old.url), await visit()
    script = f'<script type="module" src="{move.old.url}/lucie.js"></script><lucie-race race="{race.code}">'
    page = move.site.frame(f"race={race.code}") if kind == "frame" else move.site.serve("/post", script)
    await ada.page.goto(page)
    game = framed(ada) if kind == "frame" else ada
    await game.page.get_by_label("Your name").fill("Ada")
    await game.press("join")
    await expect(game.action("start")).to_be_visible()
    await move.go()
    await ada.page.reload()
    if kind == "frame":
        await game.press("continue")
    await expect(game.action("start")).to_be_visible()  # only the host has it


async def test_the_old_server_opens_no_store_and_refuses_programs(launch, tmp_path):
    old = await launch("--moved-to", "https://New.example/cards/", redis=None, data=tmp_path / "data")
    assert not old.data.exists()
    with pytest.raises(RefusedError, match=r"moved to https://new\.example/cards\."):
        await create_player(old.url, "Ada")
    with pytest.raises(RefusedError, match="has moved"):
        await Client(old.url, "K7EJVNA3A3").__aenter__()
    async with httpx.AsyncClient(base_url=old.url) as http:
        assert (await http.get("/readyz")).status_code == 200
        assert "access-control-allow-origin" not in (await http.get("/api/cookie")).headers
        page = await http.get(f'{old.url}//other.example/"><b>?a="')
    assert 'href="https://new.example/cards/other.example/%22%3E%3Cb%3E?a=%22"' in page.text
