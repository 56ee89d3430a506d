"""What keeps a status off a character, and what keeps one on."""

from collections.abc import Iterable

from engine.rulesets.log_horizon.model.effects import Immune
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.scope import Scope


def immune(scope: Scope, words: Iterable[str]) -> bool:
    immunities = keys(word for effect, _, _ in scope.held(Immune) for word in effect.immune)
    return bool(immunities) and not immunities.isdisjoint(keys(words))


def held_in_place(state: State, unit: Unit, name: str) -> bool:
    return name in state.reading.afflicted_holds and has(state, unit, "Afflicted")
