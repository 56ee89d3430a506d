"""What statuses and modifiers are worth to their bearer."""

from engine.rulesets.log_horizon.bots.situation import TURNS_LEFT, Situation
from engine.rulesets.log_horizon.model.statuses import FALLEN, Status
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import ABILITY_OF, OTHER_STATS
from engine.rulesets.log_horizon.rules.queries.hate import hate_place

# As a share of one of the bearer's turns.
_OF_A_TURN = {
    "Staggered": -0.3,
    "Dazed": -0.25,
    "Rigor": -0.2,
    "Confusion": -0.55,
    "Afflicted": -0.15,
    "Overconfident": -0.3,
    "Swimming": -0.3,
    "Absent From Scene": -1.0,
    "Standby": -0.1,
    "Post-Action": -1.0,
    "Pre-Action": 1.0,
    "Hidden": 0.15,
    "Flying": 0.1,
}
# For each point of the rating.
_OF_A_POINT = {"Decay": -2.5, "Pursuit": -1.1, "Weakness": -2.5, "Fatigue": -0.7}
_PROTECTIONS = {"Barrier": 1.0, "Cancel": 1.5, "Regen": 1.5}

# For each point and round: in HP, in the bearer's turns, and in the blows that it takes.
_IN_HP = {"attack": 0.8, "magic": 0.8, "damage": 1.0, "recovery": 0.4, "healing": 0.4, "max_hp": 0.2, "speed": 0.6}
_IN_HP |= {
    "move": 0.5,
    "range": 0.4,
    "weapon_range": 0.4,
    "initiative": 0.25,
    "skill_rank": 3.0,
    "hate_multiplier": 3.0,
}
_IN_HP |= {"hate_cost": -1.5, "fate_cost": -1.5, "hp_cost": -0.5, "STR": 1.0, "DEX": 1.0, "POW": 1.0, "INT": 1.0}
_IN_TURNS = {"hit": 0.09, "accuracy": 0.09, "checks": 0.13}
_IN_BLOWS = {"dodge": 0.09, "evasion": 0.06, "resistance": 0.04}
_ARMOUR = {"physical_defense": 0.8, "magic_defense": 0.4, "damage_taken": -1.2}
_OUTSIDE_A_FIGHT = {*ABILITY_OF, *OTHER_STATS, "inventory_slots", "starting_fate"}


def exposure(situation: Situation, unit: Unit) -> float:
    """How many blows it can expect in a round, roughly."""
    if not unit.is_pc:
        return 1.0
    return 1.2 if unit is situation.tank or (unit.hate and hate_place(situation.state, unit) == "Hate Top") else 0.4


def status_worth(situation: Situation, unit: Unit, status: Status) -> float:
    name = status.name
    if name in _OF_A_POINT:
        return _OF_A_POINT[name] * status.rating
    if name in _PROTECTIONS:
        need = exposure(situation, unit) * (0.5 + situation.peril(unit))
        return _PROTECTIONS[name] * status.rating * need * (0.3 if status.tags else 1)
    if name in FALLEN:
        return -(unit.hp + (TURNS_LEFT + 0.5) * max(situation.power(unit), situation.threat_to(unit)))
    return _OF_A_TURN.get(name, 0) * situation.power(unit)


def point_worth(situation: Situation, unit: Unit, stat: str) -> float:
    """Of one point more, for one round."""
    if stat in _IN_TURNS:
        return _IN_TURNS[stat] * situation.power(unit)
    if stat in _IN_BLOWS:
        return _IN_BLOWS[stat] * situation.threat_to(unit) * exposure(situation, unit)
    if stat in _ARMOUR:
        return _ARMOUR[stat] * exposure(situation, unit)
    if stat.endswith("_taken"):
        return 0.3 if stat.partition("_")[0].title() in _PROTECTIONS else -0.3
    return _IN_HP.get(stat, 0 if stat in _OUTSIDE_A_FIGHT else 0.4)
