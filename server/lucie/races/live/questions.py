"""One connection's questions to the solver: hints, and the par of a layout that is over.

They wait in a task of their own, so that moves go past them.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from lucie import solver
from lucie.deals import Searcher
from lucie.engine import Move
from lucie.races.model import transitions
from lucie.races.model.race import Seat
from lucie.races.store.results import Results
from lucie.store import Clock
from lucie.store.node import logger
from lucie_protocol import RefusedError
from lucie_protocol.messages import Hint, Par, Pong

from .peer import Member, refuse
from .room import Room

MAX_QUESTIONS = 8
"""How many one connection may wait for. Only one of them is in the solver's queue at a time."""
PONG_WITHIN = 4.0
"""A `pong` must follow the answers to earlier questions, but a browser drops a line that has none for 6 s.
So the questions are refused once they have held up a `pong` for this many seconds."""


@dataclass(slots=True)
class _Question:
    about: dict[str, int]
    """The `seq` of a hint, or the `layout` of a par."""
    find: Callable[[], Awaitable[Hint | Par]]
    asked: int = 0
    pings: int = 0
    """How many were sent after this question, and before the next."""
    timer: asyncio.TimerHandle | None = None


def _refusal(about: dict[str, int], error: RefusedError) -> RefusedError:
    """A par is asked for without the player's doing, so a client must be able to tell its refusal."""
    if "layout" not in about:
        return error
    return RefusedError(error.code, error.message, "no_par", layout=about["layout"])


class Questions:
    def __init__(
        self, searcher: Searcher, results: Results, clock: Clock, room: Room, member: Member
    ) -> None:
        self._searcher, self._results, self._clock = searcher, results, clock
        self._room, self._member = room, member
        self._questions: list[_Question] = []
        self._task: asyncio.Task[None] | None = None
        self._pars: dict[int, Par] = {}

    def ask_hint(self, moves: list[Move]) -> None:
        self._ask({"seq": len(moves)}, partial(self._find_hint, moves.copy()))

    def ask_par(self, layout: int) -> None:
        seat = transitions.require_par(self._room.race, self._member.player, layout)
        self._ask({"layout": layout}, partial(self._find_par, seat, layout))

    def _ask(self, about: dict[str, int], find: Callable[[], Awaitable[Hint | Par]]) -> None:
        """Requests about one board share one search."""
        questions = self._questions
        if sum(question.asked for question in questions) >= MAX_QUESTIONS:
            message = f"A connection can wait for {MAX_QUESTIONS} answers of the solver at a time."
            raise _refusal(about, RefusedError("rate_limited", message, "solver_busy"))
        if not questions or questions[-1].about != about:
            questions.append(_Question(about, find))
        questions[-1].asked += 1
        if self._task is None:
            self._task = asyncio.create_task(self._work())

    def hold_pong(self) -> bool:
        """If a question is still to be answered, take over the answer to a ping."""
        if not self._questions:
            return False
        last = self._questions[-1]
        last.pings += 1
        last.timer = last.timer or asyncio.get_running_loop().call_later(PONG_WITHIN, self._give_up)
        return True

    def drop(self) -> None:
        if self._task:
            self._task.cancel()
        for question in self._questions:
            if question.timer:
                question.timer.cancel()
        self._task, self._questions = None, []

    def _give_up(self) -> None:
        questions = self._questions
        self.drop()
        busy = RefusedError("rate_limited", "The solver is too busy to answer now.", "solver_busy")
        for question in questions:
            self._answer(question, busy)

    async def _work(self) -> None:
        questions = self._questions
        while questions:
            answer: Hint | Par | RefusedError
            try:
                answer = await questions[0].find()
            except RefusedError as refusal:
                answer = refusal
            except Exception:  # nobody waits for this task, so nobody else would see it
                logger.exception("A question to the solver failed.")
                answer = RefusedError("unavailable", "The solver failed. Try again.", "solver_stopped")
            if questions is not self._questions:
                return  # dropped: a library can swallow a cancellation that comes together with its answer
            self._answer(questions.pop(0), answer)
        self._task = None

    async def _find_hint(self, moves: list[Move]) -> Hint:
        race, connection_id = self._room.race, self._member.connection_id
        hint = await self._searcher.run(
            solver.hint, race.deal.seed, race.options.rules, moves, race.options.game
        )
        await self._room.change(partial(transitions.count_hint, connection_id=connection_id, seq=len(moves)))
        return Hint(len(moves), **hint._asdict())

    async def _find_par(self, seat: Seat, layout: int) -> Par:
        if layout not in self._pars:
            race = self._room.race
            moves = [entry.move for entry in await self._results.log(race, seat.id)]
            found = await self._searcher.run(
                solver.par, race.deal.seed, race.options.rules, moves, layout, race.options.game
            )
            self._pars[layout] = Par(layout, *found)
        return self._pars[layout]

    def _answer(self, question: _Question, answer: Hint | Par | RefusedError) -> None:
        if question.timer:
            question.timer.cancel()
        for _ in range(question.asked):
            if isinstance(answer, RefusedError):
                refuse(self._member.peer, _refusal(question.about, answer))
            else:
                self._member.send(answer)
        for _ in range(question.pings):
            self._member.send(Pong(self._clock.now()))
