"""What a character's effects change about its other actions: their timing, and their effects."""

from collections.abc import Iterator

from engine.core.copies import replace
from engine.core.errors import Illegal, Refusal
from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.bindings import with_number, within_limits
from engine.rulesets.log_horizon.model.effects import AddEffects, Retime
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.duration import own_boosts
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting
from engine.rulesets.log_horizon.rules.queries.usable import Usable


def objections_to_retiming(scope: Scope, usable: Usable) -> Iterator[Refusal]:
    held = ((lasting.source, effect.timing) for effect, _, lasting in scope.held(Retime))
    if (usable.allowed_by, usable.skill.timing) not in held:
        yield Illegal("requires", say("Requires: {condition}", condition=usable.allowed_by))


def extended(scope: Scope, action: Action, addition: AddEffects, rank: int) -> Action:
    """SR in the added effects is that of the skill which adds them."""
    if keys(addition.add_to).isdisjoint(keys(scope.action_words())):
        return action
    added = with_number(addition.effects, "SR", rank)
    skill = within_limits(action.skill.but(effects=(*action.skill.effects, *added)), action.skill)
    shaping = (boost for boost in own_boosts(skill, action.user, action.rank) if boost not in action.boosts)
    return replace(action, skill=skill, boosts=(*action.boosts, *shaping))


def with_added_effects(state: State, action: Action) -> Action:
    """An Action skill adds its own as it is carried out."""
    scope = acting(state, action)
    for addition, _, lasting in scope.held(AddEffects) if action.timing else ():
        if lasting.until != "action":
            action = extended(scope, action, addition, lasting.rank)
    return action
