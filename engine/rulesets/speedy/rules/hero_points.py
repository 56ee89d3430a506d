"""Hero Points. No roll waits for one: the last command that threw dice is played again with one change."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.ruleset import Context
from engine.core.words import Wording, say
from engine.rulesets.speedy.model.state import TEAMS, Moment, State, Thrown
from engine.rulesets.speedy.model.units import MOST_HERO_POINTS, Unit
from engine.rulesets.speedy.rules.play import Play

Use = Literal["reroll", "raise", "lower"]
SHIFTS: dict[Use, int] = {"reroll": 0, "raise": 8, "lower": -8}


class Change(NamedTuple):
    """`roll` counts the moment's rolls from 1, and `die` that roll's dice."""

    use: Use
    roll: int
    die: int = 1


def roller(roll: Thrown) -> Wording:
    return roll.who if roll.who.name else TEAMS["party" if roll.who.side == "party" else "enemy"]


def moment_of(play: Play, before: State, command: str) -> Moment:
    """Of a command that has thrown dice, and has neither added nor removed a unit."""
    after, context = play.state, play.context
    changed = [unit for unit in before.units.values() if unit != after.units[unit.id]]
    searched = before.research is not after.research
    return Moment(
        context.new_id(),
        command,
        context.actor,
        context.force,
        tuple(play.rolls),
        tuple(play.draws),
        tuple(changed),
        before.fight,
        before.questions,
        before.research if searched else None,
        units_left=tuple(after.units[unit.id] for unit in changed if unit.side == "party"),
        research_left=after.research if searched else None,
    )


def _in_place_of(old: Unit, now: Unit) -> Unit:
    """The unit as it was, with what may change without ending the moment."""
    return replace(old.with_settings_of(now), hero_points=now.hero_points)


def keeps_the_moment(before: State, after: State) -> bool:
    """Whether a command has changed nothing that playing the last roll again would take back."""
    if before.moment is None or before.units.keys() != after.units.keys():
        return before.moment is None
    return (
        replace(before, units={key: _in_place_of(unit, after.units[key]) for key, unit in before.units.items()})
        == after
    )


def _overtaken(state: State, moment: Moment) -> bool:
    return (
        any(unit.id not in state.units for unit in moment.units)
        or any(_in_place_of(unit, state.units[unit.id]) != state.units[unit.id] for unit in moment.units_left)
        or moment.research_left not in (None, state.research)
    )


def objections(state: State, unit: Unit) -> Iterator[Refusal]:
    if state.moment is None:
        yield Refusal("no_roll", say("No die has just been thrown."))
    if unit.hero_points < 1:
        yield Illegal("no_hero_points", say("{unit} has no Hero Points.", unit=unit.label))
    if state.moment and _overtaken(state, state.moment):
        yield Refusal("overtaken", say("The party has changed since that roll, so it stands."))


def change_objections(moment: Moment, change: Change) -> Iterator[Refusal]:
    if change.roll > len(moment.rolls) or change.die > len((roll := moment.rolls[change.roll - 1]).faces):
        yield Refusal("no_roll", say("No such die has just been thrown."))
        return
    if change.use != "reroll" and not roll.check:
        yield Refusal("not_a_check", say("Only a d20 check can be moved by 8."))
    if roll.spent:
        yield Illegal("once_per_roll", say("A Hero Point has been spent on that roll already."))


def spend(state: State, unit: Unit, change: Change, pinned: str | None, context: Context) -> tuple[State, Moment]:
    """The state as it was before the last roll, less the point, and that moment with the roll changed."""
    context.uphold(objections(state, unit))
    moment = state.moment
    if moment is None or pinned not in (None, moment.id):
        raise Refusal("no_roll", say("No such die has just been thrown."))
    context.uphold(change_objections(moment, change))
    roll = moment.rolls[change.roll - 1]
    faces, shift = list(roll.faces), SHIFTS[change.use]
    if not shift:
        faces[change.die - 1] = context.dice.die(roll.sides[change.die - 1])
    text = say("{unit} spends a Hero Point on {who}: {roll}.", unit=unit.label, who=roller(roll), roll=roll.label)
    context.log(Event("hero_point", text, EVERYONE, "override"))
    rolls = list(moment.rolls)
    rolls[change.roll - 1] = replace(roll, faces=tuple(faces), shift=roll.shift + shift, spent=True)

    units = state.units | {old.id: _in_place_of(old, state.units[old.id]) for old in moment.units}
    units[unit.id] = replace(units[unit.id], hero_points=max(0, unit.hero_points - 1))
    research = moment.research or state.research
    before = replace(state, units=units, fight=moment.fight, questions=moment.questions, research=research)
    return before, replace(moment, rolls=tuple(rolls))


def award(play: Play, unit: Unit) -> None:
    if unit.hero_points >= MOST_HERO_POINTS:
        raise Refusal("hero_points_full", say("Nobody holds more than {most} Hero Points.", most=MOST_HERO_POINTS))
    play.put(replace(unit, hero_points=unit.hero_points + 1))
    play.context.log(Event("awarded", say("{unit} earns a Hero Point.", unit=unit.label), unit.confidants))
