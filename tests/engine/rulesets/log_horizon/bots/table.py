"""Small fights in which nothing is rolled, so that one choice is plainly best."""

from engine.rulesets.log_horizon.ruleset import RULESET
from tests.engine.rulesets.log_horizon.rules.table import Fight, attack

PILOT = RULESET.autopilot
_FIXED = {"accuracy": 12, "evasion": 5, "resistance": 5}
SLAM = attack({"damage": 20}, tags=["Melee Attack"])


def enemy(at="B2", **fields):
    return {"side": "enemy", "at": at, "hp": 50, "initiative": 9, "skills": ["slam"]} | _FIXED | fields


def hero(at="B2", **fields):
    return {"side": "party", "at": at, "hp": 60, "initiative": 3} | _FIXED | fields


def hurt(hp):
    return {"current": {"hp": hp}}


def auto(hate=(), answers=(), **setting):
    """The first turn, played by `auto`."""
    fight = Fight(**setting)
    for unit, amount in dict(hate).items():
        fight.do("set", unit=unit, hate=amount)
    return fight.do("auto", answers=answers)


def hp(fight, *units):
    return [fight[unit]["hp"] for unit in units]


def decision(fight, unit):
    return PILOT.command(fight.state, unit, PILOT.knowledge(fight.state, unit), {})


def plan(fight, unit):
    return PILOT.plan(fight.state, unit, PILOT.knowledge(fight.state, unit), {})


def answer_all(fight):
    while prompts := fight.state.flow.prompts:
        fight.send(decision(fight, prompts[0].unit))
    return fight
