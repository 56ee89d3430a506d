"""Saving a character's file, and the dialog that brings one in."""

import json
import re
from functools import partial

from engine.core.reading import read
from engine.core.ruleset import Query
from engine.core.shipped import localised, reworded
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.characters import tickets
from engine.rulesets.log_horizon.campaign.characters.files import FILE_KIND, as_exported
from engine.rulesets.log_horizon.campaign.characters.newcomers import second_character
from engine.rulesets.log_horizon.campaign.goods import belongings
from engine.rulesets.log_horizon.campaign.members import own_character
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.encounter.files import bundle_of
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge
from engine.rulesets.log_horizon.views.campaign.parts import OfUnit, sheet
from engine.ui.cards import Download, Sheet


def export(state: State, query: Query) -> Download:
    word = partial(localised, translate=query.translate)
    unit = own_character(state, query.viewer, read(OfUnit, query.draft).unit)
    held = tickets.held_for(state, query.players, unit)
    bundle = bundle_of(state, as_exported(state, unit))
    known = knowledge(state, query.viewer)
    hidden = (key for key in bundle["items"] if not belongings.is_known(state.items[key], known))
    bundle["items"] |= {key: {"name": state.items[key].name} for key in hidden}
    document = reworded({"entaku": FILE_KIND, **bundle, "tickets": held.export()}, word)
    stem = re.sub(r"[^\w-]+", "-", word(unit.name)).strip("-") or "character"
    return Download(f"{stem}.json", json.dumps(document, ensure_ascii=False, indent=2) + "\n")


def bring_dialog(state: State, query: Query) -> Sheet:
    data = {"free": not any(second_character(state, query.viewer)), "gm": query.viewer.gm}
    return sheet(say("Bring a character"), "bring", data)
