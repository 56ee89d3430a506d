"""Units leave the scene, and nothing is left pointing at them."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from engine.core.flow import Flow
from engine.core.ruleset import Context
from engine.rulesets.fanwar.model.cards import Hand
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.steps import Blow, Defend, Exchange, Opening, Shift, Step
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import exchanges
from engine.rulesets.fanwar.rules.bout import Bout


def removed(state: State, gone: Collection[str], context: Context) -> State:
    """Their own actions end with them. Another's action loses its part with them, and goes on."""
    state = replace(
        state,
        units={unit.id: _forgetting(unit, gone) for unit in state.units.values() if unit.id not in gone},
        hands=_handed_on(state, gone),
        fight=state.fight and replace(state.fight, waiting=_less(state.fight.waiting, gone)),
        exchanges={unit: _pruned(each, gone) for unit, each in state.exchanges.items() if unit not in gone},
        focus={seat: unit for seat, unit in state.focus.items() if unit not in gone},
    )
    while unasked := next((each for each in state.exchanges.values() if not each.flow.prompts), None):
        state = exchanges.run(Bout(state, unasked, context))
    return state


def _less(units: Iterable[str], gone: Collection[str]) -> tuple[str, ...]:
    return tuple(unit for unit in units if unit not in gone)


def _forgetting(unit: Unit, gone: Collection[str]) -> Unit:
    turn = unit.turn
    changed = replace(
        unit,
        markers=tuple(marker for marker in unit.markers if marker.rival not in gone),
        cards_with=None if unit.cards_with in gone else unit.cards_with,
        turn=replace(
            turn,
            exposed_to=_less(turn.exposed_to, gone),
            assailants=_less(turn.assailants, gone),
            in_melee=_less(turn.in_melee, gone),
        ),
    )
    return unit if changed == unit else changed


def _handed_on(state: State, gone: Collection[str]) -> dict[str, Hand]:
    """A player's hand for their Baddies passes to one that stays."""
    heirs = {unit.cards_with: unit.id for unit in state.team("enemy") if unit.id not in gone}
    kept = {holder: hand for holder, hand in state.hands.items() if holder not in gone}
    return kept | {heirs[holder]: state.hands[holder] for holder in gone if holder in heirs and holder in state.hands}


def _pruned(exchange: Exchange, gone: Collection[str]) -> Exchange:
    steps = [_step_without(step, gone) for step in exchange.flow.steps]
    prompts = tuple(prompt for prompt in exchange.flow.prompts if steps[0] and prompt.unit not in gone)
    wounds = tuple(wound for wound in exchange.wounds if wound.target not in gone)
    return Exchange(exchange.unit, Flow(tuple(filter(None, steps)), prompts), wounds)


def _step_without(step: Step, gone: Collection[str]) -> Step | None:
    match step:
        case Opening():
            return None if step.target in gone else replace(step, attackers=_less(step.attackers, gone))
        case Shift() | Defend() | Blow():
            return None if step.attack.attacker in gone or step.attack.target in gone else step
    return step
