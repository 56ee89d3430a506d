"""Serves, and when killed serves again. Forking from one loaded parent makes fifty restarts take seconds."""

import os

from app import serving
from app.settings import Settings
from engine.formats.encounter import read_encounter
from engine.table import state as tables
from tests.kit.fights import SKIRMISH

tables.load(tables.dump(tables.new_table(read_encounter(SKIRMISH))))
while input() == "again":
    if (child := os.fork()) == 0:
        print(os.getpid(), flush=True)
        serving.serve(Settings())
    os.waitpid(child, 0)
