"""Each refusal that a player can meet has words in English and French, with the blanks that it fills."""

import ast
import re

import pytest

from tests.processes import ROOT

SERVER = ROOT / "server/lucie"
NEVER_SHOWN = {"no_par", "bad_month", "bad_origin"}
"""The client hides the first, makes every month that it asks for, and words the last itself."""
VALUES_FOR_PROGRAMS = {"deleted", "layout", "option", "site"}
CODES_FOR_PROGRAMS = {"bad_message", "bad_method", "too_large"}
NOT_FOR_PLAYERS = {
    "web/moved.py",
    "clubs/model.py: The owner cannot remove themselves",
    "races/model/seating.py: The host cannot remove themselves",
    "http/requests.py",
    "moderation/",
    "players/cookies.py",
    "web/middleware.py",
    "web/pages/",
}
"""Where a refusal may do without a reason, because no player's screen makes that request, or because its
message is in the reader's language already."""

NODES = [
    (path.relative_to(SERVER).as_posix(), node)
    for path in sorted(SERVER.rglob("*.py"))
    if path.parent.name != "solver"  # a hint's reason is no refusal
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]
CALLS = [
    (file, ast.unparse(node.func).split(".")[-1], node) for file, node in NODES if type(node) is ast.Call
]


def parameters(node):
    """The names and defaults of what a function or a class takes."""
    match node:
        case ast.FunctionDef(args=given) | ast.AsyncFunctionDef(args=given):
            placed = given.posonlyargs + given.args
            defaults = [None] * (len(placed) - len(given.defaults)) + given.defaults + given.kw_defaults
            pairs = zip(placed + given.kwonlyargs, defaults, strict=True)
            return {one.arg: default for one, default in pairs if one.arg != "self"}
        case ast.ClassDef(body=body):
            fields = {one.target.id: one.value for one in body if type(one) is ast.AnnAssign}
            return next((parameters(one) for one in body if getattr(one, "name", "") == "__init__"), fields)
    return {}


def given_reasons():
    """Each expression that is given as a `reason`, with its file and the names of its values."""
    places = {"RefusedError": 2}
    for file, node in NODES:
        if "reason" in (taken := parameters(node)):
            places[node.name] = list(taken).index("reason")
            yield file, taken["reason"], set()
        elif type(node) is ast.Assign and getattr(node.targets[0], "attr", "") == "reason":
            yield file, node.value, set()
    for file, name, call in CALLS:
        if name in places and name != "__init__":
            named = {keyword.arg: keyword.value for keyword in call.keywords}
            reason = named.get("reason") or next(iter(call.args[places[name] :]), None)
            yield file, reason, set() if "reason" in named else set(named)


def spellings(reason):
    match reason:
        case None | ast.Constant(None) | ast.Name("reason") | ast.Attribute(attr="reason" | "_reason"):
            return []  # There is none, or it is passed on from a call that is read too.
        case ast.Constant(str(word)):
            return [word]
        case ast.JoinedStr([ast.FormattedValue(ast.Name("what")), ast.Constant(ending)]):
            return [f"name{ending}", f"title{ending}"]
    pytest.fail(f"The reason {ast.unparse(reason)} cannot be read. Write it out.")


def reasons():
    return [(file, word, values) for file, reason, values in given_reasons() for word in spellings(reason)]


@pytest.fixture(params=[("en.pot", "msgid"), ("fr.po", "msgstr")], ids=["English", "French"])
def blanks(request):
    """The blanks of each text of a refusal, by its reason or code."""
    name, field = request.param
    unwrapped = (ROOT / "client/src/languages" / name).read_text("utf-8").replace('"\n"', "")
    texts = re.findall(rf'msgctxt "error_(\w+)"\n(?:.+\n)*?{field}(?:\[0])? "(.+)"', unwrapped)
    return {key: set(re.findall(r"{(\w+)}", text)) for key, text in texts}


def test_a_reason_is_found_however_it_is_given():
    found = {word for _, word, _ in reasons()}
    directly, by_a_helper, by_default = "maker_only", "option_unknown", "bad_identity"
    in_a_rate, by_keyword, assigned, composed = "too_many_guesses", "bad_month", "server_full", "title_long"
    assert found >= {directly, by_a_helper, by_default, in_a_rate, by_keyword, assigned, composed}
    assert found >= NEVER_SHOWN


def test_every_reason_has_words_with_the_blanks_that_it_fills(blanks):
    shown = [(file, word, values) for file, word, values in reasons() if word not in NEVER_SHOWN]
    assert [
        (file, word) for file, word, values in shown if blanks.get(word) != values - VALUES_FOR_PROGRAMS
    ] == []


def test_a_refusal_without_a_reason_has_words_for_its_code_or_never_reaches_a_player(blanks):
    bare = [
        f"{file}: {getattr(call.args[1], 'value', call.lineno)}"
        for file, name, call in CALLS
        if name == "RefusedError"
        and len(call.args) < 3
        and ast.literal_eval(call.args[0]) not in {*blanks, *CODES_FOR_PROGRAMS}
    ]
    assert [one for one in bare if not one.startswith(tuple(NOT_FOR_PLAYERS))] == []
    assert [place for place in NOT_FOR_PLAYERS if not any(one.startswith(place) for one in bare)] == []
