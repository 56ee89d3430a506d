"""The FastAPI application."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from sqlalchemy.exc import SQLAlchemyError

from app import console
from app.access.keys import Keys
from app.access.site import Site
from app.access.tunnel import Gate, Tunnel
from app.features.autopilot import routes as autopilot
from app.features.chat import routes as chat
from app.features.imports import routes as imports
from app.features.map import routes as battle_map
from app.features.sharing import covers
from app.features.sharing import routes as sharing
from app.features.simulator import routes as trials
from app.features.simulator.simulator import Simulator
from app.features.uploads import routes as uploads
from app.rendering import languages
from app.rooms import garbage
from app.rooms.hub import Hub
from app.routes import api, guards, invites, lobby, returns, solo, static, table, whole_tables
from app.routes import tunnel as tunnel_routes
from app.settings import Settings
from app.storage import catalogue, snapshots
from app.storage.database import Database
from app.storage.migrations import migrate

ROUTERS = tuple(
    routes.router
    for routes in (
        api,
        table,
        lobby,
        invites,
        returns,
        tunnel_routes,
        whole_tables,
        battle_map,
        uploads,
        chat,
        imports,
        autopilot,
        solo,
        sharing,
        covers,
        trials,
    )
)

_log = logging.getLogger(__name__)
_BACKUP_CHECK_SECONDS = 600


async def _keep_rolling_backups(database: Database, file: Path) -> None:
    while True:
        try:
            if played := await database.read(catalogue.list_tables, database):
                await database.read(snapshots.roll, file, played[0].played)
        except (OSError, sqlite3.Error, SQLAlchemyError) as error:
            _log.warning("The daily backup failed: %s", error)
        await asyncio.sleep(_BACKUP_CHECK_SECONDS)


def create_app(settings: Settings, tunnel: Tunnel | None = None) -> FastAPI:
    """Migrates the database, and gives the application that serves it."""
    tunnel = tunnel or Tunnel()
    database = Database.of(settings)
    stored = migrate(database)
    keys = Keys(settings.host_key.get_secret_value().strip() or stored["host_key"], stored["signing_key"])

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        hub = Hub(database, settings.idle_seconds, languages.translations)
        site = app.state.site = Site(settings, keys, hub, tunnel)
        tunnel.listeners += lambda: hub.show_sharing(tunnel.state), lambda: console.report_sharing(site)
        if tunnel.wanted:
            tunnel.start()
        if database.file is not None:
            hub.spawn(_keep_rolling_backups(database, database.file))
        hub.spawn(garbage.keep_collecting())
        simulator = app.state.simulator = Simulator(settings.simulator_workers)
        yield
        await tunnel.stop()
        await simulator.close()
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
        # Invites and personal links are in the path.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.keys = keys
    guards.install(app, settings.root)
    app.add_middleware(Gate, tunnel=tunnel)
    app.router.routes[:0] = api.COMMAND_ROUTES
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", static.files())
    return app
