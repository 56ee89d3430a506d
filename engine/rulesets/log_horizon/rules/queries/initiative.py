"""The order of turns, and who may change it."""

from collections.abc import Iterator

from engine.core import limits
from engine.core.errors import Illegal, Refusal
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import Vitals, all_vitals, vitals
from engine.rulesets.log_horizon.rules.queries.memo import per_situation
from engine.rulesets.log_horizon.rules.queries.rulings import ruling
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.timing import A_TURN, objections_to_turn
from engine.rulesets.log_horizon.rules.queries.veils import as_offered


def place_in_queue(unit: Unit, now: dict[str, Vitals]) -> tuple[bool, int, bool]:
    return _place(unit, now[unit.id])


def _place(unit: Unit, own: Vitals) -> tuple[bool, int, bool]:
    waiting, initiative = unit.stage == "Standby", own.initiative + limits.NUMBER * 2 * own.acts_first
    return waiting, initiative if waiting else -initiative, unit.side != "party"


@per_situation
def by_initiative(state: State) -> tuple[Unit, ...]:
    """Everyone present, in the order of their turns. PCs win ties, and then those who were added first."""
    now, present = all_vitals(state), [unit for unit in state.units.values() if unit.present]
    return tuple(sorted(present, key=lambda unit: place_in_queue(unit, now)))


def queued(unit: Unit) -> bool:
    return unit.stage != "Post-Action" and not unit.down


def queue(state: State) -> list[Unit]:
    return list(filter(queued, by_initiative(state)))


def next_in_queue(state: State) -> Unit | None:
    """The first of `queue`, without putting everyone in order."""
    waiting = [unit for unit in state.units.values() if unit.stage != "Post-Action" and unit.standing]
    return min(waiting, key=lambda unit: _place(unit, vitals(state, unit)), default=None)


def has_acted(state: State) -> bool:
    return any(user == state.round.active for user, _ in state.round.used) or not set(A_TURN) <= set(state.round.left)


def objections_to_standby(state: State, unit: Unit) -> Iterator[Refusal]:
    yield from objections_to_turn(state, unit)
    if unit.stood_by:
        yield Illegal("stood_by", say("Only once a round"))
    if held := ruling(Scope(as_offered(state, unit), unit), "no standby"):
        yield Illegal("forbidden", say("Barred by {source}", source=term(held.source)))
    if state.round.active == unit.id and has_acted(state):
        yield Illegal("has_acted", say("Only before acting"))


@per_situation
def tied_with_active(state: State) -> list[Unit]:
    """Those of its side who could go first in its place."""
    if state.round.active is None or has_acted(state):
        return []
    active = state.units[state.round.active]
    now = all_vitals(state)
    place = place_in_queue(active, now)
    level = (unit for unit in by_initiative(state) if now[unit.id].initiative == now[active.id].initiative)
    return [unit for unit in level if unit is not active and queued(unit) and place_in_queue(unit, now) == place]


def passed_over(state: State, upcoming: Unit | None) -> list[str]:
    """The fallen, the absent and the removed whose place in the order comes before this turn, or before Cleanup."""
    now = state.round
    idle = [unit for unit in state.units.values() if unit.id not in now.reached and not unit.standing]
    if not (idle or now.vacated):
        return []
    places = {unit.id: (False, -vitals(state, unit).initiative, unit.side != "party") for unit in idle}
    if now.vacated:
        places |= {unit: (False, -initiative, True) for unit, initiative in now.vacated if unit not in now.reached}
    if upcoming is None:
        return list(places)
    limit = _place(upcoming, vitals(state, upcoming))
    return [unit for unit, place in places.items() if place <= limit]
