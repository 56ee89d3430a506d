"""Bodily Harm: damage, injuries and the fear that follows them, the passing of time, and surgery."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import Annotated

from pydantic import Field

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Count, Document, Id
from engine.core.words import say
from engine.rulesets.boardless.roster import guarded
from engine.rulesets.speedy import health
from engine.rulesets.speedy.body import (
    LEVELS,
    PARTS,
    REGION_OF,
    REGIONS,
    TRUNK,
    Level,
    PartName,
    PartOrRegion,
    coherent,
    trauma,
)
from engine.rulesets.speedy.health import CONDITIONS, MINUTE, ROUND, has
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import Unit
from engine.rulesets.speedy.play import Play

# The share of maximum HP that the knife takes, and the Heal DC.
SURGERY: dict[Level, tuple[int, int]] = {"injured": (5, 18), "crippled": (3, 22)}


class Wound(Document):
    unit: Id
    damage: Count
    part: PartOrRegion | None = None


class Healing(Document):
    unit: Id
    amount: Count


class Surgery(Document):
    unit: Id
    patient: Id
    part: PartName


class Time(Document):
    rounds: Annotated[Count, Field(ge=1, le=100)] = 10


def lose(play: Play, unit_id: str, amount: int, struck: bool = True) -> None:
    before = play[unit_id]
    unit = replace(before, wounds=before.wounds + amount).without(*(("stable",) if amount else ()))
    play.put(unit)
    full = Event("hurt", say("{unit} loses {amount} HP", unit=unit.label, amount=amount), style="result")
    vague = say("{unit} is hit", unit=unit.label) if struck else say("{unit} weakens", unit=unit.label)
    public = Event("hurt", vague, style="result")
    play.context.log(*guarded(unit, replace(full, aside=f"{health.hp(before)} → {health.hp(unit)}"), public))
    _announce(play, before)


def _announce(play: Play, before: Unit) -> None:
    unit = play[before.id]
    for name in sorted(health.conditions(unit) - health.conditions(before)):
        play.tell("condition", say("{unit}: {condition}", unit=unit.label, condition=CONDITIONS[name][0]), "result")


def inflict(play: Play, unit_id: str, condition: str, rounds: int | None, bleed: int = 0) -> None:
    """`rounds` are speedy rounds. Of two of a kind, the longer and the worse applies."""
    unit = play[unit_id]
    too_late_for_this_round = play.state.speedy and unit.plan is not None and unit.plan.outcome != "pending"
    if rounds is not None and too_late_for_this_round and condition != "bleed":
        rounds += 1
    left = unit.conditions.get(condition, 0)
    longest = None if left is None or rounds is None else max(left, rounds)
    play.put(replace(unit, conditions=unit.conditions | {condition: longest}, bleed=max(unit.bleed, bleed)))
    _announce(play, unit)


def strike_part(play: Play, unit_id: str, part: str, damage: int, max_hp: int, plating: int = 0) -> int:
    """Injure a part by damage that is dealt already. Returns the half more that a blow to the trunk may add."""
    level = trauma(play[unit_id].injuries.get(part), max(0, damage - plating), max_hp)
    if level is None or part not in play[unit_id].parts:
        return 0
    more = damage // 2 if level == "severed" and part in TRUNK else 0
    if level == "severed" and part in TRUNK:
        level = "crippled"
        play.tell("deep_wound", say("The blow drives deep, for half as much again"), "row")
        lose(play, unit_id, more)
    _injure(play, play[unit_id], part, level)
    _resist_fear(play, play[unit_id], level)
    return more


def _injure(play: Play, unit: Unit, part: str, level: Level) -> None:
    play.put(replace(unit, injuries=coherent(unit.injuries | {part: level})))
    play.tell(
        "injury", say("{unit}: {part}, {level}", unit=unit.label, part=PARTS[part], level=LEVELS[level]), "result"
    )
    _announce(play, unit)
    if has(play[unit.id], "dead"):
        return
    if part == "head" and level == "crippled":
        inflict(play, unit.id, "dazed", MINUTE)
    elif part == "neck":
        inflict(play, unit.id, "bleed", MINUTE, max(1, unit.modifier("constitution")))
    elif part == "abdomen" and level == "injured":
        inflict(play, unit.id, "nauseated", ROUND)


def _resist_fear(play: Play, unit: Unit, level: Level) -> None:
    if unit.fearless or has(unit, "dead"):
        return
    difficulty, effects = (16, ("shaken",)) if level == "injured" else (20, ("stunned", "prone"))
    text = say("{unit}: Will, DC {dc}", unit=unit.label, dc=difficulty)
    if not play.check(unit, "will", text=text).meets(difficulty):
        for condition in effects:
            inflict(play, unit.id, condition, ROUND)


def parts_named(unit: Unit, name: str) -> list[str]:
    return [part for part in unit.parts if name in (part, REGION_OF[part])]


def no_such_part(unit: Unit, name: str) -> Refusal:
    words = PARTS.get(name) or next(words for region, words in REGIONS.items() if region == name)
    return Refusal("no_such_part", say("{unit} has no such part: {part}.", unit=unit.label, part=words))


def wound(play: Play, command: Wound) -> None:
    play.context.actor.must_be_gm()
    unit = play.find(command.unit)
    if command.part and not parts_named(unit, command.part):
        raise no_such_part(unit, command.part)
    play.tell("wound", say("{unit} is wounded", unit=unit.label), "title")
    lose(play, unit.id, command.damage)
    if command.part:
        strike_part(play, unit.id, play.draw(parts_named(unit, command.part)), command.damage, health.max_hp(unit))


def heal(play: Play, command: Healing) -> None:
    """Magic mends hit points and stops bleeding. It leaves injuries to the surgeon."""
    play.context.actor.must_be_gm()
    unit = play.find(command.unit)
    if has(unit, "dead"):
        play.context.uphold([Illegal("dead", say("{unit} is dead.", unit=unit.label))])
    healed = replace(
        unit, wounds=max(0, unit.wounds - command.amount), nonlethal=max(0, unit.nonlethal - command.amount)
    )
    play.put(stabilised(healed))
    text = say("{unit} regains {amount} HP.", unit=unit.label, amount=unit.wounds - healed.wounds)
    play.context.log(*guarded(unit, Event("healed", text), Event("healed", say("{unit} is healed.", unit=unit.label))))


def stabilised(unit: Unit) -> Unit:
    unit = unit.without("bleed", "stable")
    return replace(unit, conditions=unit.conditions | {"stable": None}) if health.hp(unit) < 0 else unit


def suffer(play: Play, unit_id: str) -> None:
    """Six seconds of bleeding and dying."""
    unit = play[unit_id]
    if has(unit, "bleed"):
        play.tell("bleeds", say("{unit} bleeds", unit=unit.label), "title")
        lose(play, unit_id, unit.bleed, struck=False)
    if has(unit, "dying") and has(unit := play[unit_id], "dying"):
        play.tell("dying", say("{unit} is dying", unit=unit.label), "title")
        check = play.check(unit, "stabilise", [(say("HP"), health.hp(unit))])
        if check.face == 20 or check.meets(10):
            inflict(play, unit_id, "stable", None)
        else:
            lose(play, unit_id, 1, struck=False)


def wear_off(unit: Unit, rounds: int) -> Unit:
    if all(left is None for left in unit.conditions.values()):
        return unit
    conditions = {name: left and left - rounds for name, left in unit.conditions.items()}
    over = [name for name, left in conditions.items() if left is not None and left <= 0]
    return replace(unit, conditions=conditions).without(*over)


def pass_time(play: Play, command: Time) -> None:
    play.context.actor.must_be_gm()
    if play.state.fighting:
        raise Refusal("fighting", say("In a fight, time passes round by round."))
    play.tell("time", say("{seconds} seconds pass.", seconds=6 * command.rounds))
    for unit_id in play.state.units:
        for _ in range(command.rounds if play[unit_id].conditions or has(play[unit_id], "dying") else 0):
            suffer(play, unit_id)
            play.put(wear_off(play[unit_id], ROUND))


def surgery_objections(state: State, surgeon: Unit, patient: Unit, part: str) -> Iterator[Refusal]:
    if patient.injuries.get(part) == "severed":
        yield Refusal("severed", say("Surgery cannot restore a severed part."))
    if part not in patient.injuries:
        yield Refusal("not_injured", say("That part needs no surgery."))
    if has(patient, "dead"):
        yield Illegal("dead", say("{unit} is dead.", unit=patient.label))
    if state.fighting:
        yield Illegal("fighting", say("Surgery takes 30 minutes: not during a fight."))
    if health.is_down(surgeon):
        yield Illegal("cannot_act", say("{unit} cannot act.", unit=surgeon.label))


def surgery_cost(patient: Unit, part: str) -> tuple[int, int]:
    """The damage and the DC."""
    share, difficulty = SURGERY[patient.injuries[part]]
    return ceil(health.max_hp(patient) / share), difficulty


def surgery(play: Play, command: Surgery) -> None:
    surgeon, patient, part = play.controlled(command.unit), play.find(command.patient), command.part
    if patient.secret:
        play.context.actor.must_control(patient.id)
    play.context.uphold(surgery_objections(play.state, surgeon, patient, part))
    damage, difficulty = surgery_cost(patient, part)
    title = say("{unit} operates on {patient} ({part})", unit=surgeon.label, patient=patient.label, part=PARTS[part])
    play.context.log(Event("surgery", title, EVERYONE, "title", aside=say("30 minutes")))
    lose(play, patient.id, damage, struck=False)
    if has(play[patient.id], "dead"):
        return
    check = play.check(surgeon, "heal", play.nerd_bonus(surgeon.id))
    patient = play[patient.id]
    if check.meets(play.against(None, say("DC"), difficulty)):
        play.put(replace(patient, injuries={name: level for name, level in patient.injuries.items() if name != part}))
        play.tell("mended", say("The part is mended"), "result")
    else:
        worse = patient.ability_damage.get("constitution", 0) + 2
        play.put(replace(patient, ability_damage=patient.ability_damage | {"constitution": worse}))
        play.tell("botched", say("The surgery fails: 2 Con damage"), "result")
        _announce(play, patient)
