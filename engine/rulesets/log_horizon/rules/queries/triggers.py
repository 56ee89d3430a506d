"""The moment at which a trigger or a reaction is judged."""

from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.scope import Scope


def moment(state: State, unit: Unit, other: str = "") -> Scope:
    """The unit's scope in the middle of whatever action is under way."""
    action = state.actions[-1] if state.actions else None
    blows = (blow for who in (unit.id, other) for blow in (action.blows if action else ()) if who == blow.bearer)
    return Scope(state, unit, state.units.get(other), action=action, blow=next(blows, None))


def answers_damage(skill: Skill) -> bool:
    """Such a skill is offered in the window of its timing, and not when its happening occurs."""
    return skill.timing in ("Before Damage", "After Damage") and skill.on in ("Damaged", "Deals Damage", "Hit")
