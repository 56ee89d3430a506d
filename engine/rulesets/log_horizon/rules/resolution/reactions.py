"""How a reaction changes the action that it answers."""

from engine.core.copies import replace
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.actions import Blow, Boost
from engine.rulesets.log_horizon.model.conditions import ALWAYS
from engine.rulesets.log_horizon.model.effects import (
    ActionTag,
    AddEffects,
    BonusDamage,
    CheckWith,
    Effect,
    Modify,
    Outcome,
    Redirect,
)
from engine.rulesets.log_horizon.model.steps import OfBlow, Window
from engine.rulesets.log_horizon.model.units import Lasting
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, ELEMENTS
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.amendments import extended
from engine.rulesets.log_horizon.rules.queries.duration import fixed, shapes_answered_action
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.resolution import damage, rolls
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.interruptions import drop_steps
from engine.rulesets.log_horizon.rules.resolution.log import tell, tell_about

_ANSWERED = -2
_VERDICTS = ("hit", "dodged")


def changes_answered_action(game: Game, effect: Effect, units: tuple[str, ...]) -> bool:
    """Carry the effect out, if it is one of those."""
    reaction, answered = game.action, game.state.actions[_ANSWERED]
    slot, scope = reaction.slot, acting(game.state, game.action)
    if isinstance(effect, Redirect) and reaction.timing == "Before Damage":
        if units:
            covered = game.unit(game.change_blow(slot, _ANSWERED, coverer=reaction.user).target)
            coverer = game.unit(reaction.user)
            tell(
                game, "covers", say("{unit} takes it for {target}.", unit=coverer.named, target=covered.named), coverer
            )
    elif isinstance(effect, Outcome):
        _change_outcome(game, effect)
    elif isinstance(effect, CheckWith):
        if reaction.timing == "Before Check" and units:
            game.change_action(_ANSWERED, rolled_with=(*answered.rolled_with, (slot, effect.check_with)))
    elif not shapes_answered_action(reaction.skill, effect):
        return False
    elif isinstance(effect, Modify) and reaction.timing == "After Check" and _is_check(effect.modify):
        rolls.adjust(game, slot, reaction.skill.name, scope.amount(effect.by))
    elif isinstance(effect, BonusDamage) and reaction.timing == "Before Damage":
        added = damage.rolled(game, scope.amount(effect.bonus_damage), term(reaction.skill.name), scope.unit)
        game.change_blow(slot, _ANSWERED, damage=max(0, (answered.blows[slot].damage or 0) + added))
        tell(game, "bonus", term(reaction.skill.name), scope.unit, f"{added:+}")
    elif isinstance(effect, AddEffects):
        longer = extended(acting(game.state, answered), answered, effect, reaction.rank)
        game.change_action(_ANSWERED, skill=longer.skill, boosts=longer.boosts)
    elif isinstance(effect, ActionTag):
        rivals = ELEMENTS if any(tag in ELEMENTS for tag in effect.action_tag) else ()
        game.change_action(_ANSWERED, tags=(*effect.action_tag, *(tag for tag in answered.tags if tag not in rivals)))
    else:
        until = "blow" if reaction.timing == "Before Damage" else "action"
        worked = fixed(effect, scope)
        held = Lasting(worked if waits_for_target(game, effect) else worked.but(when=ALWAYS), reaction.skill.name)
        held = replace(held, giver=reaction.user, rank=reaction.rank, until=until, paid=reaction.paid)
        game.change_action(_ANSWERED, boosts=(*answered.boosts, *(Boost(unit, held) for unit in units)))
    return True


def waits_for_target(game: Game, effect: Effect) -> bool:
    """In a reaction on oneself, `Target:` means the other party of the action that it answers."""
    reaction = game.action
    on_self = reaction.reaction and reaction.skill.target.kind == "Self"
    return on_self and effect.when.reads_target and shapes_answered_action(reaction.skill, effect)


def _is_check(stat: str) -> bool:
    return stat in ("hit", "dodge", "checks", *ATTRIBUTES)


def _change_outcome(game: Game, effect: Outcome) -> None:
    reaction, answered, outcome = game.action, game.state.actions[_ANSWERED], effect.outcome
    slot, roll = reaction.slot, checks.roll_in(answered, reaction.slot)
    if reaction.timing == "Before Damage":
        if outcome == "dodged":
            _as_dodged(game, slot)
    elif reaction.timing in ("Before Check", "Action") or (reaction.timing == "After Check" and outcome in _VERDICTS):
        game.change_action(_ANSWERED, fated=(*answered.fated, (slot, outcome)))
    elif roll is None or reaction.timing != "After Check":
        return
    elif outcome == "exchange":
        rolls.exchange_dice(game, slot, _ANSWERED)
    elif outcome in ("reroll", "best of two"):
        lowest = roll.faces.count(1) if effect.ones else effect.dice
        if lowest or not effect.ones:
            rolls.reroll(game, slot, _ANSWERED, lowest, keep_better=outcome == "best of two")
    else:
        changed = replace(roll, critical=outcome == "critical", fumble=outcome == "fumble")
        rolls.record(game, slot, changed, depth=_ANSWERED)


def _as_dodged(game: Game, slot: int) -> None:
    """Nothing more of the blow takes place."""
    depth, blow = len(game.state.actions) - 2, game.state.actions[_ANSWERED].blows[slot]
    blows = list(game.state.actions[_ANSWERED].blows)
    blows[slot] = Blow(blow.target, roll=blow.roll)
    game.change_action(_ANSWERED, blows=tuple(blows))
    drop_steps(game, depth, lambda step: isinstance(step, OfBlow | Window) and step.slot == slot)
    bearer = game.unit(blow.bearer)
    tell_about(game, "miss", say("{unit} is missed", unit=bearer.named), bearer, "miss", style="result")
