"""Damage before it is dealt: what is rolled, what is added to it, and what stops it."""

from itertools import chain
from typing import NamedTuple

from engine.core import limits
from engine.core.copies import replace
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.effects import BonusDamage, ChangeDamageType, Damage, GiveStatus, ReduceDamage
from engine.rulesets.log_horizon.model.formulas import NOTHING, Amount, amount_of
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.checks import draws_hate
from engine.rulesets.log_horizon.rules.queries.hands import main_weapon
from engine.rulesets.log_horizon.rules.queries.knowledge import source_name
from engine.rulesets.log_horizon.rules.queries.modifiers import stacking
from engine.rulesets.log_horizon.rules.queries.profiles import profile
from engine.rulesets.log_horizon.rules.queries.rulings import hate_place_for
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting, suffering
from engine.rulesets.log_horizon.rules.queries.statuses import immune

_DEFENSES = {"physical": "physical_defense", "magic": "magic_defense"}
# Damage under one of these riders waits for the outcome, so it cannot be the Damage Roll.
_AFTERWARDS = ("Success", "Failure", "Fumble", "Effect", "Extra")


def damage_words(damage_type: str) -> Wording:
    names = {"physical": say("Physical damage"), "magic": say("Magic damage"), "penetrating": say("Penetrating damage")}
    return names.get(damage_type) or say("Direct damage")


class Planned(NamedTuple):
    """The main damage against one target, before it is rolled."""

    effect: Damage
    amount: Amount
    type: str
    rolled: bool
    parts: tuple[tuple[Wording, Amount], ...]
    applied: tuple[Lasting, ...]


@per_record
def _damage_rolls(skill: Skill) -> list[Damage]:
    effects = (effect for effect in skill.effects if isinstance(effect, Damage) and effect.to in ("", "target"))
    return [effect for effect in effects if not effect.when.mentions(*_AFTERWARDS)]


def main_damage(scope: Scope, action: Action) -> Damage | None:
    for effect in _damage_rolls(action.skill):
        if scope.holds(effect.when):
            return effect
    return None


def _weapon_bonuses(scope: Scope, action: Action, names: tuple[str, ...]) -> list[tuple[Lasting, Amount]]:
    weapon = main_weapon(scope.gear())
    tags = (*action.tags, "Weapon Attack", *(weapon.tags if weapon else ("Martial Arts",)))
    found = scope.but(action=replace(action, tags=tags)).held(BonusDamage)
    wanted = tuple(keys(names))
    return [(held, giver.amount(one.bonus_damage)) for one, giver, held in found if key(held.source).startswith(wanted)]


def planned(state: State, action: Action, blow: Blow) -> Planned | None:
    rolls = _damage_rolls(action.skill)
    effect = rolls[0] if rolls and not rolls[0].when.text else main_damage(acting(state, action, blow), action)
    if effect is None:
        return None
    # A change may be only for one type, and so has to see the printed one.
    scope, damage_type = acting(state, action, replace(blow, damage_type=effect.type)), effect.type
    if changes := scope.held(ChangeDamageType):
        damage_type = changes[-1][0].damage_type
        scope = acting(state, action, replace(blow, damage_type=damage_type))
    base = scope.amount(effect.damage)
    bonuses = [(held, giver.amount(bonus.bonus_damage)) for bonus, giver, held in scope.held(BonusDamage)]
    if effect.as_weapon:
        bonuses += [pair for pair in _weapon_bonuses(scope, action, effect.as_weapon) if pair not in bonuses]
    # Without a Damage Roll, only what belongs to this very action adds to the damage.
    due = bonuses + scope.modifiers("damage")
    if not (due or action.adjustments):
        amount = amount_of(base.flat, min(limits.DICE, max(0, base.dice)))
        return Planned(effect, amount, damage_type, base.dice > 0, ((action.skill.name, amount_of(base.flat)),), ())
    due = [pair for pair in due if base.dice or pair[0].until == "action"]
    bonuses = stacking(due)
    total = sum([amount for _, amount in bonuses], base)
    by_hand = ((say("Adjustment"), action.adjusted("damage", blow.target)),) if action.adjustments else ()
    total = total + by_hand[0][1] if by_hand else total
    amount = amount_of(total.flat, min(limits.DICE, max(total.dice, 1 if base.dice > 0 else 0)))
    added = [(source_name(scope.state, scope.unit, held), bonus) for held, bonus in bonuses]
    parts = ((action.skill.name, amount_of(base.flat)), *added, *by_hand)
    return Planned(effect, amount, damage_type, base.dice > 0, parts, tuple([held for held, _ in due]))


def _worst(scope: Scope, name: str) -> int:
    """The highest Weakness or Cancel whose condition the damage meets."""
    if not (statuses := [status for status in scope.statuses() if status.name == name]):
        return 0
    words = keys(scope.action_words())
    return max((s.rating for s in statuses if not s.tags or not words.isdisjoint(keys(s.tags))), default=0)


def weakness(scope: Scope) -> int:
    return 0 if immune(scope, ("Weakness",)) else _worst(scope, "Weakness")


