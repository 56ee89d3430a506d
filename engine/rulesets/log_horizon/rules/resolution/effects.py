"""What each kind of effect does to its recipients."""

from functools import singledispatch

from engine.core.copies import replace
from engine.core.words import Wording, say, term
from engine.core.work import spend
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.actions import Blow
from engine.rulesets.log_horizon.model.effects import Effect
from engine.rulesets.log_horizon.model.formulas import RATED, ZERO, Amount, Formula, bounded
from engine.rulesets.log_horizon.model.signals import DropTaken
from engine.rulesets.log_horizon.model.statuses import BAD, STAGES, USED_UP, Status
from engine.rulesets.log_horizon.model.steps import (
    Branch,
    CarryOut,
    Moment,
    Placement,
    Removal,
    Steering,
    TreasureRoll,
    Window,
)
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries import grants
from engine.rulesets.log_horizon.rules.queries.damage import damage_words, pursuit, weakness
from engine.rulesets.log_horizon.rules.queries.duration import (
    duration,
    sustained_tag,
)
from engine.rulesets.log_horizon.rules.queries.effects import scope_for
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting, suffering
from engine.rulesets.log_horizon.rules.queries.statuses import immune
from engine.rulesets.log_horizon.rules.resolution import damage, delays, expeditions, interruptions, manual, reactions
from engine.rulesets.log_horizon.rules.resolution.costs import refund, regain_use, restore_use
from engine.rulesets.log_horizon.rules.resolution.counted_tags import change_count
from engine.rulesets.log_horizon.rules.resolution.duration import absorbed, bestow, gives_no_bad_status
from engine.rulesets.log_horizon.rules.resolution.equipment import swap_hands
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell, tell_number
from engine.rulesets.log_horizon.rules.resolution.recipients import scope_towards
from engine.rulesets.log_horizon.rules.resolution.scenery import change_props
from engine.rulesets.log_horizon.rules.resolution.statuses import (
    add_hate,
    added_to_its_like,
    exchange,
    give,
    status_words,
    take,
)
from engine.rulesets.log_horizon.rules.resolution.triggers import happen, use_up

_MOST_STACKS = 20
# Actions that grant each other stop this many deep.
_DEEPEST_GRANT = 12


def _totals(game: Game, units: tuple[str, ...], formula: Formula, name: Wording, stat: str = "") -> dict[str, int]:
    """The formula for each of them. Those to whom it comes to the same share one roll."""
    results: dict[Amount, int] = {}
    totals = {}
    for unit_id in units:
        scope = scope_towards(game, unit_id)
        bonuses = acting(game.state, game.action).modifiers(stat) if stat else []
        amount = sum((bonus for _, bonus in bonuses), scope.amount(formula))
        if stat == "healing" and game.action.adjustments:
            amount += game.action.adjusted(stat)
        if amount not in results:
            results[amount] = damage.rolled(game, amount, name, game.unit(unit_id))
        totals[unit_id] = results[amount]
    if stat and game.action.user:
        use_up(game, game.action.user, [held for held, _ in acting(game.state, game.action).modifiers(stat)])
    return totals


