"""Putting the application together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import Route, WebSocketRoute

from lucie.clubs import routes as clubs
from lucie.http import answers
from lucie.http.context import Context
from lucie.http.limits import Limits
from lucie.http.origins import Origins
from lucie.moderation import routes as admin
from lucie.players import routes as players
from lucie.races import routes as races
from lucie.races.live.socket import RaceSocket
from lucie.rounds import routes as rounds
from lucie.sites import routes as sites
from lucie.store import Clock, StoreError
from lucie.store.database import SetupError
from lucie.store.folder import Folder, FolderStore
from lucie.store.settings import StoreSettings
from lucie.store.store import Store
from lucie_protocol import RefusedError

from . import health, openapi
from .lost_upgrade import LostUpgrade
from .middleware import CompressionMiddleware, OriginMiddleware
from .pages import embedding, offline, pages, reading
from .pages.assets import Assets
from .service import Service
from .settings import Settings
from .updates_socket import updates


def create_app(settings: Settings | None = None, *, clock: Clock | None = None) -> Starlette:
    """Lucie as an ASGI application, to serve or to mount under a path of another.

    A mounted application gets no lifespan, so the service starts on the first request that needs it.
    """
    settings = settings or Settings()
    store = Store(
        settings.redis or FolderStore(Folder(settings.data)),
        clock,
        StoreSettings(settings.keep_days, settings.timezone),
        allow_data_loss=settings.allow_data_loss,
    )
    service = Service(store, settings.daily_secret, settings.all_sites, settings.all_blocked_words)
    limits, origins = Limits(settings.limits), Origins(settings)
    assets = Assets(service.store.builds, limits)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        try:
            service.node.spawn(assets.compress())
            try:
                await service.start()
                await assets.share()
            except SetupError as error:
                raise RuntimeError(error.cause) from None
            except StoreError:
                pass  # the store is away or being upgraded: requests get 503 while the heartbeat keeps trying
            yield
        finally:
            await service.stop()

    app = Starlette(
        routes=[
            WebSocketRoute("/ws/updates", updates),
            WebSocketRoute("/ws/{code}", RaceSocket),
            Route("/ws/{code}", LostUpgrade().answer),
            *players.routes,
            *races.routes,
            *health.routes,
            *rounds.routes,
            *clubs.routes,
            *sites.routes,
            *((*admin.routes, *pages.admin_routes) if settings.admin_key else ()),
            *openapi.routes,
            *pages.routes,
            *embedding.routes,
            *reading.routes,
            *offline.routes,
            Route("/lucie.js", assets.entry),
            Route("/lucie.d.ts", assets.declarations),
            Route("/static/{digest}/{name:path}", assets.file),
        ],
        middleware=[
            Middleware(OriginMiddleware, origins, settings.public_url),
            Middleware(CompressionMiddleware),
        ],
        exception_handlers={
            RefusedError: answers.on_refusal,
            HTTPException: answers.on_no_route,
            OSError: answers.on_shortage,
        },
        lifespan=lifespan,
    )
    app.state.context = Context(settings, service, limits, assets, origins)
    return app
