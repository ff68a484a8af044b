"""The HTTP routes for a player's progress."""

from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from lucie.http import Routes, answer, identify, limits, read_body
from lucie_protocol.progress import Accuracy, Progress

from .accuracy import Accuracies
from .store import ProgressStore


class Progressing(NamedTuple):
    store: ProgressStore
    accuracies: Accuracies


routes = Routes[Progressing]("progress")


@routes.post("/api/me/progress", Progress, body=Progress, token="player", rate=limits.OVERVIEWS)
async def merge_my_progress(request: Request, progressing: Progressing) -> Response:
    """Add to the player's practice ladders and puzzle level, and get all that their devices have sent.

    No tick is ever taken away. A player keeps 8 ladders of 1,000 ticks, and any more are left out.
    """
    player = (await identify(request)).id
    return answer(await progressing.store.add(player, await read_body(request, Progress)))


@routes.get("/api/me/accuracy", Accuracy, token="player", rate=limits.ANALYSES)
async def read_my_accuracy(request: Request, progressing: Progressing) -> Response:
    """How many layouts the player played perfectly in each recent game.

    Each request works out up to five more games.
    """
    return answer(await progressing.accuracies.of((await identify(request)).id))
