"""The pages that the server makes are in the reader's language."""

import html
import re

import pytest

from tests.racing import Table

FRENCH = {"accept": "text/html", "accept-language": "fr-CA,fr;q=0.9,en;q=0.8"}
TITLES = {
    "/": "Lucie : la réussite en course",
    "/frame": "Lucie : la réussite en course",
    "/r/ABCDE23456": "On vous invite à une course",
    "/c/ABCDE23456/0": "On vous lance un défi sur Lucie",
    "/daily": "Lucie : défi n° ",
    "/learn": "Apprenez La Belle Lucie",
    "/practice": "Entraînez-vous",
    "/rules": "La Belle Lucie : règles et tactique",
    "/guide": "La Belle Lucie : le guide en une page",
    "/embed": "Lucie sur votre site",
    "/nowhere": "Page introuvable",
}


def text_of(page):
    return html.unescape(page.text).replace("\u00a0", " ")


@pytest.mark.parametrize("path", TITLES)
async def test_a_french_browser_gets_a_french_page(http, path):
    page = await http.get(path, headers=FRENCH)
    assert '<html lang="fr">' in page.text
    assert f"<title>{TITLES[path]}" in text_of(page)
    assert not re.search(r"\b(the|your|of|is)\b", page.text, re.IGNORECASE)
    assert (page.headers["content-language"], "Accept-Language" in page.headers["vary"]) == ("fr", True)


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("FR", "fr"),
        ("nl, fr-CH;q=0.5, en;q=0.4", "fr"),
        ("en;q=0.2, fr ; q=0.3", "fr"),
        ("fr, en", "fr"),
        ("en-GB, fr", "en"),
        ("fr;q=0", "en"),
        ("frr, nl, *", "en"),
        ("pt-BR, es", "pt"),
        ("fr;q=nan,,;", "en"),
        ("", "en"),
    ],
)
async def test_the_language_is_the_one_of_ours_that_the_browser_ranks_highest(http, header, language):
    assert f'<html lang="{language}">' in (await http.get("/rules", headers={"accept-language": header})).text


async def test_a_language_in_the_address_wins_and_is_kept_from_page_to_page(http):
    page = await http.get("/rules?lang=en", headers=FRENCH)
    assert '<html lang="en">' in page.text
    assert 'href="/guide?lang=en"' in page.text


async def test_a_french_preview_shows_the_hosts_name_as_text(server, http):
    async with Table(server.url) as table:
        await table.join("<Ada> {name}")
        page = await http.get(f"/r/{table.code}", headers=FRENCH)
    assert 'og:title" content="&lt;Ada&gt; {name} vous invite à une course"' in page.text


@pytest.mark.parametrize("path", ["/", "/daily", "/c/ABCDE23456/0"])
async def test_a_french_preview_has_a_picture_of_its_own(http, path):
    async def picture(headers):
        page = await http.get(path, headers=headers)
        return (await http.get(re.search(r'og:image" content="([^"]+)', page.text)[1])).content

    french = await picture(FRENCH)
    assert french.startswith(b"\x89PNG")
    assert french != await picture({})


async def test_a_site_that_is_not_allowed_is_told_the_flag_in_french(http):
    page = await http.get("/frame", headers=FRENCH | {"referer": "https://blog.example/"})
    assert "ajoutez --allow-origin https://blog.example" in page.text


async def test_stressed_words_are_markup_in_each_language(http):
    assert "<li><strong>Building because you can.</strong>" in (await http.get("/rules")).text
    assert "<li><strong>Montez</strong> les 52" in (await http.get("/rules", headers=FRENCH)).text


@pytest.mark.parametrize("path", ["/rules", "/guide"])
async def test_a_translation_has_every_section_and_diagram(http, path):
    def outline(page):
        return re.findall(r'<(?:h\d|p|li|dt|tr)\b|(?:id|data-moves|class)="[^"]*"', page.text)

    assert outline(await http.get(path, headers=FRENCH)) == outline(await http.get(path))
