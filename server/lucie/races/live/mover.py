"""One connection's moves: checked here, stored in Redis, and only then acknowledged."""

import asyncio
import sys

from lucie.engine import MOVES, IllegalMoveError, MalformedError
from lucie.races.model import views
from lucie.races.model.race import Standing
from lucie.races.model.run import MAX_MOVES, Run
from lucie.races.model.transitions import refusal_to_play
from lucie.races.store.moves import Author, MoveWriter, Receipt
from lucie.store import StoreError
from lucie_protocol import RefusedError
from lucie_protocol.messages import Ack, Move

from .peer import Member, refuse
from .room import Room

IN_FLIGHT = 64


class Mover:
    """The run here is ahead of the store by the moves in flight."""

    __slots__ = (
        "_author",
        "_generation",
        "_in_flight",
        "_landed",
        "_member",
        "_room",
        "_run",
        "_start",
        "_writer",
    )

    def __init__(self, room: Room, member: Member, writer: MoveWriter, run: Run | None) -> None:
        assert member.player
        self._room, self._member, self._writer = room, member, writer
        self._author = Author(room.code, member.player, member.connection_id, self._land)
        # Until the start the host may change the deal, so a run without moves is made when it is needed.
        self._run = run
        if run:
            member.moves = run.moves
        self._in_flight = 0
        self._landed: asyncio.Event | None = None
        self._generation = self._start = 0
        """The room's last generation in which this run could move, and when its clock started."""

    @property
    def run(self) -> Run:
        return self._run or self._replay([])

    @property
    def is_waiting(self) -> bool:
        return self._in_flight > 0

    def try_move(self, message: Move) -> bool:
        """The quick path: if this is the legal next move, send it to the store."""
        # Within a generation only the run's own moves can end it, and then the engine refuses all others.
        run = self._run if self._generation == self._room.generation else None
        follows_on = run and message.seq == len(run.moves) < MAX_MOVES
        if self._in_flight >= IN_FLIGHT or (not follows_on and self._objection(message)):
            return False
        try:
            self._play(message.move)
        except (IllegalMoveError, MalformedError):
            return False
        return True

    def answer(self, message: Move) -> None:
        """Any move, once `settle` has let the earlier ones be answered first."""
        seq, played = message.seq, self._run.moves if self._run else []
        if played[seq : seq + 1] == [message.move]:
            return self._acknowledge(seq)
        if not (refusal := self._objection(message)):
            try:
                return self._play(message.move)
            except IllegalMoveError as error:
                refusal = RefusedError("illegal_move", str(error))
        refuse(self._member.peer, refusal, seq)
        if refusal.code == "out_of_sync":
            # One refusal puts a whole pipeline out of sync, and one `state` serves it all.
            self._room.audience.owe_state(self._member)
        return None

    async def settle(self) -> None:
        """Wait until no move is in flight."""
        if self._in_flight:
            self._landed = asyncio.Event()
            await self._landed.wait()

    async def close(self) -> None:
        await self.settle()
        del self._author  # it refers back to this, and both would wait for the collector

    def _replay(self, moves: list[str]) -> Run:
        self._run = Run(self._room.race, moves, self._member.player)
        self._member.moves = self._run.moves
        return self._run

    def _objection(self, message: Move) -> RefusedError | None:
        if message.move not in MOVES:
            shape = "move must look like 'home AC', 'build 7H', 'redeal' or 'undo'."
            return RefusedError("bad_message", shape)
        seq = len(self._run.moves) if self._run else 0
        if message.seq != seq:
            mismatch = f"The next move has seq {seq}, not {message.seq}."
            return RefusedError("out_of_sync", mismatch, "out_of_sync")
        if refusal := refusal_to_play(self._room.race, self._author.player):
            return refusal
        if seq >= MAX_MOVES:
            limit = f"A run is limited to {MAX_MOVES:,} moves. Resign to end it."
            return RefusedError("not_allowed", limit, "too_many_moves", n=MAX_MOVES)
        return None

    def _play(self, move: str) -> None:
        room, run = self._room, self.run
        if self._generation != room.generation:
            self._start = room.race.start_of(room.race.seats[self._author.player])
            self._generation = room.generation
        standing = run.play(sys.intern(move))  # the run keeps it
        self._in_flight += 1
        self._writer.submit(self._author, move, self._start, run.last_home, standing)

    def _land(self, standing: Standing, receipt: Receipt) -> None:
        self._in_flight -= 1
        if self._landed and not self._in_flight:
            self._landed.set()
            self._landed = None
        room, seq = self._room, standing.moves - 1
        if receipt.verdict == "stored":
            standing.time_ms, standing.moved_ms = receipt.time_ms, receipt.moved_ms
            self._acknowledge(seq)
            room.note_move(self._author.player, standing, receipt.rev)
        elif receipt.verdict in ("out_of_time", "shut_out"):
            if len(self.run.moves) > seq:
                self._replay(self.run.moves[:seq])
            if receipt.verdict == "out_of_time":
                late = RefusedError("not_running", "The race is finished.", "race_finished")
                refuse(self._member.peer, late, seq)
            # If the seat is lost, the room finds out to whom and tells this connection.
            room.refresh()
        else:
            room.audience.evict(self._member, StoreError("The store did not confirm a move. Send it again."))

    def _acknowledge(self, seq: int) -> None:
        standing = self.run.revealed.get(seq)
        self._member.send(Ack(seq, views.board(self._room.race, standing)) if standing else Ack(seq))
