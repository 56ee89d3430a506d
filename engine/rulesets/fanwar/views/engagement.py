"""What a click on an opponent opens on one's own turn, with no action chosen."""

from dataclasses import replace

from engine.core.reading import Id
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.fanwar.model.orders import ForUnit
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.rules.sight import find, knowledge_of, own
from engine.rulesets.fanwar.rules.targeting import in_reach
from engine.rulesets.fanwar.views.aiming import AimDraft, attack_card
from engine.rulesets.fanwar.views.sheets import unit_sheet
from engine.ui.buttons import Button, act
from engine.ui.cards import Dialog


class Engagement(ForUnit):
    target: Id


def engage(state: State, viewer: Viewer, asked: Engagement) -> Dialog:
    """A blow if it is in reach. Otherwise a shot by whoever has missiles, or else a move and a blow."""
    unit, target = own(state, viewer, asked.unit), find(state, knowledge_of(state, viewer), asked.target)
    shoots = unit.missiles and not in_reach(state, unit, target)
    for manner in ({"arrows": 1}, {}) if shoots else ({},):
        card = attack_card(state, viewer, AimDraft.model_validate({"unit": unit.id, "targets": [target.id]} | manner))
        if any(button.why_not is None for button in card.buttons):
            return replace(card, buttons=(*card.buttons, Button(say("Sheet"), act(open="sheet", unit=target.id))))
    return unit_sheet(state, viewer, ForUnit(unit=target.id))
