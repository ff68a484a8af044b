"""What the last release's manual shows is still there. The built client is read with "node"."""

import json

import pytest

import lucie.engine
from lucie.cli import main
from lucie_protocol import messages
from tests.interface.describe import SNAPSHOT, TABLES, describe, in_the_manual

CHANGED = {
    "lucie remove find: needs 1",  # With --barred, its argument may be left out.
    "PATCH /api/club: body needs (name)",  # It may give `open` instead.
    "shape Named: name: string",  # No route has only that as its body now.
    "texts: error_host_stays",  # No refusal has that reason now.
}
"""What has changed on purpose since the release."""


@pytest.fixture(scope="module")
def today():
    return describe()


def lost(then, now):
    return {f"{name}: {fact}" for name, facts in then.items() for fact in set(facts) - now[name]}


def test_nothing_that_was_released_is_gone_or_changed(today):
    assert sorted(lost(json.loads(SNAPSHOT.read_text("utf-8")), today)) == sorted(CHANGED)


@pytest.mark.parametrize("name", TABLES)
def test_each_name_in_the_elements_manual_is_found_in_its_code(today, name):
    assert in_the_manual(name)
    assert in_the_manual(name) - today[name] == set()


def test_breaking_changes_are_named_and_additions_pass(today, monkeypatch):
    class Pong(messages.Message):
        now: int | None
        added: int

    class Ready(messages.Message):
        ready: bool
        added: int = 0

    def deal(seed, rules, *, added=None): ...

    def parse_card(text, added=None): ...

    for function in (deal, parse_card):
        function.__module__ = "lucie.engine"
        monkeypatch.setattr(lucie.engine, function.__name__, function)
    monkeypatch.setattr(messages, "ServerMessage", Pong | messages.Ack)
    monkeypatch.setattr(messages, "ClientMessage", Ready | messages.Ping)
    monkeypatch.setattr("lucie.web.pages.offline.routes", [])
    monkeypatch.setattr(main.commands["deal"], "params", [])

    broken = lost(today, describe())
    assert broken >= {
        "from the server Pong: now: integer",
        "messages from the server: hint",
        "to the server Ready: needs (type)",
        "python lucie.engine.deal: needs (seed)",
        "python lucie.engine.deal: 2: layout",
        "paths: /sw.js",
        "lucie deal: --json",
    }
    assert [line for line in broken if "parse_card" in line or "Ready: ready" in line] == []
