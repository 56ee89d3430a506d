"""The moment at which a trigger or a reaction is judged."""

from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.sight import hidden_from, is_seen


def moment(state: State, unit: Unit, other: str = "") -> Scope:
    """The unit's scope in the middle of whatever action is under way."""
    action = state.actions[-1] if state.actions else None
    blows = (blow for who in (unit.id, other) for blow in (action.blows if action else ()) if who == blow.bearer)
    return Scope(state, unit, state.units.get(other), action=action, blow=next(blows, None))


def answers_damage(skill: Skill) -> bool:
    """Such a skill is offered in the window of its timing, and not when its happening occurs."""
    return skill.timing in ("Before Damage", "After Damage") and skill.on in ("Damaged", "Deals Damage", "Hit")


def watches(state: State, watcher: Unit, watch: Condition, subject: Unit, own: Action) -> bool:
    """Whether what happens to the subject concerns the watcher. Nobody notices one whom they cannot see."""
    if subject.id != watcher.id:
        unseen = hidden_from(state, subject, watcher) or (watcher.is_pc and not is_seen(state, subject))
        if unseen or not watcher.standing:
            return False
    return moment(state, watcher, subject.id).but(own=own, rank=own.rank).may_hold(watch)
