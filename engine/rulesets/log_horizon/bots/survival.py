"""Whether one who is revived will live to act."""

from engine.rulesets.log_horizon.bots.ground import ground_of
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import figure, vitals
from engine.rulesets.log_horizon.rules.queries.scope import Scope

# The chance that one of a foe's turns lands a blow on it, by the squares between them: in an area, or for want of a
# better target. The Hate Top is sought out.
_STRUCK, _STRUCK_AS_HATE_TOP = (0.45, 0.25, 0.15, 0.1, 0.05), 0.7


def _turns_before(situation: Situation, foe: Unit, unit: Unit) -> int:
    """The revived stay Post-Action, so a foe has the rest of this round, and a turn in the next if it is quicker."""
    state = situation.state
    waiting = max(1, situation.kit_of(foe).turns - state.round.reached.count(foe.id)) * (foe.stage != "Post-Action")
    return waiting + (vitals(state, foe).initiative > vitals(state, unit).initiative)


def survival(situation: Situation, unit: Unit, hp: float) -> float:
    """The chance that it lasts until its next turn, with that much HP, where it lies."""
    state, ours = situation.state, situation.sign(unit) > 0
    if unit.at is None or ground_of(state, unit).stay.get(unit.at, 0) + Scope(state, unit).rating("Decay") >= hp:
        return 0
    friends, foes = (situation.friends, situation.foes) if ours else (situation.foes, situation.friends)
    hated = unit.hate > 0 and all(unit.hate >= friend.hate for friend in friends)
    armour, chance = (figure(state, unit, "physical_defense") + figure(state, unit, "magic_defense")) / 2, 1.0
    for foe in foes:
        if foe.at and (apart := foe.at.distance(unit.at)) < len(_STRUCK):
            blow = situation.power(foe) - armour + hated * unit.hate * figure(state, foe, "hate_multiplier")
            felled = (_STRUCK_AS_HATE_TOP if hated else _STRUCK[apart]) * min(1.0, max(0.0, blow) / hp) ** 2
            chance *= (1 - felled) ** _turns_before(situation, foe, unit)
    return chance
