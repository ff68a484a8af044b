"""The far end of a connection, as the service sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import msgspec

from lucie import metrics
from lucie.engine import Move
from lucie.races.model.run import undo_stops
from lucie_protocol import Codec, RefusedError
from lucie_protocol.errors import CLOSE_CODES
from lucie_protocol.messages import Error, Message, State


class Peer(Protocol):
    """Neither method may wait."""

    codec: Codec
    site: str
    """The address of the server, as this peer should pass it on."""

    def send(self, frame: bytes) -> None: ...

    def close(self, code: int) -> None: ...


@dataclass(slots=True, eq=False)
class Member:
    """One connection, as the room sees it."""

    peer: Peer
    connection_id: str
    player: str | None
    present: bool = False
    """Whether it has been admitted, and not sent away since."""
    epoch: int = 0
    """The seat's epoch when this connection took it, or 0 without a seat."""
    spare: bool = False
    """Whether it is one more tab of a player with a seat, opened on the results."""
    moves: Sequence[Move] = ()
    """The moves of its run, with those that are still on their way to the store."""
    visible_layout: int = 0
    stale: bool = False
    """Whether it is owed a `state`."""

    def send(self, message: Message) -> None:
        if isinstance(message, State) and self.moves and message.board and message.board.undos:
            message.undo_stops = undo_stops(self.moves[: message.board.seq])
        self.peer.send(self.peer.codec.encode(message))


def refuse(peer: Peer, refusal: RefusedError, seq: int | msgspec.UnsetType = msgspec.UNSET) -> None:
    """Send an error, and close the connection if it is one of those that do."""
    metrics.REFUSALS.labels(refusal.code).inc()
    peer.send(peer.codec.encode(Error.of(refusal, seq)))
    if refusal.code in CLOSE_CODES:
        peer.close(CLOSE_CODES[refusal.code])
