"""The Damage Roll, and what each target takes."""

from functools import cache, lru_cache

from engine.core import limits
from engine.core.copies import replace
from engine.rulesets.log_horizon.model.actions import Action, Blow, Boost
from engine.rulesets.log_horizon.model.effects import Immune
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.steps import BlowPhase, Moment, OfBlow, Window
from engine.rulesets.log_horizon.rules.queries.damage import (
    Planned,
    damage_words,
    planned,
    spared,
    surcharges,
    with_surcharges,
)
from engine.rulesets.log_horizon.rules.queries.knowledge import in_the_open
from engine.rulesets.log_horizon.rules.queries.memo import per_situation
from engine.rulesets.log_horizon.rules.queries.rulings import hate_place_for, ruling_on
from engine.rulesets.log_horizon.rules.queries.scope import suffering
from engine.rulesets.log_horizon.rules.queries.windows import concerned
from engine.rulesets.log_horizon.rules.resolution import damage
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell, tell_roll
from engine.rulesets.log_horizon.rules.resolution.statuses import add_hate
from engine.rulesets.log_horizon.rules.resolution.tallies import note_blow
from engine.rulesets.log_horizon.rules.resolution.triggers import happen, use_up

_FOR_EACH_TARGET = BlowPhase.BEFORE_DAMAGE, BlowPhase.DAMAGE, BlowPhase.STATUSES, BlowPhase.AFTER_DAMAGE, BlowPhase.HATE
_DAMAGE_ROLL = Window(Moment.DAMAGE_ROLL)
_window = lru_cache(1024)(Window)


@cache
def _steps_for(slot: int) -> tuple[OfBlow, ...]:
    return tuple([OfBlow(phase, slot) for phase in _FOR_EACH_TARGET])


@per_situation
def _plans(state: State) -> dict[int, Planned]:
    action = state.actions[-1]
    return {slot: plan for slot, blow in enumerate(action.blows) if blow.hit and (plan := planned(state, action, blow))}


def before_damage_roll(game: Game) -> None:
    action = game.action
    if not action.user or action.quiet or not concerned(game.state, _DAMAGE_ROLL):
        return
    plans = _plans(game.state)
    if any(plan.rolled for plan in plans.values()):
        first = next((action.blows[slot].target for slot in plans if not action.blows[slot].prop), "")
        game.then(replace(_DAMAGE_ROLL, unit=action.user, other=first))


def roll_damage(game: Game) -> None:
    """One roll serves every target. One that is due fewer dice than another takes the first of them."""
    if not (plans := _plans(game.state)):
        return
    action = game.action
    user, count = game.state.units.get(action.user), max([plan.amount.dice for plan in plans.values()])
    faces = game.context.dice.roll(count, 6, f"damage {action.user} {action.skill.name}")
    told = set()
    for slot, plan in plans.items():
        own = faces[: plan.amount.dice]
        total = max(0, min(limits.NUMBER, plan.amount.flat + sum(own)))
        game.change_blow(slot, damage=total, damage_type=plan.type, main=action.skill.effects.index(plan.effect))
        new = (total, plan.type) not in told
        told.add((total, plan.type))
        if new and not game.context.unlogged:
            parts = plan.parts if own or len(plan.parts) > 1 else ()
            public = in_the_open(game.state, game.action)
            tell_roll(game, "damage", damage_words(plan.type), user, own, total, parts, public)
    if user:
        use_up(game, user.id, [lasting for plan in plans.values() for lasting in plan.applied])
        if faces and not action.quiet:
            happen(game, "Rolls Damage", user.id, "", (), max(total for total, _ in told))


def fix_surcharges(game: Game) -> None:
    state, action = game.state, game.action
    blows = (with_surcharges(state, action, _as_hit(state, action, b)) if b.hit else b for b in action.blows)
    game.change_action(blows=tuple(blows))


def _as_hit(state: State, action: Action, blow: Blow) -> Blow:
    if blow.prop:
        return blow
    target = state.units[blow.target]
    held = tuple(status.name for status in target.statuses)
    return replace(blow, statuses_when_hit=held, hate_place_when_hit=hate_place_for(state, action, target))


