"""One viewer's JSON, for the API and `entaku play`."""

from engine.core.knowledge import Knowledge
from engine.core.reading import Json
from engine.core.viewer import Viewer
from engine.rulesets.speedy.model import health, stat_block
from engine.rulesets.speedy.model.conditions import CONDITIONS
from engine.rulesets.speedy.model.research import CATEGORIES, SHELVES, Research
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import ABILITIES, Unit
from engine.rulesets.speedy.rules import figures, secrets


def report(state: State, viewer: Viewer) -> Json:
    fight, knowledge = state.fight, secrets.knowledge(state, viewer)
    return {
        "round": fight.round,
        "phase": fight.phase,
        "active": fight.active,
        "order": [unit for unit in fight.order if unit in state.units],
        "stances": {side: team.stance for side, team in fight.teams.items()},
        "units": {unit.id: _unit(state, unit, knowledge) for unit in state.units.values()},
        "research": _research(state.research, knowledge),
    }


def _unit(state: State, unit: Unit, knowledge: Knowledge) -> Json:
    plan, place = unit.plan, unit.place
    statuses = [
        f"{name.key}: {unit.bleed}" if key == "bleed" and knowledge.reads(unit.id) else name.key
        for key, (name, _) in CONDITIONS.items()
        if health.has(unit, key)
    ]
    public = {
        "name": unit.name,
        "side": unit.side,
        "position": "fled" if place.fled else "front" if place.front else "mobile",
        "declared": plan and {"action": plan.action, "target": plan.target or None, "outcome": plan.outcome},
        "demoralised": place.demoralised,
        "statuses": statuses,
        "injuries": dict(unit.injuries),
    }
    if not knowledge.reads(unit.id):
        return public
    return {
        **public,
        **{key: figures.total(unit, key, state.rules.unlisted_penalty) for key in stat_block.PRINTED},
        **{str(ability): unit.score(ability) for ability in ABILITIES},
        "hp": health.hp(unit),
        "max_hp": health.max_hp(unit),
        "bloodied": health.is_bloodied(unit, state.rules.bloodied),
        "nonlethal": unit.nonlethal,
        "speed": health.speed(unit),
        "ability_damage": {name: damage for name in ABILITIES if (damage := health.ability_damage(unit, name))},
        "disruption": place.disruption,
        "hero_points": unit.hero_points,
    }


def _research(research: Research, knowledge: Knowledge) -> Json:
    goals = {}
    for key, goal in research.goals.items() if knowledge.knows(secrets.GOALS) else ():
        out = research.pool(key)
        goals[key] = {
            "pool": {name: [die for die in SHELVES if (name, die) not in out] for name in CATEGORIES},
            "clues": [clue.text for clue in goal.clues if clue.found],
        }
    return {"at": research.at, "day": research.day, "round": research.round, "goals": goals}
