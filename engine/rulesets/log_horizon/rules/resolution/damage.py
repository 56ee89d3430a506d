"""Damage: what is rolled, what stops it, and the HP that it takes. And healing."""

from dataclasses import dataclass, replace

from engine.core import limits
from engine.core.events import GM_ONLY, PLAYERS_ONLY
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.effects import BonusDamage, ChangeDamageType, Damage, ReduceDamage
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.checks import draws_hate
from engine.rulesets.log_horizon.rules.queries.figures import max_hp
from engine.rulesets.log_horizon.rules.queries.hate import hate_place
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting, stacking, suffering
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import is_open_book, named, tell, tell_number
from engine.rulesets.log_horizon.rules.resolution.statuses import give, immune, take
from engine.rulesets.log_horizon.rules.resolution.triggers import happen, use_up

_DEFENSES = {"physical": "physical_defense", "magic": "magic_defense"}
# Damage under one of these riders waits for the outcome, so it cannot be the Damage Roll.
_AFTERWARDS = ("Success", "Failure", "Fumble", "Effect", "Extra")


def damage_words(damage_type: str) -> Wording:
    names = {"physical": say("Physical damage"), "magic": say("Magic damage"), "penetrating": say("Penetrating damage")}
    return names.get(damage_type) or say("Direct damage")


@dataclass(frozen=True, slots=True)
class Planned:
    """The main damage against one target, before it is rolled."""

    effect: Damage
    amount: Amount
    type: str
    rolled: bool
    parts: tuple[tuple[Wording, Amount], ...]
    applied: tuple[Lasting, ...]


def main_damage(scope: Scope, action: Action) -> Damage | None:
    effects = (effect for effect in action.skill.effects if isinstance(effect, Damage) and effect.to in ("", "target"))
    return next((e for e in effects if not e.when.mentions(*_AFTERWARDS) and scope.holds(e.when)), None)


def planned(state: State, action: Action, blow: Blow) -> Planned | None:
    scope = acting(state, action, blow)
    if (effect := main_damage(scope, action)) is None:
        return None
    changed = [change.damage_type for change, _, _ in scope.held(ChangeDamageType)]
    damage_type = changed[-1] if changed else effect.type
    scope = scope._replace(blow=replace(blow, damage_type=damage_type))
    base = scope.amount(effect.damage)
    bonuses = [(held, giver.amount(bonus.bonus_damage)) for bonus, giver, held in scope.held(BonusDamage)]
    # Without a Damage Roll, only what belongs to this very action adds to the damage.
    bonuses = [pair for pair in stacking(bonuses + scope.modifiers("damage")) if base.dice or pair[0].until == "action"]
    total = sum((amount for _, amount in bonuses), base)
    amount = Amount(total.flat, min(limits.DICE, max(total.dice, 1 if base.dice > 0 else 0)))
    parts = ((action.skill.name, Amount(base.flat)), *((held.source, bonus) for held, bonus in bonuses))
    return Planned(effect, amount, damage_type, base.dice > 0, parts, tuple(held for held, _ in bonuses))


def _worst(scope: Scope, name: str) -> int:
    """The highest Weakness or Cancel whose condition the damage meets."""
    statuses = [status for status in scope.statuses() if status.name == name]
    words = keys(scope.action_words()) if statuses else frozenset()
    return max((s.rating for s in statuses if not s.tags or not words.isdisjoint(keys(s.tags))), default=0)


def weakness(scope: Scope) -> int:
    return 0 if immune(scope, ("Weakness",)) else _worst(scope, "Weakness")


