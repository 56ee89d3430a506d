"""Riders that cannot be paid for, because they are joined to a condition that is already known to fail."""

from collections.abc import Iterable

from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.conditions import Clause, Condition, Has, Joined, Rider
from engine.rulesets.log_horizon.model.effects import GiveStatus, Move
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting

_SETTLED_RIDERS = ("CR", "SR", "Hate Top", "Hate Under")


def moot_riders(state: State, action: Action, riders: Iterable[Rider]) -> list[Rider]:
    scopes = [acting(state, action, blow) for blow in action.blows or (None,)]

    def moot(rider: Rider) -> bool:
        joined = [effect.when.clause for effect in action.skill.effects if rider in effect.when.riders()]
        return bool(joined) and all(_known(scope, clause) is False for clause in joined for scope in scopes)

    return list(filter(moot, riders))


def _known(scope: Scope, clause: Clause) -> bool | None:
    """None if only the outcome can tell. Comparisons may rest on secret numbers, so they are never known."""
    match clause:
        case Joined("not", (part,)):
            return None if (inner := _known(scope, part)) is None else not inner
        case Joined(word, parts):
            found, decisive = [_known(scope, part) for part in parts], word == "or"
            return decisive if decisive in found else None if None in found else not decisive
        case Rider(name) if name in _SETTLED_RIDERS:
            return scope.holds(Condition(name, clause))
        case Has(subject) if subject in ("Self", "Equipped") or (subject == "Target" and scope.target):
            return scope.holds(Condition(subject, clause)) if clause.keys.isdisjoint(_changing(scope)) else None
    return None


def _changing(scope: Scope) -> frozenset[str]:
    """What the action itself may make true or false."""
    assert scope.own
    words = ["Incapacitated", "Dead", "Life Status", "Post-Action"]
    for effect in scope.own.skill.effects:
        words += (effect.status.name, "Bad Status", "Combat Status") if isinstance(effect, GiveStatus) else ()
        words += ("Close", "Distant") if isinstance(effect, Move) else ()
    return keys(words)
