"""Which of a club's events are news, and who is owed each. A repeated event owes the same letters."""

from datetime import UTC, time

from lucie.clubs import ClubPages, ClubStore, club_id
from lucie.clubs.events import GameCounted, LobbyChanged
from lucie.clubs.model import MAX_MEMBERS, Club
from lucie.dates import DAY, HOUR, first_of, instant_of, month_after
from lucie.races.model.race import round_code
from lucie.rounds import Round, RoundOpened
from lucie.store import Event, Store

from .chats import Chats
from .model import (
    EARLIEST_LAST_CALL,
    LAST_CALL,
    NEWS_LASTS,
    SHORTEST_WITH_LAST_CALL,
    WAITING_LASTS,
    Letter,
    News,
    last_call_at,
)
from .push import Push
from .store import ROUND_NEWS, SCHEDULE_NEWS, WAITING

TITLES_AT = time(9)
AFTER_THE_RESULT = 3000
"""A schedule's new round waits so long, to follow the last one's result. Slack takes one a second."""


class LastCallDue(Event, frozen=True):
    round: str


class TitlesDue(Event, frozen=True):
    club: str
    month: str


class ClubNews:
    def __init__(self, store: Store, stored: ClubStore, clubs: ClubPages, push: Push, chats: Chats) -> None:
        self._database, self._clock, self._events = store.database, store.clock, store.events
        self._stored, self._clubs, self._push, self._chats = stored, clubs, push, chats
        store.events.subscribe(RoundOpened, self._tell_opening, last=True)
        store.events.subscribe(LastCallDue, self._tell_last_call)
        store.events.subscribe(GameCounted, self._tell_result)
        store.events.subscribe(GameCounted, self._watch_month)
        store.events.subscribe(TitlesDue, self._tell_titles)
        store.events.subscribe(LobbyChanged, self._tell_waiting)

    async def _tell_opening(self, event: RoundOpened) -> None:
        found = await self._clubs.boards.settle(event.round)
        if not found or found.closed or not (round_ := found.round).club:
            return
        if round_.closes_at - found.now >= SHORTEST_WITH_LAST_CALL:
            await self._events.schedule(LastCallDue(round_.id), round_.closes_at - EARLIEST_LAST_CALL)
        # A repeat must owe the same letters, so they expire by the round's date and not by the clock.
        stale_at = instant_of(round_.date, time(), UTC) + NEWS_LASTS + DAY
        news = News("opened", club_id(round_.club), round_.code, min(round_.closes_at, stale_at))
        await self._tell_of_round(news, round_, found.now + AFTER_THE_RESULT if round_.every else 0)

    async def _tell_last_call(self, event: LastCallDue) -> None:
        """This runs early for those who must hear the evening before, and again for newer devices."""
        found = await self._clubs.boards.settle(event.round)
        if not found or found.closed or not (round_ := found.round).club:
            return
        await self._tell_of_round(
            News("last_call", club_id(round_.club), round_.code, round_.closes_at), round_
        )
        if found.now < round_.closes_at - LAST_CALL:
            await self._events.schedule(event, round_.closes_at - LAST_CALL)

    async def _tell_result(self, event: GameCounted) -> None:
        game, code = event.game, round_code(event.game.id)
        is_recent = self._clock.now() < game.ended_at + NEWS_LASTS
        if code and game.players and is_recent and (found := await self._clubs.boards.settle(game.id)):
            await self._tell_of_round(
                News("result", event.club, code, game.ended_at + NEWS_LASTS), found.round
            )

    async def _watch_month(self, event: GameCounted) -> None:
        if event.game.players > 1:
            due = self._titles_at(await self._stored.read(event.club), event.game.month)
            if self._clock.now() < due + NEWS_LASTS:
                await self._events.schedule(TitlesDue(event.club, event.game.month), due, unless_due=True)

    async def _tell_titles(self, event: TitlesDue) -> None:
        club = await self._stored.read(event.club)
        # The club's zone may change, and the letters must stay the same. So they expire by the calendar.
        expires_at = instant_of(first_of(month_after(event.month)), time(), UTC) + NEWS_LASTS + HOUR * 12
        if not club.key or (now := self._clock.now()) >= expires_at:
            return
        if any(one.month == event.month for one in (await self._clubs.now(club.key)).tables.champions):
            await self._tell(News("titles", club.id, event.month, expires_at))
        else:  # its last daily may still be open
            await self._events.schedule(event, now + HOUR)

    async def _tell_waiting(self, event: LobbyChanged) -> None:
        """Only for a member, so that nobody with a race's plain link can make a club's phones ring."""
        race = await self._clubs.lobby.unfinished(await self._stored.read(event.club))
        if not race or race.phase != "lobby":
            return
        present = [seat.id for seat in race.people if seat.connection_id]
        members = await self._stored.among(event.club, present)
        _, count = await self._stored.members(event.club, 1)
        if 0 < len(members) < count and (at := await WAITING.take(self._database, event.club, race.code)):
            await self._tell(News("waiting", event.club, race.code, at + WAITING_LASTS))

    def _titles_at(self, club: Club, month: str) -> int:
        return instant_of(first_of(month_after(month)), TITLES_AT, self._clubs.members.zone(club))

    async def _tell_of_round(self, news: News, round_: Round, not_before: int = 0) -> None:
        allowance = SCHEDULE_NEWS if round_.every else ROUND_NEWS
        if await allowance.take(self._database, news.club, f"{news.kind} {news.about}"):
            await self._tell(news, not_before, round_.maker if news.kind == "opened" else None)

    async def _tell(self, news: News, not_before: int = 0, but: str | None = None) -> None:
        club, is_last_call = await self._stored.read(news.club), news.kind == "last_call"
        zone, (members, _) = self._clubs.members.zone(club), await self._stored.members(club.id, MAX_MEMBERS)
        if club.chat:
            at = last_call_at(news.expires_at, zone) if is_last_call else not_before
            await self._chats.courier.owe(Letter(news), at)
        for (player, name), device in (
            await self._push.devices([one for one in members if one != but])
        ).items():
            at = last_call_at(news.expires_at, device.zone(zone)) if is_last_call else not_before
            await self._push.courier.owe(Letter(news, player, name), at)
