"""An edit shows at the next load, and a tab outlasts the build that it came from."""

import os
import shutil

import httpx
import pytest
from playwright.async_api import expect

from tests.browser.visitor import SHORT_GAME
from tests.faults.relay import Relay
from tests.processes import ROOT

pytestmark = pytest.mark.release


@pytest.fixture
def checkout(tmp_path):
    """A second checkout, which shares this one's packages."""
    for name in ("server", "client", "scripts"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("node_modules", "package.json"):
        (tmp_path / name).symlink_to(ROOT / name)
    # With a lock file that is newer than the packages, `npm ci` would empty the shared folder.
    os.utime(shutil.copy(ROOT / "package-lock.json", tmp_path), (0, 0))
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


async def test_a_tab_plays_on_through_an_upgrade_and_nodes_serve_each_others_builds(
    visit, racing, launch, checkout
):
    old, new = (
        await launch("--no-limits"),
        await launch("--no-limits", env={"PYTHONPATH": checkout / "server"}),
    )
    edit(checkout / "client/src/languages/en.pot", '"Race friends"', '"Off we go"')
    bob = await visit()
    await bob.page.goto(new.url)
    await expect(bob.action("create")).to_have_text("Off we go")

    async with httpx.AsyncClient() as http:
        paths = [(await http.get(f"{node.url}/lucie.js")).text.split('"')[1][1:] for node in (old, new)]
        assert paths[0] != paths[1]
        for path in paths:
            files = [(await http.get(node.url + path)).raise_for_status().text for node in (old, new)]
            assert files[0] == files[1]

    serving = [old]
    async with Relay(lambda: serving[0]) as balancer:
        ada = await visit()
        await racing(ada, at=balancer, seed="4")
        await ada.play(*SHORT_GAME[:10])
        serving[0] = new
        await old.stop()
        await ada.play(*SHORT_GAME[10:])
        await ada.press("review")
        await expect(ada.page.locator(".review")).to_be_visible()
        await ada.press("results", "new")
        await expect(ada.action("create")).to_have_text("Race friends")
        await ada.page.reload()
        await expect(ada.action("create")).to_have_text("Off we go")


async def test_a_broken_edit_is_logged_and_the_last_build_stays(launch, checkout):
    server = await launch(env={"PYTHONPATH": checkout / "server"})
    async with httpx.AsyncClient(base_url=server.url, timeout=60) as http:
        before = (await http.get("/lucie.js")).text
        edit(checkout / "client/src/text.js", "export const english = {", "export const english = {{")
        assert (await http.get("/lucie.js")).text == before
    await server.says("could not be built")
    assert "text.js" in server.output


async def test_the_build_spares_old_browsers_and_both_themes_still_work(visit, server):
    built = [path.read_text() for path in (ROOT / "client/dist").rglob("*.*s") if path.suffix != ".ts"]
    assert len(built) > 10
    assert not [text for text in built if "light-dark(" in text]
    ada = await visit()
    await ada.page.goto(server.url)
    panel, element = ada.page.locator(".panel"), ada.page.locator("lucie-race")
    light, dark = "rgb(251, 248, 239)", "rgb(29, 51, 43)"
    for device, theme, colour in [("light", "", light), ("dark", "", dark), ("dark", "Light", light)]:
        await ada.page.emulate_media(color_scheme=device)
        await element.evaluate("(element, theme) => element.setAttribute('theme', theme)", theme)
        await expect(panel).to_have_css("background-color", colour)


async def test_the_game_keeps_clear_of_a_notch(visit, server):
    ada = await visit()
    devtools = await ada.page.context.new_cdp_session(ada.page)
    await devtools.send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 47, "right": 47, "bottom": 21}}
    )
    await ada.page.goto(f"{server.url}/learn")
    await expect(ada.page.locator(".lessons")).to_be_visible()
    await ada.resize(844, 390)
    assert await ada.page.locator(".frame").bounding_box() == {"x": 47, "y": 0, "width": 750, "height": 369}
