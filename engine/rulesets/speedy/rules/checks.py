"""The Nerd Bonus, and checks made outside any action."""

from dataclasses import replace

from engine.core.errors import Illegal
from engine.core.reading import fold
from engine.core.words import say
from engine.rulesets.speedy.model.stat_block import FIGURES
from engine.rulesets.speedy.model.units import Unit
from engine.rulesets.speedy.rules.combat.strikes import disrupted
from engine.rulesets.speedy.rules.play import Play

_IDEAS_KEPT = 500


def nerd_bonus(play: Play, unit: Unit, bonus: int, idea: str) -> None:
    ideas = play.state.ideas
    if idea and fold(idea).strip(".!。") in {fold(old).strip(".!。") for old in ideas}:
        play.context.uphold([Illegal("repeated_idea", say("That idea has earned its bonus already."))])
    play.put(replace(unit, nerd_bonus=bonus))
    play.change(ideas=(*ideas, idea)[-_IDEAS_KEPT:] if idea else ideas)
    text = say("{unit} earns a Nerd Bonus of +{bonus} on their next roll.", unit=unit.label, bonus=bonus)
    play.tell("nerd_bonus", text, aside=idea)


def check(play: Play, unit: Unit, figure: str, dc: int | None) -> None:
    """A check of the unit whose action is being resolved suffers from its disruption."""
    resolving = play.state.fight.phase == "resolve" and play.state.fight.active == unit.id
    play.tell("trial", say("{unit}: {action}", unit=unit.label, action=FIGURES[figure].name), "title")
    rolled = play.check(unit, figure, [*play.nerd_bonus(unit.id), *(disrupted(unit) if resolving else ())])
    if dc is not None:
        passed = rolled.meets(play.against(None, say("DC"), dc))
        play.tell("outcome", say("Success") if passed else say("Failure"), "result")
