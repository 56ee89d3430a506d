"""Priority passes from team to team, and timers count down."""

from dataclasses import replace

from engine.core.events import EVERYONE, Event
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar.model.state import TEAMS, Fight, State, other
from engine.rulesets.fanwar.model.units import Turn, Unit
from engine.rulesets.fanwar.rules import hands
from engine.rulesets.fanwar.rules.log import audience_of
from engine.rulesets.fanwar.rules.sight import lurking
from engine.rulesets.fanwar.rules.turns import fresh_turn, still_to_act


def pass_priority(state: State, context: Context) -> State:
    """Once a team has finished, and its last blows have landed, the other team acts."""
    while (fight := state.fight) and not still_to_act(state):
        if not all(lurking(state, exchange) for exchange in state.exchanges.values()):
            break
        if not any(unit.standing for unit in state.units.values()):
            break
        following = other(fight.acting)
        state = hands.after_team_turn(state, fight.acting)
        state = begin_team_turn(state, Fight(fight.first, following, fight.round + (following == fight.first)), context)
    return state


def begin_team_turn(state: State, fight: Fight, context: Context, tick: bool = True) -> State:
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
            text = say("{unit}: the count for {marker} is up.", unit=unit.called, marker=marker.label)
            context.log(Event("timer", text, audience_of(state, state, unit.id, *marker.rivals)))
    return replace(unit, markers=tuple(kept))
