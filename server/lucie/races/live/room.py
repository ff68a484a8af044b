"""A node's copy of one race, kept current for as long as the node has connections to it."""

import asyncio
from collections.abc import Awaitable, Callable

from lucie.races.model import recordings, seating, tabs, transitions
from lucie.races.model.race import UNMOVED, Race, Standing
from lucie.races.store.races import REACTION, RaceStore, Snapshot, read_standing
from lucie.store import StoreError, keys
from lucie.store.database import CONNECTIONS
from lucie.store.node import Node, logger
from lucie_protocol import RefusedError

from .audience import Audience
from .changes import Change, Changes, Transition
from .pace import Pace
from .revisions import Revisions


class Room:
    """Every change is made in the store first. The room holds no truth of its own."""

    race: Race

    def __init__(
        self,
        code: str,
        node: Node,
        races: RaceStore,
        pace: Pace,
        on_empty: Callable[[str], object],
        on_finish: Callable[[Race], Awaitable[None]],
    ) -> None:
        self.code = code
        self.connection_ids: set[str] = set()
        """This node's connections to the race, from before their arrival is saved until they close."""
        self.audience = Audience(node.store.clock, pace)
        self.generation = 0
        """How often `race` has been replaced. In between only its standings change."""
        self.spectator_turns = asyncio.Semaphore(CONNECTIONS // 2)
        """For checking spectators' tokens. A crowd leaves half of the store's connections to the players."""
        self.slow_turn = asyncio.Lock()
        """For the solver's work on the race, and for replaying a long run. A room does one at a time."""
        self._node, self._races = node, races
        self._on_empty, self._on_finish = on_empty, on_finish
        self._changes, self._revisions = Changes(), Revisions()
        self._last_seen: Snapshot | None = None
        self._following = False
        self._working = False
        """Whether a task is reading and saving. It stays set once the room has closed."""
        self._due = self._wakes_at = 0
        """When time next changes the race, and when that or a recorded move next needs attention."""
        self._alarm: asyncio.TimerHandle | None = None

    async def change(self, transition: Transition | None = None, *, spectator: bool = False) -> None:
        """Apply a transition to the latest race, along with the upkeep, and tell the audience.

        Other changes may share the save, so `race` can then show their effects too.
        """
        self._start_work()
        await self._changes.add(transition, spectator=spectator)

    def refresh(self) -> None:
        """Catch up with the store soon. Requests that come together share one read."""
        self._revisions.doubt()
        self._start_work()

    def check(self) -> None:
        """On each heartbeat: try again what failed, and notice nodes that have died."""
        is_read = self._revisions.complete
        if self._revisions.behind or (is_read and self._node.unconfirmed(self.race.nodes)):
            self.refresh()
        elif is_read and self._node.store.clock.now() >= self._wakes_at:
            self._wake()  # the store's clock has jumped

    @property
    def seats_held(self) -> int:
        """By connections to this node."""
        race = getattr(self, "race", None)  # it is not read yet when the room is new
        return sum(seat.connection_id in self.connection_ids for seat in race.seats.values()) if race else 0

    def leave(self, connection_id: str) -> None:
        self.connection_ids.discard(connection_id)
        self.audience.dismiss(connection_id)
        self.refresh()

    def note_move(self, player: str, standing: Standing, rev: int) -> None:
        """Take in a stored move. `rev` is 0 if the move will come by the feed as well."""
        standings = self.race.standings
        if standing.moves > standings.get(player, UNMOVED).moves and player in self.race.seats:
            standings[player] = standing
            self.audience.note_move(player)
            if standing.status != "playing":
                self._note_run_over()
        if self._revisions.note_move(rev):
            self._start_work()

    def _note_run_over(self) -> None:
        """Only the last run to end changes the race. Each earlier one just opens boards to its player.

        But while the room is working, its read may show that the others have ended, and yet lack this one.
        """
        if not self._working and any(self.race.over_at(seat) is None for seat in self.race.awaited):
            self.audience.note_open_boards()
        else:
            self.refresh()

    def hear(self, news: str) -> None:
        """News is a revision alone after a save, `rev player standing` after a move, or a reaction."""
        rev, *move = news.split(" ", 2)
        if rev == REACTION:
            self.audience.tell_reaction(*move)
        elif move and self._revisions.complete:
            self.note_move(move[0], read_standing(move[1]), int(rev))
        elif self._revisions.note_save(int(rev)):
            self._start_work()

    def lose_feed(self) -> None:
        self._following = False
        self.refresh()

    def _start_work(self) -> None:
        if not self._working:
            self._working = True
            self._node.spawn(self._work())

    async def _work(self) -> None:
        while self._changes or self._revisions.behind:
            failure = await self._serve(self._changes.take())
            await asyncio.sleep(0)  # spectators who were let in must be admitted before the next count
            if isinstance(failure, StoreError) and not self._changes:
                self._working = False  # the heartbeat tries again
                return
        if self.connection_ids:
            self._working = False
        else:
            await self._close()

    async def _serve(self, batch: list[Change]) -> Exception | None:
        """Answer every change of a batch, whatever happens. Returns what went wrong for all of them."""
        failure: Exception | None = None
        last_seen = None if self._revisions.behind else self._last_seen
        self._revisions.begin_read()
        try:
            await self._save(batch, last_seen)
        except StoreError as error:
            failure = error
            self._revisions.doubt()
        except RefusedError as refusal:
            self.audience.evict_all(failure := refusal)
        except Exception:
            logger.exception("Race %s could not be brought up to date.", self.code)
            self.audience.evict_all(failure := StoreError("The server could not read this race. Try again."))
        except asyncio.CancelledError:
            failure = StoreError("The server is stopping. Connect again.")
            while self._changes:
                batch += self._changes.take()
            raise
        finally:
            for change in batch:
                change.answer(failure)
        return failure

    async def _save(self, batch: list[Change], last_seen: Snapshot | None) -> None:
        store = self._node.store
        if not self._following:
            await store.feed.follow(keys.race(self.code), self)
            self._following = True
        known, version = bool(self._revisions.complete), self._revisions.version
        moves_known = {player: one.moves for player, one in self.race.standings.items()} if known else {}
        dead = await self._node.find_dead(self.race.nodes) if known else set()

        def apply(race: Race) -> None:
            self._note_presence(race, dead)
            transitions.advance(race)
            for change in batch:
                change.apply(race)

        snapshot = await self._races.change(self.code, apply, node=self._node.id, last_seen=last_seen)
        if known and _has_lost(snapshot, version, moves_known):
            self.audience.evict_all(StoreError("The store has lost its last changes. Send them again."))
            known = False
        if snapshot.race.phase == "finished" and not snapshot.is_result:
            await self._on_finish(snapshot.race)  # before anyone is told, so that they find its effects
        self._adopt(snapshot, known)

    def _note_presence(self, race: Race, dead: set[str]) -> None:
        me = self._node.id
        if dead:
            seating.drop_nodes(race, dead)
        seating.drop_connections(
            race, lambda one: seating.node_of(one) == me and one not in self.connection_ids
        )
        if race.phase == "finished":
            members = self.audience.members.values()
            spares = {one.player: one.connection_id for one in members if one.spare and one.player}
            tabs.hand_over(race, spares)
        if self.connection_ids:
            race.nodes[me] = self.audience.spectators()
        else:
            race.nodes.pop(me, None)

    def _adopt(self, snapshot: Snapshot, merge: bool) -> None:
        race = snapshot.race
        if merge:
            # Moves that were stored after the snapshot was taken may have arrived before it.
            for player, standing in self.race.standings.items():
                if player in race.seats and standing.moves > race.standings.get(player, UNMOVED).moves:
                    race.standings[player] = standing
        self.race, self._last_seen = race, snapshot
        self.generation += 1
        self._revisions.end_read(snapshot.rev, snapshot.version, merged=merge)
        self.audience.note_race(race)
        self._due = transitions.next_instant(race)
        self._set_alarm(race.now)
        if self._node.unconfirmed(race.nodes):
            self.refresh()

    def _set_alarm(self, since: int) -> None:
        wakes_at = min(self._due, recordings.next_move_at(self.race, since) or self._due)
        if self._alarm:
            if wakes_at == self._wakes_at:
                return
            self._alarm.cancel()
        self._wakes_at = wakes_at
        delay = max(1, self._wakes_at - self._node.store.clock.now()) / 1000
        self._alarm = asyncio.get_running_loop().call_later(delay, self._wake)

    def _wake(self) -> None:
        """A change of phase prompts a read, as the store's clock decides. Recorded moves need none."""
        if self._alarm:
            self._alarm.cancel()
        self._alarm, now = None, self._node.store.clock.now()
        if now >= self._due:
            self.refresh()
            return
        for player, standing in recordings.standings_at(self.race, now):
            self.note_move(player, standing, 0)
        self._set_alarm(now)

    async def _close(self) -> None:
        self._on_empty(self.code)
        if self._alarm:
            self._alarm.cancel()
        await self._node.store.feed.unfollow(keys.race(self.code), self)


def _has_lost(snapshot: Snapshot, version: int, moves: dict[str, int]) -> bool:
    """Whether the store has gone back on what it said before, as it can after a failover."""
    race = snapshot.race
    return snapshot.version < version or any(
        race.standing(seat).moves < moves.get(player, 0)
        for player, seat in race.seats.items()
        if not seat.recorded
    )
