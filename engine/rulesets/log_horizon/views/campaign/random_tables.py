"""The editor of a random table."""

from engine.core.reading import read
from engine.core.ruleset import Query
from engine.core.words import say
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.play import exhaustion
from engine.rulesets.log_horizon.campaign.play.random_tables import RandomTable
from engine.rulesets.log_horizon.commands.campaign.random_tables import Shelved
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.exhaustion import KINDS
from engine.rulesets.log_horizon.views.campaign.parts import sheet
from engine.ui.cards import Sheet


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    entry = read(Shelved, query.draft).entry
    table = shelves.take(RandomTable, query.library, "tables", entry)[1] if entry else RandomTable()
    data = {"entry": entry, "table": table, "kinds": {kind: exhaustion.TITLES[kind] for kind in KINDS}}
    return sheet(table.name or say("A new random table"), "random_table", data)
