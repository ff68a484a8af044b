"""Each refusal that a race raises has a reason, and the client has words for it in both languages."""

import ast
import re

import pytest

from tests.processes import ROOT

MODULES = [
    "race/transitions.py",
    "race/recordings.py",
    "race/views.py",
    "service/live/lobby.py",
    "service/rivals.py",
]


def refusals():
    for module in MODULES:
        for node in ast.walk(ast.parse((ROOT / "server/lucie" / module).read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "RefusedError":
                yield node


@pytest.mark.parametrize("files", ["**/*text.js", "languages/fr/*.js"], ids=["English", "French"])
def test_every_refusal_has_words_with_the_blanks_that_it_fills(files):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "client/src").glob(files))
    words = dict(re.findall(r'\berror_(\w+):\s+"(.+)"', source))
    calls = [call for call in refusals() if "'no_par'" not in ast.unparse(call)]  # that one is never shown
    assert calls
    for call in calls:
        assert len(call.args) == 3, f"{ast.unparse(call)} has no reason"
        blanks = re.findall(r"{(\w+)}", words[call.args[2].value])
        assert blanks == [keyword.arg for keyword in call.keywords]
