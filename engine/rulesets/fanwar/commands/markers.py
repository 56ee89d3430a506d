"""Giving and clearing markers."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core.errors import Refusal, TooLarge
from engine.core.events import Event
from engine.core.reading import Count, Document, Id, spelling
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar.model.markers import COUNT_PER_ROUND, DOWN, DUEL, Marker, marker_name
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.unit_fields import MOST_MARKERS, read_marker
from engine.rulesets.fanwar.rules.log import audience_of
from engine.rulesets.fanwar.rules.sight import as_known, find, knowledge_of, own


class Give(Document):
    unit: Id
    status: Id
    rounds: Annotated[Count, Field(le=9999)] = 0
    # A timer as it is counted aloud, twenty to the round.
    count: Annotated[Count, Field(le=9999)] = 0
    rival: Id | None = None


class Clear(Document):
    unit: Id
    status: Id


def give(state: State, command: Give, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    marker = read_marker(command.status)
    rounds = command.rounds or -(-command.count // COUNT_PER_ROUND) or marker.rounds
    marker = Marker(marker.name, rounds, state.fight.acting if state.fight else None)
    if len(unit.without(marker.name).markers) >= MOST_MARKERS:
        raise TooLarge("too_large", say("A unit has at most {most} markers.", most=MOST_MARKERS))
    after = state
    if command.rival is not None and marker.name == DUEL:
        rival = find(state, knowledge_of(state, context.actor), command.rival)
        if rival.id == unit.id:
            raise Refusal("own_target", say("A duel takes two."))
        marker = replace(marker, rival=rival.id)
        if len(rival.markers) < MOST_MARKERS:
            after = after.with_unit(rival.marked(replace(marker, rival=unit.id)))
    after = after.with_unit(unit.marked(marker))
    text = say("{unit} is marked {marker}.", unit=unit.called, marker=marker.label)
    context.log(Event("marked", text, audience_of(state, after, unit.id, *marker.rivals)))
    return after


def clear(state: State, command: Clear, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    known = {marker.name: marker for marker in as_known(unit, knowledge_of(state, context.actor)).markers}
    if (name := spelling(known, marker_name(command.status))) is None:
        raise Refusal("no_such_marker", say("{unit} has no such marker.", unit=unit.called))
    marker, freed = known[name], unit.without(name)
    # A unit that gets up needs something on its counter to stand on.
    after = state.with_unit(freed.at_hp(1) if name == DOWN and not unit.hp else freed)
    rival = state.units.get(marker.rival or "")
    if rival and any(each.rival == unit.id for each in rival.markers):
        after = after.with_unit(rival.without(DUEL))
    text = say("{unit} is no longer marked {marker}.", unit=unit.called, marker=marker.label)
    context.log(Event("cleared", text, audience_of(state, after, unit.id, *marker.rivals)))
    return after
