"""A real server keeps to its `/openapi.json`, for good requests and for those that schemathesis makes up."""

import re
import sys
from string import Template

import pytest
import schemathesis

from tests.notifications.services import Services
from tests.openapi.tour import OPERATOR, tour
from tests.processes import ROOT, Redis, run
from tests.sites.support import GAZETTE
from tests.web import games
from tests.web.almanac import Almanac

pytestmark = pytest.mark.release

SCHEMATHESIS = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"]
# The operator's routes get a server of their own, because they bar the player whom the others need.
PARTS = {
    "clubs": ["--include-tag", "clubs"],
    "admin": ["--include-tag", "admin"],
    "others": ["--exclude-tag", "clubs", "--exclude-tag", "admin"],
}


@pytest.fixture
async def almanac(tmp_path):
    settings = {"sites": {"gazette": GAZETTE}, "admin_key": OPERATOR.token}
    async with (
        Services() as services,
        Redis(tmp_path / "redis") as redis,
        Almanac(redis.url, notify_origins=(services.origin,), **settings) as server,
    ):
        server.services = services
        server.set("2027-03-01T12:00Z")
        server.http.headers["origin"] = server.url
        yield server


async def test_every_declared_success_happens_and_has_its_declared_shape(almanac):
    document = await almanac.get("/openapi.json")
    schema, seen = schemathesis.openapi.from_dict(document), set()

    async def check(response):
        await response.aread()
        operation = schema.find_operation_by_path(response.request.method, response.url.path)
        operation.validate_response(response)
        seen.add((operation.label, response.status_code))

    almanac.http.event_hooks["response"].append(check)
    await tour(almanac)
    assert seen == {
        (f"{method.upper()} {path}", int(status))
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
        for status in operation["responses"]
        if status < "400"
    }


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("phase", ["coverage", "fuzzing"])
async def test_schemathesis_finds_no_fault(almanac, tmp_path, phase, part):
    (tmp_path / "schemathesis.toml").write_text(await settings(almanac, phase), "utf-8")
    address = f"{almanac.url}/openapi.json"
    done = await run(*SCHEMATHESIS, "run", address, "--phases", phase, *PARTS[part], cwd=tmp_path)
    print(done.stdout)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) generated", done.stdout)[1]) > 100


async def settings(almanac, phase):
    """Most requests name things that exist, or they would get no further than a 404."""
    names = (await tour(almanac))._asdict() | {"site": "gazette"}
    tokens = {"token": names.pop("token"), "doomed": (await almanac.player("Doomed")).token}
    # Only fuzzing can mix the real name with others.
    real = '{{ dictionary = "{}", probability = 0.8 }}' if phase == "fuzzing" else '"{1}"'
    blanks = {name: real.format(name, value) for name, value in names.items()}
    dictionaries = "\n".join(f'{name}.values = ["{value}"]' for name, value in names.items())
    text = Template((ROOT / "tests/openapi/schemathesis.toml").read_text("utf-8"))
    return text.substitute(blanks | tokens, admin=OPERATOR.token, dictionaries=dictionaries, url=almanac.url)


async def test_a_request_that_is_refused_for_its_query_or_options_changes_nothing(almanac):
    (ada,) = await games.people(almanac, "Ada")
    club = await games.club_of(almanac, ada)
    code = (await games.post(almanac, "/api/rounds", ada))["code"]
    await games.post(almanac, f"/api/club/race?club={club}", ada)
    refusals = [
        await games.refusal(almanac, "PATCH", f"/api/club?club={club}&month=May", ada, name="Mondays"),
        await games.refusal(almanac, "POST", f"/api/rounds/{code}/close?page=0", ada),
        await games.refusal(almanac, "POST", f"/api/club/race?club={club}", ada, countdown=31),
    ]
    assert refusals == [(400, "bad_month"), (400, None), (400, "option_value")]
    assert (await almanac.get(f"/api/club?club={club}"))["name"] == "Fridays"
    assert not (await almanac.get(f"/api/rounds/{code}"))["closed"]
