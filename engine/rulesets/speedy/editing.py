"""The GM's corrections, and changes to the roster, the sheets and the table's figures."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core.errors import Forbidden, Refusal
from engine.core.events import Event
from engine.core.looks import Dress
from engine.core.reading import Count, Document, Id, Json, Number, one_of, read, tidy
from engine.core.words import say
from engine.rulesets.boardless.roster import Add, Edit, Several, edited_sheet, find, log_correction, may_bring, newcomer
from engine.rulesets.speedy import harm, health
from engine.rulesets.speedy.body import LEVELS, PartName, coherent
from engine.rulesets.speedy.combat.morale import change_team
from engine.rulesets.speedy.encounter import (
    AbilityName,
    ConditionName,
    HandName,
    HeroPoints,
    Options,
    UnitFields,
    export_unit,
    presets,
)
from engine.rulesets.speedy.model.units import Place, Unit
from engine.rulesets.speedy.play import Play

CHARACTERS_EACH = 2
BLANK = Unit(id="", name="", side="party", hp=10, hd=1)
# What a player may not change by editing their own sheet.
_KEPT_BY_THE_GM = ("side", "wounds", "nonlethal", "injuries", "ability_damage", "conditions", "bleed", "hero_points")


class Correction(Document):
    unit: Id
    hp: Number | None = None
    nonlethal: Count | None = None
    hero_points: HeroPoints | None = None
    injuries: dict[PartName, Annotated[str, one_of("whole", *LEVELS)]] | None = None
    ability_damage: dict[AbilityName, Count] | None = None
    front: bool | None = None
    fled: bool | None = None
    disruption: Count | None = None
    main_hand: HandName | None = None


class Give(Document):
    """`status` may carry a bleed's amount, as in "Bleed: 2". `rounds` are speedy rounds."""

    unit: Id
    status: Id
    rounds: Annotated[Count, Field(ge=1)] | None = None
    amount: Count = 1


class _Status(Document):
    status: ConditionName
    amount: Count


class Cure(Document):
    unit: Id
    status: ConditionName


def correct(play: Play, command: Correction) -> None:
    unit = play.controlled(command.unit)
    changes = command.model_dump(exclude={"unit"}, exclude_none=True)
    if changes.keys() - {"main_hand", "hp"}:
        play.context.actor.must_be_gm()
    if changes.keys() - {"main_hand"}:
        log_correction(unit, play.context)
    injuries = unit.injuries | changes.pop("injuries", {})
    place = {name: changes.pop(name) for name in ("front", "fled", "disruption") if name in changes}
    hp = changes.pop("hp", None)
    unit = replace(
        unit.placed(**place),
        injuries=coherent({part: level for part, level in injuries.items() if level in LEVELS}),
        ability_damage=unit.ability_damage | changes.pop("ability_damage", {}),
        **changes,
    )
    play.put(unit if hp is None else replace(unit, wounds=max(0, health.max_hp(unit) - hp)))


def give(play: Play, command: Give) -> None:
    play.context.actor.must_be_gm()
    unit = play.find(command.unit)
    name, _, amount = tidy(command.status).partition(":")
    given = read(_Status, {"status": name, "amount": amount or command.amount})
    log_correction(unit, play.context)
    harm.inflict(play, unit.id, given.status, command.rounds, given.amount if given.status == "bleed" else 0)


def cure(play: Play, command: Cure) -> None:
    play.context.actor.must_be_gm()
    unit = play.find(command.unit)
    if command.status not in unit.conditions:
        raise Refusal("no_such_status", say("{unit} does not have that, or has it from a wound.", unit=unit.label))
    log_correction(unit, play.context)
    play.put(unit.without(command.status))


def _edited(play: Play, unit: Unit, sheet: Json) -> Unit:
    edited = read(UnitFields, edited_sheet(export_unit(unit), sheet)).unit(unit.id)
    if any(getattr(edited, name) != getattr(unit, name) for name in _KEPT_BY_THE_GM):
        play.context.actor.must_be_gm()
    return edited


def edit(play: Play, command: Edit) -> None:
    unit = play.controlled(command.unit)
    if play.state.fighting and not play.context.actor.gm:
        raise Forbidden("gm_only", say("During a fight only the GM edits a sheet."))
    edited = _edited(play, unit, command.sheet)
    if edited.side != unit.side and play.state.fighting:
        for side, change in ((unit.side, -1), (edited.side, 1)):
            change_team(play, side, size=play.state.fight.teams[side].size + change)
    play.context.log(Event("edited", say("{unit}'s sheet is changed.", unit=edited.label), edited.confidants))
    play.put(replace(edited, place=unit.place, nerd_bonus=unit.nerd_bonus))


def dress(play: Play, command: Dress) -> None:
    unit = play.controlled(command.unit)
    play.put(replace(unit, look=command.applied_to(unit.look)))


def _join(play: Play, unit: Unit) -> None:
    """A latecomer is slowest until initiative is next rolled."""
    unit = newcomer(play.state.units, replace(unit, place=Place()))
    play.put(unit)
    play.tell("joins", say("{unit} joins the scene.", unit=unit.label))
    if play.state.fighting:
        change_team(play, unit.side, size=play.state.fight.teams[unit.side].size + 1)
    if not play.context.actor.gm:
        play.context.claimed.append(unit.id)


def add(play: Play, command: Add) -> None:
    actor = play.context.actor
    if command.preset or command.side == "enemy":
        actor.must_be_gm()
    may_bring(actor, CHARACTERS_EACH)
    unit = find(presets(), command.preset) if command.preset else replace(BLANK, id="Hero", name="Hero")
    unit = _edited(play, replace(unit, name=command.name or unit.name, side=command.side or unit.side), command.sheet)
    _join(play, replace(unit, hero_points=int(unit.side == "party")))


def duplicate(play: Play, command: Several) -> None:
    play.context.actor.must_be_gm()
    for unit in command.among(play.state.units):
        _join(play, replace(unit, wounds=0, nonlethal=0, injuries={}, ability_damage={}, conditions={}, bleed=0))


def remove(play: Play, command: Several) -> None:
    play.context.actor.must_be_gm()
    for unit in command.among(play.state.units):
        play.tell("leaves", say("{unit} leaves the scene.", unit=unit.label))
        # A casualty goes on weighing on their side's morale.
        if play.state.fighting and health.in_the_fight(unit):
            change_team(play, unit.side, size=play.state.fight.teams[unit.side].size - 1)
        play.change(
            units={key: other for key, other in play.state.units.items() if key != unit.id},
            questions=tuple(asked for asked in play.state.questions if unit.id not in (asked.about, asked.prompt.unit)),
        )


def settings(play: Play, command: Options) -> None:
    play.context.actor.must_be_gm()
    changed = {name: getattr(command.rules(), name) for name in command.model_fields_set}
    play.change(rules=replace(play.state.rules, **changed))
    play.tell("settings", say("The GM changes the table's figures."), "override")
