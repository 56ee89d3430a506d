"""Targets that are picked while an action is under way: secondary ones, and those that wait for its move."""

from engine.board import Square
from engine.rulesets.log_horizon.model.block import Check
from engine.rulesets.log_horizon.model.effects import Move, Secondary
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Window
from engine.rulesets.log_horizon.rules.queries.declaration import Occasion
from engine.rulesets.log_horizon.rules.queries.effects import earned
from engine.rulesets.log_horizon.rules.queries.positions import start_of
from engine.rulesets.log_horizon.rules.queries.stacking import stacks
from engine.rulesets.log_horizon.rules.queries.usable import Usable

SECONDARY, TARGETS = "secondary", "targets"


def further_aim(state: State, window: Window) -> tuple[Usable, Occasion]:
    """As an action of its own, so that it is aimed like any other."""
    first, effect = state.actions[-1], window.effect
    if not isinstance(effect, Secondary):
        rest = tuple(one for one in first.skill.effects if not (isinstance(one, Move) and one.early))
        skill = first.skill.but(effects=rest, cost=Skill().cost, requires=Skill().requires)
        return Usable(TARGETS, skill, first.rank), Occasion(quiet=True, paid=first.paid)
    block = {"target": effect.secondary, "range": effect.range, "only": effect.only, "effects": effect.effects}
    skill = Skill(name=first.skill.name, stacks=stacks(first.skill), check=Check("Automatic"), timing="Refer")
    occasion = Occasion(quiet=True, origin=_origin(state, effect), primary=first.blows, paid=first.paid)
    return Usable(SECONDARY, skill.but(**block), first.rank), occasion


def _origin(state: State, effect: Secondary) -> Square | None:
    action = state.actions[-1]
    if effect.around == "start":
        return action.cause.left if action.cause and action.cause.left else start_of(state, state.units[action.user])
    for blow in action.blows if effect.around else ():
        if earned(state, effect, blow):
            return next(iter(state.props[blow.target].squares), None) if blow.prop else state.units[blow.target].at
    return None
