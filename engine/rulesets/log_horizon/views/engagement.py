"""What a click on an opponent opens on one's own turn, with no action chosen."""

import json
from dataclasses import replace

from engine.core.reading import Document, Id, read
from engine.core.ruleset import Query
from engine.core.words import say
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.queries.knowledge import own_unit
from engine.rulesets.log_horizon.views.sheets import units
from engine.rulesets.log_horizon.views.table.aiming import aim_card
from engine.rulesets.log_horizon.views.table.offers import ready_attacks
from engine.ui.buttons import Button, act
from engine.ui.cards import Card, Dialog


class _Asked(Document):
    unit: Id
    target: Id


def _aimed(state: State, query: Query, asked: _Asked, action: str) -> tuple[bool, Card] | None:
    """The action's card with the target picked, and whether that takes a move."""
    card = aim_card(state, replace(query, name="aim", draft={"unit": asked.unit, "action": action}))
    pick = next((pick for pick in card.picks if pick.id == asked.target and not pick.prop), None)
    if pick is None:
        return None
    if not pick.chosen:
        draft = {name: value for name, value in json.loads(pick.act).items() if name != "open"}
        card = aim_card(state, replace(query, name="aim", draft=draft))
    return (pick.kind == "far", card) if any(one.primary and one.why_not is None for one in card.buttons) else None


def engage(state: State, query: Query) -> Dialog:
    """The first attack that reaches it: one on a single target before an area, and without a move before with one."""
    asked = read(_Asked, query.draft)
    unit = own_unit(state, query.viewer, asked.unit)
    attacks = ready_attacks(state, unit) if state.round.active == unit.id and not state.flow.prompts else []
    for area in (False, True):
        aimed = (_aimed(state, query, asked, one.id) for one in attacks if one.skill.target.is_area == area)
        if found := min(filter(None, aimed), key=lambda pair: pair[0], default=None):
            card = found[1]
            return replace(card, buttons=(*card.buttons, Button(say("Sheet"), act(open="sheet", unit=asked.target))))
    return units.sheet(state, replace(query, name="sheet", draft={"unit": asked.target}))
