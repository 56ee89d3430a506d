"""Adding, correcting, marking and removing units."""

from dataclasses import replace
from functools import cache
from typing import Annotated

from pydantic import Field

from engine.board import BoardEdit, Square, edit_board
from engine.core import limits
from engine.core.errors import Forbidden, Illegal, Refusal, TooLarge
from engine.core.events import Audience, Event
from engine.core.looks import Dress, fresh_id, fresh_name
from engine.core.reading import Count, Document, Id, Json, Many, fold, read, spelling, split_off
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar.editing.encounter import arrive
from engine.rulesets.fanwar.editing.unit_fields import MOST_MARKERS, UnitFields, export_unit, read_marker
from engine.rulesets.fanwar.markers import COUNT_PER_ROUND, DOWN, DUEL, Marker, marker_name
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.play.exchanges import involved
from engine.rulesets.fanwar.play.movement import must_be_free
from engine.rulesets.fanwar.play.turns import ForUnit, at_rest
from engine.rulesets.fanwar.shipped import shipped
from engine.rulesets.fanwar.sight import audience_of, find, note, own

CHARACTERS_EACH = 2
_GMS_FIELDS = frozenset(("side", "at", "hidden"))
_NO_RULES = frozenset(("name", "notes", "openings", "defends", "lets_allies_pass", "glyph", "picture", "palette"))
_COUNTERS = frozenset(("hp", "missiles", "statuses", "hits"))


class Add(Document):
    preset: Id | None = None
    count: Annotated[Count, Field(ge=1, le=50)] = 1


class Budget(Document):
    actions: Annotated[Count, Field(le=99)] | None = None
    non_attack: Annotated[Count, Field(le=99)] | None = None
    spaces: Annotated[Count, Field(le=999)] | None = None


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


class Selection(Document):
    units: Annotated[Many[Id], Field(max_length=limits.UNITS)] = ()
    props: Annotated[Many[Id], Field(max_length=0)] = ()


@cache
def presets() -> dict[str, Json]:
    return shipped("tray")


def _enlist(state: State, unit: Unit, context: Context) -> State:
    if len(state.units) >= limits.UNITS:
        raise TooLarge("too_large", say("A scene holds at most {most} units.", most=limits.UNITS))
    name = fresh_name(unit.name, {each.name for each in state.units.values()})
    unit = replace(unit, id=fresh_id(name, {*state.units, *(each.casefold() for each in state.units)}), name=name)
    state = arrive(state, unit)
    note(state, context, state.units[unit.id], "added", say("{unit} joins the battle.", unit=unit.called))
    if not context.actor.gm:
        context.claimed.append(unit.id)
    return state


def add(state: State, fields: Json, context: Context) -> State:
    """A player adds a Goodie of their own, which arrives at their team's edge."""
    command, given = split_off(Add, fields)
    if command != Add() or not _GMS_FIELDS.isdisjoint(_respelt(given)):
        context.actor.must_be_gm()
    if not context.actor.gm and len(context.actor.units) >= CHARACTERS_EACH:
        enough = say("A player brings at most {most} characters to this table.", most=CHARACTERS_EACH)
        raise Forbidden("enough_characters", enough)
    preset: Json = {}
    if command.preset is not None:
        if (known := spelling(presets(), command.preset)) is None:
            raise Refusal("no_such_preset", say("The tray has no “{name}”.", name=command.preset))
        preset = presets()[known]
    unit = read(UnitFields, preset | _respelt(given)).build("Unit")
    if unit.at is not None and (reason := state.board.why_not_stand(unit.at)):
        raise Refusal("cannot_stand", reason)
    for _ in range(command.count):
        state = _enlist(state, unit, context)
    return state


def duplicate(state: State, command: Selection, context: Context) -> State:
    context.actor.must_be_gm()
    for name in command.units:
        state = _enlist(state, at_rest(find(state, context.actor, name)), context)
    return state


def remove(state: State, command: Selection, context: Context) -> State:
    context.actor.must_be_gm()
    gone = {unit.id: unit for unit in (find(state, context.actor, name) for name in command.units)}
    for unit in gone.values():
        note(state, context, unit, "removed", say("{unit} leaves the battle.", unit=unit.called))
    return replace(
        state,
        units={unit.id: _forgetting(unit, gone) for unit in state.units.values() if unit.id not in gone},
        hands={holder: hand for holder, hand in state.hands.items() if holder not in gone},
        exchanges={unit: each for unit, each in state.exchanges.items() if gone.keys().isdisjoint(involved(each))},
    )


def _forgetting(unit: Unit, gone: dict[str, Unit]) -> Unit:
    exposed_to = tuple(enemy for enemy in unit.turn.exposed_to if enemy not in gone)
    markers = tuple(marker for marker in unit.markers if marker.rival not in gone)
    changed = replace(unit, markers=markers, turn=replace(unit.turn, exposed_to=exposed_to))
    return unit if changed == unit else changed


def _respelt(fields: Json) -> Json:
    """Keys as the file spells them. An emptied field of a form is one that is not given."""
    spellings = {fold(name): name for name in UnitFields.model_fields}
    respelt = {spellings.get(fold(key), key): value for key, value in fields.items()}
    return {key: None if value == "" and key in ("missiles", "shield") else value for key, value in respelt.items()}


