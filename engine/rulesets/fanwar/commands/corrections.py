"""Changing a unit's sheet. Only the fields that are given change."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core.changes import Unquoted, Values, changes, corrected
from engine.core.errors import Illegal, Refusal
from engine.core.events import Audience, Event
from engine.core.looks import Dress
from engine.core.reading import Count, Document, Json, fold, read, split_off
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar.model.chart import span
from engine.rulesets.fanwar.model.gear import OFF_HANDS, WEAPONS
from engine.rulesets.fanwar.model.markers import DAMAGED, DOWN
from engine.rulesets.fanwar.model.orders import ForUnit
from engine.rulesets.fanwar.model.state import TEAMS, State
from engine.rulesets.fanwar.model.unit_fields import UnitFields, export_unit
from engine.rulesets.fanwar.model.units import INTELLIGENCE, Unit
from engine.rulesets.fanwar.rules import log
from engine.rulesets.fanwar.rules.placement import placed
from engine.rulesets.fanwar.rules.sight import own

GMS_FIELDS = frozenset(("side", "at", "hidden"))
_PLAYERS_OWN = frozenset(("notes", "openings", "defends", "lets_allies_pass", "glyph", "picture", "palette"))
_NO_RULES = _PLAYERS_OWN | {"name"}
_COUNTERS = frozenset(("hp", "missiles", "statuses", "hits"))


class Budget(Document):
    actions: Annotated[Count, Field(le=99)] | None = None
    non_attack: Annotated[Count, Field(le=99)] | None = None
    spaces: Annotated[Count, Field(le=999)] | None = None


def respelt(fields: Json) -> Json:
    """Keys as the file spells them. An emptied field of a form is one that is not given."""
    spellings = {fold(name): name for name in UnitFields.model_fields}
    respelt = {spellings.get(fold(key), key): value for key, value in fields.items()}
    return {key: None if value == "" and key in ("missiles", "shield") else value for key, value in respelt.items()}


def set_unit(state: State, fields: Json, context: Context) -> State:
    """Any of a unit's fields, by the names of the encounter file. Here `hp` is the current value."""
    command, rest = split_off(ForUnit, fields)
    budget, rest = split_off(Budget, rest)
    unit, given = own(state, context.actor, command.unit), respelt(rest)
    after = _edited(unit, given)
    after = replace(after, turn=replace(after.turn, **budget.model_dump(exclude_none=True)))
    old, new = (export_unit(each) | {"max_hp": each.max_hp} for each in (unit, after))
    changed = {name for name in given if old.get(name) != new.get(name)}
    if changed & GMS_FIELDS or after.turn != unit.turn:
        context.actor.must_be_gm()
    if after.side != unit.side and state.fight is not None:
        raise Refusal("fighting", say("A unit changes teams between fights."))
    if state.fight is not None and not context.actor.gm and changed - _NO_RULES - _COUNTERS:
        objection = Illegal("fighting", say("During a fight, only the GM changes gear and abilities."))
        log.uphold(state, context, unit, [objection])
    if after == unit:
        return state
    context.personal = not context.actor.gm and changed <= _PLAYERS_OWN
    result = placed(state, after, after.at) if after.at and after.at != unit.at else state.with_unit(after)
    context.log(*_correction(state, result, unit.id, context.actor.name))
    return result


def _figures(unit: Unit) -> Values:
    """What is known only of the party's units, and of one's own."""
    return {
        say("Hits left"): unit.hp,
        say("Most hits"): unit.max_hp,
        say("Missiles"): unit.missiles,
        say("Responses"): Unquoted(unit.responses),
        say("Actions left"): unit.turn.actions,
        say("Non-attack"): unit.turn.non_attack,
        say("Free spaces"): unit.turn.spaces,
    }


def _outside(unit: Unit) -> Values:
    """What the sheet shows to anyone who sees the unit."""
    gear = unit.gear
    return {
        say("Name"): unit.name,
        say("Team"): TEAMS[unit.side],
        say("Place on the map"): unit.at and str(unit.at),
        say("AV"): unit.av,
        say("Intelligence"): INTELLIGENCE[unit.intelligence][1],
        say("Main hand"): WEAPONS[gear.weapon],
        say("Off hand"): OFF_HANDS[gear.off_hand],
        say("Shield points"): gear.shield_points,
        say("Numbers covered"): gear.shield and span(*gear.shield),
        say("Hits taken"): len(unit.hits),
        **{marker.label: True for marker in unit.markers if marker.rival is None},
    }


def _correction(before: State, after: State, unit_id: str, name: str) -> Iterator[Event]:
    old, new = before.units[unit_id], after.units[unit_id]
    seeing = log.audience_of(before, after, unit_id)
    reading = seeing if old.side == new.side == "party" else Audience(units=(unit_id,))
    if new.hp != old.hp:
        # These two follow the counter.
        marks = _outside(old.without(DAMAGED, DOWN)), _outside(new.without(DAMAGED, DOWN))
    else:
        marks = _outside(old), _outside(new)
    for changed, audience in ((changes(_figures(old), _figures(new)), reading), (changes(*marks), seeing)):
        if changed:
            yield Event("set", corrected(name, new.called, changed), audience, "override")
    if old.standing and not new.standing:
        yield Event("dropped", say("{unit} drops.", unit=new.called), seeing)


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


def dress(state: State, command: Dress, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    return state.with_unit(replace(unit, look=command.applied_to(unit.look)))
