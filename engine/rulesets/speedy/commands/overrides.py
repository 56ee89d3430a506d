"""The GM's corrections, and the table's figures."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core.errors import Refusal
from engine.core.reading import Count, Document, Id, NoFields, Number, one_of, read, tidy
from engine.core.words import say
from engine.rulesets.boardless.secrets import log_correction
from engine.rulesets.speedy.commands.readings import reading
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.body import ENDS_IN, LEVELS, PARTS, PartName, corrected
from engine.rulesets.speedy.model.encounter import AbilityName, ConditionName, HandName, HeroPoints, Options
from engine.rulesets.speedy.rules import harm
from engine.rulesets.speedy.rules.combat import strikes
from engine.rulesets.speedy.rules.play import Play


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
    before, given = reading(unit), changes.pop("injuries", {})
    injuries = corrected(unit.injuries, given)
    for limb, end in ENDS_IN.items():
        if limb not in given and injuries.get(limb) == "severed" != given.get(end, "severed"):
            raise Refusal("limb_severed", say("{limb} is severed. Set that back first.", limb=PARTS[limb]))
    place = {name: changes.pop(name) for name in ("front", "fled", "disruption") if name in changes}
    hp = changes.pop("hp", None)
    unit = replace(
        unit.placed(**place),
        injuries=injuries,
        ability_damage=unit.ability_damage | changes.pop("ability_damage", {}),
        **changes,
    )
    play.put(unit if hp is None else replace(unit, wounds=max(0, health.max_hp(unit) - hp)))
    log_correction(before, reading(play[unit.id]), play.context)


def give(play: Play, command: Give) -> None:
    play.context.actor.must_be_gm()
    unit = play.find(command.unit)
    name, _, amount = tidy(command.status).partition(":")
    given = read(_Status, {"status": name, "amount": amount or command.amount})
    harm.inflict(play, unit.id, given.status, command.rounds, given.amount if given.status == "bleed" else 0)
    log_correction(reading(unit), reading(play[unit.id]), play.context)


def cure(play: Play, command: Cure) -> None:
    play.context.actor.must_be_gm()
    unit = play.find(command.unit)
    if command.status not in unit.conditions:
        raise Refusal("no_such_status", say("{unit} does not have that, or has it from a wound.", unit=unit.label))
    play.put(unit.without(command.status))
    log_correction(reading(unit), reading(play[unit.id]), play.context)


def settings(play: Play, command: Options) -> None:
    play.context.actor.must_be_gm()
    changed = {name: getattr(command.rules(), name) for name in command.model_fields_set}
    play.change(rules=replace(play.state.rules, **changed))
    play.tell("settings", say("The GM changes the table's figures."), "override")


def abandon(play: Play, _: NoFields) -> None:
    play.context.actor.must_be_gm()
    state = play.state
    resolving_now = state.fight.active if state.fight.phase == "resolve" else None
    if not state.questions and resolving_now is None:
        raise Refusal("nothing_paused", say("Nothing is waiting to be resolved."))
    play.change(questions=())
    if resolving_now:
        strikes.conclude(play, resolving_now, "void")
    play.tell("abandoned", say("The GM abandons the action."), "override")
