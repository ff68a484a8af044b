"""The words of a piece of news, as things stand now. None of them holds a card or a seed."""

from collections.abc import Callable, Mapping, Sequence
from datetime import tzinfo
from typing import NamedTuple

from lucie.clubs import ClubPages
from lucie.clubs.model import Club
from lucie.clubs.page import url_of
from lucie.dates import DAY, local_time
from lucie.http.languages import Languages, Words
from lucie.rounds import Round
from lucie.rounds.model import round_id

from .model import News

NAMED = 5


class NotYetError(Exception):
    """The news is not true at this moment, but may be again soon."""


class Reader(NamedTuple):
    lang: str
    zone: tzinfo
    base_url: str
    player: str | None = None
    """None for a chat."""
    plain: Callable[[str], str] = str
    """Makes a name or a title harmless where it will be shown."""


class Message(NamedTuple):
    title: str
    body: str
    url: str
    stop: str
    """The label of the button that turns a device's reminders off."""


class Messages(NamedTuple):
    clubs: ClubPages
    languages: Callable[[], Languages]
    public_url: str | None

    async def write(self, news: News, club: Club, reader: Reader) -> Message | None:
        """None if it is no longer true, or not for this reader."""
        words, game = self.languages().best(reader.lang), {}
        if news.kind == "hello":
            body = words.say("news.hello")
        elif news.kind == "titles":
            body = await self._titles(news.about, club, reader, words)
        elif news.kind == "waiting":
            body, game = await self._waiting(news.about, club, reader, words), {"race": news.about}
        else:
            body, game = await self._of_round(news, club, reader, words), {"round": news.about}
        name = (await self.clubs.members.describe(club.key)).name
        url = url_of(self.public_url or reader.base_url, club.key, **game)
        return Message(reader.plain(name), body, url, words.say("news.stop")) if body else None

    async def _of_round(self, news: News, club: Club, reader: Reader, words: Words) -> str:
        if not (found := await self.clubs.boards.settle(round_id(news.about))):
            return ""
        round_ = found.round
        title = reader.plain(round_.options.title or "") or words.say(f"news.deal_{round_.every or 'once'}")
        if news.kind == "result":
            return await self._result(round_, title, club, reader, words)
        if found.closed or (reader.player and await self._has_begun(round_, club, reader.player)):
            return ""
        when = _when(words, round_.closes_at, found.now, reader)
        if news.kind == "opened" or reader.player:
            return words.say(f"news.{news.kind}", title=title, when=when)
        so_far = (await self.clubs.now(club.key)).tables.so_far.get(round_.id)
        if not so_far or not so_far.waiting_for:
            return ""
        names = await self._called({one.id: one.name for one in so_far.waiting_for}, club, reader, words)
        return words.say("news.last_call_for", title=title, when=when, names=names)

    async def _has_begun(self, round_: Round, club: Club, player: str) -> bool:
        attempts = [await self.clubs.rounds.attempts.find(round_.id, one) for one in club.players_of(player)]
        return any(race and race.phase != "lobby" for race in attempts)

    async def _result(self, round_: Round, title: str, club: Club, reader: Reader, words: Words) -> str:
        if not (game := await self.clubs.games.game(club.id, round_.id)) or not game.results:
            return ""
        firsts = [club.holder(one.player) for one in game.results if one.place == 1]
        names = await self._called(await self.clubs.players.names(firsts), club, reader, words)
        key = "news.result" if game.players > 1 else "news.result_alone"
        return words.say(key, len(firsts), title=title, names=names, home=game.results[0].home)

    async def _titles(self, month: str, club: Club, reader: Reader, words: Words) -> str:
        tables, called = (await self.clubs.now(club.key)).tables, words.months[int(month[5:]) - 1]
        titles = (("news.champion", tables.champions), ("news.improved", tables.improved))
        sentences = [
            words.say(key, len(names), month=called, names=await self._called(names, club, reader, words))
            for key, holders in titles
            if (names := {one.id: one.name for one in holders if one.month == month})
        ]
        return " ".join(sentences)

    async def _waiting(self, code: str, club: Club, reader: Reader, words: Words) -> str:
        race = await self.clubs.lobby.unfinished(club)
        if not race or race.code != code or race.phase != "lobby":
            return ""
        present = {seat.id: seat.name for seat in race.people if seat.connection_id}
        if not present:  # they may only have gone to their chat, to call the others
            raise NotYetError
        if reader.player in present:
            return ""
        return words.say("news.waiting", len(present), names=await self._called(present, club, reader, words))

    async def _called(self, names: Mapping[str, str], club: Club, reader: Reader, words: Words) -> str:
        """These players, as the club's page calls them."""
        return _listed(words, list((await self.clubs.members.labels(club.id, names)).values()), reader)


def _listed(words: Words, names: Sequence[str], reader: Reader) -> str:
    *first, last = [reader.plain(name) for name in names[:NAMED]]
    if len(names) > NAMED:
        return f"{', '.join([*first, last])}…"
    return words.say("news.and", first=", ".join(first), last=last) if first else last


def _when(words: Words, instant: int, now: int, reader: Reader) -> str:
    """With the date if a weekday could mean two days, and in a chat with the zone."""
    local = local_time(instant + 30_000, reader.zone)  # a round may close a few seconds off its minute
    return words.say(
        "news.when_far" if instant - now > 6 * DAY else "news.when",
        weekday=words.weekdays[local.weekday()],
        day=local.day,
        month=words.months[local.month - 1],
        time=f"{local:%H:%M}" if reader.player else f"{local:%H:%M %Z}",
    )
