"""Hero Points, the Nerd Bonus, and checks made outside any action."""

from typing import Annotated

from pydantic import Field

from engine.core.reading import Count, Document, Id, Number, one_of
from engine.core.ruleset import Context
from engine.rulesets.boardless.commands import OneUnit
from engine.rulesets.boardless.roster import controlled
from engine.rulesets.speedy.commands.fight import Note
from engine.rulesets.speedy.model.stat_block import CHECKS
from engine.rulesets.speedy.model.state import Moment, State
from engine.rulesets.speedy.rules import checks, hero_points
from engine.rulesets.speedy.rules.hero_points import SHIFTS, Change, Use
from engine.rulesets.speedy.rules.play import Play


class HeroPoint(Document):
    """`roll` counts the last command's rolls from 1, and `die` that roll's dice. `moment` pins that command."""

    unit: Id
    use: Annotated[Use, one_of(*SHIFTS)] = "reroll"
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


def spend(state: State, command: HeroPoint, context: Context) -> tuple[State, Moment]:
    unit = controlled(state.units, command.unit, context.actor)
    return hero_points.spend(state, unit, Change(command.use, command.roll, command.die), command.moment, context)


def award(play: Play, command: OneUnit) -> None:
    play.context.actor.must_be_gm()
    hero_points.award(play, play.find(command.unit))


def nerd_bonus(play: Play, command: NerdBonus) -> None:
    play.context.actor.must_be_gm()
    checks.nerd_bonus(play, play.find(command.unit), command.bonus, command.idea)


def check(play: Play, command: Trial) -> None:
    checks.check(play, play.controlled(command.unit), command.check, command.dc)
