"""A language is one file. This one has Polish plurals, and each of its texts is the English after a mark."""

import re

import httpx
from playwright.async_api import expect

from tests.browser.test_builds import checkout  # noqa: F401
from tests.browser.test_offline import forget_http_cache, installed

FORMULA = "nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"
UNTRANSLATED = ("ranks", "rankNames", "suitNames", "startEmbed")


def made_up(template):
    plural = r'(msgid_plural "(.*)"\n)msgstr\[0] ""\nmsgstr\[1] ""'
    words = re.sub(plural, r'\1msgstr[0] "one \2"\nmsgstr[1] "few \2"\nmsgstr[2] "many \2"', template)
    plain = rf'(msgctxt "(?!(?:{"|".join(UNTRANSLATED)})").*\nmsgid "(.*)"\n)msgstr ""'
    words = re.sub(plain, r'\1msgstr "ż \2"', words)
    marked_up = words.replace('msgstr "ż The layout"', 'msgstr "<em>ż</em><script>"')
    return re.sub(r"nplurals=.*;", FORMULA, marked_up)


async def test_one_file_adds_a_language_everywhere(visit, racing, launch, checkout):  # noqa: F811
    folder = checkout / "client/src/languages"
    (folder / "pl_PL.po").write_text(made_up((folder / "en.pot").read_text("utf-8")), "utf-8")
    server = await launch("--no-limits", env={"PYTHONPATH": checkout / "server"})

    ada, fetched = await visit(locale="pl"), []
    ada.page.on("request", lambda request: fetched.extend(re.findall("words/(.+)", request.url)))
    race = await racing(ada, at=server, hints=True, auto_home=False)
    await expect(ada.action("resign")).to_contain_text("ż Resign")
    await ada.play("home AC", "home AD")
    await ada.press("resign", "confirm")
    await expect(ada.action("rematch")).to_have_text("ż Rematch")
    assert set(fetched) == {"pl-PL.race.js"}
    words = await ada.page.evaluate("import('/lucie.js').then(({ text }) => text)")
    forms = [words[key] for key in ("hintTaken", "hintsTaken_few", "hintsTaken")]
    assert forms == ["one {n} hints", "few {n} hints", "many {n} hints"]

    async with httpx.AsyncClient(base_url=server.url, headers={"accept-language": "pl,fr;q=0.5"}) as http:
        rules = (await http.get("/rules")).text
        assert '<html lang="pl-PL">' in rules
        assert "<h1>ż How to play La Belle Lucie</h1>" in rules
        assert "<h3><em>ż</em>&lt;script&gt;</h3>" in rules
        (player,) = (await http.get(f"/api/races/{race.code}")).json()["players"]
        preview = (await http.get(f"/c/{race.code}/{player['id']}")).text
        assert 'og:title" content="few Can you beat Ada? 2 cards home' in preview
        picture = await http.get(re.search(r'og:image" content="([^"]+)', preview)[1])
        assert picture.content.startswith(b"\x89PNG")

    await ada.page.goto(f"{server.url}/embed")
    await expect(ada.page.locator("[name=lang] option")).to_contain_text(["English", "Français", "Polski"])
    await expect(ada.page.locator("[name=lang]")).to_have_value("pl-PL")

    await ada.page.goto(server.url)
    await expect(ada.action("create")).to_have_text("ż Race friends")
    await ada.press("more")
    await expect(ada.page.get_by_text("Embed", exact=True)).to_be_attached()
    await expect(ada.page.get_by_role("button", name="Polski")).to_have_attribute("aria-pressed", "true")
    await installed(ada)
    await forget_http_cache(ada)
    await server.stop()
    await ada.page.goto(f"{server.url}/learn")
    await expect(ada.page.get_by_text("ż Bring five cards home.")).to_be_visible()
