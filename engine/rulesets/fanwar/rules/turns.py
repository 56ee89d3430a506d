"""Whose turn it is, and what is left of it. A team acts all at once or in order."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.choices import Outcome
from engine.core.errors import Illegal, Refusal
from engine.core.memo import per_table
from engine.core.words import say
from engine.rulesets.fanwar.model.markers import FROZEN
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Turn, Unit
from engine.rulesets.fanwar.rules import hands

ACTIONS = 3
FREE_SPACES = 6
NO_FIGHT = say("The fight has not started.")


def actions_a_turn(state: State) -> int:
    return 1 if state.options.single_action else ACTIONS


def fresh_turn(state: State) -> Turn:
    return Turn(actions=actions_a_turn(state), non_attack=1, spaces=FREE_SPACES, done=False)


@per_table
def still_to_act(state: State) -> tuple[Unit, ...]:
    """The acting team's units whose turn is not over, in their order."""
    if state.fight is None:
        return ()
    late = {unit: place for place, unit in enumerate(state.fight.waiting, 1)}
    ready = (unit for unit in state.team(state.fight.acting) if not unit.turn.done and unit.standing)
    return tuple(sorted(ready, key=lambda unit: late.get(unit.id, 0)))


def may_act(state: State) -> tuple[Unit, ...]:
    ready = still_to_act(state)
    return ready[:1] if state.options.turns == "in order" else ready


def turn_objections(state: State, unit: Unit) -> Iterator[Refusal]:
    if state.fight is None:
        yield Refusal("no_fight", NO_FIGHT)
    elif unit.id in state.exchanges:
        yield Refusal("busy", say("Waiting for an answer."))
    elif not unit.standing:
        yield Illegal("down", say("{unit} is down.", unit=unit.called))
    elif unit.side != state.fight.acting:
        yield Illegal("not_your_turn", say("It is the other team's turn."))
    elif unit.turn.done:
        yield Illegal("turn_over", say("{unit}'s turn is over.", unit=unit.called))
    elif state.options.turns == "in order" and may_act(state)[0].id != unit.id:
        yield Illegal("not_your_turn", say("A teammate acts before {unit}.", unit=unit.called))


def action_objections(state: State, unit: Unit, cost: int = 1, *, attack: bool = False) -> Iterator[Refusal]:
    yield from turn_objections(state, unit)
    if unit.has(FROZEN):
        yield Illegal("frozen", say("{unit} is frozen.", unit=unit.called))
    left = unit.turn.actions + (0 if attack else unit.turn.non_attack)
    if cost and not left:
        only_other = say("Only the non-attack action is left.")
        yield Illegal("no_actions", only_other if unit.turn.non_attack else say("No actions are left."))
    elif cost > left:
        yield Illegal("no_actions", say("That takes {cost} actions, with {left} left.", cost=cost, left=left))


def paid(turn: Turn, cost: int, *, attack: bool = False) -> Turn:
    """The non-attack action goes first wherever it can, since it is the less useful."""
    spare = 0 if attack else min(cost, turn.non_attack)
    return replace(turn, non_attack=turn.non_attack - spare, actions=max(0, turn.actions - cost + spare))


def finished(state: State, unit: Unit) -> State:
    if unit.turn.done:
        return state
    state = state.with_turn(unit, replace(unit.turn, done=True, actions=0, non_attack=0, spaces=0))
    return hands.after_turn(state, unit.id) if unit.side == "party" else state


def start_objections(state: State) -> Iterator[Refusal]:
    if state.fight is not None:
        yield Refusal("fighting", say("The fight has already started."))
    if not any(unit.standing for unit in state.units.values()):
        yield Refusal("no_units", say("Add somebody to fight first."))


def at_rest(unit: Unit) -> Unit:
    """After a fight there is time to gather everything thrown."""
    missiles = None if unit.missiles is None else unit.missiles + len(unit.thrown)
    return replace(unit, turn=Turn(), thrown=(), missiles=missiles, cards_with=None)


def standby_objections(state: State, unit: Unit) -> Iterator[Refusal]:
    yield from turn_objections(state, unit)
    if state.options.turns != "in order":
        yield Refusal("no_order", say("The whole team acts at once, so there is no need to wait."))
    elif state.fight and unit.id in state.fight.waiting:
        yield Illegal("waited", say("{unit} has already waited this turn.", unit=unit.called))


def end_fight_objections(state: State) -> Iterator[Refusal]:
    if state.fight is None:
        yield Refusal("no_fight", NO_FIGHT)


def team_objections(state: State, units: list[Unit]) -> Iterator[Refusal]:
    if state.fight is None:
        yield Refusal("no_fight", NO_FIGHT)
    elif not units:
        yield Refusal("turn_over", say("None of your units has a turn to end."))
    elif all(unit.id in state.exchanges for unit in units):
        yield from turn_objections(state, units[0])


def to_act(state: State) -> tuple[str | None, ...]:
    """Those who are asked, and those whose turn goes on meanwhile. With neither, the GM starts or ends the fight."""
    asked = (prompt.unit for prompt in state.prompts())
    free = (unit.id for unit in may_act(state) if unit.id not in state.exchanges)
    return tuple(dict.fromkeys((*asked, *free))) or (None,)


def outcome(state: State) -> Outcome | None:
    """Not while blows have yet to land, since those may drop the last of the other team too."""
    standing = {unit.side for unit in state.units.values() if unit.standing}
    if state.fight is None or state.exchanges or len(standing) > 1:
        return None
    return standing.pop() if standing else "draw"
