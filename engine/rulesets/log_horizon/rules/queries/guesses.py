"""What a player can do again and again for nothing is carried out by what they know, or it would answer any guess."""

from engine.core.copies import replace
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.brought import as_brought
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge
from engine.rulesets.log_horizon.rules.queries.veils import as_offered, may_pry

_SPENDS_THE_TURN = ("Move", "Minor", "Major", "Main Process")


def _is_free(state: State, action: Action) -> bool:
    """Outside a fight nothing is spent, but an attack is no quiet question."""
    if not state.in_rounds:
        return not (action.timing == "Major" and action.skill.check.dodged)
    paid = any(amount > 0 for _, amount in (*action.hate_costs, *action.fate_costs))
    return not paid and action.timing not in _SPENDS_THE_TURN


def _brought_a_question(state: State, unit: Unit, action: Action) -> bool:
    if not (brought := as_brought(state)):
        return False
    skills, items = (action.id, *(skill for skill, _ in unit.skills)), (*unit.equipment, *unit.inventory)
    held = (*(("skills", one) for one in skills), *(("items", one) for one in items))
    return any(may_pry(brought[one]) for one in held if one in brought)


def is_a_free_guess(state: State, action: Action) -> bool:
    """A check outside any skill, or a free action of a character whose file has formulas that could read a secret."""
    if state.actions:
        return state.actions[0].known is not None
    unit = state.units.get(action.user)
    if unit is None or not unit.is_pc:
        return False
    if action.id == "check" and not action.timing:
        return as_offered(state, unit) is not state
    return bool(state.brought) and _is_free(state, action) and _brought_a_question(state, unit, action)


def as_begun(state: State, action: Action) -> Action:
    return replace(action, known=common_knowledge(state)) if is_a_free_guess(state, action) else action
