"""What belongs to the party, and what to a scene."""

from dataclasses import replace

from engine.core.party import PartyRules
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import Place


def carry(old: State, new: State) -> State:
    """The party brings its wounds, the ideas that it has used, and what it has found in libraries."""
    party = {
        unit.id: replace(unit, place=new.units[unit.id].place if unit.id in new.units else Place())
        for unit in old.side("party")
    }
    before, here = old.research, new.research
    research = replace(
        here,
        libraries=before.libraries | here.libraries,
        goals=here.goals | before.goals,
        day=max(before.day, here.day),
        spent=tuple(dict.fromkeys(out for out in (*here.spent, *before.spent) if not out.returned)),
    )
    ideas = tuple(dict.fromkeys((*new.ideas, *old.ideas)))
    return replace(new, units=new.units | party, research=research, ideas=ideas, moment=None)


PARTY = PartyRules(carry)
