"""The commands of Speedy Combat."""

from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator, Field, StringConstraints

from engine.core.errors import Refusal
from engine.core.looks import Side
from engine.core.reading import Count, Document, Id, Label, Many, NoFields, one_of
from engine.core.words import say
from engine.rulesets.boardless.commands import OneUnit
from engine.rulesets.boardless.roster import find
from engine.rulesets.boardless.spellings import EitherSpelling
from engine.rulesets.speedy.model.body import PARTS
from engine.rulesets.speedy.model.state import STANCES, Stance, State
from engine.rulesets.speedy.model.units import ACTIONS, MANOEUVRES, Action, Plan, Unit
from engine.rulesets.speedy.rules.combat import declarations, morale, resolution, rounds
from engine.rulesets.speedy.rules.combat.declarations import chosen_attack
from engine.rulesets.speedy.rules.play import Play

Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]


def _none_if_blank(value: object) -> object:
    return None if value == "" else value


class Declaration(EitherSpelling):
    unit: Id
    action: Annotated[Action, one_of(*ACTIONS)]
    targets: Annotated[Many[Id], Field(max_length=1)] = ()
    attack: Label = ""
    part: Annotated[str, one_of("", *PARTS)] = ""
    manoeuvre: Annotated[str, one_of("", *MANOEUVRES)] = ""
    note: Note = ""
    spell_level: Annotated[Annotated[Count, Field(le=9)] | None, BeforeValidator(_none_if_blank)] = None
    defensively: bool = False
    full: bool = False
    provokes: bool = False


def plan_of(state: State, unit: Unit, command: Declaration) -> Plan:
    """The declaration, without what does not apply to its action."""
    action = command.action
    target = find(state.units, command.targets[0]).id if command.targets and action not in declarations.MOVES else ""
    plan = Plan(action, target, note=command.note, provokes=action in ("stand", "first_aid"))
    if action == "melee" and command.manoeuvre:
        return replace(plan, manoeuvre=command.manoeuvre)
    if action == "melee" or action == "ranged":
        attack = chosen_attack(unit, action, command.attack)
        plan = replace(plan, attack=attack, part=command.part, full=command.full, spell_level=attack.spell_level)
    elif action == "other":
        plan = replace(plan, full=command.full, spell_level=command.spell_level, provokes=command.provokes)
    casting = plan.spell_level is not None
    defensively = casting and command.defensively
    provokes = not defensively and (plan.provokes or action == "ranged" or (casting and action == "other"))
    return replace(plan, defensively=defensively, provokes=provokes)


class Resolution(Document):
    unit: Id | None = None


class Decision(Document):
    side: Side
    stance: Annotated[Stance, one_of(*STANCES)]


def start(play: Play, _: NoFields) -> None:
    play.context.actor.must_be_gm()
    rounds.start(play)


def next_round(play: Play, _: NoFields) -> None:
    play.context.actor.must_be_gm()
    rounds.next_round(play)


def end_fight(play: Play, _: NoFields) -> None:
    play.context.actor.must_be_gm()
    rounds.end_fight(play)


def declare(play: Play, command: Declaration) -> None:
    unit = play.controlled(command.unit)
    resolution.declare(play, unit, plan_of(play.state, unit, command))


def resolve(play: Play, command: Resolution) -> None:
    named = command.unit or play.state.fight.active
    if named is None:
        raise Refusal("nothing_to_resolve", say("There is no action to resolve."))
    resolution.resolve(play, play.controlled(named))


def stance(play: Play, command: Decision) -> None:
    if not any(unit.id in play.context.actor.units for unit in play.state.side(command.side)):
        play.context.actor.must_be_gm()
    morale.choose(play, command.side, command.stance)


def end_turn(play: Play, command: OneUnit) -> None:
    rounds.end_turn(play, play.controlled(command.unit))
