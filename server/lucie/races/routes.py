"""The HTTP routes for races, and for a player's record."""

from typing import Any, NamedTuple

from msgspec import Raw
from starlette.requests import Request
from starlette.responses import Response

from lucie.http import (
    PAGE,
    SITE,
    SIZE,
    Parameter,
    Routes,
    answer,
    base_url,
    identify,
    limits,
    read_body,
    reading,
    site_asked,
    viewer,
)
from lucie.http.waiting import InPieces, to_nobody, unless_abandoned
from lucie.players import Players, clean_id
from lucie_protocol import shapes
from lucie_protocol.analysis import Replay, Review
from lucie_protocol.answers import Challenge
from lucie_protocol.bodies import RaceOptions
from lucie_protocol.record import Games, Stats
from lucie_protocol.shapes import Invitation, Removed, Series

from . import rivals, series, spreadsheet
from .model import views
from .model.race import Race
from .races import Races
from .record import Record
from .reviews import Reviews, is_large

CODE = Parameter("code", "The race's code. Case, spaces and punctuation are ignored.")
PLAYER = Parameter("player", "The id of one of its players.")
LANGUAGE = Parameter(
    "lang", "Write separators and decimals as Excel expects them in this language, such as `fr`."
)


class Racing(NamedTuple):
    races: Races
    reviews: Reviews
    quick: rivals.QuickRaces
    record: Record
    players: Players


routes = Routes[Racing]("races")


def invitation(request: Request, code: str) -> Invitation:
    return Invitation(code, f"{base_url(request)}/r/{code}")


@routes.post("/api/races", {201: Invitation}, SITE, body=RaceOptions, rate=limits.RACES)
async def create_race(request: Request, racing: Racing) -> Response:
    """Make a race. The first player to connect is its host. With `site`, its rematches are the site's."""
    race = await racing.races.create(await read_body(request, dict[str, Any]), site=site_asked(request))
    return answer(invitation(request, race.code), 201)


async def _race(request: Request, racing: Racing) -> Race:
    async with reading(request):
        return await racing.races.read(request.path_params["code"])


@routes.get("/api/races/{code}", shapes.Race, CODE)
async def read_race(request: Request, racing: Racing) -> Response:
    """A race, as a spectator sees it."""
    race = await _race(request, racing)
    async with reading(request):
        race.latest = (await series.newest(racing.races, race)).code
    return answer(views.whole(race, views.visible_layout(race, None)))


@routes.get("/api/races/{code}/standings", Series, CODE)
async def read_standings(request: Request, racing: Racing) -> Response:
    """The standings of a series as of this race, with those who have points and no seat in it."""
    race = await _race(request, racing)
    async with reading(request):
        return answer(await series.standings(racing.players, race))


@routes.get("/api/races/{code}/removed", Removed, CODE, token="player")
async def read_removed(request: Request, racing: Racing) -> Response:
    """The players whom the host has removed, and can readmit, the latest first. 403 for anyone else."""
    host, race = await identify(request), await _race(request, racing)
    async with reading(request):
        return answer(await series.removed_players(racing.players, race, host.id))


@routes.get("/api/races/{code}/results.csv", "text/csv", CODE, LANGUAGE, rate=limits.ANALYSES)
async def read_results(request: Request, racing: Racing) -> Response:
    """The finished races of a race's series, with a row for each player in each.

    The columns are `number,place,name,home,seconds,status,points,player,total`. The file is UTF-8 with a
    byte-order mark.
    """
    race = await _race(request, racing)
    form = spreadsheet.form_for(request.query_params.get("lang", ""))
    async with reading(request):
        table = await spreadsheet.results_csv(racing.players, await series.races_of(racing.races, race), form)
    disposition = f'attachment; filename="lucie-{race.code}.csv"'
    headers = {"content-disposition": disposition, "cache-control": "no-store"}
    return Response(table, headers=headers, media_type="text/csv")


@routes.get("/api/races/{code}/replay", Replay, CODE, token="optional", rate=limits.ANALYSES)
async def read_replay(request: Request, racing: Racing) -> Response:
    """Every move of a race. 403 until the seed is open, except to the player of an attempt."""
    race = await _race(request, racing)
    views.require_open(race, await viewer(request))
    pieces = racing.reviews.replay(race)
    if is_large(race):
        return InPieces(pieces, racing.reviews.large_replays)
    return answer(Raw(b"".join([piece async for piece in pieces])))


@routes.get("/api/races/{code}/review/{player}", Review, CODE, PLAYER, token="optional", rate=limits.ANALYSES)
async def read_review(request: Request, racing: Racing) -> Response:
    """One player's mistakes, as the solver sees them. 403 as for the replay."""
    race, player = await _race(request, racing), request.path_params["player"]
    reviewing = racing.reviews.review(race, player, await viewer(request))
    review = await unless_abandoned(request.receive, reviewing)
    return answer(review) if review else to_nobody()


@routes.post("/api/quick", Invitation, rate=limits.RACES)
async def quick_race(request: Request, racing: Racing) -> Response:
    """A race with whoever else asks, which fills up with bots."""
    return answer(invitation(request, await racing.quick.join()))


@routes.get("/api/challenges/{code}/{player}", Challenge, CODE, PLAYER)
async def read_challenge(request: Request, racing: Racing) -> Response:
    """What there is to beat in a player's finished run. 403 until the seed is open."""
    race = await _race(request, racing)
    return answer(rivals.describe_challenge(race, clean_id(request.path_params["player"])))


@routes.post("/api/challenges/{code}/{player}", {201: Invitation}, CODE, PLAYER, rate=limits.RACES)
async def accept_challenge(request: Request, racing: Racing) -> Response:
    """Make a race on the same deal, with the ghosts seated."""
    race, player = await _race(request, racing), clean_id(request.path_params["player"])
    async with reading(request):
        made = await rivals.accept_challenge(racing.races, race, player)
    return answer(invitation(request, made.code), 201)


@routes.get("/api/me/games", Games, PAGE, SIZE, token="player", rate=limits.OVERVIEWS)
async def read_my_games(request: Request, racing: Racing) -> Response:
    """What waits for the player, and their past games, newest first."""
    player = (await identify(request)).id
    async with reading(request):
        return answer(await racing.record.games(player, PAGE(request), SIZE(request), base_url(request)))


@routes.get("/api/me/stats", Stats, token="player")
async def read_my_stats(request: Request, racing: Racing) -> Response:
    """The player's totals and best times."""
    return answer(await racing.record.stats((await identify(request)).id))
