"""Which effects of an action take place, and who receives each."""

from collections.abc import Iterator
from itertools import product

from engine.core.copies import replace
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.conditions import ALWAYS
from engine.rulesets.log_horizon.model.effects import Effect
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import (
    CarryOut,
)
from engine.rulesets.log_horizon.rules.queries.duration import (
    shaping_effects,
)
from engine.rulesets.log_horizon.rules.queries.effects import earned, scope_for
from engine.rulesets.log_horizon.rules.queries.passives import in_circle
from engine.rulesets.log_horizon.rules.queries.past import attacker
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.resolution import reactions
from engine.rulesets.log_horizon.rules.resolution.game import Game

_FOR_THE_ACTION = (
    kinds.RegainUse,
    kinds.Scout,
    kinds.Summon,
    kinds.PlaceProp,
    kinds.ChangeProp,
    kinds.Secondary,
    kinds.Manual,
    kinds.Outcome,
    kinds.Cancel,
)


def _addressee(effect: Effect) -> str:
    if isinstance(effect, kinds.Ongoing) and effect.aura is not None:
        return "self"
    return effect.to or ("self" if isinstance(effect, kinds.Move) and not effect.forced else "target")


def _recipients(state: State, effect: Effect) -> Iterator[str]:
    action, addressee = state.actions[-1], _addressee(effect)
    user = state.units.get(action.user)
    if user is None and addressee in ("party", "allies", "opponents"):
        # A prop has no side, so these are counted from whoever set it off.
        for blow, unit in product(action.blows, state.units.values()):
            cause = state.units.get(blow.target)
            among = cause and unit.present and in_circle(cause, addressee, unit)
            if among and earned(state, effect, replace(blow, target=unit.id, met=None)):
                yield unit.id
    elif addressee == "target" or user is None:
        yield from (blow.bearer for blow in action.blows if not blow.prop and earned(state, effect, blow))
    elif addressee == "attacker":
        yield from attacker(state) if earned(state, effect, None) else ()
    elif earned(state, effect, None):
        circle = (unit.id for unit in state.units.values() if unit.present and in_circle(user, addressee, unit))
        yield from (user.id,) if addressee == "self" else circle


def _is_attached(action: Action, effect: Effect) -> bool:
    given = action.skill.is_attack and isinstance(effect, kinds.GiveStatus) and _addressee(effect) == "target"
    return given and effect not in shaping_effects(action.skill)


def attached_statuses(game: Game, slot: int) -> None:
    action, blow = game.action, game.action.blows[slot]
    effects = () if blow.prop else action.skill.effects
    given = [effect for effect in effects if _is_attached(action, effect) and earned(game.state, effect, blow)]
    if given and (tested := [effect.when for effect in effects if effect.when.reads_target]):
        # A rider is tested once for all its effects, so not again after these have changed the target.
        scope = scope_for(game.state, blow)
        game.change_blow(slot, met=tuple(condition.text for condition in tested if scope.holds(condition)))
    game.then(*(CarryOut(effect, (blow.bearer,)) for effect in given))


def secondary_effects(game: Game) -> None:
    """Every condition is read now, before the first of them changes anything."""
    state, action = game.state, game.action
    shaping = shaping_effects(action.skill)
    struck = [blow for blow in action.blows if blow.damage is not None]
    for index, effect in enumerate(action.skill.effects):
        if (shaping and any(effect is own for own in shaping)) or (isinstance(effect, kinds.Move) and effect.early):
            continue
        if isinstance(effect, _FOR_THE_ACTION):
            unconditional = isinstance(effect, kinds.Manual) and not effect.when and action.skill.check.dodged
            game.then(*[CarryOut(effect)] * (unconditional or earned(state, effect, None)))
            continue
        units = list(dict.fromkeys(_recipients(state, effect)))
        if reactions.waits_for_target(game, effect):
            units = [action.user]
        elif _is_attached(action, effect):
            units = [blow.target for blow in action.blows if not blow.hit and blow.target in units]
        if dealt_with := [blow.bearer for blow in struck if blow.main == index]:
            units = [unit for unit in units if unit not in dealt_with]
        props = _props_struck(state, effect, index) if isinstance(effect, kinds.Damage) else ()
        if units or props:
            game.then(CarryOut(effect, tuple(units), props))


def _props_struck(state: State, effect: kinds.Damage, index: int) -> tuple[str, ...]:
    props = [blow for blow in state.actions[-1].blows if blow.prop and blow.main != index]
    return tuple([blow.target for blow in props if _addressee(effect) == "target" and earned(state, effect, blow)])


def carry_out_within(game: Game, effects: tuple[Effect, ...], units: tuple[str, ...], taken: tuple[str, ...]) -> None:
    """The effects that another holds, for its recipients. `taken` are the riders that were picked for them."""
    action, user = game.action, game.state.units.get(game.action.user)
    targets = tuple(blow.bearer for blow in action.blows if not blow.prop)

    def holds(effect: Effect, unit_id: str) -> bool:
        scope = scope_towards(game, unit_id)
        scope.paid = taken
        return scope.holds(effect.when)

    for effect in effects:
        addressee = _addressee(effect)
        meant = targets if effect.to == "target" and not set(units) <= set(targets) else units
        if not (found := tuple(unit_id for unit_id in meant if holds(effect, unit_id))):
            continue
        if addressee == "attacker":
            found = attacker(game.state)
        elif addressee != "target" and user:
            circle = (
                unit.id for unit in game.state.units.values() if unit.present and in_circle(user, addressee, unit)
            )
            found = (user.id,) if addressee == "self" else tuple(circle)
        game.then(*[CarryOut(effect.but(when=ALWAYS), found)] * bool(found))


def scope_towards(game: Game, unit_id: str) -> Scope:
    blow = next((blow for blow in game.action.blows if blow.bearer == unit_id and not blow.prop), None)
    scope = scope_for(game.state, blow)
    # A prop has no figures, so its formulas read its victim's.
    return scope if scope.unit else scope.but(unit=game.unit(unit_id))
