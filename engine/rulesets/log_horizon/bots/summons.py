"""Whether a summons has anybody to call."""

from engine.core.ruleset import Library
from engine.rulesets.log_horizon.content.shelves import catalogue
from engine.rulesets.log_horizon.model.effects import Summon
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.vocabulary import key, keys


def can_be_summoned(state: State, library: Library, effect: Summon) -> bool:
    """If not, the rules leave it to the GM to place."""
    wanted, names = key(effect.summon), (word for one in state.units.values() for word in (one.id, one.name))
    if effect.described or effect.pick or wanted in keys(names):
        return True
    shelf = catalogue(library)["enemies"].items()
    return any(wanted in keys((entry, bundle["unit"].get("name", ""))) for entry, bundle in shelf)