def with_surcharges(state: State, action: Action, blow: Blow) -> Blow:
    """Fix the Hate Damage, Pursuit and Weakness that a failed dodge brings."""
    if blow.prop:
        return blow
    target = state.units[blow.target]
    scope = suffering(state, action, blow, target)
    effect = main_damage(acting(state, action, blow), action)
    sets_off = effect.pursuit if effect else ""
    if (blow.failed_dodge or sets_off) and sets_off != "none" and not immune(scope, ("Pursuit",)):
        every = sets_off == "all"
        blow = replace(blow, pursuit=pursuit(target, every), every_pursuit=every)
        blow = replace(blow, keeps_pursuit=bool(effect and effect.keeps_pursuit))
    if not blow.failed_dodge:
        return replace(blow, weakness=weakness(scope)) if effect and effect.weakness else blow
    hated = draws_hate(state, action) and hate_place(state, target) == "Hate Top" and not immune(scope, ["Hate Damage"])
    hate_damage = target.hate * acting(state, action, blow).figure("hate_multiplier") if hated else 0
    return replace(blow, hate_damage=hate_damage, weakness=weakness(scope))


def surcharges(blow: Blow) -> list[tuple[Wording, int]]:
    amounts = (say("Hate Damage"), blow.hate_damage), (term("Pursuit"), blow.pursuit), (term("Weakness"), blow.weakness)
    return [(name, amount) for name, amount in amounts if amount]


def pursuit(unit: Unit, every: bool) -> int:
    """What its largest stack adds, or every stack."""
    stacks = [status.rating for status in unit.statuses if status.name == "Pursuit"]
    return sum(stacks) if every else max(stacks, default=0)


def use_up_pursuit(game: Game, unit_id: str, rating: int, every: bool) -> None:
    """One stack of that rating, or every stack."""
    statuses = list(game.unit(unit_id).statuses)
    if every:
        game.change(unit_id, statuses=tuple(status for status in statuses if status.name != "Pursuit"))
    elif (stack := Status("Pursuit", rating)) in statuses:
        statuses.remove(stack)
        game.change(unit_id, statuses=tuple(statuses))


def protections(scope: Scope, damage_type: str) -> list[tuple[Wording, Amount, Lasting | None]]:
    """What comes off damage to Self before its Barrier."""
    if immune(scope, scope.action_words()):
        return [(say("Immunity"), Amount(limits.NUMBER), None)]
    if damage_type == "direct":
        return []
    found: list[tuple[Wording, Amount, Lasting | None]] = []
    if stat := _DEFENSES.get(damage_type):
        name = say("Physical Defense") if damage_type == "physical" else say("Magic Defense")
        found.append((name, Amount(scope.figure(stat)), None))
    found.append((lines.word("Cancel"), Amount(_worst(scope, "Cancel")), None))
    found += [(held.source, giver.amount(e.reduce_damage), held) for e, giver, held in scope.held(ReduceDamage)]
    found += [(held.source, -amount, held) for held, amount in scope.modifiers("damage_taken")]
    return [protection for protection in found if protection[1] != Amount()]


def prop_defense(prop: Prop, damage_type: str) -> int:
    return prop.defense if damage_type in _DEFENSES else 0


def barrier(unit: Unit) -> int:
    return next((status.rating for status in unit.statuses if status.name == "Barrier"), 0)


def through_barrier(game: Game, unit_id: str, amount: int) -> int:
    """What is left of the damage for HP."""
    unit = game.unit(unit_id)
    absorbed = min(max(0, amount), barrier(unit))
    if absorbed:
        left = barrier(unit) - absorbed
        worn = (Status("Barrier", left) if held.name == "Barrier" else held for held in unit.statuses)
        game.change(unit_id, statuses=tuple(held for held in worn if held != Status("Barrier", 0)))
        tell_number(game, "barrier", say("Barrier"), unit, f"−{absorbed}")
    return max(0, amount) - absorbed


def rolled(game: Game, amount: Amount, name: Wording, roller: Unit | None) -> int:
    """Rolls its dice, if it has any. Dice that are taken away are rolled too."""
    faces = game.context.dice.roll(min(limits.DICE, abs(amount.dice)))
    total = amount.flat + (sum(faces) if amount.dice > 0 else -sum(faces))
    if faces:
        tell(game, "roll", name, roller, total, dice=faces)
    return max(-limits.NUMBER, min(limits.NUMBER, total))


