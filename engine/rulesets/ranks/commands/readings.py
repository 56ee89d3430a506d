"""A character's values, as the log names them when they are corrected."""

from engine.core.changes import Unquoted, Values
from engine.core.words import say
from engine.rulesets.boardless.secrets import Reading
from engine.rulesets.ranks.model.chart import RANKS
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import KINDS, STATS, Unit


def reading(state: State, unit: Unit) -> Reading:
    defences = {name: rank for kind, name in KINDS.items() if (rank := getattr(unit, f"{kind}_defence")) is not None}
    figures: Values = {
        say("Health"): state.hp(unit),
        say("Maximum {counter}", counter=say("Health")): state.max_hp(unit),
        say("Armour"): unit.armour,
        **{name: RANKS[unit.rank(stat)] for stat, name in STATS.items()},
        **{say("Special defence: {kind}", kind=name): RANKS[rank] for name, rank in defences.items()},
        say("Attacks"): Unquoted(unit.attacks),
        say("Notes"): Unquoted(unit.notes),
    }
    outside: Values = {
        say("Initiative"): unit.initiative,
        say("Out"): state.is_out(unit),
        say("Defenceless"): unit.defenceless,
        say("Knocked down"): unit.knocked_down,
        say("Out of melee range"): unit.distant,
    }
    return Reading(unit, figures, outside)
