"""What a change of equipment or of Style will do to a character's figures."""

from collections.abc import Iterator

from engine.core.copies import replace
from engine.core.words import series, term
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.equipment import rearranged
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.ui.cards import Row

_FIGURES = ("attack", "magic", "accuracy", "evasion", "resistance", "physical_defense", "magic_defense", "initiative")


def outfit_rows(state: State, unit: Unit, action: Action) -> Iterator[Row]:
    if action.id == "change_equipment":
        changed = rearranged(unit, action)
    elif action.id == "change_style" and action.names:
        changed = replace(unit, style=action.names[0])
    else:
        return
    before, after = Scope(state, unit), Scope(state.with_unit(changed), changed)
    if (styles := [before.style(), after.style()])[0] != styles[1]:
        yield Row(term("Style"), series(*(term(style or "—") for style in styles), separator=" → "))
    for stat in _FIGURES:
        if (old := before.value(stat)) != (new := after.value(stat)):
            yield Row(lines.stat(stat), f"{old} → {new}")
