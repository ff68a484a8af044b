"""The sites file: what people save is read, and a fault gets one line that holds no secret."""

import dataclasses
import re
from datetime import date

import pytest
from click.testing import CliRunner

from lucie.cli import main
from lucie.web import Settings
from tests.processes import ROOT
from tests.sites.support import SECRET, WEBHOOK_SECRET

FILE = f"""
[gazette]
title = "La Gazette : réussite"
origins = ["https://Gazette.example/patience"]
secret = "{SECRET}"
signed_only = true
webhook = "https://gazette.example/hooks/hidden"
webhook_secret = "{WEBHOOK_SECRET}"

[gazette.daily]
first = 2026-12-01
every = "Week"
timezone = "europe/paris"
difficulty = ["easy", "Medium"]
seeds = {{ 2026-12-31 = "12" }}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_is_read_as_any_editor_saves_it(tmp_path, encoding, newline):
    (tmp_path / "sites.toml").write_text(FILE, encoding, newline=newline)
    settings = dataclasses.replace(Settings(sites=tmp_path / "sites.toml"), limits=False)
    (site,) = settings.all_sites
    assert (site.schedule.title, site.origins) == ("La Gazette : réussite", ("https://gazette.example",))
    schedule = site.schedule
    assert (str(schedule.zone), schedule.grades) == ("Europe/Paris", ("easy", "medium"))
    assert {day: deal.seed for day, deal in schedule.pinned.items()} == {date(2026, 12, 29): "12"}
    assert not [secret for secret in (SECRET, WEBHOOK_SECRET, "hidden") if secret in repr([settings, site])]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("origins", "orgins", "[gazette] has an unknown key, 'orgins'. Did you mean origins?"),
        ("origins =", "# origins =", "[gazette] origins is missing."),
        ("https://Gazette", "ftp://Gazette", "[gazette] origins: "),
        (SECRET, SECRET[:31], "[gazette] secret: It has 31 characters, and needs at least 32."),
        ("\nsecret", "\n# secret", "[gazette] secret is missing."),
        ("= true", '= "yes"', "[gazette] signed_only: Expected `bool`, got `str`"),
        ("https://gazette.example/hooks", "gazette/hooks", "[gazette] webhook: It must be a web address"),
        (WEBHOOK_SECRET, WEBHOOK_SECRET[:20], "[gazette] webhook_secret: It must be whsec_"),
        ("europe/paris", "Europe/Pariss", "[gazette.daily] timezone: 'Europe/Pariss' is not a time zone"),
        ("Week", "month", "[gazette.daily] every: 'month' is none of day, week."),
        ("Medium", "any", "[gazette.daily] difficulty: 'any' is none of easy, medium, hard, expert."),
        ('"12"', '"1"', "[gazette.daily] seeds, 2026-12-31: This seed is not a fair deal"),
        ("2026-12-31", "2026-11-30", "[gazette.daily] seeds, 2026-11-30: This is before the first date"),
        ('"12" }', '"12", 2026-12-30 = "4" }', "seeds, 2026-12-30: Its week has a seed already."),
        ("[gazette]\n", "", "title must be a table"),
        (f'"{SECRET}"', SECRET, "is not valid TOML: Invalid value (at line 5"),
    ],
)
def test_a_fault_stops_the_start_with_one_line(tmp_path, old, new, said):
    (tmp_path / "sites.toml").write_text(FILE.replace(old, new), "utf-8")
    with pytest.raises(ValueError) as refused:  # noqa: PT011
        Settings(sites=tmp_path / "sites.toml")
    line = str(refused.value)
    assert said in line
    assert not [part for part in ("\n", SECRET[:20], WEBHOOK_SECRET[6:18], "hidden") if part in line]


def test_the_command_names_a_file_that_is_missing(tmp_path, monkeypatch):
    monkeypatch.setattr("lucie.hosting.running.prepare_process", lambda: None)
    result = CliRunner().invoke(main, ["serve", "--port", "0", "--sites", str(tmp_path / "none.toml")])
    assert (result.exit_code, "none.toml cannot be read" in result.output) == (2, True)


def test_the_manuals_file_works_only_once_both_secrets_are_ones_own(tmp_path):
    path = tmp_path / "sites.toml"
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs/embedding.md").read_text("utf-8"), re.DOTALL)[1]
    for key, own in (("secret", SECRET), ("webhook_secret", WEBHOOK_SECRET)):
        path.write_text(text, "utf-8")
        with pytest.raises(ValueError, match=rf"\] {key}: .*openssl rand -base64 32"):
            Settings(sites=path)
        text = re.sub(rf"(?m)^{key} = .*", f'{key} = "{own}"', text)
    path.write_text(text, "utf-8")
    assert Settings(sites=path).all_sites


@pytest.mark.parametrize("key", ["secret", "webhook_secret"])
@pytest.mark.parametrize(
    "published",
    [
        "at least 32 characters, shared with the site's own server",
        "whsec_bWFrZSB5b3VyIG93biB3aXRoIG9wZW5zc2wgcmFuZA==",
    ],
)
def test_a_secret_that_an_earlier_manual_printed_is_refused(key, published):
    with pytest.raises(ValueError, match=rf"\] {key}: .*anyone can read.*openssl rand -base64 32"):
        Settings(sites={"gazette": {"origins": ["https://gazette.example"], key: published}})


@pytest.mark.parametrize("line", ["{}=1", "[{}]", "x = {{ {} = 1 }}", 'x = {{ y = """a"""", {} = 1 }}'])
@pytest.mark.parametrize("part", ["a.", '"a" . ', "'#'."])
def test_a_key_of_thousands_of_parts_is_refused_before_it_is_parsed(tmp_path, line, part):
    (tmp_path / "sites.toml").write_text("# It's\n" + line.format(part * 2000 + "a"))
    with pytest.raises(ValueError, match="too many dots at line 2"):
        Settings(sites=tmp_path / "sites.toml")


def test_dots_in_text_and_in_the_deepest_key_are_no_fault(tmp_path):
    lines = [
        "# a.b.c.d.e.f",
        "gazette.origins = ['https://a.b.c.d.e.example']",
        'gazette.title = """\nWait "..... """',
        'gazette.daily.seeds.2026-12-31 = "12"',
    ]
    (tmp_path / "sites.toml").write_text("\n".join(lines))
    assert Settings(sites=tmp_path / "sites.toml").all_sites[0].schedule.title == 'Wait ".....'
