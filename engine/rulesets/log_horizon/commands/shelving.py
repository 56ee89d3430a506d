"""The library entries that a file brings, and those that a scene needs."""

from engine.core.reading import Json, read
from engine.core.shelving import Shelving
from engine.formats.scenario import within
from engine.rulesets.log_horizon.campaign.play import random_tables
from engine.rulesets.log_horizon.commands.campaign.library import KINDS
from engine.rulesets.log_horizon.importers.batch import MODELS
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.rules.encounter import files


def _checked(kind: str, document: Json, place: str) -> Json:
    """In the one spelling that the rules look things up by."""
    if kind == "enemies":
        with within(place):
            return files.bundle_of(*files.add_bundle(files.start({}), document, None))
    if kind == "tables":
        table = read(random_tables.RandomTable, document, place)
        with within(place):
            random_tables.checked(table)
        return table.export()
    return read(Prop if kind == "props" else MODELS[kind], document, place).export()


SHELVING = Shelving(tuple(KINDS), _checked)
