"""The FastAPI application."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from app.chat import routes as chat
from app.imports import routes as imports
from app.live.hub import Hub
from app.map import routes as battle_map
from app.routes import api, joining, lobby, table
from app.settings import Settings
from app.storage.database import Database
from app.storage.migrations import migrate
from app.web import guards, static
from app.web.keys import Keys
from app.web.site import Site


def create_app(settings: Settings) -> FastAPI:
    """Migrates the database, and gives the application that serves it."""
    database = Database.of(settings)
    stored = migrate(database)
    keys = Keys(settings.host_key.get_secret_value().strip() or stored["host_key"], stored["signing_key"])

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        hub = Hub(database, settings.idle_seconds)
        app.state.site = Site(settings, keys, hub)
        # What start-up made lives for good; without this, each full collection pauses every table to walk it.
        gc.freeze()
        yield
        await hub.close()
        database.close()

    # The interactive documentation pages would load scripts from another host.
    app = FastAPI(
        title="Entaku",
        version=version("entaku"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.keys = keys
    guards.install(app, settings.root)
    for routes in (api, table, lobby, joining, battle_map, chat, imports):
        app.include_router(routes.router)
    app.mount("/static", static.files())
    return app
