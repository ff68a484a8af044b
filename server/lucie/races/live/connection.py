"""One connection to a race, from `hello` to its close."""

import asyncio
from functools import partial
from typing import NamedTuple

from msgspec import UNSET

from lucie import metrics
from lucie.deals import Searcher
from lucie.players import Players
from lucie.races import series
from lucie.races.model import recordings, seating, tabs, transitions
from lucie.races.model.race import KEEP_OPEN, UNMOVED, Race
from lucie.races.model.recordings import TimedMove
from lucie.races.model.run import Run
from lucie.races.races import Races
from lucie.store import Store
from lucie.store.capacity import FULL
from lucie.store.node import logger
from lucie_protocol import RefusedError
from lucie_protocol import messages as m
from lucie_protocol.shapes import Assists, Identity

from .changes import Transition
from .lobby import Lobby
from .mover import Mover
from .peer import Member, Peer, refuse
from .questions import Questions
from .rooms import Rooms

REPLAY_AT_ONCE = 200
"""Moves. A longer run is replayed in slices, and others are served in between."""


class Live(NamedTuple):
    """What a connection uses."""

    store: Store
    rooms: Rooms
    lobby: Lobby
    races: Races
    players: Players
    searcher: Searcher


class Connection:
    """Its owner calls `open`, then `receive` for each message in turn, and `close` whatever happens."""

    __slots__ = ("_live", "_member", "_mover", "_questions", "_room")

    def __init__(self, live: Live, code: str, peer: Peer) -> None:
        self._live = live
        self._member = Member(peer, live.rooms.node.new_connection_id(), None)
        self._mover: Mover | None = None
        self._questions: Questions | None = None
        self._room = live.rooms.open(code)
        self._room.connection_ids.add(self._member.connection_id)
        metrics.CONNECTIONS.inc()

    async def open(self, hello: m.Hello) -> None:
        """Take a seat or watch, and send the first `state`. Raises `RefusedError`."""
        store, room, member = self._live.store, self._room, self._member
        await self._live.rooms.node.start()
        player = None if hello.token is None else await self._identify(hello.token, hello.watch)
        if player and self._live.players.signed_only:
            player = await self._if_welcome(player, hello.watch)
        member.player = player.id if player else None
        if hello.tab:
            room.connection_ids.remove(member.connection_id)
            claim = tabs.Claim(hello.tab, store.clock.now(), hello.idle)
            member.connection_id = tabs.id_with(member.connection_id, claim)
            room.connection_ids.add(member.connection_id)
        if player and not hello.watch:
            await self._arrive(player, hello.keep_watching)
        else:
            watch = partial(seating.watch, connection_id=member.connection_id, player=member.player)
            await room.change(watch, spectator=True)
        # After the finish the log is needed only for a move that is sent again, which is rare.
        if member.epoch and room.race.phase != "finished":
            await self._take_up_run()
        elif not member.epoch and member.player in room.race.seats and hello.tab and not hello.watch:
            member.spare = room.race.phase == "finished"
        room.audience.admit(member)
        await self._note_open()

    async def _if_welcome(self, player: Identity, watching: bool) -> Identity | None:
        """Someone whom the race's site has not signed in can watch it, but cannot become its host."""
        players, race = self._live.players, await self._live.races.read(self._room.code)
        if watching:
            return player if await players.welcomes(race.site, player.id) else None
        await players.require_welcome(race.site, player.id, "race_full")  # then clients stop trying
        return player

    async def _note_open(self) -> None:
        """The player's start screen leads back to a race that they sit in or host."""
        race, member = self._room.race, self._member
        is_new_here = member.epoch == 1 or (not member.epoch and member.player == race.host)
        if member.player and is_new_here and race.phase != "finished":
            records = self._live.races.records
            await records.try_add_open(member.player, race.code, race.now + KEEP_OPEN)
            if race.kind == "practice":
                await records.try_replace_practice(member.player, race.code)

    async def _identify(self, token: str, watching: bool) -> Identity:
        if not watching:
            return await self._live.players.identify(token)
        async with self._room.spectator_turns:
            return await self._live.players.identify(token)

    async def _arrive(self, player: Identity, keep_watching: bool) -> None:
        member, epoch = self._member, 0
        has_room = await self._live.store.capacity.has_room()

        def arrive(race: Race) -> None:
            # Another tab may take the seat within the same save, so the outcome is noted here.
            nonlocal epoch
            if not (has_room or player.id in race.seats or player.id == race.host or race.attempt):
                raise RefusedError("race_full", FULL, "server_full")  # after this code, clients stop trying
            tabs.arrive(race, member.connection_id, player.id, player.name, keep_watching=keep_watching)
            seat = race.seats.get(player.id)
            epoch = seat.epoch if seat and seat.connection_id == member.connection_id else 0

        await self._room.change(arrive)
        member.epoch = epoch

    def _holds_seat(self) -> bool:
        seat = self._room.race.seats.get(self._member.player or "")
        return seat is not None and seat.connection_id == self._member.connection_id

    async def _take_up_run(self) -> None:
        """No other connection can add to the log now, so this one starts from the whole of it."""
        room, member = self._room, self._member
        if not member.player or not self._holds_seat():
            return
        moves = [entry.move for entry in await self._whole_log(member.player)]
        run = Run(room.race, moves[:REPLAY_AT_ONCE], member.player) if moves else None
        if run and len(moves) > REPLAY_AT_ONCE:
            async with room.slow_turn:
                for seq in range(REPLAY_AT_ONCE, len(moves)):
                    if seq % REPLAY_AT_ONCE == 0:
                        await asyncio.sleep(0)
                        if not self._holds_seat():
                            return
                    run.play(moves[seq])
        self._mover = Mover(room, member, self._live.rooms.moves, run)

    async def _whole_log(self, player: str) -> list[TimedMove]:
        room = self._room
        if not room.race.standings.get(player, UNMOVED).moves:
            return []
        log = await self._live.races.results.log(room.race, player)

        def lacks_moves() -> bool:
            return room.race.phase != "finished" and len(log) < room.race.standings.get(player, UNMOVED).moves

        if lacks_moves():
            await room.change()  # after a failover, the standing has gone back too
        if lacks_moves():
            logger.error(
                "Race %s is damaged: Redis has lost a player's moves. Does it evict keys?", room.code
            )
            message = "The server has lost your moves in this race, so you cannot play on in it."
            raise RefusedError("no_such_race", message, "race_damaged")
        return log

    async def close(self) -> None:
        """Moves that were sent just before the socket closed are stored before the seat is let go."""
        if self._questions:
            self._questions.drop()
        try:
            if self._mover:
                await self._mover.close()
        finally:
            metrics.CONNECTIONS.dec()
            self._room.leave(self._member.connection_id)

    def try_move(self, message: m.Move) -> bool:
        """Play a move if it is the legal next one, as nearly all are. Otherwise `receive` must answer it."""
        return self._mover is not None and self._member.present and self._mover.try_move(message)

    def try_ping(self) -> bool:
        """Answer a ping if nothing must be answered before it. Otherwise `receive` must."""
        member = self._member
        if not member.present or member.stale or (self._mover and self._mover.is_waiting):
            return False
        self._pong()
        return True

    async def receive(self, message: m.ClientMessage) -> None:
        """Answer any message, after the moves that came before it. Only a hint or a par is answered later."""
        await self.settle()
        if not self._member.present:
            return
        try:
            await self._obey(message)
        except RefusedError as refusal:
            refuse(self._member.peer, refusal, message.seq if isinstance(message, m.Move) else UNSET)
        if self._member.stale and self._member.present and not isinstance(message, m.Move):
            self._room.audience.tell_state(self._member)

    async def settle(self) -> None:
        if self._mover:
            await self._mover.settle()

    def _acting_id(self) -> str:
        """Every tab that shows a player's results acts for their seat, whichever of them holds it."""
        member = self._member
        seat = self._room.race.seats.get(member.player or "") if member.spare else None
        return seat.connection_id if seat and seat.connection_id else member.connection_id

    async def _obey(self, message: m.ClientMessage) -> None:
        room, connection_id, player = self._room, self._acting_id(), self._member.player
        if isinstance(message, m.Move) and self._member.epoch and not self._mover:
            await self._take_up_run()
        match message:
            case m.Move() if self._mover:
                self._mover.answer(message)
            case m.Move():
                raise RefusedError("not_allowed", "Only a player with a seat can move.", "seat_needed")
            case m.Ping():
                self._pong()
            case m.Ready(ready=ready):
                await self._change(lambda race: transitions.set_ready(race, connection_id, ready))
            case m.Learning(learning=learning):
                await self._change(lambda race: transitions.set_learning(race, connection_id, learning))
            case m.Start():
                await self._live.lobby.start(room, player)
            case m.End():
                await self._change(partial(transitions.end, by=player))
            case m.Remove():
                await self._change(partial(seating.remove, by=player, player=message.player))
            case m.Readmit():
                await self._change(partial(seating.readmit, by=player, player=message.player))
                await series.readmit_earlier(self._live.races, room.race, message.player)
            case m.SetOptions(options=changes):
                await self._live.lobby.set_options(room, player, changes)
            case m.AskHint():
                transitions.require_hints(room.race, self._member.connection_id)
                assert self._mover
                self._asker().ask_hint(self._mover.run.moves)
            case m.AskPar(layout=layout):
                self._asker().ask_par(layout)
            case m.AddBot(level=level):
                await self._live.lobby.add_bot(room, player, level)
            case m.Skip():
                await self._change(partial(recordings.skip, connection_id=connection_id))
            case m.React(emoji=emoji):
                seat = seating.require_seat(room.race, connection_id, "react")
                if not room.race.options.reactions:
                    raise RefusedError("not_allowed", "This race has no reactions.", "no_reactions")
                await self._live.rooms.stored.react(room.code, seat.id, emoji)
            case m.Resign():
                await self._resign()
            case m.Rematch():
                await self._live.lobby.rematch(room, connection_id, player)
                self._member.stale = True
            case m.Assist(player=helped, undo=undo, hints=hints):
                assists = Assists(undo, hints)
                await self._change(partial(transitions.assist, by=player, player=helped, assists=assists))
            case m.OfferClub(club=club):
                await self._live.lobby.offer_club(room, connection_id, club)
            case m.Hello():
                raise RefusedError("bad_message", "hello is sent once, as the first message.")

    def _pong(self) -> None:
        if not (self._questions and self._questions.hold_pong()):
            self._member.send(m.Pong(self._live.store.clock.now()))

    async def _change(self, transition: Transition) -> None:
        member = self._member
        takes_part = member.player in self._room.race.seats or member.player == self._room.race.host
        await self._room.change(transition, spectator=not (member.player and takes_part))

    def _asker(self) -> Questions:
        live, room, member = self._live, self._room, self._member
        if not self._questions:
            self._questions = Questions(live.searcher, live.races.results, live.store.clock, room, member)
        return self._questions

    async def _resign(self) -> None:
        room, member = self._room, self._member
        # In the lobby the seat is about to vanish, which must not look like losing it to another tab.
        epoch, member.epoch = member.epoch, 0
        try:
            await self._change(partial(transitions.resign, connection_id=member.connection_id))
        finally:
            if member.player in room.race.seats:
                member.epoch = epoch
                room.audience.review(member)
            else:
                self._mover = None
