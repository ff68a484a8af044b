"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import sys
import textwrap

import pytest

import lucie.engine
import lucie.solver
import lucie_protocol.api
from tests.processes import ROOT, run

PAGES = [
    ROOT / "README.md",
    ROOT / "protocol/README.md",
    ROOT / "CONTRIBUTING.md",
    ROOT / "CHANGELOG.md",
    *sorted((ROOT / "docs").glob("*.md")),
]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text()], ids=lambda page: page.name
)
def test_python_examples_print_what_the_manual_says(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


@pytest.mark.parametrize("package", [lucie.engine, lucie.solver, lucie_protocol.api])
def test_a_packages_example_runs(package):
    failed, tried = doctest.testmod(package)
    assert (failed, tried > 0) == (0, True)


async def test_the_specifications_first_client_plays(server):
    source = re.search(r"```python\n(.*?)```", PAGES[1].read_text(), re.DOTALL)[1]
    await run(sys.executable, "-c", source.replace("http://127.0.0.1:8000", server.url), check=True)


async def test_the_python_manuals_examples_print_what_their_comments_say(launch):
    server = await launch()
    section = PAGES[1].read_text().partition("## The Python client")[2]
    source = "\n".join(re.findall(r"```python\n(.*?)```", section, re.DOTALL))
    script = f"import asyncio\nasync def main():\n{textwrap.indent(source, ' ')}\nasyncio.run(main())"
    done = await run(sys.executable, "-c", script.replace("http://127.0.0.1:8000", server.url), check=True)
    assert done.stdout.splitlines() == re.findall(r"print\(.*\)  # (.*)", source) != []


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings_that_exist(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    (tmp_path / "other.md").write_text("## A player's `seq`, again\n```sh\n# comment\n```\n")
    good, bad = ["#top", "other.md#a-players-seq-again"], ["#gone", "other.md#comment", "gone.md#top"]
    (page := tmp_path / "page.md").write_text("# Top\n" + " ".join(f"[a]({link})" for link in good + bad))
    assert list(broken_links(page)) == bad
