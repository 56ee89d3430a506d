"""Hero Points, the Nerd Bonus, and checks made outside any action."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Count, Document, Id, Number, fold, one_of
from engine.core.ruleset import Context
from engine.core.words import Wording, say
from engine.rulesets.boardless.roster import OneUnit, controlled
from engine.rulesets.speedy.combat.declaring import Note
from engine.rulesets.speedy.combat.strikes import disrupted
from engine.rulesets.speedy.figures import FIGURES, SAVES, SKILLS
from engine.rulesets.speedy.model.state import TEAMS, Moment, State, Thrown
from engine.rulesets.speedy.model.units import MOST_HERO_POINTS, Unit
from engine.rulesets.speedy.play import Play

SHIFT = 8
CHECKS = (*SAVES, *SKILLS, "concentration")
_IDEAS_KEPT = 500


class HeroPoint(Document):
    """`roll` counts the last command's rolls from 1, and `die` that roll's dice. `moment` pins that command."""

    unit: Id
    use: Annotated[Literal["reroll", "raise", "lower"], one_of("reroll", "raise", "lower")] = "reroll"
    roll: Annotated[Count, Field(ge=1)] = 1
    die: Annotated[Count, Field(ge=1)] = 1
    moment: Id | None = None


class NerdBonus(Document):
    unit: Id
    bonus: Annotated[Count, Field(ge=1, le=2)] = 1
    idea: Note = ""


class Trial(Document):
    unit: Id
    check: Annotated[str, one_of(*CHECKS)]
    dc: Number | None = None


def roller(roll: Thrown) -> Wording:
    return roll.who if roll.who.name else TEAMS["party" if roll.who.side == "party" else "enemy"]


def objections(state: State, unit: Unit) -> Iterator[Refusal]:
    if state.moment is None:
        yield Refusal("no_roll", say("No die has just been thrown."))
    if unit.hero_points < 1:
        yield Illegal("no_hero_points", say("{unit} has no Hero Points.", unit=unit.label))


def roll_objections(roll: Thrown, command: HeroPoint) -> Iterator[Refusal]:
    if command.die > len(roll.faces):
        yield Refusal("no_roll", say("No such die has just been thrown."))
    if command.use != "reroll" and not roll.check:
        yield Refusal("not_a_check", say("Only a d20 check can be moved by 8."))
    if roll.spent:
        yield Illegal("once_per_roll", say("A Hero Point has been spent on that roll already."))


def spend(state: State, command: HeroPoint, context: Context) -> tuple[State, Moment]:
    """The state as it was before the last roll, less the point, and that moment with the roll changed."""
    unit, moment = controlled(state.units, command.unit, context.actor), state.moment
    context.uphold(objections(state, unit))
    if moment is None or command.moment not in (None, moment.id) or command.roll > len(moment.rolls):
        raise Refusal("no_roll", say("No such die has just been thrown."))
    roll = moment.rolls[command.roll - 1]
    context.uphold(roll_objections(roll, command))
    faces, shift = list(roll.faces), {"reroll": 0, "raise": SHIFT, "lower": -SHIFT}[command.use]
    if not shift:
        faces[command.die - 1] = context.dice.die(roll.sides[command.die - 1])
    text = say("{unit} spends a Hero Point on {who}: {roll}.", unit=unit.label, who=roller(roll), roll=roll.label)
    context.log(Event("hero_point", text, EVERYONE, "override"))
    rolls = list(moment.rolls)
    rolls[command.roll - 1] = replace(roll, faces=tuple(faces), shift=roll.shift + shift, spent=True)

    units = state.units | {old.id: replace(old, hero_points=state.units[old.id].hero_points) for old in moment.units}
    units[unit.id] = replace(units[unit.id], hero_points=max(0, unit.hero_points - 1))
    research = moment.research or state.research
    before = replace(state, units=units, fight=moment.fight, questions=moment.questions, research=research)
    return before, replace(moment, rolls=tuple(rolls))


def award(play: Play, command: OneUnit) -> None:
    play.context.actor.must_be_gm()
    unit = play.find(command.unit)
    if unit.hero_points >= MOST_HERO_POINTS:
        raise Refusal("hero_points_full", say("Nobody holds more than {most} Hero Points.", most=MOST_HERO_POINTS))
    play.put(replace(unit, hero_points=unit.hero_points + 1))
    play.context.log(Event("awarded", say("{unit} earns a Hero Point.", unit=unit.label), unit.confidants))


def nerd_bonus(play: Play, command: NerdBonus) -> None:
    play.context.actor.must_be_gm()
    unit, idea, ideas = play.find(command.unit), command.idea, play.state.ideas
    if idea and fold(idea).strip(".!。") in {fold(old).strip(".!。") for old in ideas}:
        play.context.uphold([Illegal("repeated_idea", say("That idea has earned its bonus already."))])
    play.put(replace(unit, nerd_bonus=command.bonus))
    play.change(ideas=(*ideas, idea)[-_IDEAS_KEPT:] if idea else ideas)
    text = say("{unit} earns a Nerd Bonus of +{bonus} on their next roll.", unit=unit.label, bonus=command.bonus)
    play.tell("nerd_bonus", text, aside=idea)


def check(play: Play, command: Trial) -> None:
    """A check of the unit whose action is being resolved suffers from its disruption."""
    unit = play.controlled(command.unit)
    resolving = play.state.fight.phase == "resolve" and play.state.fight.active == unit.id
    play.tell("trial", say("{unit}: {action}", unit=unit.label, action=FIGURES[command.check].name), "title")
    rolled = play.check(unit, command.check, [*play.nerd_bonus(unit.id), *(disrupted(unit) if resolving else ())])
    if command.dc is not None:
        passed = rolled.meets(play.against(None, say("DC"), command.dc))
        play.tell("outcome", say("Success") if passed else say("Failure"), "result")
