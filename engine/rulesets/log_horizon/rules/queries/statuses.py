"""What keeps a status off a character, and what keeps one on."""

from collections.abc import Iterable, Iterator, Sequence

from engine.rulesets.log_horizon.model.effects import GiveStatus, Immune, Lock
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import GROUPS
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.scope import Scope


def immune(scope: Scope, words: Iterable[str]) -> bool:
    held = scope.held(Immune)
    return bool(held) and not keys(word for effect, _, _ in held for word in effect.immune).isdisjoint(keys(words))


def held_in_place(state: State, unit: Unit, name: str) -> bool:
    return name in state.reading.afflicted_holds and has(state, unit, "Afflicted")


def _names(name: str, left: Iterable[Lasting]) -> Iterator[str]:
    """Those by which a lock may hold a status, or the lasting effects that a skill has left."""
    statuses = [name]
    for lasting in left:
        statuses += [lasting.effect.status.name] if isinstance(lasting.effect, GiveStatus) else []
        yield from filter(None, (lasting.group,))
    yield from statuses
    yield from (group for group, members in GROUPS.items() if not set(statuses).isdisjoint(members))


def locked(
    scope: Scope, name: str, by_fate: bool = False, by_bearer: bool = False, left: Sequence[Lasting] = ()
) -> str | None:
    """The name of whatever keeps that status, or with "Hate" that, from being lessened.

    With `left`, the name is that of a skill, and those are its lasting effects that would end.
    """
    for effect, _, lasting in scope.held(Lock):
        words = keys(_names(name, left))
        barred = (by_fate or not effect.from_fate) and (by_bearer or not effect.from_bearer)
        if barred and not words.isdisjoint(keys(effect.lock)):
            return lasting.source
    return None
