"""A club's chat on Discord or Slack, reached by its incoming webhook."""

import html
import re
import secrets
from functools import partial
from http import HTTPStatus

from msgspec import json
from msgspec.structs import replace

from lucie.clubs import ClubStore, Members
from lucie.clubs.model import Chat, Club, require_owner
from lucie.dates import HOUR
from lucie.delivery import Failure
from lucie.store import Node
from lucie_protocol import RefusedError
from lucie_protocol.bodies import ChatAddress

from .addresses import Addresses
from .courier import Courier, may_pass
from .messages import Message, Messages, Reader
from .model import Letter, News
from .store import CHAT_ADDRESSES

_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_NO_PREVIEW = 4
"""Discord's flag `SUPPRESS_EMBEDS`."""
_WIDE = {ord(mark): ord(mark) + 0xFEE0 for mark in "@#*_~`|<>[]\\:/$"}
_DOT_IN_A_WORD = re.compile(r"[.。．｡](?=\S)")


def plain(name: str) -> str:
    """Marks that mention, link or format become look-alikes. Escapes differ between chats, and miss links."""
    return _DOT_IN_A_WORD.sub("\N{ONE DOT LEADER}", name.translate(_WIDE))


def body_for(service: str, message: Message) -> bytes:
    """One line that no name begins, so none can make a heading or a list."""
    text = f"♣ {message.title} · {message.body} {message.url}"
    if service == "discord":
        return json.encode({"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEW})
    return json.encode({"text": html.escape(text, quote=False)})


class Chats:
    def __init__(
        self, node: Node, addresses: Addresses, messages: Messages, clubs: ClubStore, members: Members
    ) -> None:
        self._database, self._addresses, self._messages = node.store.database, addresses, messages
        self._clubs, self._members = clubs, members
        self.courier = Courier(node, "chat", self._send)

    async def connect(self, club: str, by: str, given: ChatAddress, base_url: str) -> None:
        """The first message is tried before this returns, so that the owner learns whether it works."""
        require_owner(await self._clubs.read(club), by)
        url = given.url.strip().strip("<>")
        lang = self._messages.languages().best(given.lang).tag
        chat = Chat(url, self._addresses.chat_service(url), lang, base_url)
        if not await CHAT_ADDRESSES.take(self._database, club, change := secrets.token_hex(8)):
            message = f"A club's chat can be set {CHAT_ADDRESSES.most} times in a day."
            raise RefusedError("rate_limited", message, "too_many_chats", limit=CHAT_ADDRESSES.most)
        await self._members.change(club, partial(_set_chat, by=by, chat=chat))
        hello = Letter(News("hello", club, change, (now := self._database.clock.now()) + HOUR))
        if (failure := await self._send(hello)) and may_pass(failure):
            await self.courier.owe(hello, now + max(5000, failure.asked_wait))

    async def disconnect(self, club: str, by: str) -> None:
        await self._members.change(club, partial(_set_chat, by=by, chat=None))

    async def _send(self, letter: Letter) -> Failure | None:
        club = await self._clubs.read(letter.news.club)
        if not (chat := club.chat) or chat.failure == "gone":
            return None
        reader = Reader(chat.lang, self._members.zone(club), chat.base_url, plain=plain)
        if not (message := await self._messages.write(letter.news, club, reader)):
            return None
        try:
            body = body_for(self._addresses.chat_service(chat.url), message)
            failure = await self.courier.post(chat.url, body, {"content-type": "application/json"})
        except RefusedError:
            failure = Failure("the operator has withdrawn its origin", HTTPStatus.MISDIRECTED_REQUEST)
        if (state := _state_after(failure)) != chat.failure:
            await self._members.change(club.id, partial(_note, url=chat.url, failure=state))
        return failure


def _state_after(failure: Failure | None) -> str | None:
    if not failure:
        return None
    return "away" if may_pass(failure) else "gone" if failure.status in _GONE else "refused"


def _set_chat(club: Club, by: str, chat: Chat | None) -> None:
    require_owner(club, by)
    club.chat = chat


def _note(club: Club, url: str, failure: str | None) -> None:
    if club.chat and club.chat.url == url:
        club.chat = replace(club.chat, failure=failure)
