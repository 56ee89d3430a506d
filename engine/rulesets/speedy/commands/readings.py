"""A combatant's values, as the log names them when they are corrected."""

from engine.core.changes import Unquoted, Values
from engine.core.words import say, series
from engine.rulesets.boardless.secrets import Reading
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.body import BODIES, LEVELS, PARTS
from engine.rulesets.speedy.model.conditions import CONDITIONS
from engine.rulesets.speedy.model.stat_block import FIGURES
from engine.rulesets.speedy.model.units import ABILITIES, SIZES, Guard, Unit


def reading(unit: Unit) -> Reading:
    timed = {CONDITIONS[key][0]: left for key, left in unit.conditions.items() if left}
    figures: Values = {
        say("HP"): health.hp(unit),
        say("Maximum {counter}", counter=say("HP")): health.max_hp(unit),
        say("Nonlethal"): unit.nonlethal,
        say("Hero Points"): unit.hero_points,
        say("Disruption"): unit.place.disruption,
        say("HP lost to bleeding"): unit.bleed,
        **{series(name, say("Speedy rounds"), separator=": "): left for name, left in timed.items()},
        **{say("{ability} damage", ability=name): unit.ability_damage.get(key, 0) for key, name in ABILITIES.items()},
        **{name: unit.score(key) for key, name in ABILITIES.items()},
        **{FIGURES[key].name: total for key, total in unit.totals.items()},
        say("Size"): SIZES[unit.size],
        say("Body"): BODIES[unit.body],
        say("HD"): unit.hd,
        say("Base attack"): unit.bab,
        say("Speed"): unit.speed,
        say("Armour"): unit.armour,
        say("DR"): unit.dr,
        say("Caster level"): unit.caster_level,
        say("Casts with"): ABILITIES[unit.casts_with],
        say("Immune to fear"): unit.fearless,
        say("free to shoot into a melee"): unit.precise_shot,
        say("Attacks"): Unquoted(unit.attacks),
        say("Weak spots and plating"): Unquoted({part: one for part, one in unit.guards.items() if one != Guard()}),
        say("Notes"): Unquoted(unit.notes),
    }
    injuries = {PARTS[part]: LEVELS[level] for part, level in unit.injuries.items()}
    outside: Values = {
        **{name: injuries.get(name, say("Whole")) for name in PARTS.values()},
        **{name: health.has(unit, key) for key, (name, _) in CONDITIONS.items()},
        say("on the Front Line"): unit.place.front,
        say("Fled"): unit.place.fled,
    }
    return Reading(unit, figures, outside)
