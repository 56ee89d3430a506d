"""Imported by the parent of forked servers: does once what each would import, build and compile for itself."""

import gc
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import sqlalchemy.dialects.postgresql.psycopg  # noqa: F401
import uvicorn
import uvloop  # noqa: F401
from fastapi.testclient import TestClient

import tests.kit.forks  # noqa: F401
from app import launcher
from app.settings import Settings
from tests.kit.fights import SKIRMISH
from tests.kit.server import SETTINGS, create


def _warm_up():
    with TemporaryDirectory() as folder:
        app = launcher.create_app(Settings(data_dir=folder, database_url="", public_url="", **SETTINGS))
        uvicorn.Config(app).load()
        with TestClient(app) as http:
            gm = create(SimpleNamespace(http=http), SKIRMISH)
            gm.do("set", unit="monk", hate=1)
            http.app.state.site.hub.rooms.clear()
            gm.view()
            http.get(gm.url)
            http.get("/")


gc.disable()
_warm_up()
# A child's collector would otherwise copy every page that it shares with the parent.
gc.freeze()
gc.enable()
