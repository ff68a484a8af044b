"""Making, renaming, barring and deleting a player. Other features follow by the events."""

from collections.abc import Iterable

from lucie.http import FairQueue
from lucie.store import Store
from lucie_protocol import RefusedError
from lucie_protocol.answers import Me
from lucie_protocol.shapes import Identity

from .events import NameChanged, NameErased, NameReplaced, PlayerBarred, PlayerDeleted
from .names import ANONYMOUS, clean_name, require_storable
from .passkeys import Passkeys
from .store import Players
from .words import BlockedWords


class Profiles:
    def __init__(self, store: Store, players: Players, words: BlockedWords) -> None:
        self._store, self._events, self.players, self._words = store, store.events, players, words
        self.passkeys = Passkeys(store, players)
        self._slow = FairQueue("deletions of players", 1000, at_once=4)
        """For changes that go through all of a player's results."""
        # Storing one of these events decides it, and the player's own keys follow like any others.
        store.events.subscribe(NameErased, self._shut_out)
        store.events.subscribe(PlayerDeleted, lambda event: players.drop(event.player), last=True)

    async def create(self, typed: str, *, made_up: bool) -> Identity:
        self._words.check(name := clean_name(typed))
        return await self.players.create(name, made_up=made_up)

    async def describe(self, player: Identity, addresses: Iterable[str]) -> Me:
        """`addresses` are the server's own."""
        is_made_up = await self.players.has_made_up_name(player.id)
        return Me(player.id, player.name, is_made_up, await self.passkeys.count(player.id, addresses))

    async def rename(self, player: str, typed: str, *, made_up: bool = False) -> Me:
        """A made-up name gives way in past games too, and never takes the place of a chosen one."""
        self._words.check(name := clean_name(typed))
        found = await self.players.require(player)
        if made_up and name == found.name != ANONYMOUS:  # an earlier release did not say so
            await self.players.note_made_up_name(player)
        was_made_up = await self.players.has_made_up_name(player)
        if (name, made_up) == (found.name, was_made_up) or made_up > was_made_up:
            return Me(player, found.name, was_made_up)
        if found.site:
            message = "Your name comes from the site. Change it there."
            raise RefusedError("not_allowed", message, "name_signed")
        require_storable(name)
        await self._store.capacity.require_room()
        async with self._slow.take():
            await self._set_name(player, name, made_up=made_up)
        return Me(player, name, made_up)

    async def lend_name(self, old: str, new: str) -> None:
        """One person's new player takes their old one's name, unless nobody chose that or a site gives it."""
        name, found = (await self.players.names([old]))[old], await self.players.describe([new])
        if found and not (
            found[0].site or name in (ANONYMOUS, found[0].name) or await self.players.has_made_up_name(old)
        ):
            await self._set_name(new, name, own_name=found[0].name)

    async def return_name(self, player: str) -> None:
        """For a player who turns out to be somebody else, and has not chosen a name since."""
        if name := await self.players.field(player, "own_name"):
            await self._set_name(player, name)

    async def erase_name(self, player: str) -> None:
        await self._publish(NameErased, player)

    async def bar(self, player: str) -> None:
        await self._publish(PlayerBarred, player)

    async def unbar(self, player: str) -> None:
        """Their name and their runs do not come back."""
        await self.players.require(player)
        if await self._events.is_owed(PlayerBarred, player):
            raise RefusedError("unavailable", "The bar is still being carried out. Try again in a moment.")
        await self.players.amend(player, barred="")

    async def delete(self, player: str) -> None:
        async with self._slow.take():
            await self._publish(PlayerDeleted, player)

    async def _set_name(self, player: str, name: str, *, made_up: bool = False, own_name: str = "") -> None:
        """A name that is only lent stays out of past games, since it may have to be given back."""
        kind = NameReplaced if await self.players.has_made_up_name(player) and not own_name else NameChanged
        async with self._events.around(kind(player)):
            await self.players.amend(player, name=name, made_up=str(int(made_up)), own_name=own_name)

    async def _publish(self, kind: type[NameErased], player: str) -> None:
        await self.players.require(player)
        await self._events.publish(kind(player, self._store.clock.now()))

    async def _shut_out(self, event: NameErased) -> None:
        if isinstance(event, PlayerBarred):  # for ever, so that a site's reader stays barred
            await self.players.amend(event.player, barred="1", for_ever=True)
        elif isinstance(event, PlayerDeleted):
            await self.players.revoke_tokens(event.player)
        if str(event.at) != await self.players.field(
            event.player, "erased_at"
        ):  # a repeat spares a newer name
            await self.players.amend(
                event.player, name=ANONYMOUS, made_up="0", own_name="", erased_at=str(event.at)
            )
