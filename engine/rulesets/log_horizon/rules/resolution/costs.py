"""What an action uses up: its place in the turn, a use of its limit, and Fate."""

from engine.core.copies import replace
from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.vocabulary import TURN_TIMINGS
from engine.rulesets.log_horizon.rules.queries.fate import purse
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.timing import IN_ORDER, bought_again, counted_as
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell_number


def spend(game: Game, unit_id: str, timing: str, minor_too: bool = False) -> None:
    """A turn goes Move, Minor, Major: taking one passes by those before it."""
    if game.state.round.active != unit_id:
        return
    left = list(game.state.round.left)
    for part in ("Major" if timing == "Main Process" else timing, "Minor" if minor_too else ""):
        if part in left:
            left.remove(part)
        if part in IN_ORDER:
            left = [other for other in left if other not in IN_ORDER[: IN_ORDER.index(part)]]
    game.change_round(left=tuple(left))


def record_use(game: Game, action: Action, scope: Scope) -> None:
    skill, state = action.skill, game.state
    if state.round.process:
        marks = [skill.name, *(["Swift"] if "Swift" in skill.tags else [])]
        marks += ["Briefing"] if action.timing == "Briefing" and "Preparation" not in skill.tags else []
        game.change_round(used=(*state.round.used, *((action.user, mark) for mark in marks)))
    if state.fighting and not action.free and action.timing in TURN_TIMINGS:
        spend(game, action.user, action.timing, "Minor" in action.paid)
    use = counted_as(skill)
    if use and not bought_again(scope, skill) and (state.fighting or use.per != "round"):
        game.change(action.user, uses=(*game.unit(action.user).uses, use))


def regain_use(game: Game, action: Action, scope: Scope) -> None:
    uses, use = list(game.unit(action.user).uses), counted_as(action.skill)
    if use in uses and use and not bought_again(scope, action.skill):
        uses.remove(use)
        game.state = game.state.with_unit(replace(game.unit(action.user), uses=tuple(uses)))


def spend_fate(game: Game, unit_id: str, cost: int) -> None:
    """Its own goes first, then the scenario's, then the other enemies'."""
    unit = game.unit(unit_id)
    if not cost:
        return
    tell_number(game, "fate", say("{unit} spends Fate", unit=unit.named), unit, f"−{cost}")
    for holder in purse(game.state, unit):
        taken = min(cost, holder.fate)
        game.change(holder.id, fate=holder.fate - taken)
        pooled = 0 if unit.is_pc else min(cost - taken, game.state.gm_fate)
        game.change_state(gm_fate=game.state.gm_fate - pooled)
        cost -= taken + pooled