def set_unit(state: State, fields: Json, context: Context) -> State:
    """Any of a unit's fields, by the names of the encounter file. Here `hp` is the current value."""
    command, rest = split_off(ForUnit, fields)
    budget, rest = split_off(Budget, rest)
    unit, given = own(state, context.actor, command.unit), _respelt(rest)
    after = _edited(unit, given)
    after = replace(after, turn=replace(after.turn, **budget.model_dump(exclude_none=True)))
    old, new = export_unit(unit), export_unit(after)
    changed = {name for name in given if old.get(name) != new.get(name)}
    if changed & _GMS_FIELDS or after.turn != unit.turn:
        context.actor.must_be_gm()
    if after.side != unit.side and state.fight is not None:
        raise Refusal("fighting", say("A unit changes teams between fights."))
    if state.fight is not None and not context.actor.gm and changed - _NO_RULES - _COUNTERS:
        context.uphold([Illegal("fighting", say("During a fight, only the GM changes gear and abilities."))])
    if after.at is not None and after.at != unit.at:
        must_be_free(state, after.at, unit.id)
    state = state.with_unit(after)
    _log_correction(
        state, unit, after, context, bool(changed - _NO_RULES - {"hp", "hidden"}) or after.turn != unit.turn
    )
    return state


def _edited(unit: Unit, given: Json) -> Unit:
    current = export_unit(unit) | {"max_hp": unit.max_hp, "missiles": unit.missiles}
    if "shield" not in given:
        current.pop("shield", None)
    elif "off_hand" not in given and not unit.gear.shield_points:
        del current["off_hand"]
    fields = read(UnitFields, current | given)
    built = fields.build(unit.id)
    gear = built.gear
    if "shield" not in given and unit.gear.shield:
        same = gear.shield_points == unit.gear.shield_points
        gear = replace(gear, shield=unit.gear.shield) if same else gear.guarding_from(unit.gear.shield[0])
    used = {response.name: response.used for response in unit.responses}
    after = replace(
        built,
        hp=unit.hp,
        gear=gear,
        responses=tuple(replace(response, used=used.get(response.name, 0)) for response in built.responses),
        markers=built.markers if "statuses" in given else unit.markers,
        thrown=unit.thrown,
        cards_with=unit.cards_with,
        turn=unit.turn,
    )
    hp = fields.hp
    if hp == unit.hp == unit.max_hp:
        # An unhurt unit stays unhurt when its maximum changes.
        hp = after.max_hp
    elif "max_hp" not in given:
        after = replace(after, max_hp=max(after.max_hp, hp))
    return after if (hp, after.max_hp) == (unit.hp, unit.max_hp) else after.at_hp(hp)


def _log_correction(state: State, before: Unit, after: Unit, context: Context, other_changes: bool) -> None:
    name = context.actor.name
    audience = audience_of(state, after) if after.side == "party" else Audience(units=(after.id,))
    if after.hp != before.hp:
        text = say("{name} sets {unit}'s hits left to {hp}.", name=name, unit=after.called, hp=after.hp)
        context.log(Event("set", text, audience, "override"))
    if other_changes:
        context.log(
            Event("set", say("{name} edits {unit}'s sheet.", name=name, unit=after.called), audience, "override")
        )
    if before.standing and not after.standing:
        note(state, context, after, "dropped", say("{unit} drops.", unit=after.called))


def dress(state: State, command: Dress, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    return state.with_unit(replace(unit, look=command.applied_to(unit.look)))


def give(state: State, command: Give, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    marker = read_marker(command.status)
    rounds = command.rounds or -(-command.count // COUNT_PER_ROUND) or marker.rounds
    marker = Marker(marker.name, rounds, state.fight.acting if state.fight else None)
    if len(unit.without(marker.name).markers) >= MOST_MARKERS:
        raise TooLarge("too_large", say("A unit has at most {most} markers.", most=MOST_MARKERS))
    if command.rival is not None and marker.name == DUEL:
        rival = find(state, context.actor, command.rival)
        if rival.id == unit.id:
            raise Refusal("own_target", say("A duel takes two."))
        marker = replace(marker, rival=rival.id)
        if len(rival.markers) < MOST_MARKERS:
            state = state.with_unit(rival.marked(replace(marker, rival=unit.id)))
    note(state, context, unit, "marked", say("{unit} is marked {marker}.", unit=unit.called, marker=marker.label))
    return state.with_unit(unit.marked(marker))


def clear(state: State, command: Clear, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    name = spelling([marker.name for marker in unit.markers], marker_name(command.status))
    marker = next((marker for marker in unit.markers if marker.name == name), None)
    if marker is None:
        raise Refusal("no_such_marker", say("{unit} has no such marker.", unit=unit.called))
    rival = state.units.get(marker.rival or "")
    if rival and any(each.rival == unit.id for each in rival.markers):
        state = state.with_unit(rival.without(DUEL))
    note(
        state,
        context,
        unit,
        "cleared",
        say("{unit} is no longer marked {marker}.", unit=unit.called, marker=marker.label),
    )
    unit = unit.without(marker.name)
    # A unit that gets up needs something on its counter to stand on.
    return state.with_unit(unit.at_hp(1) if marker.name == DOWN and not unit.hp else unit)


def board(state: State, edit: BoardEdit, context: Context) -> State:
    state = replace(state, board=edit_board(state.board, edit, context.actor))
    for unit in state.units.values():
        if unit.at is not None and not state.board.standable(unit.at):
            inside = Square(min(unit.at.column, state.board.columns - 1), min(unit.at.row, state.board.rows - 1))
            state = arrive(state, replace(unit, at=inside))
    return state
