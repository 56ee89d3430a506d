"""Fate Points. A PC has its own; an enemy draws on all that the GM holds."""

from engine.rulesets.log_horizon.model.effects import Forbid
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.profiles import profile
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.veils import as_offered


def forbidden(scope: Scope, *words: str) -> str | None:
    """The name of whatever forbids an action with any of these words."""
    bans = scope.held(Forbid)
    return (
        None
        if not bans
        else next((held.source for ban, _, held in bans if not keys(words).isdisjoint(keys(ban.forbid))), None)
    )


def purse(state: State, unit: Unit) -> list[Unit]:
    if unit.is_pc:
        return [unit]
    others = [other for other in state.units.values() if other.fate and other.side != "party" and other.id != unit.id]
    return [unit, *[other for other in others if other.present]]


def fate_of(state: State, unit: Unit) -> int:
    """What it can spend, less what the actions under way have reserved."""
    held = unit.fate if unit.is_pc else sum([holder.fate for holder in purse(state, unit)]) + state.gm_fate
    if not held or (Forbid in profile(state, unit).by_kind and forbidden(Scope(as_offered(state, unit), unit), "Fate")):
        return 0
    if not (state.actions or state.aside):
        return max(0, held)
    costs = ((state.units[payer], cost) for action in state.under_way for payer, cost in action.fate_costs)
    reserved = sum(cost for payer, cost in costs if payer.id == unit.id or not (payer.is_pc or unit.is_pc))
    return max(0, held - reserved)
