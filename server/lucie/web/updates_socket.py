"""`/ws/updates`: a page says what it shows, and is told whenever that has changed. No data travels here."""

import asyncio
import contextlib
import random

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from lucie.clubs import clean_key, club_id
from lucie.clubs import store as clubs
from lucie.dates import clean_date
from lucie.deals import clean_code
from lucie.http import context_of
from lucie.http.requests import site_key
from lucie.races.live.socket import HELLO_WITHIN
from lucie.rounds import store as rounds
from lucie.rounds.model import round_id
from lucie.rounds.schedule import day_id
from lucie.store.updates import Listener, Updates
from lucie_protocol import RefusedError
from lucie_protocol.messages import MAX_MESSAGE_BYTES, Changed, Error, Follow, Message

POLICY, TRY_AGAIN = 1008, 1013


class UpdatesSocket:
    def __init__(self, updates: Updates) -> None:
        self._updates = updates

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        # ASGI servers differ in what they raise for a socket that has closed.
        with contextlib.suppress(WebSocketDisconnect, OSError, RuntimeError):
            try:
                limits = context_of(socket).limits
                address = limits.open_socket(socket)
                try:
                    await socket.close(await self._follow(socket))
                finally:
                    limits.close_socket(address)
            except RefusedError as refusal:
                await _send(socket, Error.of(refusal))
                await socket.close(POLICY if refusal.code == "bad_message" else TRY_AGAIN)

    async def _follow(self, socket: WebSocket) -> int:
        """Returns the code to close with."""
        try:
            first = await asyncio.wait_for(socket.receive(), HELLO_WITHIN)
        except TimeoutError:
            return POLICY
        channels = _channels(socket, first.get("text") or "")
        await context_of(socket).start()
        async with self._updates.listen(channels) as listener:
            # The client has nothing more to say, so whatever comes from it ends the conversation.
            tasks = asyncio.create_task(socket.receive()), asyncio.create_task(_tell(socket, listener))
            try:
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
            return TRY_AGAIN if listener.lost else POLICY


async def _tell(socket: WebSocket, listener: Listener) -> None:
    while await listener.changed.wait() and not listener.lost:
        listener.changed.clear()
        await _send(socket, Changed())
        await asyncio.sleep(listener.pause * random.uniform(0.5, 1.5))


async def _send(socket: WebSocket, message: Message) -> None:
    await socket.send_text(msgspec.json.encode(message).decode())


def _channels(socket: WebSocket, text: str) -> list[str]:
    try:
        follow = msgspec.json.decode(text[:MAX_MESSAGE_BYTES], type=Follow)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as problem:
        raise RefusedError("bad_message", f"This is not a valid follow: {str(problem)[:200]}.") from None
    channels = [clubs.key(club_id(clean_key(follow.club)))] if follow.club else []
    if follow.daily:
        site = site_key(socket, follow.site) if follow.site else None
        channels.append(rounds.key(day_id(clean_date(follow.daily), site)))
    if code := clean_code(follow.round or ""):
        channels.append(rounds.key(round_id(code)))
    if not channels:
        raise RefusedError("bad_message", "follow needs a club's key, a round's code or a daily's date.")
    return channels