def carry_out(game: Game, step: CarryOut) -> None:
    action, effect, units = game.action, step.effect, step.units
    if len(units) > 1:
        spend(len(units) * (40 + len(game.state.units) // 3))
    if action.reaction and reactions.changes_answered_action(game, effect, units):
        return
    resolve(effect, game, units)
    if isinstance(effect, kinds.Damage):
        _wound_props(game, effect, step.props)


def _wound_props(game: Game, effect: kinds.Damage, props: tuple[str, ...]) -> None:
    action = game.action
    for prop_id in props:
        amount = scope_for(game.state, action.blow(prop_id, prop=True)).amount(effect.damage)
        total = damage.rolled(game, amount, damage_words(effect.type), game.state.units.get(action.user))
        damage.wound_prop(game, prop_id, total, effect.type)


@singledispatch
def resolve(effect: Effect, game: Game, units: tuple[str, ...]) -> None:
    """What an effect does to its recipients. A kind with a module of its own registers there."""
    action = game.action
    match effect:
        case kinds.Damage():
            _extra_damage(game, effect, units)
        case kinds.Heal():
            _heal(game, effect, units)
        case kinds.GiveStatus():
            _give_status(game, effect, units)
        case kinds.ChangeHate():
            for unit_id, amount in _totals(game, units, effect.hate, say("Hate")).items():
                add_hate(game, unit_id, amount - game.unit(unit_id).hate if effect.set else amount)
        case kinds.ChangeFate():
            for unit_id, amount in _totals(game, units, effect.fate, say("Fate")).items():
                before = game.unit(unit_id)
                after = game.change(unit_id, fate=max(0, bounded(before.fate + amount)))
                tell_number(
                    game, "fate", say("{unit}'s Fate", unit=after.named), after, f"{before.fate} → {after.fate}"
                )
        case kinds.RestoreUse():
            for unit_id in units:
                restore_use(game, unit_id, effect)
        case kinds.Swap():
            for unit_id in units if action.user else ():
                exchange(game, effect, action.user, unit_id)
        case kinds.SwapHands():
            for unit_id in units:
                swap_hands(game, unit_id)
        case kinds.Treasure(treasure="Drops"):
            rolls = _totals(game, units, effect.by, say("Drops"))
            game.context.signals.extend(DropTaken(unit_id, roll) for unit_id, roll in rolls.items())
        case kinds.Treasure():
            for unit_id, modifier in _totals(game, units, effect.by, say("Treasure Roll")).items():
                roll = TreasureRoll(unit_id, effect.treasure, game.unit(unit_id).rank, modifier, effect.onto)
                expeditions.seek_treasure(game, roll)
        case kinds.Refund():
            for unit_id, amount in _totals(game, units, effect.refund, say("Hate cost")).items():
                refund(game, unit_id, amount)
        case kinds.CountedTag():
            for unit_id, amount in _totals(game, units, effect.by, term(effect.counted_tag)).items():
                change_count(game, scope_towards(game, unit_id), unit_id, effect, amount)
        case kinds.Ongoing():
            for unit_id in units:
                until = duration(action.skill, effect)
                bestow(game, action, scope_towards(game, unit_id), unit_id, effect, until)
        case kinds.Later():
            delays.put_off(game, effect, units)
        case kinds.Remove():
            game.then(*(Removal(unit_id, effect, _count(game, effect)) for unit_id in units))
            for unit_id in units:
                happen(game, "Purged", unit_id, action.user, effect.remove)
        case kinds.Move(together=True):
            game.then(*(Steering(unit_id, effect, units[1:]) for unit_id in units[:1]))
        case kinds.Move():
            game.then(*(Steering(unit_id, effect) for unit_id in units))
        case kinds.UseAction():
            _grant(game, effect, units)
        case kinds.Choose(together=True) | kinds.Repeat():
            game.then(Branch(effect, units))
        case kinds.Choose() | kinds.Avoid() | kinds.RollEach():
            game.then(*(Branch(effect, (unit_id,)) for unit_id in units))
        case kinds.Cancel() | kinds.Deflect() | kinds.Redirect():
            interruptions.interrupt(game, effect, units)
        case kinds.ActAgain() | kinds.ExtraAction():
            for unit_id in units:
                _more_to_do(game, effect, unit_id)
        case _:
            _for_the_action(game, effect)


def _heal(game: Game, effect: kinds.Heal, units: tuple[str, ...]) -> None:
    """The 1 HP of a revival is only the least that it leaves, so its healing counts from 0."""
    revived = [unit_id for unit_id in game.action.revived if unit_id in units]
    for unit_id in revived:
        game.change_action(revived=tuple(other for other in game.action.revived if other != unit_id))
        game.change(unit_id, hp=0)
    for unit_id, amount in _totals(game, units, effect.heal, say("Healing"), "healing").items():
        damage.heal(game, unit_id, max(1, amount) if unit_id in revived else amount, game.action.user)


def _grant(game: Game, effect: kinds.UseAction, units: tuple[str, ...]) -> None:
    action = game.action
    target = next((blow.target for blow in action.blows if not blow.prop), "") if effect.same_target else ""
    for unit_id in units if len(game.state.actions) < _DEEPEST_GRANT else ():
        grant = grants.settled(effect, scope_towards(game, unit_id))
        chooser = action.user if effect.giver_chooses else ""
        game.then(Window(Moment.GRANTED, unit_id, target, effect=grant, chooser=chooser))


def _count(game: Game, effect: kinds.Remove) -> int:
    return -1 if effect.count == ZERO else max(0, scope_for(game.state).number(effect.count))


def _for_the_action(game: Game, effect: Effect) -> None:
    action, scope = game.action, scope_for(game.state)
    match effect:
        case kinds.Scout() if action.user:
            expeditions.scout(game, effect)
        case kinds.RegainUse() if action.user:
            regain_use(game, action, scope)
        case kinds.Secondary() if action.user:
            game.then(Window(Moment.SECONDARY, action.user, effect=effect))
        case kinds.Summon():
            game.then(*[Placement(effect)] * min(_MOST_STACKS, scope.number(effect.count)))
        case kinds.PlaceProp():
            game.then(Placement(effect))
        case kinds.ChangeProp():
            change_props(game, effect)
        case kinds.Manual():
            manual.carry_out(game, effect)


def _extra_damage(game: Game, effect: kinds.Damage, units: tuple[str, ...]) -> None:
    action, name = game.action, damage_words(effect.type)
    for unit_id, amount in _totals(game, units, effect.damage, name).items():
        scope = suffering(game.state, action, Blow(unit_id, damage_type=effect.type), game.unit(unit_id))
        tell(game, "damage", name, scope.unit, max(0, amount))
        dealt = damage.after_protections(game, scope, max(0, amount), effect.type)
        dealt += damage.through_barrier(game, unit_id, weakness(scope)) if effect.weakness else 0
        dealt += _set_off_pursuit(game, effect, unit_id) if effect.pursuit in ("one", "all") else 0
        damage.lose_hp(game, unit_id, dealt, action.user, (effect.type,))
        if dealt and action.user:
            take(game, action.user, "Hidden")


def _set_off_pursuit(game: Game, effect: kinds.Damage, unit_id: str) -> int:
    unit, every = game.unit(unit_id), effect.pursuit == "all"
    total, stacks = pursuit(acting(game.state, game.action), unit, every)
    damage.pursued(game, unit_id, stacks, game.action.user)
    if not effect.keeps_pursuit:
        damage.use_up_pursuit(game, unit_id, stacks, game.action.user)
    if total:
        tell(game, "surcharge", term("Pursuit"), unit, f"+{total}")
    return damage.through_barrier(game, unit_id, total)


def _give_status(game: Game, effect: kinds.GiveStatus, units: tuple[str, ...]) -> None:
    action, name = game.action, effect.status.name
    bound = effect.during or effect.ends_on or effect.ends_on_giver or effect.counts_as == "seal"
    timed = effect.until or effect.only or bound or effect.aura is not None or sustained_tag(action.skill)
    # What can be shaken off or used up is really given, and taken away when its time is over.
    kept_up = timed and (name not in (*BAD, *USED_UP, "Hidden", "Fatigue") or effect.aura is not None or bound)
    stat = name.lower() if name in RATED and not effect.status.rating.text.startswith("-") else ""
    for unit_id, rating in _totals(game, units, effect.status.rating, term(name), stat and f"{stat}_given").items():
        if stat:
            rating = max(0, rating + Scope(game.state, game.unit(unit_id), action=action).bonus(f"{stat}_taken").flat)
        scope, until = scope_towards(game, unit_id), duration(action.skill, effect)
        if name in BAD and (gives_no_bad_status(game) or _resists(game, unit_id, name)):
            continue
        if kept_up:
            rating += absorbed(game, unit_id, effect) if effect.adds else 0
            worked = effect.but(status=replace(effect.status, rating=Formula.of(rating)))
            bestow(game, action, scope, unit_id, worked, until)
            continue
        status = Status(name, rating, effect.status.tags)
        status = added_to_its_like(game, unit_id, status) if effect.adds else status
        if name in ("Cancel", "Weakness") and status in game.unit(unit_id).statuses:
            continue
        for _ in range(min(_MOST_STACKS, scope.number(effect.count))):
            give(game, unit_id, status, action.user)
            if action.skill.is_attack:
                game.change_action(inflicted=(*game.action.inflicted, (unit_id, status)))
        if effect.until and name not in STAGES:
            bestow(game, action, scope, unit_id, kinds.Remove(remove=(name,)), until)


def _resists(game: Game, unit_id: str, status: str) -> bool:
    """Unlike `give`, this also knows an immunity that holds only against this action."""
    unit = game.unit(unit_id)
    if resists := immune(suffering(game.state, game.action, Blow(unit_id), unit), status_words(status)):
        tell(game, "immune", say("{unit} is immune to {status}.", unit=unit.named, status=lines.word(status)), unit)
    return resists


def _more_to_do(game: Game, effect: Effect, unit_id: str) -> None:
    action, scope = game.action, scope_for(game.state)
    if isinstance(effect, kinds.ActAgain):
        give(game, unit_id, Status("Pre-Action"))
        bestow(game, action, scope, unit_id, kinds.Modify(modify="initiative", by=effect.initiative, set=True), "round")
    elif isinstance(effect, kinds.ExtraAction) and effect.until:
        bestow(game, action, scope, unit_id, effect, effect.until)
        if game.state.round.active == unit_id:
            game.change_round(left=(*game.state.round.left, effect.extra_action))
    elif isinstance(effect, kinds.ExtraAction) and game.state.round.active == unit_id:
        game.change_round(left=(*game.state.round.left, effect.extra_action))
    else:
        bestow(game, action, scope, unit_id, effect, "their turn")
