"""What a player can do again and again for nothing is carried out by what they know, or it would answer any guess."""

from engine.core.copies import replace
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.bindings import without_names
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.effects import (
    Trigger,
    every_effect,
)
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.rules.queries.brought import as_brought
from engine.rulesets.log_horizon.rules.queries.figures import vitals
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge
from engine.rulesets.log_horizon.rules.queries.profiles import passives
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.secrets import as_guessed, compares_figures, is_own_secret
from engine.rulesets.log_horizon.rules.queries.veils import as_offered, may_pry

_SPENDS_THE_TURN = ("Move", "Minor", "Major", "Main Process")


def _is_free(state: State, action: Action) -> bool:
    """Outside a fight nothing is spent, but an attack needs force. A cost that the skill may give back is none."""
    if not state.in_rounds:
        return not (action.timing == "Major" and action.skill.check.dodged)
    effects = every_effect(action.skill.effects)
    costs = {"hate": action.hate_costs, "fate": action.fate_costs}
    kept = (due for kind, due in costs.items() if all(effect.kind != kind for effect in effects))
    return not any(amount > 0 for due in kept for _, amount in due) and action.timing not in _SPENDS_THE_TURN


def _brought_a_question(state: State, unit: Unit, action: str = "") -> bool:
    """Whether it has such an entry, or has left or is under an effect of one, which may outlast the entry's going."""
    if not (questions := {place: entry for place, entry in as_brought(state).items() if may_pry(entry)}):
        return False
    skills, items = (action, *(skill for skill, _ in unit.skills)), (*unit.equipment, *unit.inventory)
    if any(("skills", one) in questions for one in skills) or any(("items", one) in questions for one in items):
        return True
    left = (one for other in state.units.values() for one in other.lasting if one.giver == unit.id)
    sources = {one.source for one in (*left, *passives(state, unit))}
    return any(entry.name in sources for entry in questions.values())


def as_asked(state: State, unit: Unit) -> State:
    """For what follows from a unit's formulas with no action at all, and so costs nothing."""
    if state.brought and unit.is_pc and not state.veil and _brought_a_question(state, unit):
        return as_guessed(state, common_knowledge(state))
    return state


def most_hp(state: State, unit: Unit) -> int:
    """The Max HP that its HP is held to, which its player reads."""
    return vitals(as_asked(state, unit) if state.brought else state, unit).max_hp


def still_holds(state: State, bearer: Unit, giver: Unit, during: Condition) -> bool:
    """An effect's end is seen, so one from a file does not end on a secret."""
    state = as_asked(state, giver)
    if state.veil and not state.veil.known.reads(bearer.id) and compares_figures(during):
        return True
    return Scope(state, bearer, giver).may_hold(during)


def as_set_off(state: State, bearer: Unit, lasting: Lasting, trigger: Trigger) -> Trigger:
    """A trigger is read as its bearer. One that a character has put on an enemy reads no secret of it in a guess."""
    known, giver = state.actions[0].known if state.actions else None, state.units.get(lasting.giver)
    if known is None or known.reads(bearer.id) or giver is None or not giver.is_pc:
        return trigger
    return without_names(trigger, is_own_secret)


def is_a_free_guess(state: State, action: Action) -> bool:
    """A check outside any skill, or a free action of a character whose file has formulas that could read a secret."""
    if state.actions:
        return state.actions[0].known is not None
    unit = state.units.get(action.user)
    if unit is None or not unit.is_pc:
        return False
    if action.id == "check" and not action.timing:
        return as_offered(state, unit) is not state
    return bool(state.brought) and _is_free(state, action) and _brought_a_question(state, unit, action.id)


def as_begun(state: State, action: Action) -> Action:
    return replace(action, known=common_knowledge(state)) if is_a_free_guess(state, action) else action