def each_target(game: Game) -> None:
    for slot, blow in enumerate(game.action.blows):
        if blow.hit:
            game.then(*_steps_for(slot))


def _open(game: Game, moment: Moment, slot: int) -> None:
    blow = (action := game.action).blows[slot]
    if blow.damage_type != "direct" and not (blow.prop or action.quiet):
        unanswered = game.awaits("rule unanswered") and ruling_on(game.state, action, "unanswered")
        others = tuple(unit for unit in game.state.units if unit != action.user) if unanswered else ()
        game.then(_window(moment, blow.bearer, action.user, slot, done=others))


def before_damage(game: Game, slot: int) -> None:
    _open(game, Moment.BEFORE_DAMAGE, slot)


def after_damage(game: Game, slot: int) -> None:
    _open(game, Moment.AFTER_DAMAGE, slot)


def take_damage(game: Game, slot: int) -> None:
    action, blow = game.action, game.action.blows[slot]
    if blow.prop:
        if blow.damage is not None:
            game.change_blow(slot, dealt=damage.wound_prop(game, blow.target, blow.damage, blow.damage_type))
        return
    scope = suffering(game.state, action, blow, bearer := game.unit(blow.bearer))
    dealt = 0 if blow.damage is None else damage.after_protections(game, scope, blow.damage, blow.damage_type)
    besides = _surcharges(game, blow)
    if blow.damage and not bearer.is_pc:
        note_blow(game, bearer, blow, bool(dealt or besides))
    sufficed = game.awaits("rule hit suffices") and ruling_on(game.state, action, "hit suffices")
    game.change_blow(slot, dealt=dealt, sufficed=bool(sufficed))
    if action.boosts:
        # A protection for several targets still waits for those whose damage is yet to come.
        waiting = {later.target for later in action.blows[slot + 1 :]} - {blow.bearer}
        game.change_action(boosts=tuple(b for b in action.boosts if _stays(b) or b.bearer in waiting))
    if blow.damage is not None or besides:
        damage.lose_hp(
            game, blow.bearer, dealt + besides, action.user, (blow.damage_type, "Main Damage") if dealt else ()
        )
    if action.skill.is_attack and blow.target != action.user and game.awaits("Hit"):
        facts = {"Failed Dodge": blow.failed_dodge, "Critical": action.roll and action.roll.critical}
        facts |= {str(action.skill.check.against).title(): blow.failed_dodge}
        facts |= {"Pursuit": blow.pursuit > 0, "Weakness": blow.weakness > 0, "Hate Damage": blow.hate_damage > 0}
        happen(game, "Hit", blow.target, action.user, tuple(word for word, so in facts.items() if so), dealt)


def _stays(boost: Boost) -> bool:
    """An immunity to statuses must outlast the damage, since they come after it."""
    words = boost.lasting.effect.immune if isinstance(boost.lasting.effect, Immune) else ()
    return boost.lasting.until != "blow" or any(word in (*BAD, "Bad Status") and word != "Pursuit" for word in words)


def _surcharges(game: Game, blow: Blow) -> int:
    """They come from the target, and each goes through the Barrier of whoever takes the damage."""
    target, total = game.unit(blow.target), 0
    if game.action.boosts:
        blow = spared(suffering(game.state, game.action, blow, target), blow)
    if blow.pursuit:
        count = len(target.statuses) if blow.every_pursuit else 1 + blow.more_pursuit
        damage.pursued(game, target.id, count, game.action.user)
        if not blow.keeps_pursuit:
            damage.use_up_pursuit(game, target.id, count, game.action.user)
    for name, amount in surcharges(blow):
        tell(game, "surcharge", name, target, f"+{amount}")
        total += damage.through_barrier(game, blow.bearer, amount)
    return total


def shed_hate(game: Game, slot: int) -> None:
    blow, attacker = game.action.blows[slot], game.state.units.get(game.action.user)
    if blow.failed_dodge and attacker and not attacker.is_pc:
        add_hate(game, blow.target, -1)
