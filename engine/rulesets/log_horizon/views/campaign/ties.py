"""The dialog of a character's ties and personal data."""

from engine.core.reading import Document, Id, read
from engine.core.ruleset import Query
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.characters import tickets
from engine.rulesets.log_horizon.campaign.characters.ties import KINDS, TieKind, is_owed
from engine.rulesets.log_horizon.campaign.members import career_of, own_character
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import personal
from engine.rulesets.log_horizon.views.campaign.parts import confirm, sheet
from engine.ui.cards import Sheet


class TieQuery(Document):
    unit: Id
    kind: TieKind = "connections"


def dialog(state: State, query: Query) -> Sheet:
    asked = read(TieQuery, query.draft)
    unit = own_character(state, query.viewer, asked.unit)
    owed = is_owed(unit, asked.kind)
    objections = [] if owed else list(tickets.objections(state, query.players, unit, "other"))
    command = {"do": "add_tie", "unit": unit.id, "kind": asked.kind}
    data = {
        "asked": asked,
        "kinds": KINDS,
        "gm": query.viewer.gm,
        "career": career_of(unit),
        "creeds": personal.CREEDS,
        "relationships": personal.RELATIONSHIPS,
        "party": [member.name for member in state.party if member is not unit],
        "warnings": [objection.reason for objection in objections],
        "lasting": confirm(say("Add") if owed else say("Add with a Log Ticket"), command, objections, query.viewer),
    }
    return sheet(say("About {unit}", unit=unit.name), "ties", data)
