"""Damage: what is rolled, what stops it, and the HP that it takes. And healing."""

from engine.core import limits
from engine.core.facts import Fact
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model.effects import Immune
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.signals import Wounded
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.damage import barrier, prop_defense, protections
from engine.rulesets.log_horizon.rules.queries.guesses import most_hp
from engine.rulesets.log_horizon.rules.queries.knowledge import is_public, named
from engine.rulesets.log_horizon.rules.queries.profiles import profile
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.statuses import immune
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import readers, tell, tell_number, tell_roll
from engine.rulesets.log_horizon.rules.resolution.statuses import give, is_locked, take, used_up
from engine.rulesets.log_horizon.rules.resolution.triggers import happen, use_up


def _pursuits(unit: Unit, count: int) -> list[Status]:
    """So many stacks, the largest first."""
    return sorted((status for status in unit.statuses if status.name == "Pursuit"), key=lambda one: -one.rating)[:count]


def pursued(game: Game, unit_id: str, count: int, by: str) -> None:
    """So many stacks of its Pursuit are set off, whether or not that uses them up."""
    for place, stack in enumerate(_pursuits(game.unit(unit_id), count) if game.awaits("Pursued") else ()):
        happen(game, "Pursued", unit_id, by, () if place else ("Largest",), stack.rating)


def use_up_pursuit(game: Game, unit_id: str, count: int, by: str) -> None:
    if (spent := _pursuits(game.unit(unit_id), count)) and not is_locked(game, game.unit(unit_id), "Pursuit"):
        for stack in spent:
            statuses = list((unit := game.unit(unit_id)).statuses)
            statuses.remove(stack)
            used_up(game, unit, stack, by)
            game.change(unit_id, statuses=tuple(statuses))


def through_barrier(game: Game, unit_id: str, amount: int) -> int:
    """What is left of the damage for HP."""
    unit = game.unit(unit_id)
    if amount > 0 and Immune in profile(game.state, unit).by_kind and immune(Scope(game.state, unit), ("All Damage",)):
        tell_number(game, "protection", say("Immunity"), unit, f"−{amount}")
        return 0
    absorbed = min(max(0, amount), barrier(unit))
    if absorbed:
        left = barrier(unit) - absorbed
        worn = (Status("Barrier", left) if held.name == "Barrier" else held for held in unit.statuses)
        game.change(unit_id, statuses=tuple(held for held in worn if held != Status("Barrier", 0)))
        tell_number(game, "barrier", say("Barrier"), unit, f"−{absorbed}")
        if not left:
            used_up(game, unit, Status("Barrier", absorbed), game.action.user if game.state.actions else "")
    return max(0, amount) - absorbed


def rolled(game: Game, amount: Amount, name: Wording, roller: Unit | None) -> int:
    """Rolls its dice, if it has any. Dice that are taken away are rolled too."""
    faces = game.context.dice.roll(min(limits.DICE, abs(amount.dice)), 6, f"amount {roller.id}" if roller else "amount")
    total = amount.flat + (sum(faces) if amount.dice > 0 else -sum(faces))
    if faces:
        tell_roll(game, "roll", name, roller, faces, total, (), is_public(game.state, roller))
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


def lose_hp(game: Game, unit_id: str, amount: int, by: str = "", words: tuple[str, ...] = ()) -> None:
    """The damage has been through every protection."""
    unit = game.unit(unit_id)
    if amount > 0:
        take(game, unit_id, "Hidden")
    lost = min(amount, unit.hp)
    unit = game.change(unit_id, hp=unit.hp - lost)
    game.context.signals.append(Wounded(unit_id, by, lost))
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
    happen(game, "Damaged", unit_id, by, words, amount)


def _tell_loss(game: Game, thing: Unit | Prop, amount: int, change: str) -> None:
    if game.context.unlogged:
        return
    name, fact = named(thing), Fact("hurt", thing.id, max(0, amount)) if isinstance(thing, Unit) else None
    if amount <= 0:
        tell(game, "unhurt", say("{unit} takes no damage", unit=name), thing, style="result", fact=fact)
        return
    words = say("{unit} loses {hp} HP", unit=name, hp=amount)
    seen = say("{unit} is hurt", unit=name)
    tell(game, "hurt", words, thing, aside=change, style="result", audience=readers(thing), otherwise=seen, fact=fact)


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


def heal(game: Game, unit_id: str, amount: int, by: str = "") -> None:
    """It does nothing for the fallen."""
    unit = game.unit(unit_id)
    if unit.down or amount <= 0:
        return
    hp = max(unit.hp, min(most_hp(game.state, unit), unit.hp + amount))
    game.change(unit_id, hp=hp)
    words, change = say("{unit} recovers {hp} HP", unit=unit.named, hp=hp - unit.hp), f"{unit.hp} → {hp}"
    seen = say("{unit} is healed", unit=unit.named)
    fact = Fact("heal", unit_id, hp - unit.hp)
    tell(game, "healed", words, unit, aside=change, style="result", audience=readers(unit), otherwise=seen, fact=fact)
    happen(game, "Healed", unit_id, by, (), amount)
