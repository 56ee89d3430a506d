"""Joining and leaving a scene, even in the middle of a fight."""

from dataclasses import replace

from engine.core.words import say
from engine.rulesets.boardless.roster import newcomer
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.questions import Ruling
from engine.rulesets.speedy.model.units import Place, Unit
from engine.rulesets.speedy.rules.combat.morale import change_team
from engine.rulesets.speedy.rules.play import Play


def join(play: Play, unit: Unit) -> None:
    """A latecomer is slowest until initiative is next rolled."""
    unit = newcomer(play.state.units, replace(unit, place=Place()), play.context)
    play.put(unit)
    play.tell("joins", say("{unit} joins the scene.", unit=unit.label))
    if play.state.fighting:
        change_team(play, unit.side, size=play.state.fight.teams[unit.side].size + 1)
    if not play.context.actor.gm:
        play.context.claimed.append(unit.id)


def leave(play: Play, unit: Unit) -> None:
    play.tell("leaves", say("{unit} leaves the scene.", unit=unit.label))
    # A casualty goes on weighing on their side's morale.
    if play.state.fighting and health.in_the_fight(unit):
        change_team(play, unit.side, size=play.state.fight.teams[unit.side].size - 1)
    state = play.state
    play.change(
        units={key: other for key, other in state.units.items() if key != unit.id},
        questions=tuple(asked for asked in state.questions if unit.id not in (asked.about, asked.prompt.unit)),
    )
    play.change_fight(order=_less(state.fight.order, unit))
    play.change_research(searched=_less(state.research.searched, unit), delayed=_less(state.research.delayed, unit))
    for other in play.state.units.values():
        _forget(play, other, unit)


def _less(ids: tuple[str, ...], unit: Unit) -> tuple[str, ...]:
    return tuple(other for other in ids if other != unit.id)


def _forget(play: Play, unit: Unit, gone: Unit) -> None:
    """An action that was aimed at the one who is gone is lost, unless the GM is already ruling on it."""
    plan = unit.plan
    if plan and plan.target == gone.id:
        plan = replace(plan, target="")
        ruled_on = any(isinstance(asked, Ruling) and asked.about == unit.id for asked in play.state.questions)
        if plan.outcome in ("pending", "begun") and not ruled_on:
            plan = replace(plan, outcome="void")
            play.tell("void", say("{unit}'s target is gone.", unit=unit.label))
    if plan is not unit.plan or gone.id in unit.place.threatened:
        play.put(unit.placed(plan=plan, threatened=_less(unit.place.threatened, gone)))
