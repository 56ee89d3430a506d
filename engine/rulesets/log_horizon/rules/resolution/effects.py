"""Carrying out an action's effects: who receives each, and what each kind does."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.events import EVERYONE, GM_ONLY
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.actions import Action, Blow, Step
from engine.rulesets.log_horizon.model.effects import Effect
from engine.rulesets.log_horizon.model.formulas import ZERO, Amount, Formula
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD, STAGES, USED_UP, Status
from engine.rulesets.log_horizon.rules.queries import timing
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.passives import in_circle
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting, suffering
from engine.rulesets.log_horizon.rules.resolution import damage, duration, questions, reactions
from engine.rulesets.log_horizon.rules.resolution.game import Game, opens, step, to
from engine.rulesets.log_horizon.rules.resolution.log import is_open_book, tell, tell_number
from engine.rulesets.log_horizon.rules.resolution.statuses import add_hate, give, take
from engine.rulesets.log_horizon.rules.resolution.triggers import use_up

_FOR_THE_ACTION = (kinds.RegainUse, kinds.Summon, kinds.PlaceProp, kinds.Secondary, kinds.Manual, kinds.Outcome)
_WHATEVER_HAPPENS = ("Effect", "Failure", "Fumble")
_MOST_STACKS = 20


def scope_for(state: State, blow: Blow | None = None) -> Scope:
    """In a reaction or a triggered effect, `Action:` asks about the action that caused it."""
    action = state.actions[-1]
    scope = acting(state, action, blow)
    caused = len(state.actions) > 1 and (action.reaction or action.id.startswith("on "))
    return scope._replace(action=state.actions[-2]) if caused else scope


def earned(state: State, effect: Effect, blow: Blow | None) -> bool:
    """Whether its condition holds, and the action went well enough."""
    action = state.actions[-1]
    blows = (blow,) if blow else action.blows
    if effect.when.mentions("Bonus"):
        return False
    if effect.when.mentions("Success"):
        went_well = any(one.hit for one in blows)
    else:
        went_well = any(one.succeeded for one in blows) or not (blows or action.skill.check.rolled)
    return (went_well or effect.when.mentions(*_WHATEVER_HAPPENS)) and scope_for(state, blow).holds(effect.when)


def _addressee(effect: Effect) -> str:
    if isinstance(effect, kinds.Ongoing) and effect.aura is not None:
        return "self"
    return effect.to or ("self" if isinstance(effect, kinds.Move) and not effect.forced else "target")


def _recipients(state: State, effect: Effect) -> Iterator[str]:
    action, addressee = state.actions[-1], _addressee(effect)
    user = state.units.get(action.user)
    if addressee == "target" or user is None:
        yield from (blow.bearer for blow in action.blows if not blow.prop and earned(state, effect, blow))
    elif earned(state, effect, None):
        circle = (unit.id for unit in state.units.values() if unit.present and in_circle(user, addressee, unit))
        yield from (user.id,) if addressee == "self" else circle


def _is_attached(action: Action, effect: Effect) -> bool:
    return action.skill.is_attack and isinstance(effect, kinds.GiveStatus) and _addressee(effect) == "target"


@step
def attached_statuses(game: Game, step: Step) -> None:
    action, blow = game.action, game.action.blows[step.number]
    for effect in () if blow.prop else action.skill.effects:
        if _is_attached(action, effect) and earned(game.state, effect, blow):
            game.then(to(carry_out, units=(blow.bearer,), effect=effect))


@step
def secondary_effects(game: Game, step: Step) -> None:
    """Every condition is read now, before the first of them changes anything."""
    state, action = game.state, game.action
    struck = [blow for blow in action.blows if blow.damage is not None]
    for index, effect in enumerate(action.skill.effects):
        if duration.shapes_own_action(action.skill, effect) or (isinstance(effect, kinds.Move) and effect.before):
            continue
        if isinstance(effect, _FOR_THE_ACTION):
            game.then(*[to(carry_out, effect=effect)] * earned(state, effect, None))
            continue
        units = list(dict.fromkeys(_recipients(state, effect)))
        if reactions.waits_for_target(game, effect):
            units = [action.user]
        elif _is_attached(action, effect):
            units = [blow.target for blow in action.blows if not blow.hit and blow.target in units]
        units = [unit for unit in units if not any(b.bearer == unit and b.main == index for b in struck)]
        if units:
            game.then(to(carry_out, units=tuple(units), effect=effect))


def _scope_towards(game: Game, unit_id: str) -> Scope:
    blow = next((blow for blow in game.action.blows if blow.bearer == unit_id and not blow.prop), None)
    scope = scope_for(game.state, blow)
    # A prop has no figures, so its formulas read its victim's.
    return scope if scope.unit else scope._replace(unit=game.unit(unit_id))


def _totals(game: Game, units: tuple[str, ...], formula: Formula, name: Wording, stat: str = "") -> dict[str, int]:
    """The formula for each of them. Those to whom it comes to the same share one roll."""
    results: dict[Amount, int] = {}
    totals = {}
    for unit_id in units:
        scope = _scope_towards(game, unit_id)
        bonuses = acting(game.state, game.action).modifiers(stat) if stat else []
        amount = sum((bonus for _, bonus in bonuses), scope.amount(formula))
        if amount not in results:
            results[amount] = damage.rolled(game, amount, name, game.unit(unit_id))
        totals[unit_id] = results[amount]
    if stat and game.action.user:
        use_up(game, game.action.user, [held for held, _ in acting(game.state, game.action).modifiers(stat)])
    return totals


@step
def carry_out(game: Game, step: Step) -> None:
    action, effect, units = game.action, step.effect, step.units
    assert effect
    if action.reaction and reactions.changes_answered_action(game, effect, units):
        return
    match effect:
        case kinds.Damage():
            _extra_damage(game, effect, units)
        case kinds.Heal():
            for unit_id, amount in _totals(game, units, effect.heal, say("Healing"), "healing").items():
                damage.heal(game, unit_id, amount)
        case kinds.GiveStatus():
            _give_status(game, effect, units)
        case kinds.ChangeHate():
            for unit_id, amount in _totals(game, units, effect.hate, say("Hate")).items():
                add_hate(game, unit_id, amount - game.unit(unit_id).hate if effect.set else amount)
        case kinds.ChangeFate():
            for unit_id, amount in _totals(game, units, effect.fate, say("Fate")).items():
                before = game.unit(unit_id)
                after = game.change(unit_id, fate=max(0, before.fate + amount))
                tell_number(
                    game, "fate", say("{unit}'s Fate", unit=after.named), after, f"{before.fate} → {after.fate}"
                )
        case kinds.Ongoing():
            for unit_id in units:
                until = duration.duration(action.skill, effect)
                duration.bestow(game, action, _scope_towards(game, unit_id), unit_id, effect, until)
        case kinds.Remove():
            game.then(*(to(questions.remove, unit_id, number=_count(game, effect), effect=effect) for unit_id in units))
        case kinds.Move():
            game.then(*(to(questions.move, unit_id, effect=effect) for unit_id in units))
        case kinds.UseAction():
            game.then(*(opens("Granted", unit_id, effect=effect) for unit_id in units))
        case kinds.ActAgain() | kinds.ExtraAction():
            for unit_id in units:
                _more_to_do(game, effect, unit_id)
        case _:
            _for_the_action(game, effect)


def _count(game: Game, effect: kinds.Remove) -> int:
    return -1 if effect.count == ZERO else max(0, scope_for(game.state).number(effect.count))


def _for_the_action(game: Game, effect: Effect) -> None:
    action, scope = game.action, scope_for(game.state)
    match effect:
        case kinds.RegainUse() if action.user:
            timing.regain_use(game, action, scope)
        case kinds.Secondary() if action.user:
            game.then(opens("Secondary", action.user, effect=effect))
        case kinds.Summon():
            game.then(*[to(questions.place, effect=effect)] * min(_MOST_STACKS, scope.number(effect.count)))
        case kinds.PlaceProp():
            game.then(to(questions.place, effect=effect))
        case kinds.Manual():
            known = scope.unit and (is_open_book(scope.unit) or has(game.state, scope.unit, "Identified"))
            words = say("For the GM to carry out: {text}", text=effect.manual)
            tell(game, "manual", words, scope.unit, style="result", audience=EVERYONE if known else GM_ONLY)


def _extra_damage(game: Game, effect: kinds.Damage, units: tuple[str, ...]) -> None:
    action, name = game.action, damage.damage_words(effect.type)
    for unit_id, amount in _totals(game, units, effect.damage, name).items():
        scope = suffering(game.state, action, Blow(unit_id, damage_type=effect.type), game.unit(unit_id))
        tell(game, "damage", name, scope.unit, max(0, amount))
        dealt = damage.after_protections(game, scope, max(0, amount), effect.type)
        dealt += damage.through_barrier(game, unit_id, damage.weakness(scope)) if effect.weakness else 0
        dealt += _set_off_pursuit(game, effect, unit_id) if effect.pursuit in ("one", "all") else 0
        damage.lose_hp(game, unit_id, dealt, action.user)
        if dealt and action.user:
            take(game, action.user, "Hidden")


def _set_off_pursuit(game: Game, effect: kinds.Damage, unit_id: str) -> int:
    unit, every = game.unit(unit_id), effect.pursuit == "all"
    total = damage.pursuit(unit, every)
    if not effect.keeps_pursuit:
        damage.use_up_pursuit(game, unit_id, total, every)
    if total:
        tell(game, "surcharge", term("Pursuit"), unit, f"+{total}")
    return damage.through_barrier(game, unit_id, total)


def _give_status(game: Game, effect: kinds.GiveStatus, units: tuple[str, ...]) -> None:
    action, name = game.action, effect.status.name
    timed = (
        effect.until or effect.only or effect.during or effect.aura is not None or duration.sustained_tag(action.skill)
    )
    # What can be shaken off or used up is really given, and taken away when its time is over.
    kept_up = timed and (name not in (*BAD, *USED_UP, "Hidden", "Fatigue") or effect.aura is not None or effect.during)
    for unit_id, rating in _totals(game, units, effect.status.rating, term(name)).items():
        scope, until = _scope_towards(game, unit_id), duration.duration(action.skill, effect)
        if kept_up:
            worked = effect.but(status=replace(effect.status, rating=Formula.of(rating)))
            duration.bestow(game, action, scope, unit_id, worked, until)
            continue
        status = Status(name, rating, effect.status.tags)
        if name in ("Cancel", "Weakness") and status in game.unit(unit_id).statuses:
            continue
        for _ in range(min(_MOST_STACKS, scope.number(effect.count))):
            give(game, unit_id, status, action.user)
        if effect.until and name not in STAGES:
            duration.bestow(game, action, scope, unit_id, kinds.Remove(remove=(name,)), until)


def _more_to_do(game: Game, effect: Effect, unit_id: str) -> None:
    action, scope = game.action, scope_for(game.state)
    if isinstance(effect, kinds.ActAgain):
        give(game, unit_id, Status("Pre-Action"))
        duration.bestow(game, action, scope, unit_id, kinds.Modify(modify="initiative", by=ZERO, set=True), "round")
    elif isinstance(effect, kinds.ExtraAction) and game.state.round.active == unit_id:
        game.change_round(left=(*game.state.round.left, effect.extra_action))
    else:
        duration.bestow(game, action, scope, unit_id, effect, "their turn")