def with_surcharges(state: State, action: Action, blow: Blow) -> Blow:
    """Fix the Hate Damage, Pursuit and Weakness that a failed dodge brings."""
    if blow.prop:
        return blow
    target = state.units[blow.target]
    if not (target.hate or target.statuses or action.boosts or GiveStatus in profile(state, target).by_kind):
        return blow
    scope, attacker = suffering(state, action, blow, target), acting(state, action, blow)
    effect = main_damage(attacker, action)
    sets_off = effect.pursuit if effect else ""
    pursued = (blow.failed_dodge or sets_off) and sets_off != "none" and target.holds("Pursuit")
    if pursued and not immune(scope, ("Pursuit",)):
        every = sets_off == "all"
        total, stacks = pursuit(attacker, target, every)
        blow = replace(blow, pursuit=total, every_pursuit=every, more_pursuit=max(0, stacks - 1))
        blow = replace(blow, keeps_pursuit=bool(effect and effect.keeps_pursuit))
    if not blow.failed_dodge:
        return replace(blow, weakness=weakness(scope)) if effect and effect.weakness else blow
    hated = (
        draws_hate(state, action)
        and hate_place_for(state, action, target) == "Hate Top"
        and not immune(scope, ["Hate Damage"])
    )
    hate_damage = target.hate * attacker.figure("hate_multiplier") if hated else 0
    return replace(blow, hate_damage=hate_damage, weakness=weakness(scope))


def surcharges(blow: Blow) -> list[tuple[Wording, int]]:
    amounts = (say("Hate Damage"), blow.hate_damage), (term("Pursuit"), blow.pursuit), (term("Weakness"), blow.weakness)
    return [(name, amount) for name, amount in amounts if amount]


def pursuit(attacker: Scope, unit: Unit, every: bool) -> tuple[int, int]:
    """What the stacks that are set off add, and how many they are. The largest go first."""
    stacks = sorted([status.rating for status in unit.statuses if status.name == "Pursuit"], reverse=True)
    if not stacks or attacker.of(unit).suspends("Pursuit"):
        return 0, 0
    stacks = stacks if every else stacks[: max(0, 1 + attacker.bonus("pursuits_set_off").flat)]
    each = attacker.bonus("pursuit_damage").flat
    return sum(max(0, rating + each) for rating in stacks), len(stacks)


def protections(scope: Scope, damage_type: str) -> list[tuple[Wording, Amount, Lasting | None]]:
    """What comes off damage to Self before its Barrier."""
    if immune(scope, chain(scope.action_words(), ("All Damage",))):
        return [(say("Immunity"), Amount(limits.NUMBER), None)]
    if damage_type == "direct":
        return []
    found: list[tuple[Wording, Amount, Lasting | None]] = []
    if stat := _DEFENSES.get(damage_type):
        name = say("Physical Defense") if damage_type == "physical" else say("Magic Defense")
        found.append((name, amount_of(scope.figure(stat)), None))
    if scope.has("Cancel"):
        found.append((lines.word("Cancel"), *_cancel(scope)))
    reductions = [(held, giver.amount(effect.reduce_damage)) for effect, giver, held in scope.held(ReduceDamage)]
    changes = stacking(reductions) + [(held, -amount) for held, amount in scope.modifiers("damage_taken")]
    found += [(term(source_name(scope.state, scope.unit, held)), amount, held) for held, amount in changes]
    return [protection for protection in found if protection[1].flat or protection[1].dice]


def _cancel(scope: Scope) -> tuple[Amount, Lasting | None]:
    """The best that the attacker does not ignore, and the effect that keeps it up, which one use may end."""
    cancels = [status for status in scope.statuses() if status.name == "Cancel"]
    if not cancels:
        return NOTHING, None
    words = keys(scope.action_words())
    attacker = (
        acting(scope.state, scope.action, scope.blow if scope.blow in scope.action.blows else None)
        if scope.action
        else None
    )

    def counts(*tags: str) -> bool:
        return not (attacker and attacker.ignores("Cancel", *(f"{tag} Cancel" for tag in tags)))

    fitting = (
        one
        for one in cancels
        if any(key(tag) in words and counts(tag) for tag in one.tags) or (not one.tags and counts())
    )
    if (best := max(fitting, key=lambda one: one.rating, default=None)) is None:
        return Amount(), None
    keeping = (
        held
        for effect, giver, held in scope.held(GiveStatus)
        if Status(effect.status.name, giver.number(effect.status.rating), effect.status.tags) == best
    )
    return Amount(best.rating), next(keeping, None)


def spared(scope: Scope, blow: Blow) -> Blow:
    """A reaction to the damage may have made its target immune to what was fixed before."""
    return replace(
        blow,
        hate_damage=0 if immune(scope, ("Hate Damage",)) else blow.hate_damage,
        pursuit=0 if immune(scope, ("Pursuit",)) else blow.pursuit,
        weakness=0 if immune(scope, ("Weakness",)) else blow.weakness,
    )


def prop_defense(prop: Prop, damage_type: str) -> int:
    return prop.defense if damage_type in _DEFENSES else 0


def barrier(unit: Unit) -> int:
    return next((status.rating for status in unit.statuses if status.name == "Barrier"), 0)
