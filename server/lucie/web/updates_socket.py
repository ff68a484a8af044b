"""`/ws/updates`: a page says what it shows, and is told whenever that has changed. No data travels here."""

import asyncio
import contextlib
import random

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from lucie.http.context import context_of
from lucie.races.live.socket import HELLO_WITHIN
from lucie.races.model import inputs
from lucie.rounds import schedule as daily
from lucie.rounds.model import round_id
from lucie.store import keys
from lucie.store.updates import Listener
from lucie_protocol import RefusedError
from lucie_protocol.messages import MAX_MESSAGE_BYTES, Changed, Error, Follow, Message

from .service import Service

POLICY, TRY_AGAIN = 1008, 1013


async def updates(socket: WebSocket) -> None:
    await socket.accept()
    # ASGI servers differ in what they raise for a socket that has closed.
    with contextlib.suppress(WebSocketDisconnect, OSError, RuntimeError):
        try:
            limits = context_of(socket).limits
            address = limits.open_socket(socket)
            try:
                await socket.close(await _serve(socket))
            finally:
                limits.close_socket(address)
        except RefusedError as refusal:
            await _send(socket, Error.of(refusal))
            await socket.close(POLICY if refusal.code == "bad_message" else TRY_AGAIN)


async def _serve(socket: WebSocket) -> int:
    """Returns the code to close with."""
    context = context_of(socket)
    try:
        first = await asyncio.wait_for(socket.receive(), HELLO_WITHIN)
    except TimeoutError:
        return POLICY
    channels = _channels(context.service, first.get("text") or "")
    await context.service.start()
    async with context.service.updates.listen(channels) as listener:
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


def _channels(service: Service, text: str) -> list[str]:
    try:
        follow = msgspec.json.decode(text[:MAX_MESSAGE_BYTES], type=Follow)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as problem:
        raise RefusedError("bad_message", f"This is not a valid follow: {str(problem)[:200]}.") from None
    channels = [keys.club(inputs.clean_club(follow.club))] if follow.club else []
    if follow.daily:
        site = service.sites.find(follow.site).key if follow.site else None
        channels.append(keys.deal(daily.round_id(inputs.clean_date(follow.daily), site)))
    if code := inputs.clean_code(follow.round or ""):
        channels.append(keys.deal(round_id(code)))
    if not channels:
        raise RefusedError("bad_message", "follow needs a club's key, a round's code or a daily's date.")
    return channels
