"""The map of the server: every feature, and what each is given. Nothing connects until it is used.

Features subscribe to events as they are made, so those lower down hear of each one first.
"""

from collections.abc import Callable

from lucie.backups import AutomaticBackups, BackupFolder
from lucie.clubs import (
    ClubLobby,
    ClubPages,
    ClubStore,
    ClubTables,
    Counting,
    GameStore,
    Members,
    Offers,
    Scheduler,
)
from lucie.deals import Dealer, Searcher, Stock
from lucie.http.languages import Languages
from lucie.moderation import Moderation, Overview
from lucie.notifications import Addresses, Chats, ClubNews, Messages, Push
from lucie.players import BlockedWords, Players, Profiles
from lucie.progress import Accuracies, ProgressStore
from lucie.races import Corrections, Finisher, Races, Record, Reviews
from lucie.races.live.connection import Live
from lucie.races.live.lobby import Lobby
from lucie.races.live.rooms import Rooms
from lucie.races.rematches import Rematches
from lucie.races.rivals import QuickRaces
from lucie.races.store.races import RaceStore
from lucie.rounds import Attempts, Daily, Entries, Rounds, RoundStore, Schedule
from lucie.sites import SiteNews, Sites, Webhooks, WebhookStore
from lucie.store import Node, Store
from lucie.store.folder import Folder

from .settings import Settings


class Features:
    def __init__(
        self,
        store: Store,
        settings: Settings | None = None,
        languages: Callable[[], Languages] = lambda: Languages(b"[]"),
    ) -> None:
        """A command sends no messages, so it needs no `languages`."""
        settings = settings or Settings(backups="none")
        sites, daily_secret = settings.all_sites, settings.daily_secret
        self.store, database, words = store, store.database, BlockedWords(settings.all_blocked_words)
        self.backups = backups = automatic_backups(store, settings)
        self.node = node = Node(store, backups.before_upgrade if backups else None)
        if backups:
            node.duties.append(backups.watch)

        self.players = players = Players(store, {site.key for site in sites if site.signed_only})
        self.profiles = Profiles(store, players, words)
        self.searcher = searcher = Searcher()
        self.dealer = dealer = Dealer(Stock(database), searcher)
        node.duties.append(dealer.keep_stocked)

        # Races and rounds ask these about clubs and rounds, as their `needs.py` describe.
        self.round_store, self.club_store = RoundStore(store), ClubStore(database)
        self.games = GameStore(database)
        self.members = members = Members(
            store, self.club_store, self.games, self.round_store, self.profiles, words
        )

        self.race_store = RaceStore(database, self.round_store.is_revealed, members.show_lobby)
        self.races = races = Races(node, self.race_store, players, dealer, words)
        self.finisher = finisher = Finisher(node, self.race_store.deadlines, races, players)
        self.corrections = Corrections(store, races, finisher, players)
        self.reviews = Reviews(races.results)
        self.quick = QuickRaces(self.race_store, races, dealer, searcher)

        self.entries = Entries(store, self.round_store, races, players, members)
        attempts = Attempts(self.round_store, races, finisher, players, members)
        self.rounds = rounds = Rounds(
            store, self.round_store, races, attempts, players, dealer, words, members
        )
        self.dailies = {
            schedule.site: Daily(schedule, daily_secret, store, rounds, races.records, searcher, members)
            for schedule in (Schedule(store.settings.zone), *(site.schedule for site in sites))
        }

        self.record = Record(races, finisher, rounds)
        self.progress = ProgressStore(store, players)
        self.accuracies = Accuracies(races, players, self.reviews.reviewer)
        self.rooms = Rooms(node, self.race_store, finisher)
        rematches = Rematches(store, races, dealer, searcher, members)
        lobby = Lobby(races, dealer, searcher, words, store, members, rounds, rematches)
        self.live = Live(store, self.rooms, lobby, races, players, searcher)

        clubs = self.club_store
        counting = Counting(
            store, clubs, self.games, members, self.round_store, self.entries, races.records, players
        )
        self.clubs = ClubPages(
            members=members,
            lobby=ClubLobby(store, clubs, members, races),
            scheduler=Scheduler(store, clubs, members, rounds, self.round_store, dealer, words),
            offers=Offers(store, clubs, members, counting, races, players),
            counting=counting,
            tables=ClubTables(self.club_store, self.games, members, players),
            games=self.games,
            rounds=rounds,
            boards=self.round_store,
            daily=self.dailies[None],
            races=races,
            players=players,
            clock=store.clock,
        )

        self.sites, self.owed = Sites(sites, store, players, words), WebhookStore(database)
        self.site_news = SiteNews(store, self.owed, races.records, players)
        self.webhooks = Webhooks(sites, node, self.owed, races, self.round_store, players)

        addresses = Addresses(settings.notify_origins)
        self.messages = Messages(self.clubs, languages, settings.public_url)
        self.push = Push(node, addresses, self.messages, clubs, members, players)
        self.chats = Chats(node, addresses, self.messages, clubs, members)
        self.club_news = ClubNews(store, clubs, self.clubs, self.push, self.chats)

        self.moderation = Moderation(
            self.profiles,
            self.corrections,
            races,
            rounds,
            self.round_store,
            clubs,
            members,
            self.games,
            counting,
        )
        self.overview = Overview(self.rooms, races, self.record, players, self.dailies, self.owed, backups)

    async def close(self) -> None:
        await self.node.stop()
        senders = self.webhooks, self.push.courier, self.chats.courier
        for part in (*senders, self.dealer, self.searcher, self.reviews, self.rooms.moves, self.store):
            await part.close()


def automatic_backups(store: Store, settings: Settings) -> AutomaticBackups | None:
    if not (folder := settings.backup_folder):
        return None
    source = settings.redis or Folder(settings.data).path
    return AutomaticBackups(store.database, source, BackupFolder(folder), settings.zone)
