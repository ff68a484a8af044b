"""Putting the application together: the features, their routes, and what every request passes through."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Route, WebSocketRoute

from lucie.clubs import routes as clubs
from lucie.http import answers
from lucie.http.context import Context
from lucie.http.limits import Limits
from lucie.http.origins import Origins
from lucie.moderation import routes as moderation
from lucie.notifications import routes as notifications
from lucie.players import routes as players
from lucie.progress import routes as progress
from lucie.races import routes as races
from lucie.races.live.socket import RaceSockets
from lucie.rounds import routes as rounds
from lucie.sites import routes as sites
from lucie.store import Clock, Store, StoreError
from lucie.store.database import SetupError
from lucie.store.folder import Folder, FolderStore
from lucie.store.settings import StoreSettings
from lucie_protocol import RefusedError

from . import health, openapi, sharing
from .features import Features
from .lost_upgrade import LostUpgrade
from .middleware import CompressionMiddleware, OriginMiddleware
from .pages import offline, pages
from .pages.assets import Assets
from .pages.builds import Builds
from .settings import Settings
from .updates_socket import UpdatesSocket


def create_app(settings: Settings | None = None, *, clock: Clock | None = None) -> Starlette:
    """Lucie as an ASGI application, to serve or to mount under a path of another.

    A mounted application gets no lifespan, so the node starts on the first request that needs it.
    """
    settings = settings or Settings()
    with_webhooks = tuple(site.key for site in settings.all_sites if site.webhook)
    store = Store(
        settings.redis or FolderStore(Folder(settings.data)),
        clock,
        StoreSettings(settings.keep_days, settings.timezone, with_webhooks),
        allow_data_loss=settings.allow_data_loss,
    )
    assets = Assets(Builds(store.database), limits := Limits(settings.limits))
    features = Features(store, settings, assets.languages)
    context = Context(
        limits=limits,
        origins=Origins((settings.public_url, settings.lan_url), settings.embedding_origins),
        public_url=settings.public_url,
        lan_url=settings.lan_url,
        admin_key=settings.admin_key,
        site_keys=features.sites.keys(),
        start=features.node.start,
        require_room=store.capacity.require_room,
        identify=features.players.identify,
    )

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        try:
            features.node.spawn(assets.compress())
            try:
                await features.node.start()
                await assets.share()
            except SetupError as error:
                raise RuntimeError(error.cause) from None
            except StoreError:
                pass  # the store is away or being upgraded: requests get 503 while the heartbeat keeps trying
            yield
        finally:
            await features.close()

    app = Starlette(
        routes=_routes(features, assets, with_admin=bool(settings.admin_key)),
        middleware=[
            Middleware(OriginMiddleware, context.origins, settings.public_url),
            Middleware(CompressionMiddleware),
        ],
        exception_handlers={
            RefusedError: answers.on_refusal,
            HTTPException: pages.on_no_route,
            OSError: answers.on_shortage,
        },
        lifespan=lifespan,
    )
    app.state.context, app.state.features, app.state.assets = context, features, assets
    return app


def _routes(of: Features, assets: Assets, *, with_admin: bool) -> list[BaseRoute]:
    admin = moderation.routes.of(moderation.Admin(of.moderation, of.overview, of.reviews))
    return [
        WebSocketRoute("/ws/updates", UpdatesSocket(of.store.updates).serve),
        WebSocketRoute("/ws/{code}", RaceSockets(of.live)),
        Route("/ws/{code}", LostUpgrade().answer),
        *players.routes.of(of.profiles),
        *races.routes.of(races.Racing(of.races, of.reviews, of.quick, of.record, of.players)),
        *progress.routes.of(progress.Progressing(of.progress, of.accuracies)),
        *sharing.routes.of(of.searcher),
        *health.routes.of(of.node),
        *rounds.routes.of(rounds.AllRounds(of.rounds, of.dailies, of.members)),
        *clubs.routes.of(of.clubs),
        *notifications.routes.of(notifications.Notifications(of.clubs, of.messages, of.push, of.chats)),
        *sites.routes.of(of.sites),
        *((*admin, *pages.admin_routes) if with_admin else ()),
        *openapi.routes.of(None),
        *pages.routes,
        pages.frame_route,
        *offline.routes,
        Route("/lucie.js", assets.entry),
        Route("/lucie.d.ts", assets.declarations),
        Route("/static/{digest}/{name:path}", assets.file),
    ]
