"""What was released is still there. The table of texts is read with "node"."""

import re

import pytest

import lucie.engine
from lucie.cli import main
from lucie.web import health
from lucie_protocol import messages
from tests.interface import snapshot
from tests.interface.describe import ROOT, describe


@pytest.fixture(scope="module")
def today():
    return describe()


def test_nothing_that_was_released_is_gone_or_changed(today):
    assert snapshot.breaks(snapshot.read(), today) == []


def test_each_name_in_the_elements_manual_is_found_in_its_code(today):
    manual = (ROOT / "docs/embedding.md").read_text("utf-8")
    tables = {"attribute": "attributes", "event": "events", "property": "properties", "part": "parts"}
    for heading, kind in [*tables.items(), ("where", "actions")]:
        rows = re.search(rf"^\| {heading} \|.*?\n\n", manual, re.DOTALL | re.MULTILINE)[0].splitlines()
        cells = [row.split("|")[2 if kind == "actions" else 1] for row in rows if row]
        named = set(re.findall(r"(?<![^ ])`([\w-]+)", " ".join(cells)))
        assert (len(named) > 0, named - today["may_grow"][f"element {kind}"]) == (True, set())


def test_breaking_changes_are_named_and_additions_pass(today, monkeypatch):
    class Pong(messages.Message):
        now: int | None
        added: int

    class Ready(messages.Message):
        ready: bool
        added: int = 0

    def deal(seed, rules, *, added=None): ...

    def show(card, added=None): ...

    monkeypatch.setattr("tests.interface.describe.ServerMessage", Pong | messages.Ack)
    monkeypatch.setattr("tests.interface.describe.ClientMessage", Ready | messages.Ping)
    monkeypatch.setattr(lucie.engine, "deal", deal)
    monkeypatch.setattr(lucie.engine, "show", show)
    monkeypatch.setattr(health, "routes", [])
    monkeypatch.setattr(main.commands["deal"], "params", [])

    broken = snapshot.breaks(today, describe())
    assert set(broken) >= {
        "message from server pong.now may now be none",
        "message from server hint is gone",
        "message to server ready now needs ready",
        "python lucie.engine.deal now needs rules",
        "python lucie.engine.deal has lost 2: layout",
        "route /healthz is gone",
        "command lucie deal has lost --json",
    }
    assert [line for line in broken if "added" in line or "engine.show" in line] == []
