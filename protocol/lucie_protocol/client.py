"""A small client that keeps its seat: it reconnects, and resends what the server has not stored."""

import asyncio
import contextlib
import random
import time
from collections import deque
from collections.abc import Callable
from typing import Any, Self, TypeVar

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.typing import Subprotocol

from . import _board
from ._http import ask
from .codec import MSGPACK, Codec
from .errors import CLOSE_CODES
from .messages import Ack, Error, Hello, Message, Move, Ping, Pong, Progress, ServerMessage, State
from .shapes import Board, Identity, Invitation, Player, Race

T = TypeVar("T")

INBOX = 10_000
PING_PATIENCE = 30.0
FIRST_RETRY, LONGEST_RETRY = 0.1, 5.0
STRAY_HELLO = 30.0
"""Seconds for which a `hello` that was never answered may still reach a server."""


async def create_player(server: str, name: str) -> Identity:
    return await ask(server, "POST /api/players", Identity, body={"name": name})


async def create_race(server: str, *, site: str | None = None, **options: Any) -> Invitation:
    return await ask(server, "POST /api/races", Invitation, body=options, site=site)


class Client:
    """One player's or spectator's connection to a race, for use with `async with`.

    `state` is the last `state` message, its players kept current by `progress`. `moves` holds this
    player's moves by `seq`, of which the first `stored` are known to be safe. `board` is this player's board
    after the last move that the server has confirmed, or None before the start and without a seat.

    The server is pinged every `patience` seconds, and has as long to answer before the client reconnects.
    """

    state: State

    def __init__(
        self,
        server: str,
        code: str,
        token: str | None = None,
        *,
        watch: bool = False,
        codec: Codec = MSGPACK,
        patience: float = 10.0,
    ) -> None:
        self.url = f"ws{server.rstrip('/').removeprefix('http')}/ws/{code}"
        self.codec = codec
        self.patience = patience
        self.board: Board | None = None
        self.moves: list[str | None] = []
        self.stored = 0
        self.connections = 0
        self.inbox: deque[ServerMessage] = deque(maxlen=INBOX)
        self._hello = Hello(token, watch or token is None)
        self._socket: ClientConnection | None = None
        self._answers: dict[int, asyncio.Future[Ack | Error]] = {}
        self._news = asyncio.Event()
        self._unanswered = 0
        self._discarded = 0
        """How many of the coming answers are to moves that were sent behind a refused one."""
        self._strays: list[float] = []
        """When each socket was lost whose `hello` had no answer."""

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._stay_connected())
        self._task.add_done_callback(lambda _: self._news.set())
        try:
            await self.until(lambda: self.connections > 0)
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.gather(self._task, return_exceptions=True)

    @property
    def race(self) -> Race:
        return self.state.race

    @property
    def me(self) -> Player:
        """This player's entry in the race. A spectator has none."""
        for player in self.race.players:
            if player.id == self.state.you:
                return player
        raise LookupError("This client has no seat in the race.")

    def legal_moves(self) -> list[str]:
        """What `board` allows: homes, builds, `redeal`, mercis, `undo`. Empty unless the run is on."""
        if not self.board or self.race.phase == "finished" or self.me.status != "playing":
            return []
        return _board.legal_moves(self.board, self.race.options.rules)

    async def send(self, message: Message) -> None:
        """Send a message once, as soon as there is a connection."""
        await self.until(lambda: self._socket is not None)
        await self._write(self._socket, message)

    async def play(self, move: str, *more: str) -> Ack:
        """Send moves without pause, and return the last `ack`. A refusal raises `RefusedError`."""
        first = len(self.moves)
        self.moves += [move, *more]
        answer = self._answers[len(self.moves) - 1] = asyncio.Future[Ack | Error]()
        socket = self._socket  # a later connection resends by itself
        for seq, each in enumerate([move, *more], first):
            if not answer.done() and socket is self._socket:
                await self._write(socket, Move(seq, each))
        await self.until(answer.done)
        if isinstance(result := answer.result(), Error):
            raise result.refusal()
        return result

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for something to be true. Raises `RefusedError` if the server ends the connection for good."""
        while not condition():
            if self._task.done():
                self._task.result()
            self._news.clear()
            await self._news.wait()

    async def receive(self, kind: type[T]) -> T:
        """Take the oldest message of a kind from the inbox, waiting for one if need be."""
        await self.until(lambda: any(isinstance(message, kind) for message in self.inbox))
        place, message = next(entry for entry in enumerate(self.inbox) if isinstance(entry[1], kind))
        del self.inbox[place]
        assert isinstance(message, kind)
        return message

    async def ping(self) -> int:
        """The server's time. The answer follows those to everything sent before."""
        await self.send(Ping())
        async with asyncio.timeout(PING_PATIENCE):
            return (await self.receive(Pong)).now

    async def _write(self, socket: ClientConnection | None, message: Message) -> None:
        if socket:
            self._unanswered += isinstance(message, Move)
            with contextlib.suppress(ConnectionClosed):
                await socket.send(self.codec.encode(message), text=not self.codec.binary)

    async def _stay_connected(self) -> None:
        pause = FIRST_RETRY
        while True:
            before = self.connections
            try:
                await self._converse()
            except (OSError, EOFError, WebSocketException) as error:
                refused = isinstance(error, InvalidStatus) and error.response.status_code in (403, 404)
                if refused or not self.connections:
                    raise
            finally:
                self._socket = None
            pause = FIRST_RETRY if self.connections > before else min(pause * 2, LONGEST_RETRY)
            await asyncio.sleep(random.uniform(pause / 2, pause))

    async def _converse(self) -> None:
        async with connect(
            self.url,
            subprotocols=[Subprotocol(self.codec.subprotocol)],
            compression=None,
            open_timeout=self.patience,
            ping_interval=self.patience,
            ping_timeout=self.patience,
            close_timeout=1,
        ) as socket:
            answered = False
            try:
                await self._write(socket, self._hello)
                async for frame in socket:
                    answered = True
                    if (message := self.codec.read_server(frame)) is None:
                        continue
                    self.inbox.append(message)
                    self._note(message)
                    if isinstance(message, State) and self._socket is None:
                        await self._resume(socket)
                    self._news.set()
            finally:
                if not answered:
                    self._strays = [*self._recent_strays(), time.monotonic()]

    def _recent_strays(self) -> list[float]:
        return [lost for lost in self._strays if time.monotonic() - lost < STRAY_HELLO]

    async def _resume(self, socket: ClientConnection) -> None:
        """Resend all that is unconfirmed. The server says which moves it has, or has others for."""
        seq = self.stored
        self._unanswered = self._discarded = 0
        while seq < len(self.moves):
            if move := self.moves[seq]:
                await self._write(socket, Move(seq, move))
            seq += 1
        self._socket = socket
        self.connections += 1

    def _note(self, message: ServerMessage) -> None:
        match message:
            case State():
                self._note_state(message)
            case Progress(players=players):
                changed = {player.id: player for player in players}
                self.race.players = [changed.get(player.id, player) for player in self.race.players]
            case Ack(seq=seq) | Error(seq=int(seq)):
                self._note_answer(seq, message)
            case Error(code="replaced") if strays := self._recent_strays():
                # Most likely this client's own hello, held up on the way, so it takes the seat back.
                self._strays = strays[1:]
            case Error(code=code) if code in CLOSE_CODES and (code != "unavailable" or not self.connections):
                raise message.refusal()

    def _note_state(self, state: State) -> None:
        # A copy, so that later progress leaves the message in the inbox as it came.
        self.state = replace(state, race=replace(state.race))
        if all(player.id != state.you for player in state.race.players):
            self._hello.watch = True  # a seat that was given up must not be taken again by reconnecting
        seq = self._pad_moves()
        # Within a connection, a state can be older than the last `ack`.
        if self._socket is None or not (self.board and state.board) or seq >= self.board.seq:
            self.board = state.board
        if self._socket is None:
            # After a failover the store may have fewer moves than it acknowledged.
            self.stored = min(self.stored, seq) if self.connections else seq

    def _note_answer(self, seq: int, answer: Ack | Error) -> None:
        self._unanswered -= 1
        if self._discarded:
            self._discarded -= 1
            return
        if isinstance(answer, Ack):
            self.stored = max(self.stored, seq + 1)
            self._advance_board(answer)
            answered = [seq]
        else:
            del self.moves[seq:]
            self._pad_moves()
            self._discarded = self._unanswered
            answered = [later for later in self._answers if later >= seq]
        for key in answered:
            if waiting := self._answers.pop(key, None):
                waiting.set_result(answer)

    def _advance_board(self, ack: Ack) -> None:
        """A `state` may have shown the move already."""
        if self.board and self.board.seq == ack.seq < len(self.moves) and (move := self.moves[ack.seq]):
            undo = self.race.options.undo or bool(self.me.assists and self.me.assists.undo)
            self.board = ack.board or _board.after(self.board, move, undo=undo)

    def _pad_moves(self) -> int:
        """Moves made through another connection are unknown here, but still take their `seq`."""
        seq = self.state.board.seq if self.state.board else 0
        self.moves += [None] * (seq - len(self.moves))
        return seq
