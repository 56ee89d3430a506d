"""Serves, and when killed serves again. Forking from one loaded parent makes fifty restarts take seconds."""

import os
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import sqlalchemy.dialects.postgresql.psycopg  # noqa: F401
import uvicorn
import uvloop  # noqa: F401
from fastapi.testclient import TestClient

from app import launcher
from app.server import create_app
from app.settings import Settings
from tests.kit.fights import SKIRMISH
from tests.kit.server import create


def warm_up():
    """Do once what each child would otherwise import, build and compile for itself."""
    with TemporaryDirectory() as folder:
        app = create_app(Settings(data_dir=folder, database_url=""))
        uvicorn.Config(app).load()
        with TestClient(app) as http:
            gm = create(SimpleNamespace(http=http), SKIRMISH)
            gm.do("set", unit="monk", hate=1)
            gm.view()
            http.app.state.site.hub.rooms.clear()
            gm.view()


warm_up()
while input() == "again":
    if (child := os.fork()) == 0:
        print(os.getpid(), flush=True)
        launcher.serve(Settings())
    os.waitpid(child, 0)
