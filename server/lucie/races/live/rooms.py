"""This node's rooms, one for each race that it has connections to."""

from lucie import metrics
from lucie.races.finisher import Finisher
from lucie.races.races import known_code
from lucie.races.store.moves import MoveWriter
from lucie.races.store.races import RaceStore
from lucie.store import Node

from .pace import Pace
from .room import Room


class Rooms(dict[str, Room]):
    def __init__(self, node: Node, stored: RaceStore, finisher: Finisher) -> None:
        self.node, self.stored, self._finisher = node, stored, finisher
        self.pace, self.moves = Pace(), MoveWriter(node.store.database)
        self._reported = 0
        node.duties.append(self.pace.watch)
        node.on_beat.append(self._check)

    def open(self, typed: str) -> Room:
        if (code := known_code(typed)) not in self:
            self[code] = Room(code, self.node, self.stored, self.pace, self._close, self._finisher.finish)
            metrics.ROOMS.inc()
        return self[code]

    @property
    def players_online(self) -> int:
        return sum(room.seats_held for room in self.values())

    def _close(self, code: str) -> None:
        del self[code]
        metrics.ROOMS.dec()

    async def _check(self) -> None:
        for room in list(self.values()):
            room.check()
        before, self._reported = self._reported, self.players_online
        metrics.ONLINE.set(self._reported)
        if before or self._reported:
            await self.node.store.tallies.note_online(self.node.id, self._reported)