def after_protections(game: Game, scope: Scope, amount: int, damage_type: str) -> int:
    """What reaches Self's HP, past Defense, Cancel, reactions and Barrier."""
    assert scope.unit
    found = protections(scope, damage_type)
    for name, protection, _ in found:
        stopped = rolled(game, protection, name, scope.unit)
        stopped = amount if stopped >= limits.NUMBER else stopped
        tell_number(game, "protection", name, scope.unit, f"{-stopped:+}".replace("-", "−"))
        amount -= stopped
    use_up(game, scope.unit.id, [lasting for _, _, lasting in found if lasting])
    return through_barrier(game, scope.unit.id, amount)


def lose_hp(game: Game, unit_id: str, amount: int, by: str = "") -> None:
    """The damage has been through every protection."""
    unit = game.unit(unit_id)
    if amount > 0:
        take(game, unit_id, "Hidden")
    lost = min(amount, unit.hp)
    unit = game.change(unit_id, hp=unit.hp - lost)
    _tell_loss(game, unit, amount, f"{unit.hp + lost} → {unit.hp}")
    if amount <= 0:
        return
    if unit.down:
        if by and "Finishing Blow" in Scope(game.state, game.unit(by)).tags():
            give(game, unit_id, Status("Dead"), by)
        return
    take(game, unit_id, "Overconfident")
    if not unit.hp:
        give(game, unit_id, Status("Incapacitated"), by, despite_immunity=True)
    happen(game, "Damaged", unit_id, by)
    if by and by != unit_id:
        happen(game, "Deals Damage", by, unit_id)


def _tell_loss(game: Game, thing: Unit | Prop, amount: int, change: str) -> None:
    name = named(thing)
    if amount <= 0:
        tell(game, "unhurt", say("{unit} takes no damage", unit=name), thing, style="result")
        return
    words = say("{unit} loses {hp} HP", unit=name, hp=amount)
    if is_open_book(thing):
        tell(game, "hurt", words, thing, aside=change, style="result")
    else:
        tell(game, "hurt", words, thing, aside=change, style="result", audience=GM_ONLY)
        tell(game, "hurt", say("{unit} is hurt", unit=name), thing, style="result", audience=PLAYERS_ONLY)


def wound_prop(game: Game, prop_id: str, amount: int, damage_type: str) -> int:
    prop = game.state.props[prop_id]
    if not prop.hp or prop.broken:
        return 0
    if defense := prop_defense(prop, damage_type):
        tell_number(game, "defense", say("Defense"), prop, f"−{defense}")
    dealt = max(0, amount - defense)
    wounds = min(prop.hp, prop.wounds + dealt)
    after = prop.but(wounds=wounds, broken=wounds >= prop.hp, detected=prop.detected or (prop.concealed and dealt > 0))
    game.state = game.state.with_prop(prop_id, after)
    _tell_loss(game, after, dealt, f"{prop.hp - prop.wounds} → {prop.hp - wounds}")
    if after.broken:
        tell(game, "broken", say("{prop} is destroyed.", prop=named(after)), after, style="result")
    return dealt


def heal(game: Game, unit_id: str, amount: int) -> None:
    """It does nothing for the fallen."""
    unit = game.unit(unit_id)
    if unit.down or amount <= 0:
        return
    hp = max(unit.hp, min(max_hp(game.state, unit), unit.hp + amount))
    game.change(unit_id, hp=hp)
    words, change = say("{unit} recovers {hp} HP", unit=unit.named, hp=hp - unit.hp), f"{unit.hp} → {hp}"
    if is_open_book(unit):
        tell(game, "healed", words, unit, aside=change, style="result")
    else:
        tell(game, "healed", words, unit, aside=change, style="result", audience=GM_ONLY)
        tell(game, "healed", say("{unit} is healed", unit=unit.named), unit, style="result", audience=PLAYERS_ONLY)
