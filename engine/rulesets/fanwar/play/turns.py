"""Rounds: each team in turn, and within a team all at once or in order."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.memo import per_table
from engine.core.reading import Document, Id
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar import hands
from engine.rulesets.fanwar.markers import FROZEN
from engine.rulesets.fanwar.model.state import TEAMS, Fight, State, TeamName, other
from engine.rulesets.fanwar.model.units import Turn, Unit
from engine.rulesets.fanwar.sight import lurking, note, own

ACTIONS = 3
FREE_SPACES = 6
NO_FIGHT = say("The fight has not started.")


class Start(Document):
    first: TeamName = "party"


class ForUnit(Document):
    unit: Id


class NoFields(Document):
    pass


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


def start(state: State, command: Start, context: Context) -> State:
    context.actor.must_be_gm()
    context.uphold(start_objections(state))
    units = {
        unit.id: replace(unit, responses=tuple(replace(response, used=0) for response in unit.responses))
        for unit in state.units.values()
    }
    return _begin(replace(state, units=units), Fight(command.first, command.first), context, tick=False)


def end_fight(state: State, _: NoFields, context: Context) -> State:
    context.actor.must_be_gm()
    if state.fight is None:
        raise Refusal("no_fight", NO_FIGHT)
    context.log(Event("fight_over", say("The fight is over."), EVERYONE, "heading"))
    return replace(
        state, units={unit.id: at_rest(unit) for unit in state.units.values()}, fight=None, exchanges={}, hands={}
    )


def end_scene(state: State, command: NoFields, context: Context) -> State:
    context.actor.must_be_gm()
    return end_fight(state, command, context) if state.fight else state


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


def standby(state: State, command: ForUnit, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    context.uphold(standby_objections(state, unit))
    assert state.fight is not None
    note(state, context, unit, "standby", say("{unit} lets the rest of the team go first.", unit=unit.called))
    return replace(state, fight=replace(state.fight, waiting=(*state.fight.waiting, unit.id)))


def pass_priority(state: State, context: Context) -> State:
    """Once a team has finished, and its last blows have landed, the other team acts."""
    while (fight := state.fight) and not still_to_act(state):
        if not all(lurking(state, exchange) for exchange in state.exchanges.values()):
            break
        if not any(unit.standing for unit in state.units.values()):
            break
        following = other(fight.acting)
        state = hands.after_team_turn(state, fight.acting)
        state = _begin(state, Fight(fight.first, following, fight.round + (following == fight.first)), context)
    return state


def _begin(state: State, fight: Fight, context: Context, tick: bool = True) -> State:
    heading = say("Round {round}: {team}", round=fight.round, team=TEAMS[fight.acting])
    context.log(Event("team_turn", heading, EVERYONE, "heading"))
    units = {}
    for unit in state.units.values():
        turn = fresh_turn(state) if unit.side == fight.acting else Turn(readied=unit.turn.readied)
        units[unit.id] = replace(_count_down(state, unit, fight, context) if tick else unit, turn=turn)
    return replace(state, fight=fight, units=units, focus={})


def _count_down(state: State, unit: Unit, fight: Fight, context: Context) -> Unit:
    kept = []
    for marker in unit.markers:
        if marker.rounds is None or (marker.ticks_on or fight.first) != fight.acting:
            kept.append(marker)
        elif marker.rounds > 1:
            kept.append(replace(marker, rounds=marker.rounds - 1))
        else:
            note(
                state,
                context,
                unit,
                "timer",
                say("{unit}: the count for {marker} is up.", unit=unit.called, marker=marker.label),
            )
    return replace(unit, markers=tuple(kept))
