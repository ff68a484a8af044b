"""The HTTP routes for push, a club's chat and its calendar."""

import asyncio
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from lucie.clubs import ClubPages, club_id
from lucie.clubs.page import url_of
from lucie.clubs.routes import ACTING, CLUB, CLUB_PAGE, acting, answer_page, key_asked
from lucie.http import Parameter, Routes, answer, base_url, identify, limits, read_body, reading
from lucie_protocol import RefusedError
from lucie_protocol.answers import PushKey
from lucie_protocol.bodies import ChatAddress, PushDevice
from lucie_protocol.clubs import Club

from .calendar import calendar
from .chats import Chats
from .messages import Messages
from .push import Push

ENDPOINT = Parameter("endpoint", "The device's, as it was given.", required=True)
LANG = Parameter("lang", "A language's tag. By default the browser's.")


class Notifications(NamedTuple):
    clubs: ClubPages
    messages: Messages
    push: Push
    chats: Chats


routes = Routes[Notifications]("notifications")


@routes.get("/api/push", PushKey)
async def read_push_key(request: Request, feature: Notifications) -> Response:
    """The key that a browser subscribes with."""
    return answer(PushKey(await feature.push.public_key()))


@routes.post("/api/me/push", {204: None}, body=PushDevice, token="player", rate=limits.RACES)
async def subscribe(request: Request, feature: Notifications) -> Response:
    """Send the news of the player's clubs to a device. Of more than five, the one given least lately goes."""
    player, device = (await identify(request)).id, await read_body(request, PushDevice)
    await feature.push.subscribe(player, device, base_url(request))
    return Response(status_code=204)


@routes.delete("/api/me/push", {204: None}, ENDPOINT, token="player")
async def unsubscribe(request: Request, feature: Notifications) -> Response:
    """Send nothing more to a device."""
    player = (await identify(request)).id
    if not (endpoint := ENDPOINT(request)):
        raise RefusedError("bad_message", "This needs ?endpoint= with the device's.")
    await feature.push.unsubscribe(player, endpoint)
    return Response(status_code=204)


@routes.put("/api/club/chat", Club, *CLUB_PAGE, body=ChatAddress, token="player", rate=limits.RACES)
async def connect_chat(request: Request, feature: Notifications) -> Response:
    """Post the club's news in a chat. Only the owner may.

    A first message is sent at once, and `chat.failure` in the answer says whether it arrived.
    """
    (player, key), given = await acting(request, feature.clubs), await read_body(request, ChatAddress)
    await feature.chats.connect(club_id(key), player, given, base_url(request))
    return await answer_page(request, feature.clubs, player, key)


@routes.delete("/api/club/chat", Club, *CLUB_PAGE, **ACTING)
async def disconnect_chat(request: Request, feature: Notifications) -> Response:
    """Forget the club's chat. Only the owner may."""
    player, key = await acting(request, feature.clubs)
    await feature.chats.disconnect(club_id(key), player)
    return await answer_page(request, feature.clubs, player, key)


@routes.get("/api/club/calendar.ics", "text/calendar", *CLUB, LANG, rate=limits.PICTURES)
async def read_calendar(request: Request, feature: Notifications) -> Response:
    """The club's schedule as one repeating event, with an alarm and the club's link. 404 if it has none."""
    members, key = feature.clubs.members, await key_asked(request, feature.clubs, None)
    if not (schedule := (club := await members.read(key)).schedule):
        raise RefusedError("not_found", "This club has no schedule.", "no_schedule")
    name, url = (await members.describe(key)).name, url_of(base_url(request), key)
    words, now = feature.messages.languages().of(request), feature.clubs.clock.now()
    async with reading(request):
        text = await asyncio.to_thread(calendar, club, schedule, members.zone(club), name, url, words, now)
    headers = {"cache-control": "no-store", "content-disposition": 'inline; filename="lucie.ics"'}
    return Response(text, headers=headers, media_type="text/calendar")
