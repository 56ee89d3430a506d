"""A character's figures and checks, by name."""

from engine.core.words import say
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.figures import attribute, figure

_NUMBERS = ("attack", "magic", "recovery", "physical_defense", "magic_defense", "initiative", "speed")
LABELS = {"max_hp": lines.stat("max_hp"), "starting_fate": say("Fate")} | {stat: lines.stat(stat) for stat in _NUMBERS}
CHECKS = {stat: lines.stat(stat) for stat in dict.fromkeys(("accuracy", "evasion", "resistance", *ATTRIBUTES))}


def shown(state: State, unit: Unit, stat: str) -> str:
    return str(attribute(state, unit, stat) if stat in CHECKS else figure(state, unit, stat))
